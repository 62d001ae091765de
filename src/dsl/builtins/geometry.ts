import { vec2, vec3, vec4 } from "../expression/constructors.js";
import { type Float, operate } from "../expression/expr.js";
import { lanesOf, minus } from "../expression/lanes.js";
import { HUGE } from "../semantics/finite.js";
import { type Builtin, glsl } from "./define.js";

const dot = (a: Float, b: Float): Float => lanesOf(a.mul(b)).reduce((sum, term) => sum.add(term));

function normalize(v: Float): Float {
  if (v.type === "float") return v.sign();
  // A power of two changes no digit, and keeps the squares from saturating or flushing.
  const largest = lanesOf(v.abs()).reduce((most, lane) => most.max(lane));
  const scaled = v.mul(largest.lessThan(2 ** -30).select(2 ** 64, largest.greaterThan(2 ** 40).select(2 ** -70, 1)));
  return scaled.div(scaled.length());
}

const columns = (m: Float): Float[] => {
  const [a, b, c, d] = lanesOf(m);
  return [vec2(a, b), vec2(c, d)] as never;
};

function matTimesVec(m: Float, v: Float): Float {
  const [[first, second], [x, y]] = [columns(m), lanesOf(v)];
  return first.mul(x).add(second.mul(y));
}

function determinant(m: Float): Float {
  const [a, b, c, d] = lanesOf(m);
  return a.mul(d).sub(b.mul(c));
}

const fromColumns = (parts: readonly Float[]): Float => vec4(...(parts as [never, never])) as never;

/** Vectors and matrices. */
export const GEOMETRY = {
  dot: {
    exact: dot,
    native: (a, b) =>
      a.type === "float" ? undefined : glsl("dot", [a, b], a.node === b.node ? [0, HUGE] : undefined, "float"),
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
  matTimesVec: { exact: matTimesVec },
  vecTimesMat: { exact: (v, m) => vec2(...(columns(m).map((column) => v.dot(column)) as [Float, Float])) },
  matTimesMat: { exact: (a, b) => fromColumns(columns(b).map((column) => matTimesVec(a, column))) },
  matrixCompMult: { exact: (a, b) => vec4(a).mul(vec4(b)) },
  outerProduct: { exact: (column, row) => fromColumns(lanesOf(row).map((factor) => column.mul(factor))) },
  transpose: { exact: (m) => vec4(m).xzyw },
  determinant: { exact: determinant },
  inverse: { exact: (m) => operate("div", vec4(m).wyzx.mul([1, -1, -1, 1]), determinant(m)) },
} satisfies Record<string, Builtin>;
