import type { Bounds, InputName } from "../ir/parts.js";
import { PRIMITIVE_SIGNATURES, type PrimitiveName } from "../ir/signatures.js";
import type { Scalar } from "../ir/types.js";
import { LIMITS } from "../validate/limits.js";
import { HUGE, SUM_LIMIT } from "./finite.js";
import { IDENTITIES, none } from "./identities.js";
import { type Arithmetic, INTERVALS, type Interval } from "./intervals.js";
import { PRIMITIVES, WORD_RANGE } from "./primitives.js";

/** The bounds of a value that nothing is known about. */
export const ANY: Bounds = [-SUM_LIMIT, SUM_LIMIT];

/** The bounds of a value from outside, once it is saturated. */
export const FINITE: Bounds = [-HUGE, HUGE];

export const TEXTURE_BOUNDS: Readonly<Record<"texel" | "textureSize", Bounds>> = {
  texel: [0, 255],
  textureSize: [1, LIMITS.textureSide],
};

/** The bounds of any value of a kind. */
export const boundsOfScalar = (scalar: Scalar): Bounds => (scalar === "bool" ? [0, 1] : ANY);

export const inputBounds = (name: InputName): Bounds =>
  name === "pixel"
    ? [0.5, LIMITS.side]
    : name === "resolution"
      ? [1, LIMITS.side]
      : name === "frontFacing"
        ? [0, 1]
        : FINITE;

// These run for every step of a first image, before any is optimised, when to destructure an array is slow.

export function span(values: readonly number[]): Bounds {
  let low = Infinity;
  let high = -Infinity;
  for (let at = 0; at < values.length; at++) {
    low = Math.min(low, values[at]);
    high = Math.max(high, values[at]);
  }
  return [low, high];
}

export const union = (all: readonly Bounds[]): Bounds =>
  all.reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])], [Infinity, -Infinity]);

/** The least and greatest magnitude within some bounds. */
export const magnitudes = (ends: Bounds): Bounds => [Math.max(ends[0], -ends[1], 0), Math.max(-ends[0], ends[1])];

/** What the second argument is to the first, where that says more than their bounds do. */
export type Correlation = "same" | "floor" | undefined;

/** Numbers, under some meaning of the primitives. */
export const numbersUnder = (meanings: typeof PRIMITIVES): Arithmetic<number> => ({
  op: (name, a, b = a, c = a) => meanings[name](a, b, c),
  constant: (value) => value,
  numberOf: (value) => value,
});

const FLOAT32 = /* @__PURE__ */ numbersUnder(PRIMITIVES);

/** The intervals of a primitive's arguments. A bool is 0 or 1, however loose its bounds have become. */
const toIntervals = (name: PrimitiveName, args: readonly Bounds[]): Interval<number>[] =>
  args.map((bounds, at) => {
    const isBool = PRIMITIVE_SIGNATURES[name][at] === "bool";
    const low = isBool ? Number(bounds[0] > 0) : bounds[0];
    const high = isBool ? Number(bounds[1] > 0) : bounds[1];
    return { low, high, isFixed: low === high ? 1 : 0 };
  });

/** Bounds that hold a primitive's result for all arguments within theirs. */
export function primitiveBounds(
  name: PrimitiveName,
  args: readonly Bounds[],
  correlation: Correlation,
  math = FLOAT32,
): Bounds {
  if (name === "sub" && correlation === "floor") return [0, 1];
  if (name === "word" || name === "stir") return [0, WORD_RANGE - 1];
  // Its maker promises an argument in range, which the argument's bounds need not show.
  if (name === "powerOfTwo") return [2 ** -126, SUM_LIMIT];
  const intervals = toIntervals(name, args);
  if (correlation === "same") intervals[1] = intervals[0];
  // As a number, a bool is a float that is 0 or 1.
  const { low, high } = INTERVALS[name](math, name, intervals, "float");
  return [low, high];
}

/** The place of the argument that a primitive always returns unchanged, or else -1. */
export function passedThrough(name: PrimitiveName, args: readonly Bounds[]): number {
  if (IDENTITIES[name] === none) return -1;
  const intervals = toIntervals(name, args);
  return IDENTITIES[name](FLOAT32, intervals[0], intervals[1]).find((identity) => identity[1])?.[0] ?? -1;
}

/**
 * What a primitive comes to with no work, if anything: an argument, or a number. Arguments are told apart by identity.
 */
export function simplified<A>(
  name: PrimitiveName,
  args: readonly A[],
  bounds: readonly Bounds[],
): { readonly argument: A } | { readonly number: number } | undefined {
  const place = name === "select" && args[1] === args[2] ? 1 : passedThrough(name, bounds);
  if (place >= 0) return { argument: args[place] };
  if (args[0] !== args[1]) return undefined;
  if (name === "sub" || name === "same") return { number: name === "sub" ? 0 : 1 };
  return name === "min" || name === "max" || name === "and" || name === "or" ? { argument: args[0] } : undefined;
}
