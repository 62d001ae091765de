import {
  checkFinite,
  checkFunction,
  type Float,
  float,
  foldTurns,
  HUGE,
  LIMITS,
  lookUp,
  loop,
  reject,
  toColumns,
} from "../../language/index.js";
import { Copies } from "./copies.js";
import { FAR } from "./edges.js";
import { type Space, treeIn } from "./field.js";
import { type JoinOptions, toJoin } from "./joins.js";
import { leaf } from "./primitive.js";
import { nowhere } from "./reach.js";
import { PLANE, type Shape } from "./shape.js";
import { makeTree } from "./tree.js";

/** A row of a `unionOf`. Its first places are declared, so that it can be unpacked under `noUncheckedIndexedAccess`. */
export type Row = Float[] & Record<0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14 | 15, Float>;

export function unionIn<F>(space: Space<F>, list: readonly F[], join?: JoinOptions): F {
  const plural = `${space.noun}s`;
  if (!Array.isArray(list)) reject(`union: ${plural}`, `an array of ${plural}`, list);
  const parts = Array.from(list, (each, at) => treeIn(space, `union: ${plural}[${at}]`, each));
  const { min, reach, isSoft } = toJoin("union", join);
  if (parts.length === 0)
    return space.make(leaf("primitive", "nothing", { distance: () => float(FAR), extent: () => -HUGE }));
  return space.make(
    makeTree({
      form: "list",
      logic: "union",
      isSoft,
      keepsLines: !isSoft,
      word: "joined",
      parts,
      distance: { combine: (distances) => distances.reduce((a, b) => min(a, b).named("nearest")) },
      reach: { combine: (reaches) => reaches.reduce(reach) },
    }),
  );
}

export function unionOfIn<F>(
  space: Space<F>,
  rows: readonly ArrayLike<number>[],
  copyOf: (row: Row, index: Float) => F,
  options?: JoinOptions,
): F {
  if (!Array.isArray(rows) || rows.length >= LIMITS.iterations)
    reject("unionOf: rows", `an array of fewer than ${LIMITS.iterations} rows`, rows);
  checkFunction("unionOf: the callback", copyOf);
  const join = toJoin("unionOf", options);
  if (rows.length === 0) return unionIn(space, []);
  for (const [at, row] of rows.entries()) {
    if (typeof row !== "object" || row?.length === undefined || row.length !== rows[0].length)
      reject(`unionOf: rows[${at}]`, "an array of numbers, as long as the first", row);
    for (let column = 0; column < row.length; column++) checkFinite(`unionOf: rows[${at}][${column}]`, row[column]);
  }
  const [count, table] = [rows.length, toColumns("rows", rows)];
  const rowAt = (index: Float): Row => table.map((column) => lookUp(column, index)) as Row;
  const copies = new Copies("float", (index: Float) =>
    treeIn(space, "unionOf: the callback's result", copyOf(rowAt(index), index)),
  );
  return space.make(
    copies.tree({
      word: "each",
      join,
      walk: (point, initial, step) => foldTurns(count, initial, (soFar, index) => step(soFar, { index, point })),
      reach: (direction) => loop(count, nowhere(), (soFar, i) => join.reach(soFar, copies.reach(i, direction))),
    }),
  );
}

/** What is in any of some shapes. For thousands alike, `unionOf` is quicker to build. */
export const union = (shapes: readonly Shape[], join?: JoinOptions): Shape => unionIn(PLANE, shapes, join);

/**
 * The union of one shape for each row of numbers, as a single loop however many rows there are. The callback runs
 * once, and gets the row as floats, with the row's number.
 *
 * @example
 * sdf.unionOf([[0, 0, 0.3], [0.5, 0, 0.2]], ([x, y, r]) => sdf.circle(r).translate(x, y), { smooth: 0.1 });
 */
export function unionOf(
  rows: readonly ArrayLike<number>[],
  shapeOf: (row: Row, index: Float) => Shape,
  join?: JoinOptions,
): Shape {
  return unionOfIn(PLANE, rows, shapeOf, join);
}
