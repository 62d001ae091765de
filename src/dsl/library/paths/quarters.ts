import { type Arc, type Box, nearestOn, norm, type Point, windingOf } from "./arc.js";

// Splits one cell of a quadtree. Its quarters' corners make a grid of nine points, numbered from left to right and then
// from bottom to top. Nearly all of a path's building is spent here, so the loops over arcs allocate nothing.

/** A square of the tree, which `quarters` is given if it is split. */
export interface Cell {
  readonly centre: Point;
  readonly half: number;
  readonly depth: number;
  /** What it stands for. Beyond the root, that is more than its square. */
  readonly box: Box;
  /** The numbers of its arcs, in rising order. */
  readonly arcs: readonly number[];
  readonly winding: number;
  /** Left to right, and then bottom to top. */
  quarters?: Cell[];
}

/** The grid's points at each quarter's corners. */
const CORNERS = [0, 1, 3, 4].map((first) => [first, first + 1, first + 3, first + 4]);

/** Writes the squared distances from an arc to the grid's points, by the steps of `nearestOn`. */
function measure({ x0, y0, x1, y1, bulge }: Arc, grid: Float64Array, into: Float64Array, start: number): void {
  const runX = x1 - x0;
  const runY = y1 - y0;
  const flat = 1 - bulge * bulge;
  const square = runX * runX + runY * runY;
  const slopeOnArc = (2 - flat) * Math.sqrt(square);
  for (let point = 0; point < 9; point++) {
    const x = grid[2 * point] - x0;
    const y = grid[2 * point + 1] - y0;
    const along = runX * x + runY * y;
    const left = runX * y - runY * x;
    if (flat * along <= 2 * bulge * left || flat * (square - along) <= 2 * bulge * left)
      into[start + point] = 2 * along < square ? x * x + y * y : (x - runX) * (x - runX) + (y - runY) * (y - runY);
    else {
      const side = 2 * bulge * (x * x + y * y - along) - flat * left;
      const slopeX = 2 * bulge * (2 * x - runX) + flat * runY;
      const slopeY = 2 * bulge * (2 * y - runY) - flat * runX;
      const distance = (2 * side) / (norm(slopeX, slopeY) + slopeOnArc);
      into[start + point] = distance * distance;
    }
  }
}

/**
 * Where one point of the outline is nearer than all of some arc is a convex region. So an arc is dropped from a quarter
 * if one such point beats it at all four corners. `bars` holds four points' squared distances to the corners.
 */
function unbeaten(
  arcs: readonly number[],
  squares: Float64Array,
  first: number,
  bars: Float64Array,
  spare: number[],
): number[] {
  let count = 0;
  for (let at = 0; at < arcs.length; at++) {
    const a = squares[9 * at + first];
    const b = squares[9 * at + first + 1];
    const c = squares[9 * at + first + 3];
    const d = squares[9 * at + first + 4];
    const isBeaten =
      (a > bars[0] && b > bars[1] && c > bars[2] && d > bars[3]) ||
      (d > bars[15] && c > bars[14] && b > bars[13] && a > bars[12]) ||
      (b > bars[5] && a > bars[4] && c > bars[6] && d > bars[7]) ||
      (c > bars[10] && a > bars[8] && b > bars[9] && d > bars[11]);
    if (!isBeaten) spare[count++] = arcs[at];
  }
  return spare.slice(0, count);
}

/** Some arcs' share in the winding number, less what their neighbours to the right of `middle` would take away again. */
function windingIn(all: readonly Arc[], arcs: readonly number[], x: number, y: number, middle: number): number {
  let winding = 0;
  for (let at = 0; at < arcs.length; at++) {
    const arc = all[arcs[at]];
    if (y < arc.y0 && y < arc.y1) continue;
    winding +=
      windingOf(arc, x, y) - (arc.x0 > middle && y >= arc.y0 ? 1 : 0) + (arc.x1 > middle && y >= arc.y1 ? 1 : 0);
  }
  return winding;
}

const gapTo = ({ x0, y0, x1, y1 }: Arc, box: Box): number =>
  Math.max(Math.min(x0, x1) - box[2], box[0] - Math.max(x0, x1), Math.min(y0, y1) - box[3], box[1] - Math.max(y0, y1));

/**
 * Gives the quarters of any cell with at most `count` of `all` the arcs. They keep each arc that is within `margin` of being the
 * nearest somewhere, unless it is past the `horizon`.
 */
export function splitter(all: readonly Arc[], count: number, margin: number, horizon: number): (cell: Cell) => Cell[] {
  const [grid, witnesses, bars, squares, least] = [18, 18, 16, 9 * count, 9].map((length) => new Float64Array(length));
  const [nearest, spare]: number[][] = [[], []];

  function measureArc(arc: number, start: number): void {
    measure(all[arc], grid, squares, start);
    for (let point = 0; point < 9; point++)
      if (start === 0 || squares[start + point] < least[point]) {
        least[point] = squares[start + point];
        nearest[point] = arc;
      }
  }

  function survey({ centre, box, arcs }: Cell): void {
    for (let point = 0; point < 9; point++) {
      const column = point % 3;
      const row = (point - column) / 3;
      grid[2 * point] = column === 1 ? centre[0] : box[column];
      grid[2 * point + 1] = row === 1 ? centre[1] : box[row + 1];
    }
    for (let at = 0; at < arcs.length; at++) measureArc(arcs[at], 9 * at);
    for (let point = 0; point < 9; point++) {
      const witness = nearestOn(all[nearest[point]], grid[2 * point], grid[2 * point + 1]);
      witnesses[2 * point] = witness[0];
      witnesses[2 * point + 1] = witness[1];
    }
  }

  function setBars(corners: readonly number[]): void {
    for (let at = 0; at < 16; at++) {
      const witness = 2 * corners[at >> 2];
      const corner = 2 * corners[at & 3];
      const bar = norm(grid[corner] - witnesses[witness], grid[corner + 1] - witnesses[witness + 1]) + margin;
      bars[at] = bar * bar;
    }
  }

  function quarterOf({ centre, half, depth, arcs, winding }: Cell, quarter: number): Cell {
    const first = CORNERS[quarter][0];
    const box: Box = [grid[2 * first], grid[2 * first + 1], grid[2 * first + 8], grid[2 * first + 9]];
    setBars(CORNERS[quarter]);
    const candidates = unbeaten(arcs, squares, first, bars, spare);
    const near = horizon < Infinity ? candidates.filter((arc) => gapTo(all[arc], box) <= horizon) : candidates;
    const kept = near.length > 0 ? near : candidates.slice(0, 1);
    // Rounded as the shader rounds them, or the two would put an arc that ends right there on different sides.
    const x = Math.fround(centre[0] + ((quarter & 1) - 0.5) * half);
    const y = Math.fround(centre[1] + ((quarter >> 1) - 0.5) * half);
    return {
      centre: [x, y],
      half: half / 2,
      depth: depth + 1,
      box,
      arcs: kept,
      winding: winding + windingIn(all, arcs, x, y, centre[0]) - windingIn(all, kept, x, y, x),
    };
  }

  return (cell) => {
    survey(cell);
    return [quarterOf(cell, 0), quarterOf(cell, 1), quarterOf(cell, 2), quarterOf(cell, 3)];
  };
}
