import { type Bool, type Float, type FloatLike, float, fn, minus, type Vec2, vec2 } from "../../language/index.js";

// The exact distance to an outline of straight and circular edges. Most shapes are a few corners passed to this.

/** Further than anything that is drawn: the distance to a shape with no points. */
export const FAR = 1e9;

/**
 * A corner, and how the edge that leaves it bulges to its right: the tangent of a quarter of the arc's angle, so 0 is
 * straight and 1 a half circle.
 */
export type Corner = readonly [x: FloatLike, y: FloatLike, bulge?: FloatLike];

/** The bulge of an arc that turns by this angle. */
export const bulgeOf = (angle: FloatLike): Float => float(angle).mul(0.25).tan();

/** The unit direction from `a` to `b`, and their distance. Between equal points it is the x axis. */
export function heading(a: Vec2, b: Vec2): [direction: Vec2, length: Float] {
  const length = b.sub(a).length();
  return [length.greaterThan(0).select(b.sub(a).div(length), vec2(1, 0)), length];
}

/** A point as its distance along a direction, and to the left of it. */
export const inFrame = (p: Vec2, direction: Vec2): Vec2 =>
  vec2(p.dot(direction), direction.x.mul(p.y).sub(direction.y.mul(p.x)));

/** Whether a ray from `p` along +x crosses the straight edge from `a` to the height `endY`. */
const crosses = (p: Vec2, a: Vec2, endY: Float, isLeft: Bool): Bool => {
  const [isAboveA, isAboveB] = [p.y.greaterThanEqual(a.y), p.y.greaterThanEqual(endY)];
  return isAboveA.notEqual(isAboveB).and(isAboveA.equal(isLeft));
};

// Each edge gives its squared distance, and -1 if it swaps inside and outside for the point.

export const straightEdge = /* @__PURE__ */ fn(
  "straightEdge",
  ["vec2 p", "vec2 a", "float endY", "vec2 direction", "float span"],
  (p, a, endY, direction, span) => {
    const local = inFrame(p.sub(a), direction).named("local");
    const gap = vec2(local.x.sub(local.x.clamp(0, span)), local.y).named("gap");
    return vec2(gap.dot(gap), crosses(p, a, endY, local.y.greaterThan(0)).select(-1, 1));
  },
);

const curvedEdge = /* @__PURE__ */ fn(
  "curvedEdge",
  ["vec2 p", "vec2 a", "float endY", "vec2 direction", "float halfSpan", "float bulge", "float curvature"],
  (p, a, endY, direction, half, bulge, curvature) => {
    const local = inFrame(p.sub(a), direction).named("local");
    // The chord is not part of the outline, so a point right on it must go to one side for both tests.
    const leansLeft = direction.y.lessThan(0).or(direction.y.equal(0).and(direction.x.greaterThan(0)));
    const isLeft = local.y.greaterThan(0).or(local.y.equal(0).and(leansLeft)).named("isLeft");
    const bulgesLeft = bulge.lessThan(0);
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
      .or(half.equal(0));
    const isInBulge = isLeft.equal(bulgesLeft).and(radial.lessThan(0)).and(half.greaterThan(0));
    return vec2(
      isPastEnd.select(fromEnd.dot(fromEnd), radial.mul(radial)),
      crosses(p, a, endY, isLeft).notEqual(isInBulge).select(-1, 1),
    );
  },
);

/** The squared distance to one edge, and its flip. What depends on the edge alone stays outside the call, to fold. */
export function edge(p: Vec2, a: Vec2, b: Vec2, bulge: FloatLike = 0): Vec2 {
  const [direction, length] = heading(a, b);
  if (bulge === 0) return straightEdge(p, a, b.y, direction, length);
  const amount = float(bulge);
  const curvature = amount
    .abs()
    .mul(4)
    .div(length.max(1e-9).mul(amount.mul(amount).add(1)));
  return curvedEdge(p, a, b.y, direction, length.mul(0.5), amount, curvature);
}

/** Combines the results of two edges. */
export const nearer = (a: Vec2, b: Vec2): Vec2 => vec2(a.x.min(b.x), a.y.mul(b.y));

export const signedDistance = (edges: Vec2): Float => edges.x.sqrt().mul(edges.y);

/** The result of the edges from each corner to the next. */
export function edges(p: Vec2, corners: readonly Corner[]): Vec2 {
  const points = corners.map(([x, y]) => vec2(x, y));
  return points
    .slice(1)
    .map((point, at) => edge(p, points[at], point, corners[at][2]))
    .reduce(nearer);
}

/**
 * The signed distance to an outline. With `p` folded by a symmetry, the corners need only run from one mirror line to
 * the other, provided that a ray along +x stays between the two.
 */
export const outlineDistance = (p: Vec2, corners: readonly Corner[]): Float => signedDistance(edges(p, corners));

export const closed = (corners: readonly Corner[]): Corner[] => [...corners, corners[0]];

export const foldX = (p: Vec2): Vec2 => vec2(p.x.abs(), p.y);

export const segmentDistance = (p: Vec2, a: Vec2, b: Vec2): Float => edge(p, a, b).x.sqrt();
