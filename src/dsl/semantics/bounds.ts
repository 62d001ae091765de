import type { Bounds, InputName, Node } from "../ir/node.js";
import type { PrimitiveName } from "../ir/signatures.js";
import { LIMITS } from "../validate/limits.js";
import { HUGE, SUM_LIMIT } from "./finite.js";
import { PRIMITIVES, WORD_RANGE } from "./primitives.js";

/** The bounds of a value that nothing is known about. */
export const ANY: Bounds = [-SUM_LIMIT, SUM_LIMIT];

export const boundsOfNode = (node: Node): Bounds => node.bounds ?? ANY;

/** The bounds of a value from outside, once it is saturated. */
export const FINITE: Bounds = [-HUGE, HUGE];

export const TEXTURE_BOUNDS: Readonly<Record<"texel" | "textureSize", Bounds>> = {
  texel: [0, 255],
  textureSize: [1, LIMITS.textureSide],
};

export const inputBounds = (name: InputName): Bounds =>
  name === "pixel" ? [0.5, LIMITS.side] : name === "resolution" ? [1, LIMITS.side] : FINITE;

export function span(values: readonly number[]): Bounds {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return [low, high];
}

export const union = (all: readonly Bounds[]): Bounds => span(all.flat());

/** The least and greatest magnitude within some bounds. */
export const magnitudes = ([low, high]: Bounds): Bounds => [Math.max(low, -high, 0), Math.max(-low, high)];

type Rule = (args: readonly Bounds[], meaning: (a: number, b: number, c: number) => number) => Bounds;

/** Rounding never reverses an order, so an operation that is monotonic in each argument is extreme at the corners. */
export const corners: Rule = ([a, b = a], f) =>
  span([f(a[0], b[0], 0), f(a[0], b[1], 0), f(a[1], b[0], 0), f(a[1], b[1], 0)]);

const RULES: Readonly<Record<PrimitiveName, Rule>> = {
  add: corners,
  sub: corners,
  mul: corners,
  quotient: ([a, b], f) =>
    b[0] > 0 || b[1] < 0 || (b[0] === 0 && a[0] > 0) ? corners([a, b], f) : a[0] >= 0 && b[0] >= 0 ? [0, HUGE] : FINITE,
  root: corners,
  neg: corners,
  abs: ([a]) => magnitudes(a),
  floor: corners,
  min: corners,
  max: corners,
  step: corners,
  lessThan: corners,
  lessThanEqual: corners,
  same: ([a, b]) => [0, a[1] < b[0] || b[1] < a[0] ? 0 : 1],
  and: corners,
  or: corners,
  not: corners,
  select: ([, a, b]) => union([a, b]),
  exponent: () => [-127, 126],
  mantissa: () => [1, 2],
  powerOfTwo: () => [2 ** -126, SUM_LIMIT],
  word: () => [0, WORD_RANGE - 1],
  stir: () => [0, WORD_RANGE - 1],
  unit: corners,
};

/** What the second argument is to the first, where that says more than their bounds do. */
export type Correlation = "same" | "floor" | undefined;

export const correlationOf = ([a, b]: readonly Node[]): Correlation =>
  a === b ? "same" : b?.kind === "primitive" && b.data === "floor" && b.args[0] === a ? "floor" : undefined;

/** Bounds that hold a primitive's result for all arguments within theirs. */
export function primitiveBounds(
  name: PrimitiveName,
  args: readonly Bounds[],
  correlation: Correlation,
  meaning = PRIMITIVES[name],
): Bounds {
  if (name === "sub" && correlation === "floor") return [0, 1];
  return RULES[name](name === "mul" && correlation === "same" ? args.map(magnitudes) : args, meaning);
}

/** The argument that a primitive always returns unchanged, given the bounds of them all; otherwise -1. */
export function passedThrough(name: PrimitiveName, [a, b]: readonly Bounds[]): number {
  const is = (bounds: Bounds, value: number): boolean => bounds[0] === value && bounds[1] === value;
  const neutral = (value: number): number => (is(b, value) ? 0 : is(a, value) ? 1 : -1);
  switch (name) {
    case "add":
    case "or":
      return neutral(0);
    case "mul":
    case "and":
      return neutral(1);
    case "sub":
      return is(b, 0) ? 0 : -1;
    case "quotient":
      return is(b, 1) ? 0 : -1;
    case "abs":
      return a[0] >= 0 ? 0 : -1;
    case "min":
      return a[1] <= b[0] ? 0 : b[1] <= a[0] ? 1 : -1;
    case "max":
      return a[0] >= b[1] ? 0 : b[0] >= a[1] ? 1 : -1;
    case "select":
      return is(a, 1) ? 1 : is(a, 0) ? 2 : -1;
    default:
      return -1;
  }
}
