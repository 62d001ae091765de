import {
  directionAt,
  type Float,
  minus,
  type Point,
  unturn,
  type Vec2,
  type Vec3,
  vec3,
} from "../../language/index.js";
import { growingBoxOf } from "../sdf/bounds.js";
import { warped } from "../sdf/steps.js";
import type { ShapeTree } from "../sdf/tree.js";
import { inSpace } from "./sweeps.js";

/** Takes a vector back about an axis by Rodrigues's formula, through the angle whose cosine and sine it is given. */
export const unturnAbout = (axis: Vec3, { x: cos, y: sin }: Vec2, v: Vec3): Vec3 =>
  v
    .mul(cos)
    .add(v.cross(axis).mul(sin))
    .add(axis.mul(axis.dot(v).mul(minus(1, cos))));

/** How far a solid goes from the y axis, at most. */
function girthOf(low: Point, high: Point): Float {
  return inSpace(low.abs().max(high.abs())).xz.length();
}

export function twisted(part: ShapeTree, rate: Float): ShapeTree {
  const untwist = (p: Vec3): Vec3 => unturn(1, p, directionAt(p.y.mul(rate).named("twist")));
  function reach({ xz, y }: Vec3): Vec3 {
    const [low, high, growth] = growingBoxOf(part, "vec3");
    return vec3(
      xz
        .length()
        .mul(girthOf(low, high))
        .add(y.mul(low.y).max(y.mul(high.y))),
      growth.mul(2),
      0,
    );
  }
  /** A twist shears most at the rim. This is the greatest stretch of that shear. */
  function steepening(): Float {
    const [low, high] = growingBoxOf(part, "vec3");
    const shear = girthOf(low, high).mul(rate.abs()).mul(0.5);
    return shear.add(shear.mul(shear).add(1).sqrt());
  }
  return warped(
    "twisted",
    part,
    (p) => untwist(inSpace(p)) as never,
    (direction) => reach(inSpace(direction)),
    steepening,
  );
}
