import {
  type Bool,
  type Float,
  type FloatLike,
  float,
  fn,
  libraryFn,
  minus,
  type Vec2,
  vec2,
  vec3,
} from "../../language/index.js";
import type { Geometry } from "./primitive.js";

// The exact distance to an outline of straight and circular edges. Most shapes are a few corners passed to this.

/** Further than anything that is drawn: the distance to a shape with no points. */
export const FAR = 1e9;

/**
 * A corner, and how the edge that leaves it bulges to its right: the tangent of a quarter of the arc's angle, so 0 is
 * straight and 1 a half circle.
 */
export type Corner = readonly [x: FloatLike, y: FloatLike, bulge?: FloatLike];

/** The bulge of an arc that turns by this angle. */
export const bulgeOf = (angle: FloatLike): Float => float(angle).mul(0.25).tan().named("bulge");

/** The unit direction from `a` to `b`, and their distance. Between points too close for that, it is an axis that keeps their order in y. */
export const heading = /* @__PURE__ */ libraryFn(
  { name: "heading", noun: "axis", role: "function", comment: "The unit direction from a to b, and their distance." },
  ["vec2 a", "vec2 b"],
  (a, b) => {
    const run = b.sub(a).named("run");
    const span = run.length().named("span");
    const rise = run.y.sign().named("rise");
    const direction = run.div(span.max(1e-20)).named("direction");
    return vec3(span.greaterThan(1e-12).select(direction, vec2(minus(1, rise.abs()), rise)), span);
  },
);

/** A point as its distance along a direction, and to the left of it. */
export const inFrame = (p: Vec2, direction: Vec2): Vec2 =>
  vec2(p.dot(direction), direction.x.mul(p.y).sub(direction.y.mul(p.x)));

/** Whether a ray from `p` along +x crosses the straight edge from `a` to the height `endY`. */
const crosses = (p: Vec2, a: Vec2, endY: Float, isLeft: Bool): Bool => {
  const [isAboveA, isAboveB] = [p.y.greaterThanEqual(a.y).named("isAbove"), p.y.greaterThanEqual(endY)];
  return isAboveA.notEqual(isAboveB).and(isAboveA.equal(isLeft));
};

const EDGE_COMMENT = "The squared distance to an edge, and -1 if it swaps inside and outside for p.";

const straightEdge = /* @__PURE__ */ libraryFn(
  { name: "straightEdge", noun: "edge", role: "function", comment: EDGE_COMMENT },
  ["vec2 p", "vec2 a", "float endY", "vec3 axis"],
  (p, a, endY, { xy: direction, z: span }) => {
    const local = inFrame(p.sub(a).named("offset"), direction).named("local");
    const gap = vec2(local.x.sub(local.x.clamp(0, span)), local.y).named("gap");
    return vec2(gap.dot(gap), crosses(p, a, endY, local.y.greaterThan(0)).select(-1, 1));
  },
);

const curvedEdge = /* @__PURE__ */ libraryFn(
  { name: "curvedEdge", noun: "edge", role: "function", comment: EDGE_COMMENT },
  ["vec2 p", "vec2 a", "float endY", "vec3 axis", "float bulge", "float curvature"],
  (p, a, endY, axis, bulge, curvature) => {
    const [direction, half] = [axis.xy, axis.z.mul(0.5).named("halfSpan")];
    const local = inFrame(p.sub(a).named("offset"), direction).named("local");
    // The chord is not part of the outline, so a point right on it must go to one side for both tests.
    const leansLeft = direction.y
      .lessThan(0)
      .or(direction.y.equal(0).and(direction.x.greaterThan(0)))
      .named("leansLeft");
    const isLeft = local.y.greaterThan(0).or(local.y.equal(0).and(leansLeft)).named("isLeft");
    const bulgesLeft = bulge.lessThan(0).named("bulgesLeft");
    const fromEnd = vec2(local.x.sub(half).abs().sub(half), bulgesLeft.select(local.y, local.y.neg())).named("fromEnd");
    const fromApex = fromEnd.add(vec2(half, bulge.abs().mul(half).neg())).named("fromApex");
    // The distance to the circle, in a form that holds as it flattens into a line.
    const radial = curvature
      .mul(fromApex.dot(fromApex))
      .add(fromApex.y.mul(2))
      .div(fromApex.mul(curvature).add([0, 1]).length().add(1))
      .named("radial");
    const isPastEnd = fromEnd
      .dot([minus(1, bulge.mul(bulge)), bulge.abs().mul(-2)])
      .greaterThan(0)
      .or(half.equal(0))
      .named("isPastEnd");
    const isInBulge = isLeft.equal(bulgesLeft).and(radial.lessThan(0)).and(half.greaterThan(0)).named("isInBulge");
    return vec2(
      isPastEnd.select(fromEnd.dot(fromEnd), radial.mul(radial)),
      crosses(p, a, endY, isLeft).notEqual(isInBulge).select(-1, 1),
    );
  },
);

const curvatureOf = /* @__PURE__ */ fn("curvatureOf", ["float span", "float bulge"], (span, bulge) =>
  bulge
    .abs()
    .mul(4)
    .div(span.max(1e-9).mul(bulge.mul(bulge).add(1))),
);

/** The squared distance to one edge, and its flip. What depends on the edge alone stays outside the call, to fold. */
function edge(p: Vec2, a: Vec2, b: Vec2, bulge: FloatLike = 0): Vec2 {
  const axis = heading(a, b);
  return bulge === 0 ? straightEdge(p, a, b.y, axis) : curvedEdge(p, a, b.y, axis, bulge, curvatureOf(axis.z, bulge));
}

/** Combines the results of two edges. */
const nearerEdge = /* @__PURE__ */ fn("nearerEdge", ["vec2 a", "vec2 b"], (a, b) => vec2(a.x.min(b.x), a.y.mul(b.y)));

const signedDistance = (edges: Vec2): Float => edges.x.sqrt().mul(edges.y);

/** Applies `visit` to the edge from each corner to the next. */
function mapEdges<R>(corners: readonly Corner[], visit: (a: Vec2, b: Vec2, bulge?: FloatLike) => R): R[] {
  const points = corners.map(([x, y]) => vec2(x, y).named("corner"));
  return points.slice(1).map((point, at) => visit(points[at], point, corners[at][2]));
}

/** The result of the edges from each corner to the next. */
export const edges = (p: Vec2, corners: readonly Corner[]): Vec2 =>
  mapEdges(corners, (a, b, bulge) => edge(p, a, b, bulge))
    .reduce((soFar, each) => nearerEdge(soFar.named("nearest"), each))
    .named("nearest");

/** How far an edge goes in a unit direction: to an end, unless it is an arc that faces that way. */
function edgeExtent(u: Vec2, a: Vec2, b: Vec2, given: FloatLike = 0): Float {
  const ends = u.dot(a).max(u.dot(b));
  if (given === 0) return ends;
  const [bulge, { xy: direction, z: span }] = [float(given), heading(a, b)];
  const { x: along, y: left } = inFrame(u, direction);
  const [facing, square] = [left.mul(bulge.sign()).neg(), bulge.mul(bulge)];
  // The radius times 1 - facing, in a form that holds as the arc flattens into a line.
  const beyondApex = along.mul(along).div(facing.add(1).mul(curvatureOf(span, bulge)));
  const onArc = u.dot(a.add(b)).add(span.mul(bulge.abs()).mul(facing)).mul(0.5).add(beyondApex);
  return facing.mul(square.add(1)).greaterThan(minus(1, square)).and(span.greaterThan(0)).select(onArc, ends);
}

/**
 * The shape inside an outline. Where it is `folded` by a symmetry, the corners need only run from one mirror line to
 * the other, provided that a ray along +x stays between the two.
 */
export const outline = (corners: readonly Corner[]): Geometry => ({
  distance: (p) => signedDistance(edges(p, corners)),
  extent: (u) => mapEdges(corners, (a, b, bulge) => edgeExtent(u, a, b, bulge)).reduce((a, b) => a.max(b)),
});

export const closed = (corners: readonly Corner[]): Corner[] => [...corners, corners[0]];

export const segmentDistance = (p: Vec2, a: Vec2, b: Vec2): Float => edge(p, a, b).x.sqrt();
