import { toNode, toTypedNode } from "../expression/coerce.js";
import { type Float, wrap } from "../expression/expr.js";
import { type Expressions, Grouping, type Likes, type Values } from "../expression/grouping.js";
import type { BoolLike } from "../expression/likes.js";
import { traceLoop } from "../ir/body.js";
import type { Node } from "../ir/node.js";
import { checkFunction, checkOptions, checkWhole, reject } from "../validate/check.js";
import { LIMITS } from "../validate/limits.js";
import { hash } from "./hash.js";
import { atan } from "./math.js";

/** What a loop carries from one turn to the next: one value, or several in an object or an array. */
export type LoopState = Values;

/** Options for `loop`. */
export interface LoopOptions<State> {
  /** The loop stops before any turn at which this holds, the first included. */
  readonly until?: (state: State, index: Float) => BoolLike;
}

/** These would take the index for their optional argument. */
const takesOneByDefault = (step: unknown): step is (state: unknown) => unknown => step === atan || step === hash;

/**
 * Runs `step` on the state `count` times, or until a condition holds, as one `for` loop in GLSL, and returns the final
 * state. The index counts from 0. An array of plain numbers is one vector; any other array holds several values.
 *
 * @example
 * const start = { sum: 0, p: position };
 * const waves = loop(5, start, ({ sum, p }, i) => ({ sum: sum.add(p.x.add(i).sin()), p: rotate2d(p, 1).mul(2) }));
 * export default waves.sum.mul(0.1).add(0.5);
 */
export function loop<const S extends LoopState>(
  count: number,
  initial: S,
  step: (state: Expressions<S>, index: Float) => NoInfer<Likes<S>>,
  options: LoopOptions<NoInfer<Expressions<S>>> = {},
): Expressions<S> {
  checkWhole("loop: the count", count, 0, LIMITS.iterations - 1);
  checkFunction("loop: the step", step);
  const { until } = checkOptions("loop", options, ["until"]);
  if (until !== undefined && typeof until !== "function")
    reject("loop: until", "a function of the state, such as (x) => x.greaterThan(1)", until);
  const grouping = new Grouping(initial, "state");
  const { names } = grouping;
  const pack = (nodes: readonly Node[]): Expressions<S> => grouping.pack(nodes.map(wrap)) as Expressions<S>;

  const start = grouping
    .unpack("loop: the state", initial)
    .map((value, at) => [names[at], toNode(`loop: the initial ${names[at]}`, value)] as const);
  const advance = (state: Expressions<S>, index: Float): unknown =>
    takesOneByDefault(step) ? step(state) : step(state, index);
  const turn = (state: Node[], index: Node): Node[] =>
    grouping
      .unpack("loop: the step's result", advance(pack(state), wrap(index)))
      .map((value, at) => toTypedNode(`loop: the next ${names[at]}`, value, state[at].type));
  if (!until) return pack(traceLoop(count, start, turn));
  // The state counts the turns for `until`: it stays as it is once that holds, which the index would not.
  const stop = (state: Node[]): Node =>
    toTypedNode("loop: the result of until", until(pack(state.slice(0, -1)), wrap(state[names.length])), "bool");
  const finals = traceLoop(
    count,
    [...start, ["turn", toNode("loop", 0)]],
    (state, index) => [...turn(state.slice(0, -1), index), wrap<Float>(state[names.length]).add(1).node],
    { stop },
  );
  return pack(finals.slice(0, -1));
}
