import type { Bounds } from "../ir/parts.js";
import type { PrimitiveName } from "../ir/signatures.js";
import { type Correlation, magnitudes, numbersUnder, passedThrough, primitiveBounds, span, union } from "./bounds.js";
import { PRIMITIVES } from "./primitives.js";

// Bounds for native GLSL, in which nothing saturates.

/** Bounds for each component of a value. */
export type Lanes = readonly Bounds[];

export const within = (most: number): Bounds => [-most, most];
export const largest = (bounds: Bounds): number => magnitudes(bounds)[1];

const UNSATURATED = /* @__PURE__ */ numbersUnder({
  ...PRIMITIVES,
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  quotient: (a, b) => a / b,
});

export function unsaturatedBounds(name: PrimitiveName, args: readonly Bounds[], correlation?: Correlation): Bounds {
  if (name === "quotient" && magnitudes(args[1])[0] === 0) return within(Infinity);
  return args[passedThrough(name, args)] ?? primitiveBounds(name, args, correlation, UNSATURATED);
}

const rising =
  (f: (x: number) => number) =>
  ([a]: readonly Bounds[]): Bounds => [f(a[0]), f(a[1])];

/** GLSL's componentwise functions, where their nodes' own bounds say too little. */
export const COMPONENTWISE: Readonly<Record<string, (args: readonly Bounds[]) => Bounds>> = {
  ceil: rising(Math.ceil),
  radians: rising((x) => (x * Math.PI) / 180),
  degrees: rising((x) => (x * 180) / Math.PI),
  exp: rising(Math.exp),
  exp2: rising((x) => 2 ** x),
  log: () => within(104),
  log2: () => within(150),
  tan: () => within(2 ** 32),
  asin: () => within(2),
  acos: () => within(4),
  atan: () => within(4),
  mod: ([, period]) => within(largest(period)),
  clamp: ([x, low, high]) => unsaturatedBounds("min", [unsaturatedBounds("max", [x, low]), high]),
  inversesqrt: ([a]) => [0, a[0] > 0 ? a[0] ** -0.5 : 2 ** 64],
  pow: ([x, y]) => span(magnitudes(x).flatMap((base) => y.map((exponent) => base ** exponent))),
};

const size = (lanes: Lanes): number => Math.hypot(...lanes.map(largest));

const dot = (a: Lanes, b: Lanes, correlation: Correlation): Bounds =>
  a
    .map((lane, at) => unsaturatedBounds("mul", [lane, b[at]], correlation))
    .reduce((sum, term) => unsaturatedBounds("add", [sum, term]));

/** One of GLSL's functions that multiply inside, where no guard can reach. */
interface Product {
  /** Arguments within this cannot make it overflow. */
  readonly limit: number;
  /** The bounds of its largest term, and those of its result if they differ. */
  bounds(args: readonly Lanes[], correlation: Correlation): [term: Bounds, result?: Bounds];
}

/** The limit of most is where `length` saturates on the CPU. */
export const PRODUCTS: Readonly<Record<string, Product>> = {
  dot: { limit: 2 ** 50, bounds: ([a, b], correlation) => [dot(a, b, correlation)] },
  length: { limit: 2 ** 50, bounds: ([a]) => [dot(a, a, "same"), rising(Math.sqrt)([dot(a, a, "same")])] },
  normalize: { limit: 2 ** 50, bounds: ([a]) => [dot(a, a, "same"), within(1)] },
  cross: { limit: 2 ** 50, bounds: ([a, b]) => [within(size(a) * size(b))] },
  mix: {
    limit: 2 ** 50,
    bounds: ([a, b, t]) =>
      t.every(([low, high]) => low >= 0 && high <= 1)
        ? [union([...a, ...b])]
        : [within(size(a) + (size(a) + size(b)) * size(t))],
  },
  reflect: { limit: 2 ** 40, bounds: ([ray, normal]) => [within(size(ray) * (1 + 2 * size(normal) ** 2))] },
  refract: {
    limit: 2 ** 20,
    bounds([ray, normal, eta]) {
      const bend = Math.max(size(eta), 1) * (1 + size(ray) * size(normal));
      return [within(Math.max(bend * bend, size(eta) * size(ray) + 3 * size(normal) * bend))];
    },
  },
};
