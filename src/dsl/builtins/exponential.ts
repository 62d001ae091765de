import { float } from "../expression/constructors.js";
import { type Float, operate } from "../expression/expr.js";
import { fn } from "../expression/fn.js";
import { minus, perLane, reciprocal, withSignOf } from "../expression/lanes.js";
import { HUGE } from "../semantics/finite.js";
import { type Builtin, boundsOf, glsl, isPositive, paritySign, polynomial } from "./define.js";

/** Taylor's series for e^r, enough for |r| <= ln(2) / 2. */
const EXPONENTIAL = [1, 1, 1 / 2, 1 / 6, 1 / 24, 1 / 120, 1 / 720, 1 / 5040];

/** Interpolates (ln(1 + t) / t - 1) / t at Chebyshev nodes, for 1 + t from √½ to √2. */
const LOGARITHM = [
  -0.49999997, 0.333336711, -0.250011474, 0.199720502, -0.165884882, 0.14834787, -0.141596466, 0.0878726542,
];

/** The first 9 bits of ln 2, whose product with an exponent is exact. */
const LN2_HEAD = 355 / 512;

/** e^rest × 2^whole. */
const scaledExp = fn("scaledExp", ["float rest", "float whole"], (rest, whole) =>
  polynomial(rest, EXPONENTIAL).mul(operate("powerOfTwo", whole)),
);

function exp(x: Float): Float {
  const power = x.clamp(-80, 80).named("power");
  const whole = power.mul(Math.LOG2E).add(0.5).floor().named("whole");
  return scaledExp(power.sub(whole.mul(LN2_HEAD)).sub(whole.mul(Math.LN2 - LN2_HEAD)), whole);
}

function exp2(x: Float): Float {
  const power = x.clamp(-120, 120).named("power");
  const whole = power.add(0.5).floor().named("whole");
  return scaledExp(power.sub(whole).mul(Math.LN2), whole);
}

const exactLog2 = fn("binaryLog", ["float x"], (x) => {
  const mantissa = operate("mantissa", x).named("mantissa");
  const upper = mantissa.step(Math.SQRT2).named("isUpper");
  const t = mantissa
    .mul(minus(1, upper.mul(0.5)))
    .sub(1)
    .named("t");
  const natural = t.add(t.mul(t).mul(polynomial(t, LOGARITHM))).named("natural");
  return x.greaterThan(0).select(natural.mul(Math.LOG2E).add(operate("exponent", x).add(upper)), -HUGE);
});

const nativeLog2 = fn("safeLog2", ["float x"], (x) => x.greaterThan(0).select(glsl("log2", [x]), -HUGE));

/** x^n by squaring, for a whole n from 0 to 15. With a constant n only the multiplies that it needs remain. */
function smallPower(x: Float, n: Float): Float {
  let product = float(1);
  for (let bit = 0, square = x; bit < 4; bit++, square = square.mul(square)) {
    const isSet = paritySign(n.mul(2 ** -bit).floor()).lessThan(0);
    product = isSet.select(product.mul(square), product);
  }
  return product;
}

/** What a negative base does to a power: a sign if the exponent is whole, and otherwise zero, as in `sqrt`. */
const baseSign = (x: Float, y: Float): Float => x.lessThan(0).select(y.floor().equal(y).select(paritySign(y), 0), 1);

function pow(x: Float, y: Float): Float {
  const general = x.abs().log2().mul(y).exp2().mul(baseSign(x, y));
  return y.clamp(0, 15).floor().equal(y).select(smallPower(x, y), general);
}

const anyPow = fn("anyPow", ["float x", "float y"], (x, y) => {
  const ofZero = y.lessThan(0).select(HUGE, float(y.equal(0)));
  return x.equal(0).select(ofZero, glsl("pow", [x.abs(), y]).mul(baseSign(x, y)));
});

function nativePow(x: Float, y: Float): Float | undefined {
  const [least, most] = boundsOf(y);
  if (least === most && Number.isInteger(least) && least >= 0 && least <= 15) return undefined;
  if (isPositive(x)) return glsl("pow", [x, y], [0, HUGE]);
  const isFraction = least === most && !Number.isInteger(least);
  return least > 0 && (isFraction || boundsOf(x)[0] >= 0)
    ? glsl("pow", [x.max(0), y], [0, HUGE])
    : perLane(anyPow, x, y);
}

/** An odd function: its series near zero, where the closed form would cancel, and the closed form elsewhere. */
const oddFunction = (name: string, series: readonly number[], ofMagnitude: (x: Float) => Float): Builtin["exact"] => {
  const scalar = fn(name, ["float x"], (x) =>
    x
      .abs()
      .lessThan(0.125)
      .select(x.mul(polynomial(x.mul(x), series)), withSignOf(x, ofMagnitude(x.abs()))),
  );
  return (x) => perLane(scalar, x);
};

/** ln(x + √(x² + offset)), arranged so that the square cannot saturate. */
function logOfHypotenuse(x: Float, offset: number): Float {
  const near = x.min(4096);
  const square = offset < 0 ? near.sub(1).mul(near.add(1)) : near.mul(near).add(1);
  return x.add(square.sqrt()).add(x.sub(near)).log();
}

/** Powers, logarithms and the hyperbolic functions. */
export const EXPONENTIALS = {
  exp: {
    exact: (x) => perLane(exp, x).max(0),
    native: (x) => glsl("exp", [x.min(69)], [0, HUGE]),
    slopes: (x) => [x.exp()],
  },
  exp2: {
    exact: (x) => perLane(exp2, x).max(0),
    native: (x) => glsl("exp2", [x.min(100)], [0, HUGE]),
    slopes: (x) => [x.exp2().mul(Math.LN2)],
  },
  log2: {
    exact: (x) => perLane(exactLog2, x),
    native: (x) => (isPositive(x) ? glsl("log2", [x]) : perLane(nativeLog2, x)),
    slopes: (x) => [x.sign().max(0).div(x.mul(Math.LN2))],
  },
  log: { exact: (x) => x.log2().mul(Math.LN2), native: (x) => (isPositive(x) ? glsl("log", [x]) : undefined) },
  pow: {
    exact: (x, y) => perLane(pow, x, y),
    native: nativePow,
    slopes: (x, y) => [y.mul(x.pow(y.sub(1))), x.pow(y).mul(x.abs().log())],
  },
  sinh: { exact: oddFunction("hyperbolicSine", [1, 1 / 6, 1 / 120], (x) => x.exp().sub(x.neg().exp()).mul(0.5)) },
  cosh: { exact: (x) => x.exp().add(x.neg().exp()).mul(0.5) },
  tanh: {
    exact: oddFunction("hyperbolicTangent", [1, -1 / 3, 2 / 15, -17 / 315], (x) =>
      minus(1, reciprocal(x.mul(2).exp().add(1)).mul(2)),
    ),
  },
  asinh: { exact: oddFunction("areaSine", [1, -1 / 6, 3 / 40, -15 / 336], (x) => logOfHypotenuse(x, 1)) },
  acosh: { exact: (x) => logOfHypotenuse(x.max(1), -1) },
  atanh: {
    exact: oddFunction("areaTangent", [1, 1 / 3, 1 / 5, 1 / 7], (x) => x.add(1).log().sub(minus(1, x).log()).mul(0.5)),
  },
} satisfies Record<string, Builtin>;
