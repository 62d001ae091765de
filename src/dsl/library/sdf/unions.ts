import {
  checkFinite,
  checkFunction,
  type Float,
  float,
  foldRows,
  LIMITS,
  reject,
  toFinite,
} from "../../language/index.js";
import { type JoinOptions, toJoin } from "./joins.js";
import { FAR } from "./outline.js";
import { asShape, Shape } from "./shape.js";

/** What is in any of some shapes. Each is written out in the shader; for many alike, use `unionOf`. */
export function union(shapes: readonly Shape[], join?: JoinOptions): Shape {
  if (!Array.isArray(shapes)) reject("union: shapes", "an array of shapes", shapes);
  const fields = Array.from(shapes, (shape, at) => asShape(`union: shapes[${at}]`, shape).field);
  const unite = toJoin("union", join);
  return new Shape((p, notes) =>
    fields.length > 0 ? fields.map((field) => field(p, notes)).reduce((a, b) => unite(a, b)) : float(FAR),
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
  const unite = toJoin("unionOf", join);
  const count = rows.length;
  if (count === 0) return union([]);
  const table = Array.from({ length: rows[0]?.length ?? 0 }, (): number[] => []);
  for (const [at, row] of rows.entries()) {
    if (typeof row !== "object" || row?.length !== table.length)
      reject(`unionOf: rows[${at}]`, "an array of numbers, as long as the first", row);
    for (const [column, values] of table.entries())
      values.push(toFinite(checkFinite(`unionOf: rows[${at}][${column}]`, row[column])));
  }
  return new Shape(
    (p, notes) =>
      foldRows(table, count, { nearest: float(FAR) }, ({ nearest }, row, index) => ({
        nearest: unite(nearest, asShape("unionOf: the callback's result", shapeOf(row, index)).field(p, notes)),
      })).nearest,
  );
}
