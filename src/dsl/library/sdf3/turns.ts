import {
  directionAt,
  type Float,
  float,
  foldedIfConstant,
  indices,
  minus,
  unturn,
  type Vec2,
  type Vec3,
  vec3,
} from "../../language/index.js";
import { growingBoxOf } from "../sdf/bounds.js";
import { reachOf } from "../sdf/expand.js";
import { warped } from "../sdf/steps.js";
import type { ShapeTree } from "../sdf/tree.js";
import { inSpace, moveOf, toPoint } from "./points.js";

/** Takes a vector back about an axis by Rodrigues's formula, through the angle whose cosine and sine it is given. */
export const unturnAbout = (axis: Vec3, { x: cos, y: sin }: Vec2, v: Vec3): Vec3 =>
  v
    .mul(cos)
    .add(v.cross(axis).mul(sin))
    .add(axis.mul(axis.dot(v).mul(minus(1, cos))));

/** How far a solid goes from the y axis, at most: to a corner of the octagon about it. */
function girthOf(part: ShapeTree): Float {
  const sides = indices(8).map((side) => {
    const { x, y } = directionAt(float((side * Math.PI) / 4));
    return reachOf(part, toPoint(vec3(x, 0, y))).x;
  });
  return foldedIfConstant(sides.reduce((a, b) => a.max(b)).mul(Math.sqrt(4 - 2 * Math.SQRT2))).named("girth");
}

export function twisted(part: ShapeTree, rate: Float): ShapeTree {
  const untwist = (p: Vec3): Vec3 => unturn(1, p, directionAt(p.y.mul(rate).named("twist")));
  function reach({ xz, y }: Vec3): Vec3 {
    const [low, high, growth] = growingBoxOf(part, "vec3");
    return vec3(
      xz
        .length()
        .mul(girthOf(part))
        .add(y.mul(low.y).max(y.mul(high.y))),
      growth.mul(2),
      0,
    );
  }
  /** A twist shears most at the rim. This is the greatest stretch of that shear. */
  function steepening(): Float {
    const shear = girthOf(part).mul(rate.abs()).mul(0.5);
    return shear.add(shear.mul(shear).add(1).sqrt());
  }
  return warped("twisted", part, moveOf(untwist), (direction) => reach(inSpace(direction)), steepening);
}
