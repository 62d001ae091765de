import { numericType } from "../dsl/graph/node.js";
import { LIMITS } from "../dsl/limits.js";
import { literal } from "./code.js";
import type { Dialect } from "./dialects.js";

/**
 * Gives the GLSL for one row of up to four columns, where `row` is GLSL for an int. It may add statements to
 * `before`, which run ahead of the loop.
 */
export type RowReader = (columns: readonly (readonly number[])[], row: string, before: string[]) => string;

/** Keeps the rows in the shader: as a constant in `definitions`, or where arrays have no initialisers, as a local. */
export function rowsInText(dialect: Dialect, definitions: string[]): RowReader {
  let [tables, total] = [0, 0];
  return (columns, row, before) => {
    const [name, type, count] = [`iso_rows${++tables}`, numericType(columns.length), columns[0].length];
    total += count;
    if (total > LIMITS.exportedRows) {
      throw new RangeError(
        `An exported shader holds at most ${LIMITS.exportedRows} rows of data, as drivers fail on more. Use fewer, or draw it with createRenderer() on WebGL2 or with render().`,
      );
    }
    const rows = columns[0].map(
      (_, at) =>
        literal(
          type,
          columns.map((values) => values[at]),
        ).text,
    );
    if (dialect.hasIntegers)
      definitions.push(`const ${type} ${name}[${count}] = ${type}[](\n  ${rows.join(",\n  ")}\n);`);
    else before.push(`${type} ${name}[${count}];`, ...rows.map((text, at) => `${name}[${at}] = ${text};`));
    return `${name}[${row}]`;
  };
}
