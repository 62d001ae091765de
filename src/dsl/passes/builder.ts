import { cached, indices } from "../../collections.js";
import {
  isLiteral,
  type Label,
  type Lane,
  type Lowered,
  type LoweredKind,
  laneSources,
  numberIn,
} from "../ir/lowered.js";
import type { Node } from "../ir/node.js";
import {
  type Bounds,
  type Column,
  endsOf,
  type Loop,
  type Routine,
  type SharedData,
  type Subroutine,
} from "../ir/parts.js";
import type { PrimitiveName } from "../ir/signatures.js";
import { columnLanes, isMatrix, laneCount, type NodeType, numericType, TYPES } from "../ir/types.js";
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

export const correlationOf = ([a, b]: readonly Lowered[]): Correlation =>
  a === b ? "same" : b?.kind === "primitive" && b.data === "floor" && b.args[0] === a ? "floor" : undefined;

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
  private readonly nodes = new Map<string, Lowered>();
  private readonly ids = new Map<object, number>();
  private readonly functions = new Map<string, Subroutine<Lowered>>();
  private readonly columns = new Map<Column | string, Column>();

  /** Numbers routines and columns in the order in which they are met. */
  id(thing: object): number {
    return cached(this.ids, thing, () => this.ids.size);
  }

  key(nodes: readonly (Lowered | undefined)[]): string {
    return nodes.map((node) => node?.id).join();
  }

  /** Names a value. The last name wins, since that is the user's, unless it `yields` to an earlier one. */
  label(node: Lowered, label: Label, yields = false): Lowered {
    const earlier = this.labels.get(node);
    const isKept = earlier && (label.isHint || (yields && !earlier.isHint));
    if (isKept || isLiteral(node) || node.kind === "variable") return node;
    // A vector is often taken apart again, and then its name would be lost.
    const parts = node.kind === "construct" ? node.args : [];
    if (node.type === "vec4" && parts[0]?.type === "vec3" && isLiteral(parts[1])) {
      this.label(parts[0], label, yields);
      return node;
    }
    if (isMatrix(node.type) || parts.every(({ type }) => type === "float"))
      for (const [lane, part] of parts.entries())
        if (part.kind !== "swizzle") this.label(part, { name: label.name + "XYZW"[lane], isHint: true });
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
        return this.intern("input", type, [], node.data, node.data, inputBounds(node.data), 1);
      case "param":
        return this.intern("param", type, [], node.data, node.data.name, type === "bool" ? [0, 1] : FINITE, 1);
      case "texel":
      case "textureSize":
        return this.intern(node.kind, type, args, node.data, node.data, TEXTURE_BOUNDS[node.kind], 1);
      case "construct":
        return this.gather(type, args.flatMap(laneSources));
      case "swizzle": {
        const lanes = laneSources(args[0]);
        return this.gather(
          type,
          node.data.map((pick) => lanes[pick]),
        );
      }
      case "primitive":
        return this.primitive(node.data, type, args);
      case "native":
        return this.intern("native", type, args, node.data, node.data.name, node.data.bounds);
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
    const unsigned = values.map((value) => value + 0);
    return this.intern("constant", type, [], unsigned, unsigned, span(unsigned));
  }

  /** One float in every lane of a type. */
  spread(node: Lowered, type: NodeType): Lowered {
    return node.type === type ? node : this.gather(type, Array(laneCount(type)).fill(laneSources(node)[0]));
  }

  /** Variables are told apart by where they are declared, so that equal bodies come out as equal nodes. */
  variable(type: NodeType, name: string, place: number, bounds = boundsOfScalar(TYPES[type].scalar)): Lowered {
    const { depth, owner } = this;
    return this.intern("variable", type, [], { name }, `${depth} ${place} ${bounds} ${name} ${owner}`, bounds, depth);
  }

  /** Builds a function. Those with the same name and body are one. */
  subroutine(name: string, build: () => Subroutine<Lowered>): Subroutine<Lowered> {
    const outer = this.owner;
    this.owner = name;
    const made = this.atDepth(2, build);
    this.owner = outer;
    return cached(
      this.functions,
      `${this.key([...made.params, ...made.results])} ${made.name} ${made.outputs}`,
      () => made,
    );
  }

  call(routine: Subroutine<Lowered>, args: readonly Lowered[]): Lowered[] {
    const node = this.intern("call", "float", args, routine, this.id(routine), ANY);
    return routine.results.map((result, place) =>
      result.kind === "constant" ? result : this.intern("result", result.type, [node], place, place, result.bounds),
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
      const open = { count, index, isRefining, params: state, ...turn(state, index) };
      const isOwn = ({ depth }: Lowered): boolean => depth >= this.depth;
      const reached = postOrder(endsOf(open), (node) => (isOwn(node) ? node.args : []));
      const captured = reached.filter((node) => node.depth > 0 && !isOwn(node));
      const initial = start.map(([, value]) => value);
      const body = { ...open, params: [...state, ...captured] };
      const key = `${count} ${this.key([...state, ...body.results, body.until])}`;
      const node = this.intern("loop", "float", [...initial, ...captured], body, key, ANY);
      return body.results.map(({ type, bounds }, place) =>
        this.intern("result", type, [node], place, place, body.until ? union([bounds, initial[place].bounds]) : bounds),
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

  /** `key` stands for `data`: nodes with the same kind, type, arguments and key are one. */
  private intern<K extends LoweredKind>(
    kind: K,
    type: NodeType,
    args: readonly Lowered[],
    data: SharedData<Lowered>[K],
    key: unknown,
    bounds: Bounds,
    leastDepth = 0,
  ): Lowered {
    return cached(this.nodes, `${kind} ${type} ${this.key(args)} ${key}`, () => {
      const depth = args.reduce((deepest, arg) => Math.max(deepest, arg.depth), leastDepth);
      return { id: this.nodes.size, kind, type, args, data, depth, bounds } as Lowered;
    });
  }

  private lookup(given: Column, index: Lowered): Lowered {
    if (index.kind === "constant") return this.constant("float", [given.values[index.data[0]]]);
    const column = cached(this.columns, given, () => cached(this.columns, given.values.join(), () => given));
    const bounds = span(column.values);
    return bounds[0] === bounds[1]
      ? this.constant("float", [bounds[0]])
      : this.intern("lookup", "float", [index], column, this.id(column), bounds);
  }

  private everyLane(type: NodeType, value: (lane: number) => number): Lowered {
    return this.constant(type, indices(laneCount(type)).map(value));
  }

  private primitive(name: PrimitiveName, type: NodeType, args: readonly Lowered[]): Lowered {
    if (args.every((arg) => arg.kind === "constant")) {
      return this.everyLane(type, (lane) => {
        const [a, b, c] = args.map(({ data }) => data[lane] ?? data[0]);
        return PRIMITIVES[name](a, b, c);
      });
    }
    const [a, b, c] = args;
    const all = args.map((arg) => arg.bounds);
    const simpler = simplified(name, args, all);
    if (simpler)
      return "number" in simpler ? this.everyLane(type, () => simpler.number) : this.spread(simpler.argument, type);
    if ((name === "neg" || name === "not") && a.data === name && a.kind === "primitive") return a.args[0];
    const bounds = primitiveBounds(name, all, correlationOf(args));
    if (bounds[0] === bounds[1]) return this.everyLane(type, () => bounds[0]);
    const operands = name === "select" ? [a, this.spread(b, type), this.spread(c, type)] : args;
    return this.intern("primitive", type, operands, name, name, bounds);
  }

  /** The shortest way to put some components together: runs from one vector or column become one swizzle. */
  private gather(type: NodeType, lanes: readonly Lane[]): Lowered {
    const [[first]] = lanes;
    if (first.type === type && lanes.every(([source, index], at) => source === first && index === at)) return first;
    const numbers = lanes.map(numberIn);
    if (!isMatrix(type) && !numbers.includes(undefined)) return this.constant(type, numbers as number[]);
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
      : this.intern("construct", type, parts, undefined, "", union(parts.map((part) => part.bounds)));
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
    return runs.map(({ source, picks }) =>
      picks.length === laneCount(source.type) && picks.every((pick, at) => pick === at)
        ? source
        : this.intern("swizzle", numericType(picks.length), [source], picks, picks, source.bounds),
    );
  }
}
