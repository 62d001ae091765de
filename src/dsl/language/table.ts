import { indices } from "../../collections.js";
import { type Float, wrap } from "../expression/expr.js";
import { makeNode } from "../ir/node.js";
import type { Column } from "../ir/parts.js";
import { toFinite } from "../semantics/finite.js";

/** The columns of some rows of numbers, for `lookUp`. */
export const toColumns = (name: string, rows: readonly ArrayLike<number>[]): Column[] =>
  indices(rows[0].length).map((at) => ({ name, values: rows.map((row) => toFinite(row[at])) }));

/** The number in a column at a whole index that lies within it. */
export const lookUp = (column: Column, index: Float): Float => wrap(makeNode("lookup", "float", [index.node], column));
