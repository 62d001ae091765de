import {
  asFloat,
  type Float,
  type FloatLike,
  lanesOf,
  libraryFn,
  minus,
  type NoMore,
  refuseExtra,
} from "../../language/index.js";

// Robert Penner's easing curves. Each family is one curve that starts slowly; the other two forms are its reflections.

/** An easing curve: the share of a move that is done when a share `t` of its time has passed. */
export type Ease = (t: FloatLike, ...extra: NoMore) => Float;

/** Runs from exactly 0 at 0 to exactly 1 at 1. */
type Curve = (t: Float) => Float;

function defineEase(name: string, curve: Curve): Ease {
  const exported = `ease${name[0].toUpperCase()}${name.slice(1)}`;
  const call = libraryFn({ name: exported, role: "function", noun: "eased" }, ["float t"], (t) =>
    curve(t.clamp(0, 1).named("share")),
  );
  return (t, ...extra) => {
    refuseExtra(`ease.${name}`, extra);
    return call(asFloat(`ease.${name}: t`, t));
  };
}

const easeIn = (family: string, curve: Curve): Ease => defineEase(`in${family}`, curve);

const easeOut = (family: string, curve: Curve): Ease =>
  defineEase(`out${family}`, (t) => minus(1, curve(minus(1, t).named("left"))));

const easeInOut = (family: string, curve: Curve): Ease =>
  defineEase(`inOut${family}`, (t) => {
    const half = curve(t.min(minus(1, t)).mul(2).named("fromEnd"))
      .mul(0.5)
      .named("rise");
    return t.lessThan(0.5).select(half, minus(1, half));
  });

/** For a formula that only comes near to 0 and 1 at its ends. */
const pinned = (t: Float, value: Float): Float => t.greaterThan(0).and(t.lessThan(1)).select(value, t);

const growth = (t: Float): Float => t.sub(1).mul(10).exp2();

const sine: Curve = (t) => pinned(t, minus(1, t.mul(Math.PI / 2).cos()));
const quad: Curve = (t) => t.pow(2);
const cubic: Curve = (t) => t.pow(3);
const quart: Curve = (t) => t.pow(4);
const quint: Curve = (t) => t.pow(5);
const expo: Curve = (t) => pinned(t, growth(t));
const circ: Curve = (t) => minus(1, minus(1, t).mul(t.add(1)).sqrt());

/** A cubic that dips below 0. A pull of 1.70158 makes the dip a tenth deep. */
const pulled = (t: Float, pull: number): Float => t.mul(t).mul(t.sub(1).mul(pull).add(t));
const back: Curve = (t) => pulled(t, 1.70158);
/** A fifth deep, so that it is a tenth again at half the size. */
const wideBack: Curve = (t) => pulled(t, 1.70158 * 1.525);

/** A swing that grows, and has its last peak at 1. */
const swung = (t: Float, period: number): Float =>
  pinned(
    t,
    growth(t).mul(
      t
        .sub(1)
        .mul((2 * Math.PI) / period)
        .cos(),
    ),
  );
const elastic: Curve = (t) => swung(t, 0.3);
const wideElastic: Curve = (t) => swung(t, 0.45);

/** Four hops of a ball, each twice as long as the one before. It ends at the top of the last. */
const bounce: Curve = (t) => {
  const clock = t.mul(2.75).named("clock");
  const hops = clock
    .sub([0, 0.25, 0.75, 1.75])
    .mul(clock.neg().add([0.25, 0.75, 1.75, 3.75]))
    .named("hops");
  return lanesOf(hops).reduce((highest, hop) => highest.max(hop));
};

/** An even pace: `t` itself, clamped to 0..1 as in every ease. */
export const linear: Ease = /* @__PURE__ */ defineEase("linear", (t) => t);

/** Speeds up along a sine wave. */
export const inSine: Ease = /* @__PURE__ */ easeIn("Sine", sine);
/** Slows down along a sine wave. */
export const outSine: Ease = /* @__PURE__ */ easeOut("Sine", sine);
/** Speeds up and then slows down, along a sine wave. */
export const inOutSine: Ease = /* @__PURE__ */ easeInOut("Sine", sine);

/** Speeds up as a square. */
export const inQuad: Ease = /* @__PURE__ */ easeIn("Quad", quad);
/** Slows down as a square. */
export const outQuad: Ease = /* @__PURE__ */ easeOut("Quad", quad);
/** Speeds up and then slows down, as a square. */
export const inOutQuad: Ease = /* @__PURE__ */ easeInOut("Quad", quad);

/** Speeds up as a cube. */
export const inCubic: Ease = /* @__PURE__ */ easeIn("Cubic", cubic);
/** Slows down as a cube. */
export const outCubic: Ease = /* @__PURE__ */ easeOut("Cubic", cubic);
/** Speeds up and then slows down, as a cube. */
export const inOutCubic: Ease = /* @__PURE__ */ easeInOut("Cubic", cubic);

/** Speeds up as a fourth power. */
export const inQuart: Ease = /* @__PURE__ */ easeIn("Quart", quart);
/** Slows down as a fourth power. */
export const outQuart: Ease = /* @__PURE__ */ easeOut("Quart", quart);
/** Speeds up and then slows down, as a fourth power. */
export const inOutQuart: Ease = /* @__PURE__ */ easeInOut("Quart", quart);

/** Speeds up as a fifth power. */
export const inQuint: Ease = /* @__PURE__ */ easeIn("Quint", quint);
/** Slows down as a fifth power. */
export const outQuint: Ease = /* @__PURE__ */ easeOut("Quint", quint);
/** Speeds up and then slows down, as a fifth power. */
export const inOutQuint: Ease = /* @__PURE__ */ easeInOut("Quint", quint);

/** Speeds up exponentially. */
export const inExpo: Ease = /* @__PURE__ */ easeIn("Expo", expo);
/** Slows down exponentially. */
export const outExpo: Ease = /* @__PURE__ */ easeOut("Expo", expo);
/** Speeds up and then slows down, exponentially. */
export const inOutExpo: Ease = /* @__PURE__ */ easeInOut("Expo", expo);

/** Speeds up along a circle. */
export const inCirc: Ease = /* @__PURE__ */ easeIn("Circ", circ);
/** Slows down along a circle. */
export const outCirc: Ease = /* @__PURE__ */ easeOut("Circ", circ);
/** Speeds up and then slows down, along a circle. */
export const inOutCirc: Ease = /* @__PURE__ */ easeInOut("Circ", circ);

/** Draws back by a tenth before it sets off. */
export const inBack: Ease = /* @__PURE__ */ easeIn("Back", back);
/** Overshoots by a tenth, and comes back. */
export const outBack: Ease = /* @__PURE__ */ easeOut("Back", back);
/** Draws back at the start, and overshoots at the end. */
export const inOutBack: Ease = /* @__PURE__ */ easeInOut("Back", wideBack);

/** Swings ever wider about the start, and then leaps. */
export const inElastic: Ease = /* @__PURE__ */ easeIn("Elastic", elastic);
/** Leaps, and swings about the end like a spring. */
export const outElastic: Ease = /* @__PURE__ */ easeOut("Elastic", elastic);
/** Swings about the start, leaps, and swings about the end. */
export const inOutElastic: Ease = /* @__PURE__ */ easeInOut("Elastic", wideElastic);

/** Hops ever higher off the start. */
export const inBounce: Ease = /* @__PURE__ */ easeIn("Bounce", bounce);
/** Lands on the end, and bounces three times. */
export const outBounce: Ease = /* @__PURE__ */ easeOut("Bounce", bounce);
/** Hops off the start, and bounces on the end. */
export const inOutBounce: Ease = /* @__PURE__ */ easeInOut("Bounce", bounce);
