import type { PrimitiveName } from "../../dsl/ir/signatures.js";
import { HUGE } from "../../dsl/semantics/finite.js";
import type { Slot } from "../tape.js";
import type { TapeBuilder } from "../tape-builder.js";

// Interval arithmetic, written as more steps of the same tape. Rounding never reverses an order, so the primitives
// applied to the ends give true bounds on the float32 results, with no widening.

/** The slots that bound a value over a tile. For a bool, `low` is "must" and `high` is "may". A word has only `isFixed`. */
export interface Interval {
  readonly low: Slot;
  readonly high: Slot;
  /** True if the value is `low` all over the tile. */
  readonly isFixed: Slot;
}

export function interval(tape: TapeBuilder, low: Slot, high = low): Interval {
  const isBool = tape.types[low] === "bool" && low !== high;
  return { low, high, isFixed: isBool ? tape.op("or", low, tape.op("not", high)) : tape.op("same", low, high) };
}

type Rule = (tape: TapeBuilder, op: PrimitiveName, a: Interval, b: Interval, c: Interval) => Interval;

const rising: Rule = (tape, op, a, b) => interval(tape, tape.op(op, a.low, b.low), tape.op(op, a.high, b.high));
const falling: Rule = (tape, op, a) => interval(tape, tape.op(op, a.high), tape.op(op, a.low));
const risingThenFalling: Rule = (tape, op, a, b) =>
  interval(tape, tape.op(op, a.low, b.high), tape.op(op, a.high, b.low));
const fallingThenRising: Rule = (tape, op, a, b) =>
  interval(tape, tape.op(op, a.high, b.low), tape.op(op, a.low, b.high));

const magnitudes: Rule = (tape, _, { low, high }) =>
  interval(
    tape,
    tape.op("max", tape.op("max", low, tape.op("neg", high)), tape.constant(0)),
    tape.op("max", tape.op("neg", low), high),
  );

const corners: Rule = (tape, op, a, b) => {
  const ends = [a.low, a.high].map((first) => [b.low, b.high].map((second) => tape.op(op, first, second)));
  const extreme = (pick: "min" | "max"): Slot =>
    tape.op(pick, tape.op(pick, ends[0][0], ends[0][1]), tape.op(pick, ends[1][0], ends[1][1]));
  return interval(tape, extreme("min"), extreme("max"));
};

/** One interval where a condition holds, and another where it does not. */
const either = (tape: TapeBuilder, condition: Slot, a: Interval, b: Interval): Interval =>
  interval(tape, tape.op("select", condition, a.low, b.low), tape.op("select", condition, a.high, b.high));

export const between = (tape: TapeBuilder, low: number, high: number): Interval =>
  interval(tape, tape.constant(low), tape.constant(high));

export function hull(tape: TapeBuilder, a: Interval, b: Interval): Interval {
  const [lower, upper] = tape.types[a.low] === "bool" ? (["and", "or"] as const) : (["min", "max"] as const);
  return interval(tape, tape.op(lower, a.low, b.low), tape.op(upper, a.high, b.high));
}

/** A hash says nothing about its neighbours. */
const hashed: Rule = (tape, op, a, b) => {
  const value = tape.op(op, a.low, b.low);
  return { low: value, high: value, isFixed: tape.op("and", a.isFixed, b.isFixed) };
};

const ofMagnitude =
  (rule: Rule): Rule =>
  (tape, op, a) => {
    const size = magnitudes(tape, op, a, a, a);
    return rule(tape, op, size, size, size);
  };

/** The interval of each primitive's result. */
export const INTERVALS: Readonly<Record<PrimitiveName, Rule>> = {
  add: rising,
  sub: risingThenFalling,
  mul(tape, op, a, b, c) {
    if (a === b) return ofMagnitude(rising)(tape, op, a, b, c);
    const factor = tape.constants.get(b.low);
    return factor !== undefined && factor > 0 && b.low === b.high
      ? rising(tape, op, a, b, c)
      : corners(tape, op, a, b, c);
  },
  quotient(tape, op, a, b, c) {
    const zero = tape.constant(0);
    // The quotient is monotonic in the divisor unless that passes from below zero to zero or more.
    const crossesZero = tape.op("and", tape.op("lessThan", b.low, zero), tape.op("lessThanEqual", zero, b.high));
    return either(tape, crossesZero, between(tape, -HUGE, HUGE), corners(tape, op, a, b, c));
  },
  root: rising,
  neg: falling,
  abs: magnitudes,
  floor: rising,
  min: rising,
  max: rising,
  step: fallingThenRising,
  lessThan: fallingThenRising,
  lessThanEqual: fallingThenRising,
  same(tape, _, a, b) {
    const overlap = tape.op("and", tape.op("lessThanEqual", a.low, b.high), tape.op("lessThanEqual", b.low, a.high));
    return interval(tape, tape.op("and", overlap, tape.op("and", a.isFixed, b.isFixed)), overlap);
  },
  and: rising,
  or: rising,
  not: falling,
  select: (tape, _, condition, a, b) =>
    either(tape, condition.low, a, either(tape, condition.high, hull(tape, a, b), b)),
  exponent: ofMagnitude(rising),
  mantissa: ofMagnitude((tape, op, size) =>
    either(
      tape,
      rising(tape, "exponent", size, size, size).isFixed,
      rising(tape, op, size, size, size),
      between(tape, 1, 2),
    ),
  ),
  powerOfTwo: rising,
  word: hashed,
  stir: hashed,
  unit: (tape, op, a) => either(tape, a.isFixed, interval(tape, tape.op(op, a.low)), between(tape, 0, 1 - 2 ** -24)),
};
