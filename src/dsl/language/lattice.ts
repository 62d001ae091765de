import type { Float } from "../expression/expr.js";
import { foldRows, type State } from "./rows.js";

/** Past this a float can hardly tell where in a cell it is, so a lattice stops there. */
export const LATTICE_EDGE = 2 ** 22;

/** Folds `step` over the whole-number offsets within ±`reach` on each of `axes` axes, as nested loops. */
export function foldNeighbours<S extends State>(
  axes: number,
  reach: number,
  initial: S,
  step: (state: S, offsets: readonly Float[]) => S,
): S {
  const nest = (state: S, offsets: readonly Float[]): S =>
    offsets.length === axes
      ? step(state, offsets)
      : foldRows([], 2 * reach + 1, state, (inner, _, index) => nest(inner, [...offsets, index.sub(reach)]));
  return nest(initial, []);
}
