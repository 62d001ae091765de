import {
  boundsEverywhere,
  foldedIfConstant,
  HUGE,
  type ImageOptions,
  position,
  readerOf,
  TINY,
  type Vec2,
  type Vec4,
  vec4,
} from "../../language/index.js";
import { distanceOf, reachOf } from "./expand.js";
import { cornersOf, HORIZON } from "./reach.js";
import { LEAST_SCALE, scaled, translated } from "./steps.js";
import type { ShapeTree } from "./tree.js";

/** A box around a shape, in the units of `position`. */
export interface ShapeBounds {
  /** The least x and y. They are -Infinity where the shape has no end, and Infinity if it is known to be empty. */
  readonly min: [x: number, y: number];
  readonly max: [x: number, y: number];
}

const boxOf = (tree: ShapeTree): Vec4 => vec4(...cornersOf((direction) => reachOf(tree, direction)));

export function measured(tree: ShapeTree, options: Partial<ImageOptions>): ShapeBounds {
  const ends = readerOf("bounds", distanceOf(tree, position), options)(boxOf(tree));
  const [left, bottom, right, top] = ends.map((end) => (Math.abs(end) < HORIZON ? end : end * Infinity));
  if (left > right || bottom > top) return { min: [Infinity, Infinity], max: [-Infinity, -Infinity] };
  return { min: [left, bottom], max: [right, top] };
}

export function fitted(tree: ShapeTree, size: Vec2): ShapeTree {
  const box = foldedIfConstant(boxOf(tree)).named("bounds");
  const extent = box.zw.sub(box.xy).named("extent");
  const longest = extent.x.max(extent.y);
  if (boundsEverywhere(() => longest)[0] >= HORIZON)
    throw new Error(
      "fit: the shape has no known end, as after warp, invert, an endless repeat, or displace by an amount with no limit. Cut it down first, as in shape.intersect(sdf.box(2)).",
    );
  // A side of no length has no say, and a shape with no end or no size at all stays as it is.
  const factors = extent
    .step(TINY * 2)
    .mul(size.max(LEAST_SCALE).div(extent))
    .add(
      extent
        .neg()
        .step(-TINY * 2)
        .mul(HUGE),
    );
  const hasEnd = longest.abs().lessThan(HORIZON);
  const factor = hasEnd.and(longest.greaterThan(0)).select(factors.x.min(factors.y), 1).named("fit");
  return scaled(translated(tree, hasEnd.select(box.xy.add(box.zw).mul(-0.5), 0)), factor, true);
}
