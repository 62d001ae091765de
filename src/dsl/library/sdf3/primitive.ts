import { type Float, type Vec2, type Vec3, vec2 } from "../../language/index.js";
import { distanceOf, reachOf } from "../sdf/expand.js";
import { type Arguments, type Defaults, folded, type Geometry, type Kinds, primitiveIn } from "../sdf/primitive.js";
import type { Shape } from "../sdf/shape.js";
import { type Solid, SPACE } from "./solid.js";
import { aboutY, slabDistance } from "./sweeps.js";

/** A true distance in space, and how far the solid goes in a unit direction. */
export type Body = Geometry<Vec3>;

/** Defines a solid, as `primitive` does a shape. */
export const solid = <const K extends Kinds>(
  name: string,
  kinds: K,
  body: (args: Arguments<K>) => Body,
  defaults?: Defaults<K>,
): ((...values: unknown[]) => Solid) => primitiveIn(SPACE, name, kinds, body, defaults);

export const geometryOf = ({ tree }: Shape): Geometry => ({
  distance: (p) => distanceOf(tree, p),
  extent: (u) => reachOf(tree, u).x,
});

/** What a shape sweeps out about the y axis. It must be symmetric about that axis, or clear of it. */
export const lathed = (profile: Geometry): Body => folded<Vec3>(aboutY, profile);

/** An upright column of this height. Its plan is seen from above, with -z as the shape's y. */
export function column({ distance, extent }: Geometry, height: Float): Body {
  const half = height.mul(0.5).named("halfHeight");
  const plan = ({ x, z }: Vec3): Vec2 => vec2(x, z.neg());
  return {
    distance: (p) => slabDistance(distance(plan(p)).named("across"), p.y, half),
    extent: (u) =>
      plan(u)
        .length()
        .mul(extent(plan(u).normalize()))
        .add(u.y.abs().mul(half)),
  };
}

/** A solid about the line from `a` to `b`. Its profile sees a point as its distance along that line, and away from it. */
export function between(a: Vec3, b: Vec3, profile: (length: Float) => Geometry): Body {
  const length = b.distance(a).named("span");
  const axis = length.greaterThan(1e-12).select(b.sub(a).div(length), [0, 1, 0]).named("axis");
  function fold(v: Vec3): Vec2 {
    const along = v.dot(axis).named("along");
    return vec2(along, v.sub(axis.mul(along)).length());
  }
  const { distance, extent } = folded<Vec3>(fold, profile(length));
  return { distance: (p) => distance(p.sub(a).named("offset")), extent: (u) => u.dot(a).add(extent(u)) };
}
