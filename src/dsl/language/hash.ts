import { cached } from "../../collections.js";
import { toNode } from "../expression/coerce.js";
import { type Float, operate, type Vec2, wrap } from "../expression/expr.js";
import { fn, libraryFn } from "../expression/fn.js";
import { fromLanes, lanesOf } from "../expression/lanes.js";
import type { FloatLike, Numeric, Vec2Like } from "../expression/likes.js";
import { isNumeric, type NodeType, type NumericType } from "../ir/types.js";
import { bitForBit } from "../passes/exact-parts.js";
import { WORD_RANGE } from "../semantics/primitives.js";
import { type NoMore, refuseExtra } from "../validate/arity.js";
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
const hashKey = /* @__PURE__ */ libraryFn(
  {
    name: "hashKey",
    noun: "key",
    role: "function",
    comment: "A small whole number, or else a hash of all the bits of x, started from those of the square root of 3.",
  },
  ["float x"],
  (x) => {
    const digits = operate("mantissa", x)
      .mul(2 ** 23)
      .named("digits");
    const scale = operate("exponent", x).mul(2).add(x.step(0)).named("scale");
    const isSmallWhole = x
      .floor()
      .equal(x)
      .and(x.abs().lessThanEqual(WORD_RANGE / 2))
      .named("isSmallWhole");
    return isSmallWhole.select(x, wholeOf(stir(stir(stir(word(MARK), digits), scale), MARK)).named("hashed"));
  },
);

/** A seed. A plain number with more digits than a float32 holds, such as a date, is folded so that each of them counts. */
export function asSeed(subject: string, seed: unknown): Float {
  const isLong = typeof seed === "number" && Number.isSafeInteger(seed) && Math.fround(seed) !== seed;
  return asFloat(subject, isLong ? seed % SEED_MODULUS : seed);
}

const hashSeed = /* @__PURE__ */ libraryFn(
  {
    name: "hashSeed",
    noun: "hashedSeed",
    role: "function",
    comment: "The hash's first state, from the bits of the square roots of 2 and 3.",
  },
  ["float seed"],
  (seed) => wholeOf(stir(stir(word(START), hashKey(seed)), MARK)),
);

/** Turns a seed into the hash's starting state, as a whole number. */
export const seedState = (seed: Float): Float => hashSeed(bitForBit(seed));

/** Says what a seed is in an export, where it is a long number. */
export const SEED_COMMENT = "The seed comes hashed: any whole number below 2^24 gives a pattern of its own.";

const cellHashes = new Map<NodeType, (cell: Float, state: Float) => Float>();

/** Hashes whole numbers within ±2^30 to [0, 1). They repeat every 2^24. */
export function hashWhole(cell: Float | Vec2, state: Float): Float {
  const comment = "Random in [0, 1), from a hashed seed. The closing keys are bits of the square roots of 5, 7 and 11.";
  const hashCell = cached(cellHashes, cell.type, () =>
    libraryFn(
      { name: "hashCell", role: "function", noun: "random", comment },
      [`${cell.type as "float"} cell`, "float seed"],
      (keys, seed): Float => {
        const mixed = lanesOf(keys).reduce((h, key) => stir(h, key).named("state"), word(seed));
        return operate("unit", CLOSING.reduce<Float>(stir, mixed));
      },
    ),
  );
  return hashCell(cell as Float, state);
}

const hashFunctions = new Map<NumericType, (p: Float, state: Float) => Float>();

/**
 * A well-mixed random value in [0, 1) for any float or vector, and for any seed. Whole numbers give the same value
 * on every target.
 */
export function hash(p: Numeric, seed: FloatLike = 0, ...extra: NoMore): Float {
  refuseExtra("hash", extra);
  const point = wrap(toNode("hash: p", p));
  const type = point.node.type;
  if (!isNumeric(type)) reject("hash: p", "a float or a vector", p);
  const hashOfType = cached(hashFunctions, type, () =>
    libraryFn(
      { name: "hash", noun: "random", role: "function", comment: SEED_COMMENT },
      [`${type as "float"} p`, "float seed"],
      (keys, state) => hashWhole(fromLanes(lanesOf(keys).map((key) => hashKey(key))), state),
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
export function sinHash(p: Vec2Like, ...extra: NoMore): Float {
  refuseExtra("sinHash", extra);
  return bitForBit(sinHashOf(asVec2("sinHash: p", p)));
}

const fractHashOf = /* @__PURE__ */ fn("fractHash", ["vec2 p"], (p) => {
  const q = p.mul([123.34, 345.45]).fract().named("q");
  const shifted = q.add(q.dot(q.add(34.345))).named("shifted");
  return shifted.x.mul(shifted.y).fract();
});

/** The classic shader hash without a sine. Prefer `hash`. */
export function fractHash(p: Vec2Like, ...extra: NoMore): Float {
  refuseExtra("fractHash", extra);
  return bitForBit(fractHashOf(asVec2("fractHash: p", p)));
}
