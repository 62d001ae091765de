import {
  checkWhole,
  type Float,
  foldedIfConstant,
  foldNeighbours,
  LATTICE_EDGE,
  lanesOf,
  loop,
  numbersIn,
  once,
  type Point,
} from "../../language/index.js";
import { filledCells, type PlacedCell, type Repeated, type TilingOptions } from "./cells.js";
import type { Walk } from "./copies.js";
import type { Space } from "./field.js";
import { MOST_REACHED, type Neighbourhood, neighbourhoodOf } from "./neighbourhood.js";
import { alongAxes, axesOf, endless, further, nowhere, type Reach, shifted } from "./reach.js";

/** Cells that differ are measured one by one, if there are no more than this. */
const MOST_MEASURED = 16_384;

/** Where the cells of a grid are. */
export interface Grid {
  readonly spacing: Point;
  /** The share of a cell by which odd rows are shifted. */
  readonly stagger?: number;
  /** It bounds the indices. */
  readonly count?: Point;
  /** For each axis, whether it has only one layer of cells. */
  readonly isFlat?: readonly boolean[];
  /** The cells to search on each side, for contents that go this many from their centre. With ½, only the nearer side is. */
  readonly cellsFor?: (extent: number) => number;
}

/** Those that the contents can cover, and at least the next. */
const covered = (extent: number): number => Math.max(Math.ceil(extent - 0.5), 1);

export function onGrid(
  space: Space,
  caller: string,
  { spacing, stagger = 0, count, isFlat = [], cellsFor = covered }: Grid,
  contents: unknown,
  { reach, ...options }: TilingOptions,
): Repeated<Point, PlacedCell> {
  if (reach !== undefined) checkWhole(`${caller}: reach`, reach, 0, MOST_REACHED);
  const { type } = space;
  const zero = alongAxes(type, () => 0);
  const first = count ? count.sub(1).mul(-0.5) : zero;
  const last = count ? count.sub(1) : alongAxes(type, (axis) => (isFlat[axis] ? 0 : LATTICE_EDGE));
  const start = count ? zero : last.neg();
  const shiftOf = (row: Float): Float =>
    row
      .mul(0.5)
      .fract()
      .mul(2 * stagger)
      .named("stagger");
  const centreOf = (index: Point): Point =>
    index
      .add(first)
      .add(alongAxes(type, (axis) => (axis === 0 ? shiftOf(index.y) : 0)))
      .mul(spacing)
      .named("centre");
  const { copies, cellOf, shared } = filledCells(space, caller, type as "vec2", contents, options, (index: Point) => ({
    index,
    centre: centreOf(index),
  }));
  const { around } = shared.join;

  const neighbourhood = once((): Neighbourhood => {
    const { shift, reaches } =
      reach === undefined
        ? neighbourhoodOf((index, direction) => around(copies.reach(index, direction)), spacing, cellsFor, count)
        : { shift: zero, reaches: [] };
    return {
      shift: isFlat.includes(true) ? shift.mul(alongAxes(type, (axis) => Number(!isFlat[axis]))) : shift,
      reaches: axesOf(type).map((axis) => (isFlat[axis] ? 0 : (reach ?? reaches[axis]))),
    };
  });

  const walk: Walk<Point> = (p, initial, step) => {
    const { shift, reaches } = neighbourhood();
    const lattice = p
      .sub(spacing.mul(shift))
      .mul(zero.add(1).div(spacing.max(1e-9)))
      .sub(first)
      .clamp(start, last)
      .add(reaches.every(Number.isInteger) ? 0.5 : alongAxes(type, (axis) => 0.5 - (reaches[axis] % 1)))
      .named("lattice");
    return foldNeighbours(reaches.toReversed(), initial, (soFar, reversed) => {
      const [offsets, lanes] = [reversed.toReversed(), lanesOf(lattice)];
      const rows = lanes.map((lane, axis) => lane.floor().add(offsets[axis]).named("row"));
      const column = lattice.x.sub(shiftOf(rows[1])).floor().add(offsets[0]);
      const index = alongAxes(type, (axis) => (axis === 0 ? column : rows[axis])).named("cell");
      const isThere = count && index.clamp(start, last).equal(index);
      return step(soFar, { index, point: p.sub(centreOf(index)), isThere });
    });
  };

  function reachOfAll(direction: Point): Reach {
    if (!count) return endless();
    if (typeof contents !== "function")
      return around(shifted(copies.reach(count, direction), direction.abs().dot(first.mul(spacing).neg())));
    const counts = numbersIn(foldedIfConstant(count));
    if (!counts || counts.reduce((a, b) => a * b) > MOST_MEASURED) return endless();
    const over = (soFar: Reach, outer: readonly Float[]): Reach => {
      if (outer.length < counts.length)
        return loop(counts[counts.length - 1 - outer.length], soFar, (inner, at) => over(inner, [at, ...outer]));
      const index = alongAxes(type, (axis) => outer[axis]);
      return further(soFar, shifted(copies.reach(index, direction), direction.dot(centreOf(index))));
    };
    return around(over(nowhere(), []));
  }

  return { copies, cellOf, layout: { ...shared, walk, reach: reachOfAll } };
}
