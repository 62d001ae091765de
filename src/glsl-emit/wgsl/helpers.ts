import { isVector } from "../../dsl/ir/types.js";
import { SMALLEST_NORMAL, TINY } from "../../dsl/semantics/finite.js";
import type { Dialect } from "../dialects.js";
import { COMMENTS, LEAST_KEPT, overMantissa, type Words } from "../helpers.js";
import { floatText } from "../numbers.js";

const spread = ({ type, ownType }: Words, float: string): string => (isVector(ownType) ? `${type}(${float})` : float);

const unary = ({ self, type }: Words, result: string): string =>
  `fn ${self}(x: ${type}) -> ${type} { return ${result}; }`;

const clamped = (words: Words, value: string, limit: string): string =>
  `clamp(${value}, ${spread(words, `-${limit}`)}, ${spread(words, limit)})`;

const flushed = (words: Words, least: number): string => `x * step(${spread(words, floatText(least))}, abs(x))`;

/** Step for step those of `../helpers.ts`, which gives the reasons. WGSL ranks no bit operator against another. */
export const HELPERS: Dialect["helpers"] = {
  saturate: (words) => unary(words, clamped(words, "x", words.use("huge"))),
  straight: ({ self }) =>
    `fn ${self}(c: vec4f) -> vec4f { return select(c, vec4f(min(c.rgb / max(c.a, 1e-6), vec3f(1.0)), c.a), c.a > 0.0); }`,
  mod: ({ self, type }) => `fn ${self}(x: ${type}, y: ${type}) -> ${type} { return x - y * floor(x / y); }`,
  f(words) {
    const { type, ownType, zero } = words;
    const fence = unary(
      words,
      `bitcast<${type}>(bitcast<${isVector(ownType) ? type.replace("f", "i") : "i32"}>(x) + ${zero()})`,
    );
    return `${isVector(ownType) ? "" : `${COMMENTS.f}\n`}${fence}`;
  },
  flush: (words) => `${unary(words, flushed(words, LEAST_KEPT))} // 0 up to 2^-103.`,
  argument(words) {
    const { self, type, ownType, use } = words;
    return `${COMMENTS.argument}
fn ${self}(given: ${type}) -> ${type} {
  let x = ${clamped(words, `${use("f", ownType)}(given)`, use("hugeSum"))};
  return ${use("f", ownType)}(${flushed(words, SMALLEST_NORMAL)});
}`;
  },
  div: ({ self }) => `${COMMENTS.div}
fn ${self}(a: f32, b: f32) -> f32 {
  let x = bitcast<i32>(a);
  let y = bitcast<i32>(b);
  let d = (y & 0x7fffff) | 0x800000;
  let shift = u32((x & 0x7fffff) < (y & 0x7fffff));
  let n = ((x & 0x7fffff) | 0x800000) << shift;
  var q = bitcast<i32>(f32(n) / f32(d)) - (126 << 23);
  let rest = i32((u32(n) << 23) - u32(q) * u32(d));
  let steps = (${overMantissa("rest", "d")}) >> 25;
  q += steps + i32(2 * (rest - steps * d) > d);
  let e = clamp(((x >> 23) & 255) - ((y >> 23) & 255) - i32(shift) + 126 + 512 * i32(b == 0.0), 0, 228);
  let size = min((e << 23) + q, 227 << 23);
  let isKept = i32(a != 0.0) & i32(size > (${Math.log2(TINY) + 127} << 23));
  return bitcast<f32>((size | (i32((a < 0.0) != (b < 0.0)) << 31)) & -isKept);
}`,
  sqrt: ({ self }) => `${COMMENTS.sqrt}
fn ${self}(a: f32) -> f32 {
  let x = bitcast<i32>(a);
  let e = ((x >> 1) + (125 << 22)) & (255 << 23);
  let n = u32(x) << u32(24 - ((x >> 23) & 1));
  var q = bitcast<i32>(sqrt(abs(a))) - e;
  q += (${overMantissa("i32(n - u32(q) * u32(q))", "q")}) >> 26;
  q += i32(i32(n - u32(q) * u32(q)) > q);
  return bitcast<f32>((e + q) & -i32(x > 0x7fffff));
}`,
  powerOfTwo: (words) => `${unary(words, "bitcast<f32>((i32(x) + 127) << 23)")} // By its exponent's bits.`,
  exponent: (words) => unary(words, "f32(((bitcast<i32>(x) >> 23) & 255) - 127)"),
  mantissa: (words) => `${unary(words, "bitcast<f32>((bitcast<i32>(x) & 0x7fffff) | (127 << 23))")} // In 1..2.`,
  word: ({ self }) => `fn ${self}(x: f32) -> u32 { return u32(i32(x) & 0xffffff); } // Its low 24 bits.`,
  stir: ({ self }) => `${COMMENTS.stir}
fn ${self}(h: u32, key: u32) -> u32 {
  let mixed = h * (h + h + 1u) + key;
  return ((mixed & 4095u) << 12) | ((mixed >> 12) & 4095u);
}`,
  unit: ({ self }) => `fn ${self}(h: u32) -> f32 { return f32(i32(h)) * ${floatText(2 ** -24)}; } // h / 2^24`,
};
