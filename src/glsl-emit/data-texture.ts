import type { Column } from "../dsl/ir/parts.js";
import { numericType } from "../dsl/ir/types.js";
import { bitsOf } from "../dsl/semantics/finite.js";
import type { Image } from "../runtime/image.js";
import type { Dialect } from "./dialects.js";
import {
  type Code,
  cast,
  constant,
  construct,
  infix,
  intrinsic,
  type Local,
  literal,
  local,
  type Procedure,
  swizzle,
} from "./syntax.js";
import type { RowReader } from "./tables.js";

// Tables that are too long for a shader's text go into an ordinary image, which any host can load. It is opaque, so no
// premultiplying can harm it. Each number takes two texels: its 24 digits, and then its exponent and its sign.

/** The numbers in each row of the image, from the bottom up. */
const PER_ROW = 1024;

/** The image that holds some tables, and where each column starts in it. */
export interface DataImage {
  readonly image: Image;
  readonly starts: ReadonlyMap<Column, number>;
}

export function toDataImage(columns: readonly Column[]): DataImage {
  const starts = new Map<Column, number>();
  let count = 0;
  for (const column of new Set(columns)) {
    starts.set(column, count);
    count += column.values.length;
  }
  // Some engines stretch an image whose sides are not powers of two.
  const [width, height] = [2 * PER_ROW, 2 ** Math.ceil(Math.log2(Math.max(count / PER_ROW, 1)))];
  const data = new Uint8ClampedArray(width * height * 4).map((_, at) => (at % 4 === 3 ? 255 : 0));
  for (const [{ values }, start] of starts) {
    for (const [row, value] of values.entries()) {
      const [place, bits] = [start + row, bitsOf(value)];
      const offset = ((height - 1 - Math.floor(place / PER_ROW)) * PER_ROW + (place % PER_ROW)) * 8;
      const exponent = ((bits >> 23) & 255) - 23;
      if (value !== 0)
        data.set([bits & 255, (bits >> 8) & 255, ((bits >> 16) & 255) | 128, 255, exponent, value < 0 ? 2 : 0], offset);
    }
  }
  return { image: { width, height, data }, starts };
}

/** The function that reads the number at a place. `texel` gives a texel's colour, and `finish` has the last word. */
export function numberReader(
  name: string,
  dialect: Dialect,
  texel: (at: Code) => Code,
  finish: (value: Code) => Code,
): Procedure {
  const declared = (type: Local["type"], wish: string): Local => ({ type, wishes: [wish] });
  const [place, row, at] = [declared("float", "place"), declared("float", "row"), declared("vec2", "at")];
  const [digits, rest] = [declared("vec4", "digits"), declared("vec4", "rest")];
  const number = (value: number): Code => literal("float", value);
  const bytesAt = (where: Code): Code =>
    intrinsic("floor", [infix("+", infix("*", texel(where), number(255)), number(0.5))]);
  const exponent = swizzle(local(rest), [0]);
  const scale = dialect.hasIntegers
    ? intrinsic("intBitsToFloat", [infix("*", cast("int", exponent), literal("int", 2 ** 23))])
    : intrinsic("exp2", [infix("-", exponent, number(127))]);
  const size = intrinsic("dot", [swizzle(local(digits), [0, 1, 2]), constant("vec3", [1, 256, 65_536])]);
  const column = infix("*", infix("-", local(place), infix("*", local(row), number(PER_ROW))), number(2));
  return {
    name,
    comment: "A number from the data texture: 24 binary digits in one texel, and its exponent and sign in the next.",
    params: [place],
    gives: "float",
    body: [
      { kind: "declare", local: row, value: intrinsic("floor", [infix("*", local(place), number(1 / PER_ROW))]) },
      { kind: "declare", local: at, value: construct("vec2", [column, local(row)]) },
      { kind: "declare", local: digits, value: bytesAt(local(at)) },
      { kind: "declare", local: rest, value: bytesAt(infix("+", local(at), constant("vec2", [1, 0]))) },
      {
        kind: "return",
        value: finish(infix("*", infix("*", size, infix("-", number(1), swizzle(local(rest), [1]))), scale)),
      },
    ],
  };
}

/** Reads rows through the function that `numberReader` wrote. */
export const rowsInImage =
  ({ starts }: DataImage, numberAt: (place: Code) => Code): RowReader =>
  (row, { index }) =>
    construct(
      numericType(row.length),
      row.map((column) => numberAt(infix("+", index, literal("float", starts.get(column) as number)))),
    );
