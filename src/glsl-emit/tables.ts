import { numericType } from "../dsl/ir/node.js";
import { LIMITS } from "../dsl/validate/limits.js";
import { literal, survivesReprinting } from "./code.js";
import type { Dialect } from "./dialects.js";

/**
 * Gives the GLSL for one row of up to four columns, where `row` is GLSL for an int. It may add statements to
 * `before`, which run ahead of the loop.
 */
export type RowReader = (columns: readonly (readonly number[])[], row: string, before: string[]) => string;

const constantArray = (type: string, name: string, items: readonly string[]): string =>
  `const ${type} ${name}[${items.length}] = ${type}[](\n  ${items.join(",\n  ")}\n);`;

/** Each row as the bits of its floats. */
function bitsArray(name: string, rows: readonly (readonly number[])[]): string {
  const type = rows[0].length === 1 ? "int" : `ivec${rows[0].length}`;
  const items = rows.map((row) => new Int32Array(Float32Array.from(row, (value) => value + 0).buffer).join(", "));
  return constantArray(type, name, type === "int" ? items : items.map((item) => `${type}(${item})`));
}

/** Keeps the rows in the shader: as a constant in `definitions`, or where arrays have no initialisers, as a local. */
export function rowsInText(dialect: Dialect, definitions: string[], exact: boolean): RowReader {
  let [tables, total] = [0, 0];
  return (columns, row, before) => {
    const [name, type, count] = [`iso_rows${++tables}`, numericType(columns.length), columns[0].length];
    total += count;
    if (total > LIMITS.exportedRows) {
      throw new RangeError(
        `An exported shader holds at most ${LIMITS.exportedRows} rows of data, as drivers fail on more. Use fewer, or draw it with createRenderer() on WebGL2 or with render().`,
      );
    }
    const rows = columns[0].map((_, at) => columns.map((values) => values[at]));
    if (exact && !rows.every(survivesReprinting)) {
      definitions.push(bitsArray(name, rows));
      return `intBitsToFloat(${name}[${row}])`;
    }
    const items = rows.map((values) => literal(type, values).text);
    if (dialect.hasIntegers) definitions.push(constantArray(type, name, items));
    else before.push(`${type} ${name}[${count}];`, ...items.map((text, at) => `${name}[${at}] = ${text};`));
    return `${name}[${row}]`;
  };
}
