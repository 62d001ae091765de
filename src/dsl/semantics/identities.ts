import type { PrimitiveName } from "../ir/signatures.js";
import type { Arithmetic, Interval } from "./intervals.js";

/** The place of an argument, and the condition under which an operation returns that argument unchanged. */
export type Identity<V> = readonly [place: number, holds: V];

type Rule = <V>(math: Arithmetic<V>, a: Interval<V>, b: Interval<V>) => Identity<V>[];

const isBelow = <V>(math: Arithmetic<V>, a: Interval<V>, b: Interval<V>): V => math.op("lessThanEqual", a.high, b.low);

const isZero = <V>(math: Arithmetic<V>, { low, isFixed }: Interval<V>): V =>
  math.op("and", isFixed, math.op("same", low, math.constant(0)));

const byPlace = <V>(...conditions: V[]): Identity<V>[] => conditions.map((holds, place) => [place, holds]);

/** For a primitive that never does. */
export const none: Rule = () => [];

/**
 * When each primitive returns an argument. Lowering and the tape fold by these, and the fast engine prunes by them.
 * A product with 1 is not among them, since it saturates and flushes a sum.
 */
export const IDENTITIES: Readonly<Record<PrimitiveName, Rule>> = {
  add: (math, a, b) => byPlace(isZero(math, b), isZero(math, a)),
  sub: (math, _, b) => byPlace(isZero(math, b)),
  min: (math, a, b) => byPlace(isBelow(math, a, b), isBelow(math, b, a)),
  max: (math, a, b) => byPlace(isBelow(math, b, a), isBelow(math, a, b)),
  abs: (math, a) => byPlace(math.op("lessThanEqual", math.constant(0), a.low)),
  and: (_, a, b) => byPlace(b.low, a.low),
  or: (math, a, b) => byPlace(math.op("not", b.high), math.op("not", a.high)),
  select: (math, condition) => [
    [1, condition.low],
    [2, math.op("not", condition.high)],
  ],
  mul: none,
  quotient: none,
  root: none,
  neg: none,
  floor: none,
  step: none,
  lessThan: none,
  lessThanEqual: none,
  same: none,
  not: none,
  exponent: none,
  mantissa: none,
  powerOfTwo: none,
  word: none,
  stir: none,
  unit: none,
};
