import { type FloatLike, HUGE, leastOf, minus, type Vec3Like } from "../../language/index.js";
import { solid } from "./primitive.js";
import type { Solid } from "./solid.js";

// Solids whose true distance has no closed form. Each field is a bound: never more than the true distance.

/** An ellipsoid with these radii. Its distance is a bound, which is true at the surface and for a ball. */
export const ellipsoid: (
  ...radii: [radii: Vec3Like | FloatLike] | [x: FloatLike, y: FloatLike, z: FloatLike]
) => Solid = /* @__PURE__ */ solid("ellipsoid", { radii: "sizes3" }, ({ radii }) => {
  const held = radii.max(1e-6).named("held");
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
