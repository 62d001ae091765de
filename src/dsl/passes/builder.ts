import { areEqual, cached, indices } from "../../collections.js";
import {
  isLiteral,
  type Label,
  type Lane,
  type Lowered,
  type LoweredKind,
  laneSources,
  lanesOfAll,
  numberIn,
} from "../ir/lowered.js";
import type { Node } from "../ir/node.js";
import { type Column, endsOf, type Loop, type Routine, type Subroutine } from "../ir/parts.js";
import type { PrimitiveName } from "../ir/signatures.js";
import { columnLanes, isMatrix, isVector, laneCount, type NodeType, numericType, TYPES } from "../ir/types.js";
import { postOrder } from "../ir/walk.js";
import {
  ANY,
  boundsOfScalar,
  type Correlation,
  FINITE,
  inputBounds,
  primitiveBounds,
  simplified,
  span,
  TEXTURE_BOUNDS,
  union,
} from "../semantics/bounds.js";
import { PRIMITIVES } from "../semantics/primitives.js";
import { NodeTable } from "./node-table.js";

export function correlationOf(args: readonly Lowered[]): Correlation {
  if (args.length < 2) return undefined;
  const b = args[1];
  return args[0] === b
    ? "same"
    : b.kind === "primitive" && b.data === "floor" && b.args[0] === args[0]
      ? "floor"
      : undefined;
}

const NO_ARGS: readonly Lowered[] = [];

const isConstant = (node: Lowered): node is Lowered<"constant"> => node.kind === "constant";

/** One component of a constant, of which a float has any number. */
const laneOf = ({ data }: Lowered<"constant">, lane: number): number => data[data.length > 1 ? lane : 0];

const columnOf = ({ type }: Lowered, lane: number): number => Math.floor(lane / TYPES[type].rows);

/** A node that holds no body, or one like it from the source graph. */
type Plain<N> = Exclude<N, { kind: "call" | "loop" | "result" | "variable" }>;

/**
 * Makes the nodes of one program. Equal nodes become the same node, and what is plain from the constants and
 * bounds is folded. It never regroups arithmetic, and never changes a value.
 */
export class Builder {
  readonly labels = new Map<Lowered, Label>();
  readonly exactNodes = new Set<Lowered>();
  /** That of the variables of the body being built. */
  depth = 1;
  /** The name of the function being built. */
  private owner = "";
  private readonly nodes = new NodeTable();
  private readonly ids = new Map<object | string, number>();
  /** By their first result. */
  private readonly functions = new Map<Lowered, Subroutine<Lowered>[]>();
  private readonly columns = new Map<Column | string, Column>();

  /** Numbers names, routines and columns in the order in which they are met. */
  id(thing: object | string): number {
    const { ids } = this;
    return ids.get(thing) ?? ids.set(thing, ids.size).size - 1;
  }

  key(nodes: readonly (Lowered | undefined)[]): string {
    return nodes.map((node) => node?.id).join();
  }

  /** Names a value. The last name wins, since that is the user's, unless it `yields` to an earlier one. */
  label(node: Lowered, label: Label, yields = false): Lowered {
    if (isLiteral(node) || node.kind === "variable") return node;
    const earlier = label.isHint || yields ? this.labels.get(node) : undefined;
    if (earlier && (label.isHint || !earlier.isHint)) return node;
    // A vector is often taken apart again, and then its name would be lost.
    if (node.kind === "construct") {
      const parts = node.args;
      if (node.type === "vec4" && parts[0].type === "vec3" && isLiteral(parts[1])) {
        this.label(parts[0], label, yields);
        return node;
      }
      if (isMatrix(node.type) || parts.every(({ type }) => type === "float"))
        for (const [lane, part] of parts.entries())
          if (part.kind !== "swizzle") this.label(part, { name: label.name + "XYZW"[lane], isHint: true });
    }
    this.labels.set(node, label);
    return node;
  }

  /** Makes a node like another, over these arguments. */
  like(node: Extract<Plain<Node | Lowered>, { kind: LoweredKind }>, args: readonly Lowered[]): Lowered {
    const { type } = node;
    switch (node.kind) {
      case "constant":
        return this.constant(type, node.data);
      case "input":
        return this.nodes.intern("input", type, [], node.data, this.id(node.data), inputBounds(node.data), 1);
      case "param":
        return this.nodes.intern(
          "param",
          type,
          [],
          node.data,
          this.id(node.data.name),
          type === "bool" ? [0, 1] : FINITE,
          1,
        );
      case "texel":
      case "textureSize":
        return this.nodes.intern(node.kind, type, args, node.data, this.id(node.data), TEXTURE_BOUNDS[node.kind], 1);
      case "construct":
        return this.gather(type, lanesOfAll(args));
      case "swizzle":
        return this.swizzle(type, args[0], node.data);
      case "primitive":
        return this.primitive(node.data, type, args);
      case "native":
        return this.nodes.intern("native", type, args, node.data, this.id(node.data.name), node.data.bounds);
      case "lookup":
        return this.lookup(node.data, args[0]);
    }
  }

  constant(type: NodeType, values: readonly number[]): Lowered {
    if (isMatrix(type))
      return this.gather(
        type,
        values.map((value) => [this.constant("float", [value]), 0]),
      );
    const unsigned = values.includes(0) ? values.map((value) => value + 0) : values;
    return this.nodes.intern("constant", type, NO_ARGS, unsigned, unsigned, span(unsigned));
  }

  /** One float in every lane of a type. */
  spread(node: Lowered, type: NodeType): Lowered {
    return node.type === type ? node : this.gather(type, Array(laneCount(type)).fill(laneSources(node)[0]));
  }

  /** Variables are told apart by where they are declared, so that equal bodies come out as equal nodes. */
  variable(type: NodeType, name: string, place: number, bounds = boundsOfScalar(TYPES[type].scalar)): Lowered {
    const key = [this.depth, place, bounds[0], bounds[1], this.id(name), this.id(this.owner)];
    return this.nodes.intern("variable", type, NO_ARGS, { name }, key, bounds, this.depth);
  }

  /** Builds a function. Those with the same name and body are one. */
  subroutine(name: string, build: () => Subroutine<Lowered>): Subroutine<Lowered> {
    const outer = this.owner;
    this.owner = name;
    const made = this.atDepth(2, build);
    this.owner = outer;
    const alike = this.functions.get(made.results[0]);
    const known = alike?.find(
      (other) =>
        other.name === made.name &&
        areEqual(other.params, made.params) &&
        areEqual(other.results, made.results) &&
        areEqual(other.outputs ?? [], made.outputs ?? []),
    );
    if (!known) this.functions.set(made.results[0], alike?.concat(made) ?? [made]);
    return known ?? made;
  }

  call(routine: Subroutine<Lowered>, args: readonly Lowered[]): Lowered[] {
    const call = [this.nodes.intern("call", "float", args, routine, this.id(routine), ANY)];
    return routine.results.map((result, place) =>
      result.kind === "constant" ? result : this.nodes.intern("result", result.type, call, place, place, result.bounds),
    );
  }

  /** Builds a loop, and gives its final state. What `turn` makes of values from outside is worked out before the loop. */
  loop(
    { count, isRefining }: Pick<Loop<unknown>, "count" | "isRefining">,
    start: readonly (readonly [name: string, value: Lowered])[],
    turn: (state: Lowered[], index: Lowered) => Omit<Routine<Lowered>, "params">,
  ): Lowered[] {
    return this.atDepth(this.depth + 1, () => {
      const index = this.variable("float", "i", -1, [0, count - 1]);
      const state = start.map(([name, { type }], place) => this.variable(type, name, place));
      const { results, until } = turn(state, index);
      const ends = endsOf({ params: state, results, until });
      const captured: Lowered[] = [];
      postOrder(ends, (node) => {
        if (node.depth >= this.depth) return node.args;
        if (node.depth > 0) captured.push(node);
        return NO_ARGS;
      });
      const initial = start.map((each) => each[1]);
      const body = { count, index, isRefining, params: state.concat(captured), results, until };
      const key = [count, state.length].concat(state.concat(ends).map(({ id }) => id));
      const loop = [this.nodes.intern("loop", "float", initial.concat(captured), body, key, ANY)];
      return results.map(({ type, bounds }, place) =>
        this.nodes.intern("result", type, loop, place, place, until ? union([bounds, initial[place].bounds]) : bounds),
      );
    });
  }

  private atDepth<R>(inner: number, build: () => R): R {
    const outer = this.depth;
    this.depth = inner;
    const result = build();
    this.depth = outer;
    return result;
  }

  lookup(given: Column, index: Lowered): Lowered {
    if (index.kind === "constant") return this.constant("float", [given.values[index.data[0]]]);
    const column = cached(this.columns, given, () => cached(this.columns, given.values.join(), () => given));
    const bounds = span(column.values);
    return bounds[0] === bounds[1]
      ? this.constant("float", [bounds[0]])
      : this.nodes.intern("lookup", "float", [index], column, this.id(column), bounds);
  }

  private everyLane(type: NodeType, value: (lane: number) => number): Lowered {
    return this.constant(type, indices(laneCount(type)).map(value));
  }

  primitive(name: PrimitiveName, type: NodeType, args: readonly Lowered[]): Lowered {
    if (args.every(isConstant)) {
      const [a, b = a, c = a] = args;
      return this.everyLane(type, (lane) => PRIMITIVES[name](laneOf(a, lane), laneOf(b, lane), laneOf(c, lane)));
    }
    const key = this.id(name);
    const known = this.nodes.find("primitive", type, args, key);
    if (known) return known;
    const a = args[0];
    const all = args.map((arg) => arg.bounds);
    const simpler = simplified(name, args, all);
    if (simpler)
      return "number" in simpler ? this.everyLane(type, () => simpler.number) : this.spread(simpler.argument, type);
    if ((name === "neg" || name === "not") && a.data === name && a.kind === "primitive") return a.args[0];
    const bounds = primitiveBounds(name, all, correlationOf(args));
    if (bounds[0] === bounds[1]) return this.everyLane(type, () => bounds[0]);
    const operands = name === "select" ? [a, this.spread(args[1], type), this.spread(args[2], type)] : args;
    return this.nodes.intern("primitive", type, operands, name, key, bounds);
  }

  swizzle(type: NodeType, source: Lowered, picks: readonly number[]): Lowered {
    if (source.kind === "constant")
      return this.constant(
        type,
        picks.map((pick) => source.data[pick]),
      );
    if (source.kind !== "construct" && source.kind !== "swizzle" && isVector(source.type))
      return this.picked(source, picks);
    const lanes = laneSources(source);
    return this.gather(
      type,
      picks.map((pick) => lanes[pick]),
    );
  }

  /** The shortest way to put some components together: runs from one vector or column become one swizzle. */
  private gather(type: NodeType, lanes: readonly Lane[]): Lowered {
    const first = lanes[0][0];
    if (first.type === type && lanes.every((lane, at) => lane[0] === first && lane[1] === at)) return first;
    if (!isMatrix(type) && lanes.every((lane) => isConstant(lane[0])))
      return this.constant(type, lanes.map(numberIn) as number[]);
    const parts = isMatrix(type)
      ? columnLanes(type).map((column) =>
          this.gather(
            numericType(column.length),
            column.map((lane) => lanes[lane]),
          ),
        )
      : this.runsOf(lanes);
    return parts.length === 1
      ? parts[0]
      : this.nodes.intern("construct", type, parts, undefined, 0, union(parts.map((part) => part.bounds)));
  }

  private runsOf(lanes: readonly Lane[]): Lowered[] {
    const runs: { source: Lowered; picks: number[] }[] = [];
    for (const [source, index] of lanes) {
      const last = runs.at(-1);
      if (source.kind === "constant") runs.push({ source: this.constant("float", [source.data[index]]), picks: [0] });
      else if (
        last?.source === source &&
        source.type !== "float" &&
        columnOf(source, last.picks[0]) === columnOf(source, index)
      )
        last.picks.push(index);
      else runs.push({ source, picks: [index] });
    }
    return runs.map(({ source, picks }) => this.picked(source, picks));
  }

  /** Some components of one vector or column. */
  private picked(source: Lowered, picks: readonly number[]): Lowered {
    return picks.length === laneCount(source.type) && picks.every((pick, at) => pick === at)
      ? source
      : this.nodes.intern("swizzle", numericType(picks.length), [source], picks, picks, source.bounds);
  }
}
