import { toNode, toTypedNode } from "../expression/coerce.js";
import { type Expr, type Float, wrap } from "../expression/expr.js";
import type { Like, TypeOf, Value } from "../expression/likes.js";
import type { Node } from "../ir/node.js";
import { traceLoop } from "../ir/routine.js";
import { checkCount } from "../validate/arity.js";
import { checkFunction, checkWhole, isRecord, reject } from "../validate/check.js";
import { LIMITS } from "../validate/limits.js";
import { hash } from "./hash.js";
import { atan } from "./math.js";

/** What a loop carries from one turn to the next: one value, or several in an object or an array. */
export type LoopState = Value | readonly Value[] | { readonly [name: string]: Value };

type Current<S> = S extends number | boolean | string | { node: unknown } | readonly number[]
  ? Expr<TypeOf<S>>
  : { readonly [K in keyof S]: Expr<TypeOf<S[K]>> };

type Next<S> = S extends number | boolean | string | { node: unknown } | readonly number[]
  ? Like<TypeOf<S>>
  : { readonly [K in keyof S]: Like<TypeOf<S[K]>> };

/** These would take the index for their optional argument. */
const takesOneByDefault = (step: unknown): step is (state: unknown) => unknown => step === atan || step === hash;

/**
 * Runs `step` on the state `count` times, as one `for` loop in GLSL, and returns the final state. The index counts
 * from 0. An array of plain numbers is one vector; any other array holds several values.
 *
 * @example
 * const start = { sum: 0, p: position };
 * const waves = loop(5, start, ({ sum, p }, i) => ({ sum: sum.add(p.x.add(i).sin()), p: rotate2d(p, 1).mul(2) }));
 * export default waves.sum.mul(0.1).add(0.5);
 */
export function loop<const S extends LoopState>(
  count: number,
  initial: S,
  step: (state: Current<S>, index: Float) => NoInfer<Next<S>>,
): Current<S> {
  checkCount("loop(count, initial, step)", arguments);
  checkWhole("loop: the count", count, 0, LIMITS.iterations - 1);
  checkFunction("loop: the step", step);
  const isList = Array.isArray(initial) && initial.some((item) => typeof item !== "number");
  const keys = isList || isRecord(initial) ? Object.keys(initial) : undefined;
  const names = keys?.map((key) => (isList ? `state${key}` : key)) ?? ["state"];

  function unpack(state: unknown): unknown[] {
    if (!keys) return [state];
    const fits =
      (isList ? Array.isArray(state) : isRecord(state)) && Object.keys(state as object).length === keys.length;
    if (!fits)
      reject("loop: the step's result", isList ? `an array of ${keys.length}` : `{ ${keys.join(", ")} }`, state);
    return keys.map((key) => (state as Record<string, unknown>)[key]);
  }

  function pack(nodes: readonly Node[]): Current<S> {
    const values = nodes.map(wrap);
    if (!keys) return values[0] as Current<S>;
    return (isList ? values : Object.fromEntries(keys.map((key, at) => [key, values[at]]))) as Current<S>;
  }

  const start = unpack(initial).map(
    (value, at) => [names[at], toNode(`loop: the initial ${names[at]}`, value)] as const,
  );
  const advance = (state: Current<S>, index: Float): unknown =>
    takesOneByDefault(step) ? step(state) : step(state, index);
  const turn = (state: Node[], index: Node): Node[] =>
    unpack(advance(pack(state), wrap(index))).map((value, at) =>
      toTypedNode(`loop: the next ${names[at]}`, value, state[at].type),
    );
  return pack(traceLoop(count, [], start, turn));
}
