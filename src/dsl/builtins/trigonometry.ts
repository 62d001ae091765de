import type { Float } from "../expression/expr.js";
import { fn, libraryFn } from "../expression/fn.js";
import { minus, perLane, reciprocal, withSignOf } from "../expression/lanes.js";
import { magnitudes } from "../semantics/bounds.js";
import { type Builtin, boundsOf, glsl, isPositive, polynomial } from "./define.js";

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
  const size = x
    .abs()
    .max(2 ** -14)
    .named("size");
  const square = size.mul(size).named("square");
  return x.add(x.mul(square.mul(polynomial(square, coefficients))));
}

/** sin(x + shift·π), for a shift of 0 or 1/2. */
const wave = libraryFn(
  {
    name: "wave",
    noun: "sine",
    role: "function",
    comment: "sin(angle + shift * pi), by a polynomial. Pi is taken away in pieces whose products are exact.",
  },
  ["float angle", "float shift"],
  (x, shift) => {
    const halfTurns = x
      .mul(1 / Math.PI)
      .add(shift.add(0.5))
      .floor()
      .named("halfTurns");
    const steps = halfTurns.sub(shift).named("steps");
    const rest = PI_PIECES.reduce((angle: Float, piece) => angle.sub(steps.mul(piece)).named("rest"), x);
    const [sine, turns] = [
      odd(rest.clamp(-1.6, 1.6).named("rest"), SINE).named("sine"),
      halfTurns.mul(0.5).named("turns"),
    ];
    return turns.floor().lessThan(turns).select(sine.neg(), sine);
  },
);

/** Within half of this, the pieces of π leave `wave` an angle that is right to 1e-5. */
const LAP = 2 ** 18;

/** The part of a turn that a lap leaves over. */
const LAP_TURNS = (LAP / (2 * Math.PI)) % 1;

/** An angle within half a lap as it is, and any other brought there, to less than the gap to the next float. */
export const unwind = libraryFn(
  {
    name: "unwind",
    role: "function",
    comment: "The same direction, as an angle that sin and cos can take: within a lap of 2^18.",
  },
  ["float angle"],
  (angle) => {
    const laps = angle
      .mul(1 / LAP)
      .add(0.5)
      .floor()
      .named("laps");
    const turns = laps.mul(LAP_TURNS).named("turns");
    const rest = angle.sub(laps.mul(LAP)).clamp(-LAP / 2, LAP / 2);
    return rest.add(turns.sub(turns.floor()).mul(2 * Math.PI));
  },
);

const unwound = (x: Float): Float => (magnitudes(boundsOf(x))[1] > LAP / 4 ? perLane(unwind, x) : x);

const exactAtan = fn("arcTangent", ["float y", "float x"], (y, x) => {
  const [rise, run] = [y.abs().named("rise"), x.abs().named("run")];
  const octant = odd(rise.min(run).div(rise.max(run)).clamp(0, 1).named("slope"), ARC_TANGENT).named("octant");
  const quadrant = run
    .lessThan(rise)
    .select(minus(Math.PI / 2, octant), octant)
    .named("quadrant");
  return withSignOf(y, x.lessThan(0).select(minus(Math.PI, quadrant), quadrant).named("halfTurn"));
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
    exact: (x) => perLane((angle) => wave(angle, 0), unwound(x)).clamp(-1, 1),
    native: (x) => glsl("sin", [x], [-1, 1]),
    slopes: (x) => [x.cos()],
  },
  // Released seeds rest on what this gives for wide angles, which is no sine.
  hashSine: {
    exact: (x) => wave(x, 0).clamp(-1, 1),
    native: (x) => glsl("sin", [x], [-1, 1]),
    slopes: (x) => [x.cos()],
  },
  cos: {
    exact: (x) => perLane((angle) => wave(angle, 0.5), unwound(x)).clamp(-1, 1),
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
