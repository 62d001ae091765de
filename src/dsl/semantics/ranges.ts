import type { Lowered } from "../ir/lowered.js";
import type { Bounds, InputName } from "../ir/parts.js";
import type { PrimitiveName } from "../ir/signatures.js";
import { ANY, type Correlation, FINITE, inputBounds, magnitudes, primitiveBounds, span, union } from "./bounds.js";
import { HUGE, SMALLEST_NORMAL, SUM_LIMIT, TINY } from "./finite.js";

/** What is known of a value: enough to show that an operation on it neither overflows nor underflows. */
export interface Range {
  readonly bounds: Bounds;
  /** No magnitude but zero is below this. */
  readonly least: number;
  /** A power of two that the value is a multiple of. */
  readonly grain: number;
}

/** The guards that an operation needs, as bits. */
export const SATURATE = 1;
export const FLUSH = 2;
export const SATURATE_ARGUMENTS = 4;
export const UNWIND = 8;
export const WEIGH_ENDS = 16;

/** Where `SATURATE` holds the result of an operation. */
export const saturationOf = ({ data }: Lowered): number => (data === "add" || data === "sub" ? SUM_LIMIT : HUGE);

/** More than one rounding can take away. */
const SHRINK = 1 - 2 ** -22;

const powerBelow = (x: number): number => 2 ** Math.floor(Math.log2(x * SHRINK));

/** Tightens each fact by the others. A float has 24 digits, so one that is not small has no fine grain. */
function range(bounds: Bounds, least: number, grain = SMALLEST_NORMAL): Range {
  const smallest = Math.max(least, grain, magnitudes(bounds)[0]);
  return { bounds, least: smallest, grain: Math.max(grain, powerBelow(smallest) * 2 ** -23, SMALLEST_NORMAL) };
}

export const ANY_RANGE = /* @__PURE__ */ range(ANY, 0);
export const FINITE_RANGE = /* @__PURE__ */ range(FINITE, TINY / SHRINK / SHRINK);

export const wholeRange = (bounds: Bounds): Range => range(bounds, 1, 1);

export const inputRange = (name: InputName): Range =>
  name === "pixel" || name === "resolution" ? range(inputBounds(name), 0, name === "pixel" ? 0.5 : 1) : FINITE_RANGE;

export function constantRange(values: readonly number[]): Range {
  let [least, grain] = [SUM_LIMIT, SUM_LIMIT];
  for (const value of values) {
    if (value === 0) continue;
    least = Math.min(least, Math.abs(value));
    grain = Math.min(grain, 4 * powerBelow(least));
    while (value % grain !== 0) grain /= 2;
  }
  return { bounds: span(values), least, grain };
}

export const joinRanges = (all: readonly Range[]): Range => ({
  bounds: union(all.map((each) => each.bounds)),
  least: Math.min(...all.map((each) => each.least)),
  grain: Math.min(...all.map((each) => each.grain)),
});

/** Grows a loop's state to hold its next value, in steps so large that a few reach the end. */
export function widen(state: Range, next: Range): Range {
  const [[low, high], [nextLow, nextHigh]] = [state.bounds, next.bounds];
  const finer = next.least < state.least || next.grain < state.grain;
  if (!finer && nextLow >= low && nextHigh <= high) return state;
  const reach = (end: number): number => (end <= HUGE ? HUGE : SUM_LIMIT);
  const bounds: Bounds = [nextLow < low ? -reach(-nextLow) : low, nextHigh > high ? reach(nextHigh) : high];
  return { ...(finer ? ANY_RANGE : state), bounds };
}

type Rule = (bounds: Bounds, ...args: Range[]) => [Range, guards: number];

const sum: Rule = (bounds, a, b) => {
  // Only a term over half the size of the other can cancel it, and such a term has no finer grain than this.
  const uncancelled = Math.max(magnitudes(a.bounds)[0], magnitudes(b.bounds)[0]) * 2 ** -26;
  return [range(bounds, uncancelled, Math.min(a.grain, b.grain)), magnitudes(bounds)[1] >= SUM_LIMIT ? SATURATE : 0];
};

function product(bounds: Bounds, unrounded: number, grain: number): ReturnType<Rule> {
  const least = unrounded * SHRINK;
  const guards = (magnitudes(bounds)[1] >= HUGE ? SATURATE : 0) | (least <= TINY ? FLUSH : 0);
  return [range(bounds, Math.min(Math.max(least, TINY), HUGE), grain), guards];
}

/** The result has the magnitude of an argument. */
const oneOf: Rule = (bounds, a, b = a) => [range(bounds, Math.min(a.least, b.least), Math.min(a.grain, b.grain)), 0];

const whole: Rule = (bounds) => [wholeRange(bounds), 0];
const boundsAlone: Rule = (bounds) => [range(bounds, 0), 0];

const RULES: Readonly<Record<PrimitiveName, Rule>> = {
  add: sum,
  sub: sum,
  mul: (bounds, a, b) => product(bounds, a.least * b.least, Math.min(a.grain * b.grain, HUGE)),
  quotient: (bounds, a, b) => product(bounds, a.least / magnitudes(b.bounds)[1], 0),
  root: (bounds, a) => [range(bounds, Math.sqrt(a.least) * SHRINK), 0],
  neg: oneOf,
  abs: oneOf,
  min: oneOf,
  max: oneOf,
  select: (bounds, _, a, b) => oneOf(bounds, a, b),
  mantissa: boundsAlone,
  powerOfTwo: boundsAlone,
  unit: (bounds) => [range(bounds, 0, 2 ** -24), 0],
  floor: whole,
  step: whole,
  lessThan: whole,
  lessThanEqual: whole,
  same: whole,
  and: whole,
  or: whole,
  not: whole,
  exponent: whole,
  word: whole,
  stir: whole,
};

/** The range of a primitive's result, and the guards that could change that result. */
export function primitiveRange(
  name: PrimitiveName,
  args: readonly Range[],
  correlation: Correlation,
): ReturnType<Rule> {
  const bounds = args.map((arg) => arg.bounds);
  return RULES[name](primitiveBounds(name, bounds, correlation), args[0], args[1], args[2]);
}
