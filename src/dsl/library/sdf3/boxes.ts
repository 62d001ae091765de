import {
  asSize,
  asSizes,
  type Float,
  type FloatLike,
  float,
  greatestOf,
  HUGE,
  leastOf,
  type NoMore,
  refuseExtra,
  type Vec3,
  type Vec3Like,
  vec3,
} from "../../language/index.js";
import { FAR } from "../sdf/edges.js";
import { roundedGeometry } from "../sdf/rounded-box.js";
import { asDirection } from "./points.js";
import { type Body, solid } from "./primitive.js";
import type { Solid } from "./solid.js";

const rounded = (size: Vec3, radius: Float): Body => roundedGeometry(size as never, () => radius) as never;

const sharpBox = /* @__PURE__ */ solid("box", { size: "sizes3" }, ({ size }) => rounded(size, float(0)));

const roundedBox = /* @__PURE__ */ solid("roundedBox", { size: "sizes3", radius: "size" }, ({ size, radius }) =>
  rounded(size, radius),
);

/** A box of [width, height, depth] about the origin, or a cube. An edge's radius stops at half the shortest side. */
export function box(size: Vec3Like | FloatLike, radius: FloatLike = 0, ...extra: NoMore): Solid {
  refuseExtra("sdf3.box(size, radius)", extra);
  const sizes = asSizes("box: size", size, "vec3");
  return radius === 0 ? sharpBox(sizes) : roundedBox(sizes, asSize("box: radius", radius));
}

/** The twelve edges of a box, as square bars of this thickness that lie inside it. */
export const boxFrame: (size: Vec3Like | FloatLike, thickness: FloatLike) => Solid = /* @__PURE__ */ solid(
  "boxFrame",
  { size: "sizes3", thickness: "size" },
  ({ size, thickness }) => {
    const half = size.mul(0.5).named("halfSize");
    // Where the bars meet across an axis, there is no opening at all.
    const opening = half.sub(thickness).sub(thickness.step(half).mul(FAR)).named("opening");
    const squares = (v: Vec3): Vec3 => v.max(0).mul(v.max(0));
    function distance(p: Vec3): Float {
      const [past, intoBar] = [p.abs().sub(half).named("past"), p.abs().sub(opening).named("intoBar")];
      const [along, across] = [squares(past).named("along"), squares(past.max(intoBar.neg())).named("across")];
      const toBars = leastOf(along.add(across.yzx).add(across.zxy)).sqrt().named("toBars");
      const depths = squares(intoBar).named("depths");
      const toOpenings = leastOf(depths.yzx.add(depths.zxy)).sqrt().named("toOpenings");
      return toBars.add(greatestOf(past).max(toOpenings.neg()).min(0));
    }
    return { distance, extent: (u) => u.abs().dot(half) };
  },
);

const halfSpace = /* @__PURE__ */ solid("plane", { normal: "point3", offset: "float" }, ({ normal, offset }) => ({
  distance: (p) => p.dot(normal).sub(offset),
  extent: (u) =>
    u
      .dot(normal)
      .greaterThan(0)
      .and(u.cross(normal).equal(vec3(0)))
      .select(offset, HUGE),
}));

/** Everything behind a plane that faces `normal`, at `offset` from the origin. By default it is a floor at y = 0. */
export function plane(normal: Vec3Like = [0, 1, 0], offset: FloatLike = 0, ...extra: NoMore): Solid {
  refuseExtra("sdf3.plane(normal, offset)", extra);
  return halfSpace(asDirection("plane: normal", normal), offset);
}
