import { LIMITS } from "../dsl/validate/limits.js";
import { Lattice } from "./lattice.js";
import { type Page, pastPage } from "./page.js";
import type { Field, Point } from "./points.js";

/** A square of the lattice: its top left corner, and its side. */
export type Cell = readonly [x: number, y: number, side: number];

/** The cells along the longer side, before any is split. Within these bounds, each is two pixels wide. */
const [FEWEST_CELLS, MOST_CELLS] = [256, 1024];

/** A little over the distance from any point of a cell to the nearest corner, in sides. */
const REACH = 0.8;

/** Edges and seams tend to lie on round numbers, so the lattice does not. */
const [SHIFT_X, SHIFT_Y, STRETCH] = [0.381966, 0.267949, 0.997313];

/**
 * Samples a field on a lattice, more finely wherever it may reach zero and is no plane. So corners and thin parts are
 * found, and a long smooth edge costs little. The field counts as positive from `margin` outside the page.
 */
export class Quadtree {
  /** Those that an edge may cross. */
  readonly leaves: Cell[] = [];
  /** The side of a cell that has not been split. That of the finest is 1. */
  private readonly side: number;
  /** The length of 1, in pixels. */
  readonly step: number;
  private readonly origin: Point;
  private readonly columns: number;
  private readonly coarse: Float32Array;
  private readonly fine = new Lattice<number>();

  constructor(
    private readonly field: Field,
    private readonly page: Page,
    private readonly margin: number,
  ) {
    const longer = Math.max(page.width, page.height) + 2 * margin;
    const width = (longer / Math.min(Math.max(longer / 2, FEWEST_CELLS), MOST_CELLS)) * STRETCH;
    this.side = 1 << Math.max(Math.ceil(Math.log2((4 * width) / page.tolerance)), 0);
    this.step = width / this.side;
    this.origin = [-margin - SHIFT_X * width, -margin - SHIFT_Y * width];
    const [columns, rows] = [page.width, page.height].map((size) => Math.ceil((size + 2 * margin) / width) + 2);
    const lattice = new Float64Array(2 * columns * rows);
    for (let at = 0; at < columns * rows; at++) {
      lattice[2 * at] = (at % columns) * this.side;
      lattice[2 * at + 1] = Math.floor(at / columns) * this.side;
    }
    [this.columns, this.coarse] = [columns, this.sample(lattice)];
    for (let cells = this.nearCells(rows); cells.length > 0; ) cells = this.refine(cells);
  }

  inPixels(x: number, y: number): Point {
    return [this.origin[0] + x * this.step, this.origin[1] + y * this.step];
  }

  /** The field at some places on the lattice, which need not be whole. */
  sample(places: ArrayLike<number>): Float32Array {
    const { origin, step, page, margin } = this;
    const pixels = new Float64Array(places.length);
    for (let at = 0; at < places.length; at++) pixels[at] = origin[at & 1] + places[at] * step;
    const values = this.field(pixels);
    for (let at = 0; at < values.length; at++)
      values[at] = Math.max(values[at], pastPage(page, pixels[2 * at], pixels[2 * at + 1]) - margin);
    return values;
  }

  /** The value at a corner of some cell. No other place has one. */
  valueAt(x: number, y: number): number | undefined {
    const { side } = this;
    return (x | y) & (side - 1) ? this.fine.get(x, y) : this.coarse[(y / side) * this.columns + x / side];
  }

  /** The cell that holds a place, and has not been split. */
  cellAt(x: number, y: number): Cell {
    for (let { side } = this; ; side >>= 1) {
      const [left, top] = [x & -side, y & -side];
      if (side === 1 || this.fine.get(left + (side >> 1), top + (side >> 1)) === undefined) return [left, top, side];
    }
  }

  private cornersOf([x, y, side]: Cell): number[] {
    return [
      this.valueAt(x, y),
      this.valueAt(x + side, y),
      this.valueAt(x, y + side),
      this.valueAt(x + side, y + side),
    ] as number[];
  }

  /** A steep field can dip to zero between corners that are level, so its slope is taken from the cells around. */
  private nearCells(rows: number): [Cell, slope: number][] {
    const { coarse, columns, side, step } = this;
    const cells: [Cell, number][] = [];
    const rises = new Float32Array(coarse.length + 1);
    for (let at = 0; at < coarse.length - columns; at++) {
      if ((at + 1) % columns === 0) continue;
      const rise = Math.abs(coarse[at + 1] - coarse[at]) + Math.abs(coarse[at + columns] - coarse[at]);
      for (let near = Math.max(at - columns, 1); near <= at + columns; near += columns)
        for (let to = near - 1; to <= near + 1; to++) if (rise > rises[to]) rises[to] = rise;
    }
    for (let row = 0; row < rows - 1; row++) {
      for (let column = 0, at = row * columns; column < columns - 1; column++, at++) {
        const slope = Math.max(rises[at] / side, step);
        if (isNear(coarse[at], coarse[at + 1], coarse[at + columns], coarse[at + columns + 1], slope * side))
          cells.push([[column * side, row * side, side], slope]);
      }
    }
    return cells;
  }

  /** Splits the cells that need it, and gives their quarters that are still near an edge. */
  private refine(cells: readonly [Cell, slope: number][]): [Cell, number][] {
    const { fine, page, step } = this;
    const centres = this.sample(cells.flatMap(([[x, y, side]]) => [x + side / 2, y + side / 2]));
    const [quarters, places]: [[Cell, number][], number[]] = [[], []];
    for (const [at, [cell, slope]] of cells.entries()) {
      const [x, y, side] = cell;
      if (side === 1 || isPlane(this.cornersOf(cell), centres[at], page.tolerance / 8 / (side * step))) {
        this.leaves.push(cell);
        continue;
      }
      const half = side >> 1;
      fine.set(x + half, y + half, centres[at]);
      for (const [across, down] of [
        [half, 0],
        [0, half],
        [side, half],
        [half, side],
      ]) {
        if (fine.get(x + across, y + down) !== undefined) continue;
        fine.set(x + across, y + down, 0);
        places.push(x + across, y + down);
      }
      for (const down of [0, half])
        for (const across of [0, half]) quarters.push([[x + across, y + down, half], slope]);
      if (fine.size > LIMITS.tracedSamples)
        throw new RangeError(
          `toSVG: one fill or level has detail that takes over ${LIMITS.tracedSamples} samples to trace. Raise the tolerance, or make the pattern coarser.`,
        );
    }
    for (const [at, value] of this.sample(places).entries()) fine.set(places[2 * at], places[2 * at + 1], value);
    return quarters.filter(([cell, slope]) => {
      const [a, b, c, d] = this.cornersOf(cell);
      return isNear(a, b, c, d, slope * cell[2]);
    });
  }
}

/** Whether a field with these corners may be zero in a cell, along one side of which it can rise this much. */
function isNear(a: number, b: number, c: number, d: number, rise: number): boolean {
  const [least, most] = [Math.min(a, b, c, d), Math.max(a, b, c, d)];
  return Math.max(least, -most) <= Math.max(most - least, rise * REACH);
}

/** Whether a cell's values stray from a plane by less than that rises over this share of a side. */
function isPlane([a, b, c, d]: readonly number[], centre: number, share: number): boolean {
  const stray = Math.max(Math.abs(centre - (a + b + c + d) / 4), Math.abs(a - b - c + d) / 4);
  return stray <= (share * Math.hypot(b + d - a - c, c + d - a - b)) / 2;
}
