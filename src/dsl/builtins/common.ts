import { float } from "../expression/constructors.js";
import { type Bool, type Float, operate } from "../expression/expr.js";
import { fn } from "../expression/fn.js";
import { lanesOf, minus, perLane, reciprocal } from "../expression/lanes.js";
import { HUGE } from "../semantics/finite.js";
import { areSame, BELOW_ONE, type Builtin, boundsOf, glsl, isPositive, paritySign } from "./define.js";

const isNonZero = (x: Float): boolean => isPositive(x) || boundsOf(x)[1] < 0;
const quotient = (a: Float, b: Float): Float => operate("quotient", a, b);

const divide = fn("divide", ["float a", "float b"], (a, b) =>
  b.equal(0).select(a.sign().mul(HUGE).named("huge"), quotient(a, b).named("ratio")),
);

const remainder = fn("remainder", ["float x", "float y"], (x, y) => {
  const period = y.abs().named("period");
  const rough = x
    .abs()
    .sub(period.mul(x.abs().div(period).floor()))
    .named("rough");
  // A quotient that rounded across a whole number leaves the rest one period out.
  const rest = rough
    .lessThan(0)
    .select(rough.add(period), rough.lessThan(period).select(rough, rough.sub(period)))
    .named("rest");
  const runsBackwards = x.mul(y.sign()).lessThan(0).and(rest.greaterThan(0));
  return runsBackwards.select(period.sub(rest), rest).clamp(0, period.mul(BELOW_ONE)).mul(y.sign());
});

// A driver that divides by a reciprocal can give mod(6, 6) = 6.
const positiveMod = fn("wrap", ["float x", "float period"], (x, period) => {
  const rest = glsl("mod", [x, period]).named("rest");
  return rest.lessThan(period).select(rest, 0);
});

function smoothstep(edge0: Float, edge1: Float, x: Float): Float {
  // The reciprocal folds away when the edges are constant.
  const t = x
    .sub(edge0)
    .mul(reciprocal(edge1.sub(edge0)))
    .clamp(0, 1)
    .named("t");
  const eased = t
    .mul(t)
    .mul(minus(3, t.mul(2)))
    .min(1);
  return edge0.equal(edge1).select(x.step(edge0), eased);
}

const anySmoothstep = fn("anySmoothstep", ["float edge0", "float edge1", "float x"], smoothstep);

function nativeSmoothstep(edge0: Float, edge1: Float, x: Float): Float {
  const [[low0, high0], [low1, high1]] = [boundsOf(edge0), boundsOf(edge1)];
  if (areSame(edge0, edge1)) return x.step(edge0);
  if (high0 < low1) return glsl("smoothstep", [edge0, edge1, x], [0, 1]);
  if (high1 < low0) return minus(1, glsl("smoothstep", [edge1, edge0, x], [0, 1]));
  return perLane(anySmoothstep, edge0, edge1, x).clamp(0, 1);
}

const round = (x: Float): Float => x.floor().add(x.sub(x.floor()).step(0.5));

function roundEven(x: Float): Float {
  const up = round(x);
  return up.sub(x).equal(0.5).and(x.sub(x.floor()).equal(0.5)).and(paritySign(up).lessThan(0)).select(up.sub(1), up);
}

function equal(a: Float, b: Float): Bool {
  if (a.node.type === "bool") return operate("select", a, b, operate("not", b));
  const others = lanesOf(b);
  return lanesOf(a)
    .map((lane, at) => operate<Bool>("same", lane, others[at]))
    .reduce((all, each) => all.and(each));
}

function hull(a: Float, b: Float): readonly [number, number] {
  const ends = [...boundsOf(a), ...boundsOf(b)];
  return [Math.min(...ends), Math.max(...ends)];
}

const flat = (): number[] => [0];

/** Division, roots, rounding, interpolation and comparison. */
export const COMMON = {
  div: {
    exact: (a, b) => {
      // An exact quotient is dear on the GPU, and the reciprocal of a power of two has no error.
      const [least, most] = boundsOf(b);
      const isPowerOfTwo =
        least === most && least >= 2 ** -100 && least <= HUGE && 2 ** Math.round(Math.log2(least)) === least;
      return isPowerOfTwo ? a.mul(quotient(float(1), b)) : quotient(a, b);
    },
    native: (a, b) => (isNonZero(b) ? quotient(a, b) : perLane(divide, a, b)),
  },
  sqrt: {
    exact: (x) => operate("root", x),
    native: (x) => operate("root", x.max(0)),
  },
  inversesqrt: {
    exact: (x) => reciprocal(x.sqrt()),
    native: (x) => (isPositive(x) ? glsl("inversesqrt", [x], [0, HUGE]) : undefined),
  },
  sign: {
    exact: (x) => x.step(0).sub(x.neg().step(0)),
    native: (x) => (isPositive(x) ? x.step(0) : glsl("sign", [x], [-1, 1])),
    slopes: flat,
  },
  ceil: { exact: (x) => x.neg().floor().neg(), native: (x) => glsl("ceil", [x]), slopes: flat },
  trunc: { exact: (x) => x.abs().floor().mul(x.sign()), slopes: flat },
  round: { exact: round, slopes: flat },
  roundEven: { exact: (x) => perLane(roundEven, x), slopes: flat },
  fract: {
    // Just below a whole number, the difference would round up to 1.
    exact: (x) => x.sub(x.floor()).clamp(0, BELOW_ONE),
    native: (x) =>
      boundsOf(x)[0] >= 0 ? glsl("fract", [x], [0, BELOW_ONE]) : glsl("fract", [x], [0, 1]).min(BELOW_ONE),
    slopes: () => [1],
  },
  mod: {
    exact: (x, y) => perLane(remainder, x, y),
    native: (x, y) => (isPositive(y) ? perLane(positiveMod, x, y).max(0) : undefined),
    slopes: (x, y) => [1, x.div(y).floor().neg()],
  },
  clamp: {
    exact: (x, low, high) => x.max(low).min(high),
    native: (x, low, high) => {
      const [[least, most], lows, highs] = [boundsOf(x), boundsOf(low), boundsOf(high)];
      const needsBoth = least < lows[1] && most > highs[0];
      return needsBoth && lows[1] <= highs[0] ? glsl("clamp", [x, low, high], hull(low, high)) : undefined;
    },
  },
  mix: {
    exact: (a, b, t) => a.mul(minus(1, t)).add(b.mul(t)),
    native: (a, b, t) => {
      const [least, most] = boundsOf(t);
      return least === most ? undefined : glsl("mix", [a, b, t], least >= 0 && most <= 1 ? hull(a, b) : undefined);
    },
  },
  smoothstep: { exact: (...args) => perLane(smoothstep, ...args), native: nativeSmoothstep },
  greaterThan: { exact: (a, b) => b.lessThan(a) },
  greaterThanEqual: { exact: (a, b) => b.lessThanEqual(a) },
  equal: { exact: equal },
  notEqual: { exact: (a, b) => a.equal(b).not() },
} satisfies Record<string, Builtin>;
