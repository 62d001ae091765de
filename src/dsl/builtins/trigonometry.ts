import { fn } from "../fn.js";
import type { Float } from "../graph/expr.js";
import {
  type Builtin,
  boundsOf,
  glsl,
  isPositive,
  minus,
  perLane,
  polynomial,
  reciprocal,
  withSignOf,
} from "./define.js";

// The polynomials interpolate at Chebyshev nodes: (sin r / r - 1) / r² up to r = 1.6, and the same of atan up to 1.
// The sine's last term is nudged so that the peaks reach 1.
const SINE = [-0.166666672, 0.00833333284, -0.000198410649, 2.75348907e-6, -2.34e-8];
const ARC_TANGENT = [
  -0.333333224, 0.199986815, -0.142570451, 0.108657591, -0.0800968185, 0.0489143208, -0.0200267471, 0.00386673887,
];

/** π in 8-bit pieces, whose products with a count of half turns are exact (the method of Cody and Waite). */
const PI_PIECES = [201 * 2 ** -6, 253 * 2 ** -18, 170 * 2 ** -26, 1.984187e-9];

/** The odd polynomial x + x³·P(x²). */
function odd(x: Float, coefficients: readonly number[]): Float {
  // Below this size the higher terms are lost anyway, and from it on no product of theirs needs a guard.
  const size = x.abs().max(2 ** -14);
  const square = size.mul(size);
  return x.add(x.mul(square.mul(polynomial(square, coefficients))));
}

/** sin(x + shift·π), for a shift of 0 or 1/2. */
const wave = fn("wave", ["float x", "float shift"], (x, shift) => {
  const halfTurns = x
    .mul(1 / Math.PI)
    .add(shift.add(0.5))
    .floor();
  const steps = halfTurns.sub(shift);
  const rest = PI_PIECES.reduce((angle: Float, piece) => angle.sub(steps.mul(piece)), x);
  const [sine, turns] = [odd(rest.clamp(-1.6, 1.6), SINE), halfTurns.mul(0.5)];
  return turns.floor().lessThan(turns).select(sine.neg(), sine);
});

const exactAtan = fn("arcTangent", ["float y", "float x"], (y, x) => {
  const [rise, run] = [y.abs(), x.abs()];
  const octant = odd(rise.min(run).div(rise.max(run)).clamp(0, 1), ARC_TANGENT);
  const quadrant = run.lessThan(rise).select(minus(Math.PI / 2, octant), octant);
  return withSignOf(y, x.lessThan(0).select(minus(Math.PI, quadrant), quadrant));
});

// On the x axis drivers go by the sign of the zero, or give anything at all.
const nativeAtan = fn("atan2", ["float y", "float x"], (y, x) =>
  y.equal(0).select(x.lessThan(0).select(Math.PI, 0), glsl("atan", [y, x])),
);

/** √(1 - x²), factored to keep its digits near ±1. */
const otherLeg = (x: Float): Float => minus(1, x).mul(x.add(1)).sqrt();
const arcSlope = (x: Float): Float => minus(1, x.abs().step(1)).div(otherLeg(x));

/** Angles and the circular functions. */
export const TRIGONOMETRY = {
  radians: { exact: (x) => x.mul(Math.PI / 180), native: (x) => glsl("radians", [x]) },
  degrees: { exact: (x) => x.mul(180 / Math.PI), native: (x) => glsl("degrees", [x]) },
  sin: {
    exact: (x) => perLane((angle) => wave(angle, 0), x).clamp(-1, 1),
    native: (x) => glsl("sin", [x], [-1, 1]),
    slopes: (x) => [x.cos()],
  },
  cos: {
    exact: (x) => perLane((angle) => wave(angle, 0.5), x).clamp(-1, 1),
    native: (x) => glsl("cos", [x], [-1, 1]),
    slopes: (x) => [x.sin().neg()],
  },
  tan: { exact: (x) => x.sin().div(x.cos()), native: (x) => glsl("tan", [x]) },
  asin: {
    exact: (x) => x.atan(otherLeg(x)),
    native: (x) => glsl("asin", [x.clamp(-1, 1)]),
    slopes: (x) => [arcSlope(x)],
  },
  acos: {
    exact: (x) => otherLeg(x).atan(x),
    native: (x) => glsl("acos", [x.clamp(-1, 1)]),
    slopes: (x) => [arcSlope(x).neg()],
  },
  atan: {
    exact: (y, x) => perLane(exactAtan, y, x),
    native: (y, x) => {
      const isOne = boundsOf(x).every((end) => end === 1) && x.type === "float";
      return isOne ? glsl("atan", [y]) : isPositive(x) ? glsl("atan", [y, x]) : perLane(nativeAtan, y, x);
    },
    slopes: (y, x) => {
      const scale = reciprocal(x.mul(x).add(y.mul(y)));
      return [x.mul(scale), y.neg().mul(scale)];
    },
  },
} satisfies Record<string, Builtin>;
