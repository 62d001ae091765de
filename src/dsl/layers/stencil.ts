import { asFloat } from "../arguments.js";
import { minus } from "../builtins/define.js";
import { checkChoice, checkOptions, checkWhole } from "../check.js";
import { bool, float } from "../constructors.js";
import type { Bool, Float } from "../graph/expr.js";
import type { FloatLike } from "../graph/types.js";

const COMPARISONS = {
  never: () => bool(false),
  less: (a, b) => a.lessThan(b),
  equal: (a, b) => a.equal(b),
  lequal: (a, b) => a.lessThanEqual(b),
  greater: (a, b) => a.greaterThan(b),
  notequal: (a, b) => a.notEqual(b),
  gequal: (a, b) => a.greaterThanEqual(b),
  always: () => bool(true),
} satisfies Record<string, (incoming: Float, stored: Float) => Bool>;

const OPERATIONS = {
  keep: (stored) => stored,
  zero: () => float(0),
  replace: (_, ref) => ref,
  increment: (stored) => stored.add(1).min(255),
  decrement: (stored) => stored.sub(1).max(0),
  invert: (stored) => minus(255, stored),
  "increment wrap": (stored) => stored.equal(255).select(0, stored.add(1)),
  "decrement wrap": (stored) => stored.equal(0).select(255, stored.sub(1)),
} satisfies Record<string, (stored: Float, ref: Float) => Float>;

/** How a layer's value must compare with the stored one, spelt as in regl. */
export type Comparison = keyof typeof COMPARISONS;

/** What happens to the stored stencil value, spelt as in regl. */
export type StencilOperation = keyof typeof OPERATIONS;

/** An 8-bit stencil test, as in OpenGL. */
export interface Stencil {
  /** The layer is drawn where `ref & readMask` compares like this with `stored & readMask`; `"always"` by default. */
  readonly func?: Comparison;
  /** From 0 (default) to 255. */
  readonly ref?: FloatLike;
  /** The bits that are compared; 255 by default. */
  readonly readMask?: number;
  /** The bits that may change; 255 by default. */
  readonly writeMask?: number;
  /** Where the stencil test fails; `"keep"` by default. */
  readonly fail?: StencilOperation;
  /** Where it passes but the depth test fails; `"keep"` by default. */
  readonly depthFail?: StencilOperation;
  /** Where both pass; `"keep"` by default. */
  readonly pass?: StencilOperation;
}

export const comparisonOf = (subject: string, name: unknown): ((incoming: Float, stored: Float) => Bool) =>
  COMPARISONS[checkChoice(subject, name, Object.keys(COMPARISONS) as Comparison[])];

export const asByte = (subject: string, value: unknown): Float =>
  asFloat(subject, typeof value === "number" ? checkWhole(subject, value, 0, 255) : value)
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
): [passes: Bool, next: (isInFront: Bool) => Float] {
  const known = ["func", "ref", "readMask", "writeMask", "fail", "depthFail", "pass"] as const;
  const { func = "always", ref = 0, readMask = 255, writeMask = 255 } = checkOptions(subject, stencil, known);
  const reference = asByte(`${subject}.ref`, ref);
  checkWhole(`${subject}.readMask`, readMask, 0, 255);
  checkWhole(`${subject}.writeMask`, writeMask, 0, 255);
  const [fail, depthFail, pass] = (["fail", "depthFail", "pass"] as const).map((when) =>
    OPERATIONS[
      checkChoice(`${subject}.${when}`, stencil[when] ?? "keep", Object.keys(OPERATIONS) as StencilOperation[])
    ](stored, reference),
  );
  const passes = comparisonOf(`${subject}.func`, func)(masked(reference, readMask), masked(stored, readMask));
  return [
    passes,
    (isInFront) =>
      masked(passes.select(isInFront.select(pass, depthFail), fail), writeMask).add(masked(stored, 255 - writeMask)),
  ];
}
