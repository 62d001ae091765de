import { areEqual, cached, once } from "../../collections.js";
import { BUILTINS } from "../builtins/index.js";
import { type Float, type Vec2, type Vec4, wrap } from "../expression/expr.js";
import { ESCAPED } from "../ir/body.js";
import { isLiteral, type Lowered, type Program } from "../ir/lowered.js";
import { type Handle, isMark, makeNode, type Node } from "../ir/node.js";
import type { PackingOf } from "../ir/packing.js";
import type { Bounds, Subroutine, Variable } from "../ir/parts.js";
import { Builder } from "./builder.js";
import { derivedInput, type Given } from "./coordinates.js";
import { costOf } from "./cost.js";
import { sampleBudget } from "./sample-budget.js";
import { SourceBody, type Turn } from "./source-body.js";
import { formatConstant, unpackedPixel, unpackedSize } from "./unpack.js";

/** `"exact"` gives the same bytes everywhere. `"native"` gives the lean GLSL that a person would write. */
export type Precision = "exact" | "native";

/** How a graph is to be lowered, beside its precision. */
export interface Lowering extends Partial<Given> {
  /** The variables among its leaves, which become the program's params. */
  readonly params?: readonly Node[];
  /** The nodes that are exact in either precision. */
  readonly exactParts?: ReadonlySet<Node>;
  /** By default every texture is of bytes. */
  readonly packingOf?: PackingOf;
  /** The numbers of an input, a param or a texture. With these, the whole graph folds to constants. */
  readonly read?: (
    node: Node<"input" | "param" | "texel" | "textureSize">,
    args: readonly number[],
  ) => readonly number[];
}

/** A function as it is lowered in one precision, and for some bounds of what it captures. */
interface Variant {
  readonly precision: Precision;
  readonly lowered: Subroutine<Lowered>;
}

/** What is kept of a function of the source. */
interface Callee {
  readonly body: SourceBody;
  /** By the constants that are built into them. */
  readonly variants: Map<string, Variant[]>;
  /** Its results where all its arguments are constants, by those. */
  readonly folded: Map<string, Lowered[]>;
}

const isBlank = (param: Node): boolean => param.kind === "variable" && param.data.isBlank === true;

/** A loop over constants is run now, if that takes no more steps than this. */
const MOST_FOLDED = 500_000;

function nameOf(node: Node): string {
  if (node.kind === "input" || node.kind === "label") return node.data;
  if (node.kind === "variable" || node.kind === "param") return node.data.name;
  return isMark(node) ? nameOf(node.args[0]) : "";
}

const asOperand = <V extends Handle>(value: Lowered): V => wrap(makeNode("lowered", value.type, [], value));

const isOne = ({ bounds }: Lowered): boolean => bounds[0] === 1 && bounds[1] === 1;

/**
 * The argument that is multiplied or divided by 1, if one is. To drop the operation skips its saturation, so this is
 * done here alone, where the CPU and the GPU share it.
 */
function unscaled({ kind, data }: Node, args: readonly Lowered[]): Lowered | undefined {
  if (kind !== "primitive" || (data !== "mul" && data !== "quotient") || args.every(isLiteral)) return undefined;
  return isOne(args[1]) ? args[0] : data === "mul" && isOne(args[0]) ? args[1] : undefined;
}

/** Expands the built-ins of a graph, and folds and shares what it can. */
export function lower(roots: readonly Node[], precision: Precision, settings: Lowering = {}): Program {
  const { params = [], exactParts, packingOf, read } = settings;
  const given: Given = { point: "pixel", ...settings };
  const build = new Builder();
  const callees = new Map<Subroutine<Node>, Callee>();
  const samples = once(() => sampleBudget(roots));
  let current = precision;
  /** How many built-ins are being expanded. The names inside those yield to the user's. */
  let expanding = 0;

  function calleeOf(routine: Subroutine<Node>): Callee {
    const callee = { body: new SourceBody(routine), variants: new Map(), folded: new Map() };
    callees.set(routine, callee);
    return callee;
  }

  /** A captured value lends its bounds to the variable that stands for it. */
  function lowerFunction(
    routine: Subroutine<Node>,
    body: SourceBody,
    args: readonly Lowered[],
    isPassed: (arg: Lowered, at: number) => boolean,
  ): Subroutine<Lowered> {
    const { params, declared } = routine;
    const boundsAt = (at: number): Bounds | undefined =>
      at < declared ? (params[at].data as Variable).bounds : args[at].bounds;
    return build.subroutine(routine.name, () => {
      let place = 0;
      const values = args.map((arg, at) =>
        isPassed(arg, at) ? build.variable(params[at].type, nameOf(params[at]), place++, boundsAt(at)) : arg,
      );
      return { ...routine, params: values.filter(isPassed), results: lowerBody(body, values), until: undefined };
    });
  }

  function lowerCall(routine: Subroutine<Node>, args: Lowered[]): Lowered[] {
    const { body, variants, folded } = callees.get(routine) ?? calleeOf(routine);
    if (args.every(isLiteral)) return cached(folded, build.key(args), () => lowerBody(body, args));
    const isPassed = (arg: Lowered, at: number): boolean => !(isBlank(routine.params[at]) && isLiteral(arg));
    const passed = args.every(isPassed) ? args : args.filter(isPassed);
    const key = passed === args ? "" : build.key(args.map((arg, at) => (isPassed(arg, at) ? undefined : arg)));
    const fits = ({ precision, lowered }: Variant): boolean =>
      precision === current &&
      lowered.params.every((param, at) => at < routine.declared || areEqual(param.bounds, passed[at].bounds));
    const alike = variants.get(key) ?? [];
    let variant = alike.findLast(fits);
    if (!variant) {
      variant = { precision: current, lowered: lowerFunction(routine, body, args, isPassed) };
      variants.set(key, alike.concat(variant));
    }
    return build.call(variant.lowered, passed);
  }

  function unrolled(count: number, turn: Turn, args: readonly Lowered[]): Lowered[] {
    const values = [...args];
    for (let index = 0; index < count; index++) {
      const next = lowerBody(turn.unrolled(), values.concat(build.constant("float", [index])));
      for (const [slot, at] of turn.live.entries()) values[at] = next[slot];
    }
    return values;
  }

  /** Gives the final state, of which only the live parts are sure to be right. */
  function lowerLoop(node: Node<"loop">, turn: Turn, args: readonly Lowered[]): Lowered[] {
    const loop = node.data;
    const { isRefining } = loop;
    const count = isRefining ? Math.min(loop.count, samples()) : loop.count;
    const { live } = turn;
    const isConstant = args.every(isLiteral) && (read || count * costOf(loop).work <= MOST_FOLDED);
    if (count <= 1 || isConstant) return unrolled(count, turn, args);
    const start = live.map((at) => [nameOf(loop.params[at]), args[at]] as const);
    const finals = build.loop({ count, isRefining }, start, (state, index) => {
      const values = args.concat(index);
      for (let slot = 0; slot < live.length; slot++) values[live[slot]] = state[slot];
      const ends = lowerBody(turn.looped(), values);
      return { results: ends.slice(0, live.length), until: ends[live.length] };
    });
    return loop.results.map((_, at) => finals[live.indexOf(at)]);
  }

  const lowerRead = (node: Node<"input" | "param" | "texel" | "textureSize">, args: Lowered[]): Lowered =>
    read ? build.constant(node.type, read(node, (args[0]?.data ?? []) as number[])) : build.like(node, args);

  function lowerTexture(node: Node<"texel" | "textureSize">, args: Lowered[]): Lowered {
    const packing = packingOf?.(node.data);
    if (!packing) return lowerRead(node, args);
    if (node.kind === "textureSize") return lowerAlone(unpackedSize(packing, asOperand(lowerRead(node, args))).node);
    function fetch(texel: Vec2): Vec4 {
      const bytes = lowerRead(node, [lowerAlone(texel.node)]);
      if (current !== precision) build.exactNodes.add(bytes);
      return asOperand(bytes);
    }
    return lowerAlone(unpackedPixel(packing, asOperand(args[0]), fetch, current === "exact").node);
  }

  function lowerNode(node: Exclude<Node, Node<"call" | "loop" | "result">>, args: Lowered[]): Lowered {
    if (isMark(node)) return node.kind === "label" ? build.label(args[0], { name: node.data }, expanding > 0) : args[0];
    switch (node.kind) {
      case "variable":
        throw new Error(ESCAPED);
      case "lowered":
        return node.data;
      case "builtin": {
        // Constants fold through the exact body, since a driver folds an undefined call to anything.
        const { exact, native } = BUILTINS[node.data];
        const operands = args.map(asOperand<Float>);
        const lean = current === "native" && !args.every(isLiteral) ? native?.(...operands) : undefined;
        expanding++;
        const expanded = lowerAlone((lean ?? exact(...operands)).node);
        expanding--;
        return expanded;
      }
      case "input":
      case "param": {
        const derived = node.kind === "input" && derivedInput(node.data, given);
        if (derived) return build.label(lowerAlone(derived.node), { name: node.data as string });
        return lowerRead(node, args);
      }
      case "texel":
      case "textureSize":
        return lowerTexture(node, args);
      case "format":
        return build.constant("float", [formatConstant(node.data.name, packingOf?.(node.data.texture))]);
      case "constant":
      case "construct":
      case "swizzle":
      case "primitive":
      case "native":
      case "lookup": {
        const kept = unscaled(node, args);
        return kept ? build.spread(kept, node.type) : build.like(node, args);
      }
    }
  }

  /** Lowers a node in its own precision. All that an exact built-in or input expands to is exact. */
  function lowerPart(node: Parameters<typeof lowerNode>[0], args: Lowered[]): Lowered {
    const outer = current;
    if (exactParts?.has(node)) current = "exact";
    const lowered = lowerNode(node, args);
    if (current !== precision && node.kind !== "lowered")
      for (const each of [lowered, ...lowered.args.filter(isLiteral)]) build.exactNodes.add(each);
    current = outer;
    return lowered;
  }

  function lowerBody(body: SourceBody, values: readonly Lowered[]): Lowered[] {
    return body.run(values, current, (node, operands) => {
      if (node.kind === "result") return (operands[0] as Lowered[])[node.data];
      const args = operands as Lowered[];
      if (node.kind === "call") return lowerCall(node.data, args);
      return node.kind === "loop" ? lowerLoop(node, body.turnOf(node), args) : lowerPart(node, args);
    });
  }

  const lowerAlone = (node: Node): Lowered => lowerBody(new SourceBody({ params: [], results: [node] }), [])[0];

  const variables = params.map((param, at) => build.variable(param.type, nameOf(param), at));
  const { labels, exactNodes } = build;
  return {
    params: variables,
    roots: lowerBody(new SourceBody({ params, results: roots }), variables),
    labels,
    exactNodes,
  };
}
