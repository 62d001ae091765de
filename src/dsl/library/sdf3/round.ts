import { type FloatLike, type Vec3, vec2 } from "../../language/index.js";
import { folded } from "../sdf/primitive.js";
import { arc, cutDisc, egg as flatEgg, pie, vesica } from "../sdf/round.js";
import { geometryOf, lathed, solid } from "./primitive.js";
import type { Solid } from "./solid.js";

// Where a tube or a wall is so thick that it overlaps itself, its depth is a bound, as it is inside a union.

/** A ball about the origin. */
export const sphere: (radius: FloatLike) => Solid = /* @__PURE__ */ solid(
  "sphere",
  { radius: "size" },
  ({ radius }) => ({
    distance: (p) => p.length().sub(radius),
    extent: () => radius,
  }),
);

/** The part of a ball above the height `y`; by default, its upper half. */
export const cutSphere: (radius: FloatLike, y?: FloatLike) => Solid = /* @__PURE__ */ solid(
  "cutSphere",
  { radius: "size", y: "float" },
  ({ radius, y }) => lathed(geometryOf(cutDisc(radius, y))),
  { y: () => 0 },
);

/** A wall of this thickness, centred on the part of a sphere below the height `y`, by default 0. Its rim is round. */
export const bowl: (radius: FloatLike, thickness: FloatLike, y?: FloatLike) => Solid = /* @__PURE__ */ solid(
  "bowl",
  { radius: "size", thickness: "size", y: "float" },
  ({ radius, thickness, y }) => {
    const level = y.clamp(radius.neg(), radius).named("level");
    const aperture = radius.sub(level).mul(radius.add(level)).sqrt().atan(level.neg()).mul(2);
    return lathed(folded((q) => q.mul([1, -1]), geometryOf(arc(radius, aperture, thickness))));
  },
  { y: () => 0 },
);

/** The part of a ball within a cone that opens upwards from its centre. The aperture is the cone's whole angle. */
export const sphereSector: (radius: FloatLike, aperture: FloatLike) => Solid = /* @__PURE__ */ solid(
  "sphereSector",
  { radius: "size", aperture: "size" },
  ({ radius, aperture }) => lathed(geometryOf(pie(radius, aperture))),
);

/** An upright `sdf.vesica`, turned about its axis: a lens if it is wider than tall, and otherwise a spindle. */
export const lens: (width: FloatLike, height: FloatLike) => Solid = /* @__PURE__ */ solid(
  "lens",
  { width: "size", height: "size" },
  ({ width, height }) => lathed(geometryOf(vesica(width, height))),
);

/** An egg, narrow end up. It is at least as tall as it is wide. */
export const egg: (width: FloatLike, height: FloatLike) => Solid = /* @__PURE__ */ solid(
  "egg",
  { width: "size", height: "size" },
  ({ width, height }) => lathed(geometryOf(flatEgg(width, height))),
);

/** A ring that lies flat about the y axis: everything within `tubeRadius` of a circle. */
export const torus: (radius: FloatLike, tubeRadius: FloatLike) => Solid = /* @__PURE__ */ solid(
  "torus",
  { radius: "size", tubeRadius: "size" },
  ({ radius, tubeRadius }) => ({
    distance: (p) => vec2(p.xz.length().sub(radius), p.y).length().sub(tubeRadius),
    extent: (u) => u.xz.length().mul(radius).add(tubeRadius),
  }),
);

/** Part of a torus with round ends, upright like `sdf.arc` and centred on the top. The aperture is its whole angle. */
export const torusArc: (radius: FloatLike, tubeRadius: FloatLike, aperture: FloatLike) => Solid = /* @__PURE__ */ solid(
  "torusArc",
  { radius: "size", tubeRadius: "size", aperture: "size" },
  ({ radius, tubeRadius, aperture }) => {
    const { distance, extent } = geometryOf(arc(radius, aperture));
    return {
      distance: (p) => vec2(distance(p.xy), p.z).length().sub(tubeRadius),
      extent: ({ xy }: Vec3) => xy.length().mul(extent(xy.normalize())).add(tubeRadius),
    };
  },
);

/** An upright link of a chain: a torus whose halves are pulled `length` apart. */
export const link: (radius: FloatLike, tubeRadius: FloatLike, length: FloatLike) => Solid = /* @__PURE__ */ solid(
  "link",
  { radius: "size", tubeRadius: "size", length: "size" },
  ({ radius, tubeRadius, length }) => {
    const half = length.mul(0.5).named("halfLength");
    return {
      distance(p) {
        const fromSpine = vec2(p.x, p.y.abs().sub(half).max(0)).length().named("fromSpine");
        return vec2(fromSpine.sub(radius), p.z).length().sub(tubeRadius);
      },
      extent: (u) => u.xy.length().mul(radius).add(u.y.abs().mul(half)).add(tubeRadius),
    };
  },
);
