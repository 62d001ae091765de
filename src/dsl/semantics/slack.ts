import type { Bounds } from "../ir/parts.js";
import type { PrimitiveName } from "../ir/signatures.js";
import { magnitudes } from "./bounds.js";
import { TINY } from "./finite.js";

// A value has a slack of s if no result would change were it replaced by another, both being within s of zero. In
// `0.5 - x * x` the product has a slack of 2^-26, since the difference rounds to 0.5 for any so small. One whose slack
// reaches `TINY` needs no flush.

/** Adding a value this many times smaller than a float does not change it. */
const ABSORBED = 2 ** -25;

/** No slack is larger, which bounds a factor that is itself off. */
const MOST = 2 ** -24;

/** Leaves room for a few roundings, and turns "at most" into "less than". */
const SHRINK = 1 - 2 ** -20;

/** An argument's slack, from that of the result and the bounds of the other argument. */
type Rule = (slack: number, other: Bounds) => number;

const none: Rule = () => 0;
const same: Rule = (slack) => slack;

/** Either the other term is so large that it absorbs this one, or the sum is small too. */
const sum: Rule = (slack, other) => Math.max(slack, magnitudes(other)[0]) * ABSORBED;

const comparison: Rule = (_, other) => magnitudes(other)[0];

const RULES: Readonly<Record<PrimitiveName, Rule>> = {
  add: sum,
  sub: sum,
  mul: (slack, other) => slack / Math.max(magnitudes(other)[1], MOST),
  quotient: none,
  root: (slack) => slack * slack,
  neg: same,
  abs: same,
  min: (slack, [, high]) => Math.max(slack, -high),
  max: (slack, [low]) => Math.max(slack, low),
  select: same,
  step: comparison,
  lessThan: comparison,
  lessThanEqual: comparison,
  same: comparison,
  floor: none,
  and: none,
  or: none,
  not: none,
  exponent: none,
  mantissa: none,
  powerOfTwo: none,
  word: none,
  stir: none,
  unit: none,
};

/** The slack that a primitive leaves one argument. A square has no `other`. */
export function argumentSlack(name: PrimitiveName, slack: number, other: Bounds | undefined): number {
  const left = Math.min(SHRINK * (other ? RULES[name](slack, other) : Math.sqrt(slack)), MOST);
  // With less, how a driver rounds and flushes subnormals would count.
  return left >= TINY ? left : 0;
}
