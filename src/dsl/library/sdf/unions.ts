import {
  checkFinite,
  checkFunction,
  type Float,
  float,
  HUGE,
  LIMITS,
  lookUp,
  loop,
  reject,
  toColumns,
} from "../../language/index.js";
import { Copies } from "./copies.js";
import { FAR } from "./edges.js";
import { type JoinOptions, toJoin } from "./joins.js";
import { leaf } from "./primitive.js";
import { nowhere } from "./reach.js";
import { asShape, Shape } from "./shape.js";
import { makeTree } from "./tree.js";

/** What is in any of some shapes. For thousands alike, `unionOf` is quicker to build. */
export function union(shapes: readonly Shape[], join?: JoinOptions): Shape {
  if (!Array.isArray(shapes)) reject("union: shapes", "an array of shapes", shapes);
  const parts = Array.from(shapes, (shape, at) => asShape(`union: shapes[${at}]`, shape).tree);
  const { min, reach, isSoft } = toJoin("union", join);
  if (parts.length === 0)
    return new Shape(leaf("primitive", "nothing", { distance: () => float(FAR), extent: () => -HUGE }));
  return new Shape(
    makeTree({
      form: "list",
      isSoft,
      keepsLines: !isSoft,
      word: "joined",
      parts,
      distance: { combine: (distances) => distances.reduce((a, b) => min(a, b).named("nearest")) },
      reach: { combine: (reaches) => reaches.reduce(reach) },
    }),
  );
}

/**
 * The union of one shape for each row of numbers, as a single loop however many rows there are. The callback runs
 * once, and gets the row as floats, with the row's number.
 *
 * @example
 * sdf.unionOf([[0, 0, 0.3], [0.5, 0, 0.2]], ([x, y, r]) => sdf.circle(r).translate(x, y), { smooth: 0.1 });
 */
export function unionOf(
  rows: readonly ArrayLike<number>[],
  shapeOf: (row: Float[], index: Float) => Shape,
  join?: JoinOptions,
): Shape {
  if (!Array.isArray(rows) || rows.length >= LIMITS.iterations)
    reject("unionOf: rows", `an array of fewer than ${LIMITS.iterations} rows`, rows);
  checkFunction("unionOf: the callback", shapeOf);
  const { min, reach, isSoft } = toJoin("unionOf", join);
  if (rows.length === 0) return union([]);
  for (const [at, row] of rows.entries()) {
    if (typeof row !== "object" || row?.length === undefined || row.length !== rows[0].length)
      reject(`unionOf: rows[${at}]`, "an array of numbers, as long as the first", row);
    for (let column = 0; column < row.length; column++) checkFinite(`unionOf: rows[${at}][${column}]`, row[column]);
  }
  const [count, table] = [rows.length, toColumns("rows", rows)];
  const copies = new Copies("float", (index: Float) =>
    asShape(
      "unionOf: the callback's result",
      shapeOf(
        table.map((column) => lookUp(column, index)),
        index,
      ),
    ),
  );
  return new Shape(
    copies.tree(
      "each",
      { isSoft, keepsLines: !isSoft },
      (p, distanceTo) =>
        loop(count, { nearest: FAR }, ({ nearest }, i) => ({ nearest: min(nearest, distanceTo(i, p)) })).nearest,
      (direction) => loop(count, nowhere(), (soFar, i) => reach(soFar, copies.reach(i, direction))),
    ),
  );
}
