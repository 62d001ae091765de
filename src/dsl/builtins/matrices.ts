import { camelCase } from "../../words.js";
import { constructNode } from "../expression/coerce.js";
import { vec2 } from "../expression/constructors.js";
import { type Float, operate, wrap } from "../expression/expr.js";
import { libraryFn } from "../expression/fn.js";
import { fromLanes, lanesOf } from "../expression/lanes.js";
import type { Handle } from "../ir/node.js";
import { columnNodes } from "../ir/swizzles.js";
import { type MatrixType, matrixType } from "../ir/types.js";
import type { Builtin } from "./define.js";

const columnsOf = (m: Float): Float[] => columnNodes(m.node).map(wrap<Float>);

const fromColumns = (columns: readonly Handle[]): Float =>
  wrap(
    constructNode(
      matrixType(columns.length) as MatrixType,
      columns.map(({ node }) => node),
    ),
  );

function matTimesVec(m: Float, v: Float): Float {
  const factors = lanesOf(v);
  return columnsOf(m)
    .map((column, at) => column.mul(factors[at]))
    .reduce((sum, term) => sum.add(term));
}

function transpose(m: Float): Float {
  const columns = columnsOf(m).map(lanesOf);
  return fromColumns(columns.map((_, row) => fromLanes(columns.map((lanes) => lanes[row]))));
}

/** The rows of a mat3's adjugate: each is at right angles to two of its columns. */
const cofactors = (columns: readonly Float[]): Float[] =>
  columns.map((_, at) => operate("cross", columns[(at + 1) % 3], columns[(at + 2) % 3]));

function determinant(m: Float): Float {
  const columns = columnsOf(m);
  if (columns.length === 3) return columns[0].dot(cofactors(columns)[0]);
  const [a, b, c, d] = lanesOf(m);
  return a.mul(d).sub(b.mul(c));
}

function adjugate(m: Float): Float {
  const columns = columnsOf(m);
  if (columns.length === 3) return transpose(fromColumns(cofactors(columns)));
  const [a, b, c, d] = lanesOf(m);
  return fromColumns([vec2(d, b.neg()), vec2(c.neg(), a)]);
}

const inverseOf = (type: MatrixType) =>
  libraryFn(
    { name: camelCase("inverse", type), role: "primitive", noun: "inverted" },
    [`${type} m` as "float m"],
    (m) => adjugate(m).named("adjugate").div(determinant(m).named("determinant")),
  );

const INVERSES = { mat2: inverseOf("mat2"), mat3: inverseOf("mat3") };

/** Square matrices, column by column. */
export const MATRICES = {
  matTimesVec: { exact: matTimesVec },
  vecTimesMat: { exact: (v, m) => fromLanes(columnsOf(m).map((column) => v.dot(column))) },
  matTimesMat: { exact: (a, b) => fromColumns(columnsOf(b).map((column) => matTimesVec(a, column))) },
  matrixCompMult: { exact: (a, b) => fromColumns(columnsOf(a).map((column, at) => column.mul(columnsOf(b)[at]))) },
  outerProduct: { exact: (column, row) => fromColumns(lanesOf(row).map((factor) => column.mul(factor))) },
  transpose: { exact: transpose },
  determinant: { exact: determinant },
  inverse: { exact: (m) => INVERSES[m.type as string as MatrixType](m) },
} satisfies Record<string, Builtin>;
