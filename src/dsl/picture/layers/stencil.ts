import { bool, float } from "../../expression/constructors.js";
import type { Bool, Float } from "../../expression/expr.js";
import { minus } from "../../expression/lanes.js";
import { asFloat } from "../../language/arguments.js";
import { type Comparison, checkByte, checkStencil, type Stencil, type StencilOperation } from "../fixed-function.js";

export const COMPARE: Readonly<Record<Comparison, (incoming: Float, stored: Float) => Bool>> = {
  never: () => bool(false),
  less: (a, b) => a.lessThan(b),
  equal: (a, b) => a.equal(b),
  lequal: (a, b) => a.lessThanEqual(b),
  greater: (a, b) => a.greaterThan(b),
  notequal: (a, b) => a.notEqual(b),
  gequal: (a, b) => a.greaterThanEqual(b),
  always: () => bool(true),
};

const OPERATE: Readonly<Record<StencilOperation, (stored: Float, ref: Float) => Float>> = {
  keep: (stored) => stored,
  zero: () => float(0),
  replace: (_, ref) => ref,
  increment: (stored) => stored.add(1).min(255),
  decrement: (stored) => stored.sub(1).max(0),
  invert: (stored) => minus(255, stored),
  "increment wrap": (stored) => stored.equal(255).select(0, stored.add(1)),
  "decrement wrap": (stored) => stored.equal(0).select(255, stored.sub(1)),
};

export const asByte = (subject: string, value: unknown): Float =>
  asFloat(subject, typeof value === "number" ? checkByte(subject, value) : value)
    .floor()
    .clamp(0, 255);

/** `byte & mask` with no integers: each run of set bits is the difference of two roundings. */
function masked(byte: Float, mask: number): Float {
  const from = (bit: number): Float =>
    bit === 0
      ? byte
      : bit === 8
        ? float(0)
        : byte
            .mul(2 ** -bit)
            .floor()
            .mul(2 ** bit);
  const edges = [...mask.toString(2).padStart(8, "0")].reverse().join("").matchAll(/1+/g);
  return [...edges].reduce((sum, { 0: run, index }) => sum.add(from(index).sub(from(index + run.length))), float(0));
}

/** Runs the test. It gives whether it passed, and the value to store once the depth test is known. */
export function testStencil(
  subject: string,
  stencil: Stencil,
  stored: Float,
): { readonly passes: Bool; next(isInFront: Bool): Float } {
  const { func, ref, readMask, writeMask, ...when } = checkStencil(subject, stencil, asByte);
  const [fail, depthFail, pass] = [when.fail, when.depthFail, when.pass].map((name) => OPERATE[name](stored, ref));
  const passes = COMPARE[func](masked(ref, readMask), masked(stored, readMask));
  return {
    passes,
    next: (isInFront) =>
      masked(passes.select(isInFront.select(pass, depthFail), fail), writeMask).add(masked(stored, 255 - writeMask)),
  };
}
