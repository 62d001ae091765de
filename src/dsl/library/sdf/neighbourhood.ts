import { foldedIfConstant, LATTICE_EDGE, lanesOf, type Point, samplesInUse, type Vec3 } from "../../language/index.js";
import { alongAxes, axesOf, type Box, cornersOf, type Reach } from "./reach.js";

/** The most cells that are searched on each side. */
export const MOST_REACHED = 8;

/** The cells of an endless grid that are measured lie within this many of the origin. */
const SURVEYED = 32;

/** The cells in which to look for the shapes near a point. */
export interface Neighbourhood {
  /** How many cells from their own the shapes lie in this frame. */
  readonly shift: Point;
  /** For each axis, how many cells to either side of that they may reach. */
  readonly reaches: readonly number[];
}

/**
 * The cells that hold every shape of a grid, with its params at their defaults. Along an axis on which that would take too
 * many, as for endless stripes, it is the next on each side.
 */
export function neighbourhoodOf(
  reachOf: (index: Point, direction: Point) => Reach,
  spacing: Point,
  cellsFor: (extent: number) => number,
  count?: Point,
): Neighbourhood {
  const { type } = spacing;
  /** A shape's box, in cells from its own. */
  const boxAt = (index: Point): Box =>
    cornersOf(type, (direction) => reachOf(index, direction)).map((corner) => corner.div(spacing)) as Box;
  function indexAt(sample: Vec3): Point {
    const point = alongAxes(type, (axis) => lanesOf(sample)[axis]);
    return (count ? point.mul(count.sub(1)) : point.mul(2).sub(1).mul(SURVEYED)).round();
  }
  const [ownLow, ownHigh] = boxAt(alongAxes(type, () => 0));
  const middle = ownLow.add(ownHigh).mul(0.5).round().clamp(-LATTICE_EDGE, LATTICE_EDGE).named("shift");
  const strays = samplesInUse(() => middle, true);
  const shifts = lanesOf(middle).map((lane, axis) => (strays.some((cells) => Math.abs(cells[axis]) > 1) ? lane : 0));
  const shift = alongAxes(type, (axis) => shifts[axis]);
  const extents = samplesInUse((sample) => {
    const [low, high] = boxAt(indexAt(sample));
    return shift.sub(low).max(high.sub(shift));
  });
  const counts = count ? samplesInUse(() => count, true) : [];
  const reaches = axesOf(type).map((axis) => {
    const needed = cellsFor(Math.max(0, ...extents.map((extent) => extent[axis])));
    const cells = counts.length > 0 ? Math.max(2, ...counts.map((each) => each[axis])) - 1 : Infinity;
    return extents.length > 0 && needed < LATTICE_EDGE && Math.min(needed, cells) <= MOST_REACHED
      ? Math.min(needed, cells)
      : undefined;
  });
  return {
    shift: foldedIfConstant(alongAxes(type, (axis) => (reaches[axis] === undefined ? 0 : shifts[axis]))),
    reaches: reaches.map((reach) => reach ?? 1),
  };
}
