import { cached } from "../collections.js";
import type { Column } from "../dsl/ir/parts.js";
import { numericType } from "../dsl/ir/types.js";
import { call, construct, infix, literal } from "../glsl-emit/syntax.js";
import type { RowReader } from "../glsl-emit/tables.js";
import type { Upload } from "./sources.js";

// Drivers compile long constant arrays slowly or not at all, so a renderer keeps rows of data in a texture.
// Each texel holds the bits of one float, which the shader's `iso_number` reads.

export const ROW_WIDTH = 2048;

/** Appends each column to `numbers` once, and reads it from there. */
export function rowsInTexture(numbers: number[]): RowReader {
  const starts = new Map<Column, number>();
  function append({ values }: Column): number {
    for (const value of values) numbers.push(value);
    return numbers.length - values.length;
  }
  return (row, { whole }) => {
    const reads = row.map((column) =>
      call("iso_number", [
        infix(
          "+",
          literal(
            "int",
            cached(starts, column, () => append(column)),
          ),
          whole,
        ),
      ]),
    );
    return construct(numericType(row.length), reads);
  };
}

/** It is its own identity, as it never changes. */
export function rowTexture(numbers: readonly number[]): Upload {
  const height = Math.ceil(numbers.length / ROW_WIDTH);
  const padded = new Float32Array(height * ROW_WIDTH);
  padded.set(numbers);
  const upload = { width: ROW_WIDTH, height, data: new Uint8Array(padded.buffer) };
  return Object.assign(upload, { identity: upload });
}
