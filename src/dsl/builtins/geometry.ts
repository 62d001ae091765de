import { vec2, vec3 } from "../expression/constructors.js";
import type { Float, Vec2 } from "../expression/expr.js";
import { libraryFn } from "../expression/fn.js";
import { lanesOf, minus } from "../expression/lanes.js";
import { HUGE } from "../semantics/finite.js";
import { areSame, type Builtin, constantsOf, glsl } from "./define.js";

const dot = (a: Float, b: Float): Float => lanesOf(a.mul(b)).reduce((sum, term) => sum.add(term));

function normalize(v: Float): Float {
  if (v.type === "float") return v.sign();
  // A power of two changes no digit, and keeps the squares from saturating or flushing.
  const largest = lanesOf(v.abs())
    .reduce((most, lane) => most.max(lane))
    .named("largest");
  const scaled = v
    .mul(largest.lessThan(2 ** -30).select(2 ** 64, largest.greaterThan(2 ** 40).select(2 ** -70, 1)))
    .named("scaled");
  return scaled.div(scaled.length());
}

/** How far a float32 for a multiple of π/2 may be from it, as a share of its size: a rounding or two. */
const QUARTER_SLACK = 2 ** -22;

const QUARTERS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

function direction(angle: Float): Vec2 {
  const [known = Number.NaN] = constantsOf(angle);
  const quarters = Math.round(known / (Math.PI / 2));
  const isQuarter =
    Math.abs(quarters) <= 64 && Math.abs(known - (quarters * Math.PI) / 2) <= Math.abs(known) * QUARTER_SLACK;
  if (isQuarter) return vec2(QUARTERS[quarters & 3]);
  return vec2(angle.cos(), angle.sin()).named("cosSin");
}

const rotateBy = libraryFn(
  {
    name: "rotate",
    role: "primitive",
    noun: "turned",
    comment: "Turns p clockwise, given the cosine and sine of the angle.",
  },
  ["vec2 p", "vec2 cosSin"],
  ({ x, y }, { x: c, y: s }) => vec2(c.mul(x).add(s.mul(y)), c.mul(y).sub(s.mul(x))),
);

function rotate(point: Float, turn: Float): Vec2 {
  const [p, [cosine, sine]] = [vec2(point), constantsOf(turn)];
  const quarters = QUARTERS.findIndex(([x, y]) => x === cosine && y === sine);
  return [p, vec2(p.y, p.x.neg()), p.neg(), vec2(p.y.neg(), p.x)][quarters] ?? rotateBy(p, vec2(turn));
}

/** Vectors. */
export const GEOMETRY = {
  dot: {
    exact: dot,
    native: (a, b) =>
      a.type === "float" ? undefined : glsl("dot", [a, b], areSame(a, b) ? [0, HUGE] : undefined, "float"),
  },
  length: {
    exact: (v) => (v.type === "float" ? v.abs() : dot(v, v).sqrt()),
    native: (v) => (v.type === "float" ? undefined : glsl("length", [v], [0, HUGE], "float")),
  },
  distance: { exact: (a, b) => a.sub(b).length() },
  normalize: {
    exact: normalize,
    native: (v) =>
      v.type === "float"
        ? undefined
        : v
            .dot(v)
            .greaterThan(0)
            .select(glsl("normalize", [v], [-1, 1]), 0),
  },
  cross: {
    exact: (a, b) => {
      const [[x, y, z], [u, v, w]] = [lanesOf(a), lanesOf(b)];
      return vec3(y.mul(w).sub(z.mul(v)), z.mul(u).sub(x.mul(w)), x.mul(v).sub(y.mul(u)));
    },
    native: (a, b) => glsl("cross", [a, b]),
  },
  faceforward: {
    exact: (normal, incident, reference) => reference.dot(incident).lessThan(0).select(normal, normal.neg()),
  },
  reflect: {
    exact: (incident, normal) => incident.sub(normal.mul(normal.dot(incident).mul(2))),
    native: (incident, normal) => (incident.type === "float" ? undefined : glsl("reflect", [incident, normal])),
  },
  refract: {
    exact: (incident, normal, eta) => {
      const cosine = normal.dot(incident);
      const k = minus(1, eta.mul(eta).mul(minus(1, cosine.mul(cosine))));
      return k.lessThan(0).select(0, incident.mul(eta).sub(normal.mul(eta.mul(cosine).add(k.sqrt()))));
    },
    native: (incident, normal, eta) =>
      incident.type === "float" ? undefined : glsl("refract", [incident, normal, eta]),
  },
  direction: { exact: direction },
  rotate: { exact: rotate },
} satisfies Record<string, Builtin>;
