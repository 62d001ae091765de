import { float, vec2, vec3 } from "../../expression/constructors.js";
import type { Float, Vec2, Vec3 } from "../../expression/expr.js";
import { greatestOf, leastOf } from "../../expression/lanes.js";

/** A place on a solid's surface. */
export interface Spot {
  readonly normal: Vec3;
  readonly uv: Vec2;
}

/** Where a ray enters and leaves, in multiples of its direction, and how far inside the outline it passes. */
type Crossing = Readonly<Record<"enters" | "leaves" | "inset", Float>>;

/** A solid about the origin. */
export interface Form {
  /** About how wide a picture is when it is wrapped around it. */
  readonly span: Float;
  /** That of a sphere that holds it. */
  readonly radius: Float;
  cross(origin: Vec3, direction: Vec3): Crossing;
  at(point: Vec3): Spot;
  /** The next nearest face, and a value that falls to zero at the edge between the two. */
  beside?(point: Vec3): Spot & { readonly toEdge: Float };
}

/** The longitude and latitude of a unit vector, each from 0 to 1. */
export const sphereUV = ({ x, y, z }: Vec3): Vec2 =>
  vec2(x.atan(z).mul(0.5), y.asin())
    .mul(1 / Math.PI)
    .add(0.5);

/** How far along a ray one unit of each axis takes it. */
export const reciprocalOf = (direction: Vec3): Vec3 =>
  direction.step(0).mul(2).sub(1).div(direction.abs().max(1e-12)).named("perUnit");

export const sphereForm = (r: Float): Form => ({
  span: r.mul(Math.PI),
  radius: r,
  cross(origin, direction) {
    // Measuring from the ray's nearest point keeps the digits of a small, distant sphere.
    const scale = float(1).div(direction.dot(direction)).named("scale");
    const middle = origin.dot(direction).neg().mul(scale).named("middle");
    const nearest = origin.add(direction.mul(middle)).named("nearest");
    const square = r.mul(r).sub(nearest.dot(nearest)).mul(scale).named("chord");
    return {
      enters: middle.sub(square.sqrt()),
      leaves: middle.add(square.sqrt()),
      inset: r.sub(nearest.length()).named("inset"),
    };
  },
  at(point) {
    const normal = point.div(point.length().max(1e-9)).named("normal");
    return { normal, uv: sphereUV(normal) };
  },
});

/** The spot on the face across the axis that scores highest. */
function onFace(unit: Vec3, scores: Vec3): Spot {
  const sign = unit.sign().named("side");
  const [isX, isY] = [
    scores.x.greaterThan(scores.y.max(scores.z)).named("facesX"),
    scores.y.greaterThan(scores.z).named("facesY"),
  ];
  const face = isX.select(
    vec2(unit.z.mul(sign.x).neg(), unit.y),
    isY.select(vec2(unit.x, unit.z.mul(sign.y).neg()), vec2(unit.x.mul(sign.z), unit.y)),
  );
  return {
    normal: sign.mul(isX.select(vec3(1, 0, 0), isY.select(vec3(0, 1, 0), vec3(0, 0, 1)))),
    uv: face.clamp(-1, 1).mul(0.5).add(0.5).named("faceUV"),
  };
}

/** Just past the outline a ray meets the plane of its face beyond that of the next, so a face is known by being near. */
const nearnessOf = (unit: Vec3): Vec3 => unit.abs().sub(1).abs().neg().named("nearness");

export const boxForm = (half: Vec3): Form => ({
  span: half.x.mul(2),
  radius: half.length(),
  cross(origin, direction) {
    const perUnit = reciprocalOf(direction);
    const [middle, reach] = [origin.mul(perUnit).neg(), half.mul(perUnit.abs()).named("halfSlab")];
    const [near, far] = [middle.sub(reach).named("near"), middle.add(reach).named("far")];
    // Seen along each axis, the ray is a line and the box a rectangle. Right along it, that axis has no say.
    const [first, second] = [direction.yzx.abs().named("first"), direction.zxy.abs().named("second")];
    const outside = origin.cross(direction).abs().sub(half.yzx.mul(second)).sub(half.zxy.mul(first)).sub(1e-12);
    const gaps = outside.div(first.mul(first).add(second.mul(second)).sqrt()).named("gaps");
    return { enters: greatestOf(near), leaves: leastOf(far), inset: greatestOf(gaps).neg() };
  },
  at: (point) => onFace(point.div(half).named("unit"), nearnessOf(point.div(half))),
  beside(point) {
    const unit = point.div(half).named("unit");
    const nearness = nearnessOf(unit);
    const others = nearness.sub(nearness.step(greatestOf(nearness)).mul(4)).named("others");
    return { ...onFace(unit, others), toEdge: greatestOf(others).neg() };
  },
});
