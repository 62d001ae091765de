import {
  type FloatLike,
  type Handle,
  HUGE,
  leastOf,
  minus,
  type Point,
  type Vec3,
  type Vec3Like,
  vec3,
} from "../../language/index.js";
import type { Reach } from "../sdf/reach.js";
import { makeTree } from "../sdf/tree.js";
import { solid } from "./primitive.js";
import { Solid } from "./solid.js";

// Solids whose true distance has no closed form. Each field is a bound: never more than the true distance.

const heldOf = (radii: Vec3): Vec3 => radii.max(1e-6).named("held");

const plainEllipsoid = /* @__PURE__ */ solid("ellipsoid", { radii: "sizes3" }, ({ radii }) => {
  const held = heldOf(radii);
  return {
    distance(p) {
      const onBall = p.div(held).named("onBall");
      const [size, slope] = [onBall.length().named("size"), onBall.div(held).length().named("slope")];
      // Outside, it is the distance to a tangent plane. Inside, it is the radius of a ball that must fit.
      const room = minus(1, size.mul(size)).max(0).named("room");
      const inside = room.div(
        slope.add(
          slope
            .mul(slope)
            .add(room.div(leastOf(held).pow(2)))
            .sqrt(),
        ),
      );
      return size.sub(1).max(0).mul(size).div(slope).sub(inside);
    },
    extent: (u) => u.mul(held).length(),
  };
});

/** An ellipsoid with these radii. Its distance is a bound, which is true at the surface and for a ball. */
export function ellipsoid(...radii: [radii: Vec3Like | FloatLike] | [x: FloatLike, y: FloatLike, z: FloatLike]): Solid {
  const { tree } = plainEllipsoid(...radii);
  // An offset moves a bound further than it says: at most, it scales the whole as it does the shortest radius.
  function combine(parts: readonly Reach[], direction: Point, values: readonly Handle[]): Reach {
    const { x, z } = tree.reach.combine(parts, direction, values as never);
    return vec3(x, x.div(leastOf(heldOf(values[0] as Vec3))), z);
  }
  return new Solid(makeTree({ ...tree, reach: { combine } }));
}

/** An endless gyroid: a wall, at least this thick, that repeats with this period along each axis. Its distance is a bound. */
export const gyroid: (period: FloatLike, thickness: FloatLike) => Solid = /* @__PURE__ */ solid(
  "gyroid",
  { period: "size", thickness: "size" },
  ({ period, thickness }) => {
    const perRadian = period
      .max(1e-6)
      .mul(0.5 / Math.PI)
      .named("perRadian");
    return {
      distance(p) {
        const angles = p.div(perRadian).named("angles");
        // The sum is nowhere steeper than √3.
        return angles
          .sin()
          .dot(angles.yzx.cos())
          .abs()
          .mul(perRadian.div(Math.sqrt(3)))
          .sub(thickness.mul(0.5));
      },
      extent: () => HUGE,
    };
  },
);
