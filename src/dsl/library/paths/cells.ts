import { type Arc, type Box, boxOf, nearestOn, norm, type Point, sizeOfBox, windingOf } from "./arc.js";

// A quadtree whose cells list the arcs that can be nearest to a point in them. The outer cells have no end, so the
// distance is true everywhere. A cell also holds a winding number that stands for all the arcs that it leaves out, as in
// Nehab and Hoppe's "Random-Access Rendering of General Vector Graphics".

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

/** A cell with no more arcs than this is not worth a step down the tree. */
const FEW = 4;

const MOST_DEPTH = 14;

/** How many times the root's size away a corner stands for one at infinity. */
const INFINITY = 1e4;

/** Float32's error in a distance or a centre, as a share of the coordinates. */
const MARGIN = 2e-6;

/** A run of arcs that follow each other is one entry of a list, if it is shorter than this. */
export const RUN = 64;

/** An arc's share in the winding number, less what its neighbours to the right of `middle` would take away again. */
const windingIn = (arc: Arc, [x, y]: Point, middle: number): number =>
  windingOf(arc, x, y) - Number(arc.x0 > middle && y >= arc.y0) + Number(arc.x1 > middle && y >= arc.y1);

/** A list as the first arc and the length of each run. */
export function packedRuns(arcs: readonly number[]): [first: number, length: number][] {
  const runs: [number, number][] = [];
  for (const arc of arcs) {
    const last = runs[runs.length - 1];
    if (last && last[0] + last[1] === arc && last[1] < RUN - 1) last[1]++;
    else runs.push([arc, 1]);
  }
  return runs;
}

/**
 * Where one point of the outline is nearer than all of some arc is a convex region. So an arc is dropped from a quarter
 * if one such point beats it at all four corners.
 */
function quartersOf(parent: Cell, all: readonly Arc[], margin: number, horizon: number): Cell[] {
  const { centre, half, box, arcs } = parent;
  const [xs, ys] = [0, 1].map((axis) => [box[axis], centre[axis], box[axis + 2]]);
  const grid = ys.flatMap((y) => xs.map((x): Point => [x, y]));
  const distances = grid.map(() => new Float64Array(arcs.length));
  const witnesses = grid.map(([x, y], corner) => {
    let [witness, least] = [centre, Infinity];
    for (let at = 0; at < arcs.length; at++) {
      const point = nearestOn(all[arcs[at]], x, y);
      distances[corner][at] = norm(point[0] - x, point[1] - y);
      if (distances[corner][at] < least) [witness, least] = [point, distances[corner][at]];
    }
    return witness;
  });
  return [0, 1, 3, 4].map((first) => {
    const corners = [first, first + 1, first + 3, first + 4];
    const [a, b, c, d] = corners.map((corner) => distances[corner]);
    const bars = corners.map((own) =>
      corners.map((corner) => norm(grid[corner][0] - witnesses[own][0], grid[corner][1] - witnesses[own][1]) + margin),
    );
    const [[left, bottom], [right, top]] = [grid[first], grid[first + 4]];
    const isNear = ({ x0, y0, x1, y1 }: Arc): boolean =>
      Math.max(Math.min(x0, x1) - right, left - Math.max(x0, x1), Math.min(y0, y1) - top, bottom - Math.max(y0, y1)) <=
      horizon;
    const candidates = arcs.filter(
      (_, at) => !bars.some((bar) => a[at] > bar[0] && b[at] > bar[1] && c[at] > bar[2] && d[at] > bar[3]),
    );
    const near = candidates.filter((arc) => isNear(all[arc]));
    const kept = near.length > 0 ? near : candidates.slice(0, 1);
    // Rounded as the shader rounds it, or the two would put an arc that ends right there on different sides.
    const middle: Point = [
      Math.fround(centre[0] + ((first % 3) - 0.5) * half),
      Math.fround(centre[1] + (Math.floor(first / 3) - 0.5) * half),
    ];
    const sum = (list: readonly number[], [x]: Point): number =>
      list.reduce((total, arc) => total + windingIn(all[arc], middle, x), 0);
    return {
      centre: middle,
      half: half / 2,
      depth: parent.depth + 1,
      box: [left, bottom, right, top],
      arcs: kept,
      winding: parent.winding + sum(arcs, centre) - sum(kept, middle),
    };
  });
}

/**
 * The tree for the arcs of `all` that have these numbers. It splits the dearest cells until it takes `budget` numbers to store. A
 * cell need not list the arcs that are further from it than the `horizon`.
 */
export function cellsOf(all: readonly Arc[], arcs: readonly number[], budget: number, horizon: number): Cell {
  const box = boxOf(arcs.map((arc) => all[arc]));
  const half = Math.fround(0.625 * sizeOfBox(box));
  const [x, y] = [0, 1].map((axis) => Math.fround((box[axis] + box[axis + 2]) / 2));
  const [far, margin] = [half * INFINITY, MARGIN * (Math.abs(x) + Math.abs(y) + 2 * half)];
  const root: Cell = { centre: [x, y], half, depth: 0, box: [x - far, y - far, x + far, y + far], arcs, winding: 0 };
  const sizeOf = (cell: Cell): number => 2 + packedRuns(cell.arcs).length;
  /** Cells by the logarithm of their cost, which a quarter never has more of. */
  const queues = [[root]];
  let left = budget - sizeOf(root);
  for (const queue of queues) {
    for (const cell of queue ?? []) {
      if (cell.arcs.length <= FEW || cell.depth >= MOST_DEPTH || cell.half < 8 * margin) continue;
      const quarters = quartersOf(cell, all, margin, horizon);
      left -= quarters.reduce((sum, quarter) => sum + sizeOf(quarter), 1 - sizeOf(cell));
      if (left < 0) return root;
      cell.quarters = quarters;
      for (const quarter of quarters) {
        const rank = Math.floor(2 * (quarter.depth + 2 * Math.log2(arcs.length / quarter.arcs.length)));
        queues[rank] ??= [];
        queues[rank].push(quarter);
      }
    }
  }
  return root;
}
