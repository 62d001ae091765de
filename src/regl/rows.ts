import { numericType } from "../dsl/ir/node.js";
import type { RowReader } from "../glsl-emit/tables.js";

// Drivers compile long constant arrays slowly or not at all, so a renderer keeps rows of data in a texture.
// Each texel holds the bits of one float.

export const ROW_WIDTH = 2048;

export const ROW_READER = `uniform highp sampler2D iso_rows;

float iso_number(int at) {
  uvec4 bytes = uvec4(texelFetch(iso_rows, ivec2(at & ${ROW_WIDTH - 1}, at >> ${Math.log2(ROW_WIDTH)}), 0) * 255.0 + 0.5);
  return uintBitsToFloat(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24);
}`;

/** Appends each column to `numbers`, and reads it from there. */
export const rowsInTexture =
  (numbers: number[]): RowReader =>
  (columns, row) => {
    const reads = columns.map((values) => {
      const start = numbers.length;
      for (const value of values) numbers.push(value);
      return `iso_number(${start} + ${row})`;
    });
    return `${numericType(columns.length)}(${reads.join(", ")})`;
  };

export function rowTexels(numbers: readonly number[]): Uint8Array {
  const padded = new Float32Array(Math.ceil(numbers.length / ROW_WIDTH) * ROW_WIDTH);
  padded.set(numbers);
  return new Uint8Array(padded.buffer);
}
