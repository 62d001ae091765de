import type { PrimitiveName } from "../ir/signatures.js";
import type { Scalar } from "../ir/types.js";
import { HUGE } from "./finite.js";

// Interval arithmetic, for numbers at compile time and for the steps of a tape alike. Rounding never reverses an
// order, so the primitives applied to the ends give true bounds on the float32 results, with no widening.

/** Something that can apply the primitives to values of its own kind. */
export interface Arithmetic<V> {
  op(name: PrimitiveName, a: V, b?: V, c?: V): V;
  constant(value: number, type?: Scalar): V;
  /** A value's number, if that is known already. */
  numberOf(value: V): number | undefined;
}

/** The ends of a value's range. For a bool, `low` is "must" and `high` is "may". A word has only `isFixed`. */
export interface Interval<V> {
  readonly low: V;
  readonly high: V;
  /** True if the value is always `low`. */
  readonly isFixed: V;
}

export const interval = <V>(math: Arithmetic<V>, low: V, high = low, type: Scalar = "float"): Interval<V> => ({
  low,
  high,
  isFixed: type === "bool" && low !== high ? math.op("or", low, math.op("not", high)) : math.op("same", low, high),
});

export const between = <V>(math: Arithmetic<V>, low: number, high: number): Interval<V> =>
  interval(math, math.constant(low), math.constant(high));

export function hull<V>(math: Arithmetic<V>, a: Interval<V>, b: Interval<V>, type: Scalar): Interval<V> {
  const [lower, upper] = type === "bool" ? (["and", "or"] as const) : (["min", "max"] as const);
  return interval(math, math.op(lower, a.low, b.low), math.op(upper, a.high, b.high), type);
}

/** One interval where a condition holds, and another where it does not. */
export const either = <V>(
  math: Arithmetic<V>,
  condition: V,
  a: Interval<V>,
  b: Interval<V>,
  type?: Scalar,
): Interval<V> =>
  interval(math, math.op("select", condition, a.low, b.low), math.op("select", condition, a.high, b.high), type);

/** `type` is that of the result. An argument that is used twice is the same object twice. */
type Rule = <V>(math: Arithmetic<V>, op: PrimitiveName, args: readonly Interval<V>[], type: Scalar) => Interval<V>;

const rising: Rule = (math, op, [a, b = a], type) =>
  interval(math, math.op(op, a.low, b.low), math.op(op, a.high, b.high), type);
const falling: Rule = (math, op, [a], type) => interval(math, math.op(op, a.high), math.op(op, a.low), type);
const risingThenFalling: Rule = (math, op, [a, b], type) =>
  interval(math, math.op(op, a.low, b.high), math.op(op, a.high, b.low), type);
const fallingThenRising: Rule = (math, op, [a, b], type) =>
  interval(math, math.op(op, a.high, b.low), math.op(op, a.low, b.high), type);

const magnitude: Rule = (math, _, [{ low, high }]) =>
  interval(
    math,
    math.op("max", math.op("max", low, math.op("neg", high)), math.constant(0)),
    math.op("max", math.op("neg", low), high),
  );

const corners: Rule = (math, op, [a, b]) => {
  const w = math.op(op, a.low, b.low);
  const x = math.op(op, a.low, b.high);
  const y = math.op(op, a.high, b.low);
  const z = math.op(op, a.high, b.high);
  return interval(
    math,
    math.op("min", math.op("min", w, x), math.op("min", y, z)),
    math.op("max", math.op("max", w, x), math.op("max", y, z)),
  );
};

/** A hash says nothing about its neighbours. */
const hashed: Rule = (math, op, [a, b = a]) => {
  const value = math.op(op, a.low, b.low);
  return { low: value, high: value, isFixed: math.op("and", a.isFixed, b.isFixed) };
};

const risingInMagnitude: Rule = (math, op, args, type) => rising(math, op, [magnitude(math, op, args, type)], type);

/** The interval of each primitive's result. */
export const INTERVALS: Readonly<Record<PrimitiveName, Rule>> = {
  add: rising,
  sub: risingThenFalling,
  mul(math, op, args, type) {
    const [a, b] = args;
    const isPositiveFactor = b.low === b.high && (math.numberOf(b.low) ?? 0) > 0;
    return (a === b ? risingInMagnitude : isPositiveFactor ? rising : corners)(math, op, args, type);
  },
  quotient(math, op, args, type) {
    const [{ low, high }, zero] = [args[1], math.constant(0)];
    // The quotient is monotonic in the divisor unless that passes from below zero to zero or more.
    const crossesZero = math.op("and", math.op("lessThan", low, zero), math.op("lessThanEqual", zero, high));
    return either(math, crossesZero, between(math, -HUGE, HUGE), corners(math, op, args, type));
  },
  root: rising,
  neg: falling,
  abs: magnitude,
  floor: rising,
  min: rising,
  max: rising,
  step: fallingThenRising,
  lessThan: fallingThenRising,
  lessThanEqual: fallingThenRising,
  same(math, _, [a, b]) {
    const overlap = math.op("and", math.op("lessThanEqual", a.low, b.high), math.op("lessThanEqual", b.low, a.high));
    return interval(math, math.op("and", overlap, math.op("and", a.isFixed, b.isFixed)), overlap, "bool");
  },
  and: rising,
  or: rising,
  not: falling,
  select: (math, _, [condition, a, b], type) =>
    either(math, condition.low, a, either(math, condition.high, hull(math, a, b, type), b, type), type),
  exponent: risingInMagnitude,
  mantissa: (math, op, args, type) =>
    either(
      math,
      risingInMagnitude(math, "exponent", args, type).isFixed,
      risingInMagnitude(math, op, args, type),
      between(math, 1, 2),
    ),
  powerOfTwo: rising,
  word: hashed,
  stir: hashed,
  unit: (math, op, [a]) => either(math, a.isFixed, interval(math, math.op(op, a.low)), between(math, 0, 1 - 2 ** -24)),
};
