import { boxDistance, type Float, type FloatLike, type Vec3Like, vec2 } from "../../language/index.js";
import { outline } from "../sdf/edges.js";
import type { Geometry } from "../sdf/primitive.js";
import { hullOfDiscs, thickened } from "../sdf/profiles.js";
import { regularPolygon } from "../sdf/radial.js";
import { ring } from "../sdf/round.js";
import { roundedGeometry } from "../sdf/rounded-box.js";
import { between, column, geometryOf, lathed, solid } from "./primitive.js";
import type { Solid } from "./solid.js";

/** An upright cylinder, centred on the origin. Its rims may be rounded. */
export const cylinder: (radius: FloatLike, height: FloatLike, rimRadius?: FloatLike) => Solid = /* @__PURE__ */ solid(
  "cylinder",
  { radius: "size", height: "size", rimRadius: "size" },
  ({ radius, height, rimRadius }) => lathed(roundedGeometry(vec2(radius.mul(2), height), () => rimRadius)),
  { rimRadius: () => 0 },
);

/** An upright pipe, whose wall is centred on a cylinder of this radius. */
export const tube: (radius: FloatLike, height: FloatLike, thickness: FloatLike) => Solid = /* @__PURE__ */ solid(
  "tube",
  { radius: "size", height: "size", thickness: "size" },
  ({ radius, height, thickness }) => column(geometryOf(ring(radius, thickness)), height),
);

/** An upright prism with a corner towards -z, and its corners at this radius. */
export const prism: (sides: FloatLike, radius: FloatLike, height: FloatLike) => Solid = /* @__PURE__ */ solid(
  "prism",
  { sides: "threeOrMore", radius: "size", height: "size" },
  ({ sides, radius, height }) => column(geometryOf(regularPolygon(sides, radius)), height),
);

function tapering(bottom: Float, top: Float, height: Float): Geometry {
  const y = height.mul(0.5).named("halfHeight");
  return outline([
    [0, y.neg()],
    [bottom, y.neg()],
    [top, y],
    [0, y],
  ]);
}

/** A cone with its point up, centred on the middle of its height. */
export const cone: (radius: FloatLike, height: FloatLike) => Solid = /* @__PURE__ */ solid(
  "cone",
  { radius: "size", height: "size" },
  ({ radius, height }) => {
    const y = height.mul(0.5).named("halfHeight");
    return lathed(
      outline([
        [0, y.neg()],
        [radius, y.neg()],
        [0, y],
      ]),
    );
  },
);

/** An upright cone that is cut flat at both ends, by the radii of those. */
export const cappedCone: (bottom: FloatLike, top: FloatLike, height: FloatLike) => Solid = /* @__PURE__ */ solid(
  "cappedCone",
  { bottom: "size", top: "size", height: "size" },
  ({ bottom, top, height }) => lathed(tapering(bottom, top, height)),
);

/** Everything within `radius` of the segment from `a` to `b`. */
export const capsule: (a: Vec3Like, b: Vec3Like, radius: FloatLike) => Solid = /* @__PURE__ */ solid(
  "capsule",
  { a: "point3", b: "point3", radius: "size" },
  ({ a, b, radius }) => between(a, b, thickened(radius)),
);

/** The hull of a ball at `a` and a ball at `b`. */
export const roundCone: (a: Vec3Like, b: Vec3Like, radiusA: FloatLike, radiusB: FloatLike) => Solid =
  /* @__PURE__ */ solid(
    "roundCone",
    { a: "point3", b: "point3", radiusA: "size", radiusB: "size" },
    ({ a, b, radiusA, radiusB }) => between(a, b, hullOfDiscs(radiusA, radiusB)),
  );

/** A cylinder with flat ends at `a` and `b`. */
export const rod: (a: Vec3Like, b: Vec3Like, radius: FloatLike) => Solid = /* @__PURE__ */ solid(
  "rod",
  { a: "point3", b: "point3", radius: "size" },
  ({ a, b, radius }) =>
    between(a, b, (length) => ({
      distance: (q) => boxDistance(q.sub([length.mul(0.5), 0]), vec2(length.mul(0.5), radius)),
      extent: (u) => u.max(0).dot([length, radius]),
    })),
);
