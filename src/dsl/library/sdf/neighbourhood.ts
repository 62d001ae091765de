import { boundsInUse, type Handle, LATTICE_EDGE, type Vec2, vec2 } from "../../language/index.js";
import { HORIZON, type Reach } from "./reach.js";

/** The most cells that are searched on each side. */
export const MOST_REACHED = 8;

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
  const indexAt = (point: Vec2): Vec2 =>
    count ? point.clamp(0, count.sub(1)) : point.clamp(-LATTICE_EDGE, LATTICE_EDGE);
  const most = (build: (index: Vec2) => Handle): number => boundsInUse((point) => build(indexAt(point)))[1];
  const [[x, across], [y, up]] = [vec2(1, 0), vec2(0, 1)].map((axis) => {
    const [ahead, behind] = [axis, axis.neg()].map((way) =>
      most((index) => reachOf(index, way).x.div(spacing.dot(axis))),
    );
    if (!(Math.abs(ahead) + Math.abs(behind) < Math.min(HORIZON, LATTICE_EDGE))) return [0, 1];
    const shift = Math.max(ahead, behind) > 1.5 ? Math.round((ahead - behind) / 2) : 0;
    const needed = Math.ceil(Math.max(ahead - shift, behind + shift) - 0.5);
    const cells = count ? most(() => count.dot(axis)) - 1 : Infinity;
    return [shift, Math.max(Math.min(needed, cells, MOST_REACHED), 1)];
  });
  return { shift: [x, y], across, up };
}
