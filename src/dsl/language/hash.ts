import { cached } from "../../collections.js";
import { toNode } from "../expression/coerce.js";
import { type Float, operate, wrap } from "../expression/expr.js";
import { fn } from "../expression/fn.js";
import { lanesOf } from "../expression/lanes.js";
import type { FloatLike, Numeric, Vec2Like } from "../expression/likes.js";
import type { NumericType } from "../ir/node.js";
import { bitForBit } from "../passes/exact-parts.js";
import { WORD_RANGE } from "../semantics/primitives.js";
import { checkCount } from "../validate/arity.js";
import { reject } from "../validate/check.js";
import { asFloat, asVec2 } from "./arguments.js";

// Released pictures depend on every step and constant in this file.

/** The first 24 bits of the fractions of the square roots of 2, 3, 5, 7 and 11. */
const [START, MARK, ...CLOSING] = [0x6a09e6, 0xbb67ae, 0x3c6ef3, 0xa54ff5, 0x510e52];

/** The largest prime below 2^22. */
const SEED_MODULUS = 4_194_301;

const word = (whole: FloatLike): Float => operate("word", whole);
const stir = (state: Float, key: FloatLike): Float => operate("stir", state, word(key));
const wholeOf = (state: Float): Float => operate("unit", state).mul(WORD_RANGE);

/** A whole number is its own key. Any other float is keyed by all of its digits, its exponent and its sign. */
const hashKey = /* @__PURE__ */ fn("hashKey", ["float x"], (x) => {
  const digits = operate("mantissa", x).mul(2 ** 23);
  const scale = operate("exponent", x).mul(2).add(x.step(0));
  const isSmallWhole = x
    .floor()
    .equal(x)
    .and(x.abs().lessThanEqual(WORD_RANGE / 2));
  return isSmallWhole.select(x, wholeOf(stir(stir(stir(word(MARK), digits), scale), MARK)));
});

/** A seed. A plain number with more digits than a float32 holds, such as a date, is folded so that each of them counts. */
export function asSeed(subject: string, seed: unknown): Float {
  const isLong = typeof seed === "number" && Number.isSafeInteger(seed) && Math.fround(seed) !== seed;
  return asFloat(subject, isLong ? seed % SEED_MODULUS : seed);
}

/** Turns a seed into the hash's starting state, as a whole number. */
export const seedState = (seed: Float): Float => wholeOf(stir(stir(word(START), hashKey(bitForBit(seed))), MARK));

/** Hashes whole numbers within ±2^30 to [0, 1). They repeat every 2^24. */
export const hashWhole = (keys: readonly FloatLike[], state: Float): Float =>
  operate("unit", [...keys, ...CLOSING].reduce<Float>(stir, word(state)));

const hashFunctions = new Map<NumericType, (p: Float, state: Float) => Float>();

/**
 * A well-mixed random value in [0, 1) for any float or vector, and for any seed. Whole numbers give the same value
 * on every target.
 */
export function hash(p: Numeric, seed: FloatLike = 0): Float {
  checkCount("hash(p, seed)", arguments);
  const point = wrap(toNode("hash: p", p));
  const type = point.node.type;
  if (type === "bool" || type === "mat2" || type === "word") reject("hash: p", "a float or a vector", p);
  const hashOfType = cached(hashFunctions, type, () =>
    fn("hash", [`${type as "float"} p`, "float seed"], (keys, state) =>
      hashWhole(
        lanesOf(keys).map((key) => hashKey(key)),
        state,
      ),
    ),
  );
  return hashOfType(bitForBit(point), seedState(asSeed("hash: seed", seed)));
}

const sinHashOf = /* @__PURE__ */ fn("sinHash", ["vec2 p"], (p) =>
  operate("hashSine", p.dot([12.9898, 78.233]))
    .mul(43758.5453123)
    .fract(),
);

/** The classic shader hash: the fraction of sin(p·(12.9898, 78.233)) × 43758.5453123. Prefer `hash`. */
export function sinHash(p: Vec2Like): Float {
  checkCount("sinHash(p)", arguments);
  return bitForBit(sinHashOf(asVec2("sinHash: p", p)));
}

const fractHashOf = /* @__PURE__ */ fn("fractHash", ["vec2 p"], (p) => {
  const q = p.mul([123.34, 345.45]).fract().named("q");
  const shifted = q.add(q.dot(q.add(34.345))).named("shifted");
  return shifted.x.mul(shifted.y).fract();
});

/** The classic shader hash without a sine. Prefer `hash`. */
export function fractHash(p: Vec2Like): Float {
  checkCount("fractHash(p)", arguments);
  return bitForBit(fractHashOf(asVec2("fractHash: p", p)));
}
