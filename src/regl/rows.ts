import { cached } from "../collections.js";
import type { Column } from "../dsl/ir/parts.js";
import { numericType } from "../dsl/ir/types.js";
import { call, construct, infix, literal } from "../glsl-emit/syntax.js";
import type { RowReader } from "../glsl-emit/tables.js";

// Drivers compile long constant arrays slowly or not at all, so a renderer keeps rows of data in a texture.
// Each texel holds the bits of one float.

export const ROW_WIDTH = 2048;

export const ROW_READER = `uniform highp sampler2D iso_rows;

float iso_number(int at) {
  uvec4 bytes = uvec4(texelFetch(iso_rows, ivec2(at & ${ROW_WIDTH - 1}, at >> ${Math.log2(ROW_WIDTH)}), 0) * 255.0 + 0.5);
  return uintBitsToFloat(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24);
}`;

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

export function rowTexels(numbers: readonly number[]): Uint8Array {
  const padded = new Float32Array(Math.ceil(numbers.length / ROW_WIDTH) * ROW_WIDTH);
  padded.set(numbers);
  return new Uint8Array(padded.buffer);
}
