import { type Float, fn, lanesOf, minus, type Point, type PointType, vec2, vec3 } from "../../language/index.js";
import { boxOf, growingBoxOf } from "./bounds.js";
import type { Reach } from "./reach.js";
import { warped } from "./steps.js";
import type { ShapeTree } from "./tree.js";

const LEAST_CURVATURE = 1e-6;

/** A point as its distance along a circle that touches the x axis at the origin, and its height above that circle. */
export const unbend = /* @__PURE__ */ fn("bend", ["vec2 p", "float curvature"], (p, k) => {
  const spoke = vec2(k.mul(p.x), minus(1, k.mul(p.y))).named("spoke");
  const along = k.abs().lessThan(LEAST_CURVATURE).select(p.x, spoke.x.atan(spoke.y).div(k)).named("along");
  const height = p.y
    .mul(2)
    .sub(k.mul(p.dot(p)))
    .div(spoke.length().add(1));
  return vec2(along, height);
});

/** The shape's box bends into part of a ring, which goes furthest at an end or where it faces the direction. */
function bentReach(part: ShapeTree, curvature: Float, direction: Point): Reach {
  const sign = curvature.step(0).mul(2).sub(1);
  const k = curvature.abs().max(LEAST_CURVATURE).mul(sign);
  const [low, high, growth] = growingBoxOf(part, direction.type);
  const [first, last] = [low.x, high.x].map((x) => x.mul(k).clamp(-Math.PI, Math.PI));
  const facing = direction.x.mul(sign).atan(direction.y.mul(sign).neg()).clamp(first.min(last), first.max(last));
  const heights = [low.y, high.y].map((y) => y.mul(k).min(1).div(k));
  const extents = [first, last, facing].flatMap((angle) => {
    const rise = angle.mul(0.5).sin().pow(2).mul(2).div(k);
    return heights.map((y) =>
      direction.xy.dot([minus(1, y.mul(k)).mul(angle.sin()).div(k), y.mul(angle.cos()).add(rise)]),
    );
  });
  const widest = minus(1, heights[0].mul(k).min(heights[1].mul(k)));
  const [, , alongZ = 0] = lanesOf(direction.mul(low).max(direction.mul(high)));
  return vec3(extents.reduce((a, b) => a.max(b)).add(alongZ), growth.mul(widest.add(1)), 0);
}

/** Lengths shrink towards the centre of the bend, and more so in the hollow than in the shape itself. */
function steepeningOf(part: ShapeTree, curvature: Float, type: PointType): Float {
  const [low, high] = boxOf(part, type);
  const innermost = minus(1, low.y.mul(curvature).max(high.y.mul(curvature))).clamp(0.25, 1);
  return curvature.abs().mul(high.x.sub(low.x)).min(2).mul(0.25).add(1).div(innermost);
}

export const bent = (part: ShapeTree, curvature: Float, type: PointType): ShapeTree =>
  warped(
    "bent",
    part,
    (p) => (type === "vec2" ? unbend(p, curvature) : (vec3(unbend(p.xy, curvature), lanesOf(p)[2]) as never)),
    (direction) => bentReach(part, curvature, direction),
    () => steepeningOf(part, curvature, type),
  );
