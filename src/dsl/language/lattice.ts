import { float } from "../expression/constructors.js";
import type { Float } from "../expression/expr.js";
import type { Handle } from "../ir/node.js";
import { loop } from "./loop.js";

/** Past this a float can hardly tell where in a cell it is, so a lattice stops there. */
export const LATTICE_EDGE = 2 ** 22;

/** Values by name. */
export type State = Readonly<Record<string, Handle>>;

/** `loop`, for code that is generic in its state. */
export const foldTurns = <S extends State>(count: number, initial: S, step: (state: S, index: Float) => S): S =>
  loop(count, initial as State, step as never) as State as S;

/** Folds `step` over the whole-number offsets within ± each axis's reach, as nested loops. A reach of ½ gives 0 and 1. */
export function foldNeighbours<S extends State>(
  reaches: readonly number[],
  initial: S,
  step: (state: S, offsets: readonly Float[]) => S,
): S {
  function nest(state: S, offsets: readonly Float[]): S {
    const reach = reaches[offsets.length];
    if (reach === undefined) return step(state, offsets);
    if (reach === 0) return nest(state, [...offsets, float(0)]);
    return foldTurns(2 * reach + 1, state, (inner, index) => nest(inner, [...offsets, index.sub(Math.floor(reach))]));
  }
  return nest(initial, []);
}
