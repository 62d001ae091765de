import { areEqual, cached, once } from "../../collections.js";
import { BUILTINS } from "../builtins/index.js";
import { wrap } from "../expression/expr.js";
import { operationNode } from "../expression/operate.js";
import { ESCAPED } from "../ir/body.js";
import { isLiteral, type Lowered, type Program } from "../ir/lowered.js";
import { isMark, makeNode, type Node } from "../ir/node.js";
import { endsOf, type Bounds, type Loop, type Subroutine, type Variable } from "../ir/parts.js";
import { bind, interpret } from "../ir/walk.js";
import { Builder } from "./builder.js";
import { derivedInput, type Given } from "./coordinates.js";
import { costOf } from "./cost.js";
import { liveState, wantedResults } from "./liveness.js";
import { sampleBudget } from "./sample-budget.js";

/** `"exact"` gives the same bytes everywhere. `"native"` gives the lean GLSL that a person would write. */
export type Precision = "exact" | "native";

/** How a graph is to be lowered, beside its precision. */
export interface Lowering extends Partial<Given> {
  /** The variables among its leaves, which become the program's params. */
  readonly params?: readonly Node[];
  /** The nodes that are exact in either precision. */
  readonly exactParts?: ReadonlySet<Node>;
  /** The numbers of an input, a param or a texture. With these, the whole graph folds to constants. */
  readonly read?: (
    node: Node<"input" | "param" | "texel" | "textureSize">,
    args: readonly number[],
  ) => readonly number[];
}

/** A function as it is lowered for one precision, and for some bounds of what it captures. */
interface Variant {
  readonly precision: Precision;
  readonly lowered: Subroutine<Lowered>;
}

/** A loop over constants is run now, if that takes no more steps than this. */
const MOST_FOLDED = 500_000;

function nameOf(node: Node): string {
  if (node.kind === "input" || node.kind === "label") return node.data;
  if (node.kind === "variable" || node.kind === "param") return node.data.name;
  return isMark(node) ? nameOf(node.args[0]) : "";
}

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
  const { params = [], exactParts, read } = settings;
  const given: Given = { point: "pixel", ...settings };
  const build = new Builder();
  const functions = new Map<Subroutine<Node>, Variant[]>();
  const expansions = new Map<string, Lowered[]>();
  const samples = once(() => sampleBudget(roots));
  let current = precision;
  /** How many built-ins are being expanded. The names inside those yield to the user's. */
  let expanding = 0;

  /** A captured value lends its bounds to the variable that stands for it. */
  function lowerFunction(routine: Subroutine<Node>, args: readonly Lowered[]): Subroutine<Lowered> {
    const { params, declared } = routine;
    const variants = functions.get(routine);
    const fits = (variant: Variant): boolean =>
      variant.precision === current &&
      variant.lowered.params.every((param, at) => at < declared || areEqual(param.bounds, args[at].bounds));
    const known = variants?.findLast(fits);
    if (known) return known.lowered;
    const boundsAt = (at: number): Bounds | undefined =>
      at < declared ? (params[at].data as Variable).bounds : args[at].bounds;
    const lowered = build.subroutine(routine.name, () => {
      const variables = params.map((param, at) => build.variable(param.type, nameOf(param), at, boundsAt(at)));
      const results = lowerBody(routine.results, bind(params, variables));
      return { ...routine, params: variables, results, until: undefined };
    });
    const variant = { precision: current, lowered };
    if (variants) variants.push(variant);
    else functions.set(routine, [variant]);
    return lowered;
  }

  function lowerCall({ data: routine }: Node<"call">, args: Lowered[]): Lowered[] {
    if (!args.every(isLiteral)) return build.call(lowerFunction(routine, args), args);
    return cached(expansions, `${build.id(routine)} ${build.key(args)}`, () =>
      lowerBody(routine.results, bind(routine.params, args)),
    );
  }

  function unrolled(loop: Loop<Node>, args: readonly Lowered[], live: readonly number[]): Lowered[] {
    const values = [...args];
    const { until, params: state } = loop;
    const next = live.map((at) =>
      until ? operationNode("select", [until, state[at], loop.results[at]].map(wrap)) : loop.results[at],
    );
    for (let turn = 0; turn < loop.count; turn++) {
      const known = bind([...loop.params, loop.index], [...values, build.constant("float", [turn])]);
      for (const [slot, value] of lowerBody(next, known).entries()) values[live[slot]] = value;
    }
    return values;
  }

  /** Gives the final state, of which only the `wanted` parts are sure to be right. */
  function lowerLoop(node: Node<"loop">, args: readonly Lowered[], wanted: readonly number[]): Lowered[] {
    const loop = node.data.isRefining ? { ...node.data, count: Math.min(node.data.count, samples()) } : node.data;
    const live = liveState(loop, wanted);
    const isConstant = args.every(isLiteral) && (read || loop.count * costOf(node.data).work <= MOST_FOLDED);
    if (loop.count <= 1 || isConstant) return unrolled(loop, args, live);
    const start = live.map((at) => [nameOf(loop.params[at]), args[at]] as const);
    const finals = build.loop(loop, start, (state, index) => {
      const known = bind([...loop.params, loop.index], [...args, index]);
      for (const [slot, at] of live.entries()) known.set(loop.params[at], state[slot]);
      const ends = lowerBody(endsOf({ ...loop, results: live.map((at) => loop.results[at]) }), known);
      return { results: ends.slice(0, live.length), until: ends[live.length] };
    });
    return loop.results.map((_, at) => finals[live.indexOf(at)]);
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
        const operands = args.map((arg) => wrap(makeNode("lowered", arg.type, [], arg)));
        const lean = current === "native" && !args.every(isLiteral) ? native?.(...operands) : undefined;
        expanding++;
        const [expanded] = lowerBody([(lean ?? exact(...operands)).node]);
        expanding--;
        return expanded;
      }
      case "input":
      case "param":
      case "texel":
      case "textureSize": {
        const derived = node.kind === "input" && derivedInput(node.data, given);
        if (derived) return build.label(lowerBody([derived.node])[0], { name: node.data as string });
        return read ? build.constant(node.type, read(node, (args[0]?.data ?? []) as number[])) : build.like(node, args);
      }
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

  function lowerBody(ends: readonly Node[], known = new Map<Node, Lowered>()): Lowered[] {
    let wanted: Map<Node, number[]> | undefined;
    const bound = [...known.keys()];
    function loop(node: Node<"loop">, args: Lowered[]): Lowered[] {
      wanted ??= wantedResults({ params: bound, results: ends });
      return lowerLoop(node, args, wanted.get(node) ?? []);
    }
    return interpret(ends, known, { value: lowerPart, call: lowerCall, loop });
  }

  const variables = params.map((param, at) => build.variable(param.type, nameOf(param), at));
  const { labels, exactNodes } = build;
  return { params: variables, roots: lowerBody(roots, bind(params, variables)), labels, exactNodes };
}
