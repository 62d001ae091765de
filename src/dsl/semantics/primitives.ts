import type { PrimitiveName } from "../ir/signatures.js";
import { HUGE, toFinite, toFiniteSum } from "./finite.js";

/** How many values a word can take. */
export const WORD_RANGE = 2 ** 24;

function exponent(x: number): number {
  if (x === 0) return -127;
  // Math.log2 is only promised to be close.
  const nearest = Math.round(Math.log2(Math.abs(x)));
  return Math.abs(x) < 2 ** nearest ? nearest - 1 : nearest;
}

/**
 * What each primitive means, one component at a time. A bool is 0 or 1, and a word is a whole number below 2^24.
 * A double rounded to float32 is the IEEE result for + - × ÷ and √, since it has over twice the digits.
 * No result depends on the sign of a zero.
 */
export const PRIMITIVES: Readonly<Record<PrimitiveName, (a: number, b: number, c: number) => number>> = {
  add: (a, b) => toFiniteSum(a + b),
  sub: (a, b) => toFiniteSum(a - b),
  mul: (a, b) => toFinite(a * b),
  quotient: (a, b) => (b === 0 ? Math.sign(a) * HUGE : toFinite(a / b)),
  root: (a) => Math.fround(Math.sqrt(Math.max(a, 0))),
  neg: (a) => -a,
  abs: (a) => Math.abs(a),
  floor: (a) => Math.floor(a),
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
  step: (edge, x) => (x < edge ? 0 : 1),
  lessThan: (a, b) => (a < b ? 1 : 0),
  lessThanEqual: (a, b) => (a <= b ? 1 : 0),
  same: (a, b) => (a === b ? 1 : 0),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  not: (a) => 1 - a,
  select: (condition, a, b) => (condition ? a : b),
  /** The power of two at or below the magnitude. That of zero is -127, as in its bits. */
  exponent,
  /** The magnitude without its exponent, in 1..2. That of zero is 1. */
  mantissa: (a) => (a === 0 ? 1 : Math.abs(a) / 2 ** exponent(a)),
  /** Its argument must be whole and within -126..126. */
  powerOfTwo: (a) => 2 ** a,
  /** Its argument must be whole and within ±2^30. */
  word: (a) => a & (WORD_RANGE - 1),
  /** One round of the hash: h·(2h + 1) + key, with its 12-bit halves swapped. */
  stir: (h, key) => {
    const mixed = Math.imul(h, 2 * h + 1) + key;
    return ((mixed & 0xfff) << 12) | ((mixed >> 12) & 0xfff);
  },
  unit: (h) => h / WORD_RANGE,
};
