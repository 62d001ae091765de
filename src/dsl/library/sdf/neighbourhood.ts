import {
  foldedIfConstant,
  LATTICE_EDGE,
  samplesInUse,
  type Vec2,
  type Vec4,
  vec2,
  vec4,
} from "../../language/index.js";
import { cornersOf, type Reach } from "./reach.js";

/** The most cells that are searched on each side. */
export const MOST_REACHED = 8;

/** The cells of an endless grid that are measured lie within this many of the origin. */
const SURVEYED = 32;

/** The cells in which to look for the shapes near a point. */
export interface Neighbourhood {
  /** How many cells from their own the shapes lie in this frame. */
  readonly shift: Vec2;
  /** How many cells to either side of that they may reach. */
  readonly across: number;
  readonly up: number;
}

/**
 * The cells that hold every shape of a grid, with its params at their defaults. Along an axis on which that would take too
 * many, as for endless stripes, it is the next on each side.
 */
export function neighbourhoodOf(
  reachOf: (index: Vec2, direction: Vec2) => Reach,
  spacing: Vec2,
  count?: Vec2,
): Neighbourhood {
  /** A shape's box, in cells from its own. */
  const boxAt = (index: Vec2): Vec4 =>
    vec4(...cornersOf((direction) => reachOf(index, direction))).div(vec4(spacing, spacing));
  const indexAt = (point: Vec2): Vec2 => (count ? point.mul(count.sub(1)) : point.mul(2).sub(1).mul(SURVEYED)).round();
  const own = boxAt(vec2(0));
  const middle = own.xy.add(own.zw).mul(0.5).round().clamp(-LATTICE_EDGE, LATTICE_EDGE).named("shift");
  const strays = samplesInUse(() => middle, true);
  const isShifted = [0, 1].map((axis) => strays.some((cells) => Math.abs(cells[axis]) > 1));
  const shift = vec2(isShifted[0] ? middle.x : 0, isShifted[1] ? middle.y : 0);
  const boxes = samplesInUse((point) => boxAt(indexAt(point)).sub(vec4(shift, shift)));
  const counts = count ? samplesInUse(() => count, true) : [];
  const reaches = [0, 1].map((axis) => {
    const needed = Math.ceil(Math.max(...boxes.flatMap((box) => [-box[axis], box[axis + 2]])) - 0.5);
    const cells = counts.length > 0 ? Math.max(...counts.map((pair) => pair[axis])) - 1 : Infinity;
    return boxes.length > 0 && needed < LATTICE_EDGE && Math.min(needed, cells) <= MOST_REACHED
      ? Math.min(needed, cells)
      : undefined;
  });
  const [across, up] = reaches.map((reach) => Math.max(reach ?? 1, 1));
  return {
    shift: foldedIfConstant(vec2(reaches[0] === undefined ? 0 : shift.x, reaches[1] === undefined ? 0 : shift.y)),
    across,
    up,
  };
}
