import {
  boundsEverywhere,
  type Float,
  foldedIfConstant,
  greatestOf,
  HUGE,
  type ImageOptions,
  leastOf,
  type Point,
  type PointType,
  position,
  readerOf,
  TINY,
} from "../../language/index.js";
import { distanceOf, reachOf } from "./expand.js";
import { alongAxes, type Box, cornersOf, further, HORIZON, type Reach } from "./reach.js";
import { LEAST_SCALE, scaled, translated } from "./steps.js";
import type { ShapeTree } from "./tree.js";

/** A box around a shape or a solid. */
export interface ShapeBounds<Corner = [x: number, y: number]> {
  /** The least of each coordinate. They are -Infinity where there is no end, and Infinity if it is known to be empty. */
  readonly min: Corner;
  readonly max: Corner;
}

export const boxOf = (tree: ShapeTree, type: PointType): Box =>
  cornersOf(type, (direction) => reachOf(tree, direction)).map(foldedIfConstant) as Box;

/** A shape's box, and the most that any side moves for each unit that the shape is offset. */
export function growingBoxOf(tree: ShapeTree, type: PointType): [...Box, growth: Float] {
  const sides: Reach[] = [];
  return [...cornersOf(type, (towards) => sides[sides.push(reachOf(tree, towards)) - 1]), sides.reduce(further).y];
}

export function measured(tree: ShapeTree, type: PointType, options: Partial<ImageOptions>): ShapeBounds<number[]> {
  const anywhere = alongAxes(type, () => position.x);
  const read = readerOf("bounds", distanceOf(tree, anywhere), options);
  const [min, max] = boxOf(tree, type).map((corner) =>
    read(corner).map((end) => (Math.abs(end) < HORIZON ? end : end * Infinity)),
  );
  return min.some((end, axis) => end > max[axis])
    ? { min: min.fill(Infinity), max: max.fill(-Infinity) }
    : { min, max };
}

export function fitted(tree: ShapeTree, size: Point): ShapeTree {
  const [low, high] = boxOf(tree, size.type);
  const extent = high.sub(low).named("extent");
  const longest = greatestOf(extent);
  if (boundsEverywhere(() => longest)[0] >= HORIZON)
    throw new Error(
      "fit: the shape has no known end, as after warp, invert, an endless repeat, or displace by an amount with no limit. Cut it down first: intersect it with a box.",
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
  const factor = hasEnd.and(longest.greaterThan(0)).select(leastOf(factors), 1).named("fit");
  return scaled(translated(tree, hasEnd.select(low.add(high).mul(-0.5), 0)), factor, true);
}
