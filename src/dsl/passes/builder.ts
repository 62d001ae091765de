import { cached, indices } from "../../collections.js";
import {
  type Bounds,
  type Kind,
  makeNode,
  type Node,
  type NodeData,
  type NodeType,
  numericType,
  SIZES,
} from "../ir/node.js";
import type { PrimitiveName } from "../ir/signatures.js";
import { boundsOfNode, correlationOf, passedThrough, primitiveBounds, span, union } from "../semantics/bounds.js";
import { PRIMITIVES } from "../semantics/primitives.js";

/** One component of a node. */
type Lane = readonly [source: Node, index: number];

/** Looks through constructors and swizzles to where each component comes from. */
function lanesOf(node: Node): Lane[] {
  if (node.kind === "construct") return node.args.flatMap(lanesOf);
  if (node.kind === "swizzle") return node.data.map((index) => [node.args[0], index]);
  return indices(SIZES[node.type]).map((index) => [node, index]);
}

/**
 * Makes the nodes of one compilation. Equal nodes become the same node, and what is plain from the constants and
 * bounds is folded. It never regroups arithmetic.
 */
export class Builder {
  private readonly nodes = new Map<string, Node>();
  private readonly ids = new Map<object, number>();

  /** Numbers nodes and routines in the order in which they are met. */
  id(thing: object): number {
    return cached(this.ids, thing, () => this.ids.size);
  }

  /** `key` stands for `data`: nodes with the same kind, type, arguments and key are one. */
  intern<K extends Kind>(
    kind: K,
    type: NodeType,
    args: readonly Node[],
    data: NodeData[K],
    key: unknown,
    bounds: Bounds,
    depth = 0,
  ): Node {
    const text = `${kind} ${type} ${args.map((arg) => this.id(arg))} ${key}`;
    return cached(this.nodes, text, () => makeNode(kind, type, args, data, depth, bounds));
  }

  constant(type: NodeType, values: readonly number[]): Node {
    const unsigned = values.map((value) => value + 0);
    return this.intern("constant", type, [], unsigned, unsigned, span(unsigned));
  }

  construct(parts: readonly Node[]): Node {
    return this.gather(parts.flatMap(lanesOf));
  }

  swizzle(source: Node, picks: readonly number[]): Node {
    const lanes = lanesOf(source);
    return this.gather(picks.map((pick) => lanes[pick]));
  }

  primitive(name: PrimitiveName, type: NodeType, args: readonly Node[]): Node {
    if (args.every((arg) => arg.kind === "constant")) {
      const atLane = (lane: number): number => {
        const [a, b, c] = args.map(({ data }) => data[lane] ?? data[0]);
        return PRIMITIVES[name](a, b, c);
      };
      return this.constant(type, indices(SIZES[type]).map(atLane));
    }
    const [a, b, c] = args;
    const all = args.map(boundsOfNode);
    const kept = args[passedThrough(name, all)] ?? (name === "select" && b === c ? b : undefined);
    if (kept) return this.spread(kept, type);
    if ((name === "neg" || name === "not") && a.data === name && a.kind === "primitive") return a.args[0];
    if (a === b && (name === "sub" || name === "same"))
      return this.constant(type, Array(SIZES[type]).fill(name === "sub" ? 0 : 1));
    const bounds = primitiveBounds(name, all, correlationOf(args));
    if (bounds[0] === bounds[1]) return this.constant(type, Array(SIZES[type]).fill(bounds[0]));
    const operands = name === "select" ? [a, this.spread(b, type), this.spread(c, type)] : args;
    return this.intern("primitive", type, operands, name, name, bounds);
  }

  private spread(node: Node, type: NodeType): Node {
    return node.type === type ? node : this.construct(Array(SIZES[type]).fill(node));
  }

  /** The shortest way to put some components together: runs from one vector become one swizzle. */
  private gather(lanes: readonly Lane[]): Node {
    const constantAt = ([source, index]: Lane): number[] => (source.kind === "constant" ? [source.data[index]] : []);
    const type = numericType(lanes.length);
    const values = lanes.flatMap(constantAt);
    if (values.length === lanes.length) return this.constant(type, values);

    const runs: { source: Node; picks: number[] }[] = [];
    for (const [source, index] of lanes) {
      const last = runs.at(-1);
      if (source.kind === "constant") runs.push({ source: this.constant("float", [source.data[index]]), picks: [0] });
      else if (last?.source === source && source.type !== "float") last.picks.push(index);
      else runs.push({ source, picks: [index] });
    }
    const parts = runs.map(({ source, picks }) =>
      picks.join() === indices(SIZES[source.type]).join()
        ? source
        : this.intern("swizzle", numericType(picks.length), [source], picks, picks, boundsOfNode(source)),
    );
    return parts.length === 1
      ? parts[0]
      : this.intern("construct", type, parts, undefined, "", union(parts.map(boundsOfNode)));
  }
}
