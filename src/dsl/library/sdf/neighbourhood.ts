import { type Handle, LATTICE_EDGE, samplesInUse, type Vec2, vec4 } from "../../language/index.js";
import { cornersOf, type Reach } from "./reach.js";

/** The most cells that are searched on each side. */
export const MOST_REACHED = 8;

/** Shapes that differ from cell to cell, or move, are measured this many times. */
const SAMPLES = 48;

/** How much further than any that was measured such a shape may go. */
const ALLOWANCE = 1.15;

/** The cells of an endless grid that are measured lie within this many of the origin. */
const SURVEYED = 32;

/** The cells in which to look for the shapes near a point. */
export interface Neighbourhood {
  /** How many cells from their own the shapes lie, on the whole. */
  readonly shift: readonly [x: number, y: number];
  /** How many cells to either side of that they may reach. */
  readonly across: number;
  readonly up: number;
}

/** The cells that hold every shape of a grid. Along an axis on which they have no known end, it is the next on each side. */
export function neighbourhoodOf(
  reachOf: (index: Vec2, direction: Vec2) => Reach,
  spacing: Vec2,
  count?: Vec2,
): Neighbourhood {
  function boxAt(point: Vec2): Handle {
    const index = (count ? point.mul(count.sub(1)) : point.mul(2).sub(1).mul(SURVEYED)).round();
    return vec4(...cornersOf((direction) => reachOf(index, direction))).div(vec4(spacing, spacing));
  }
  const boxes = samplesInUse(SAMPLES, boxAt);
  const counts = count && samplesInUse(SAMPLES, () => count);
  const [[x, across], [y, up]] = [0, 1].map((axis) => {
    const [low, high] = [Math.min(...boxes.map((box) => box[axis])), Math.max(...boxes.map((box) => box[axis + 2]))];
    if (Math.abs(low) + Math.abs(high) > LATTICE_EDGE) return [0, 1];
    const isSteady = boxes.every((box) => `${box}` === `${boxes[0]}`);
    const shift = Math.max(high, -low) > 1.5 ? Math.round((low + high) / 2) : 0;
    const needed = Math.ceil(Math.max(high - shift, shift - low) * (isSteady ? 1 : ALLOWANCE) - 0.5);
    const cells = counts ? Math.max(...counts.map((pair) => pair[axis])) - 1 : Infinity;
    return [shift, Math.max(Math.min(needed, cells, MOST_REACHED), 1)];
  });
  return { shift: [x, y], across, up };
}
