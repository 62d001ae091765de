import { type Arc, boxOf, sizeOfBox } from "./arc.js";
import { type Cell, splitter } from "./quarters.js";

export type { Cell };

// A quadtree whose cells list the arcs that can be nearest to a point in them. The outer cells have no end, so the
// distance is true everywhere. A cell also holds a winding number that stands for all the arcs that it leaves out, as in
// Nehab and Hoppe's "Random-Access Rendering of General Vector Graphics".

/** A cell with no more arcs than this is not worth a step down the tree. */
const FEW = 4;

const MOST_DEPTH = 14;

/** How many times the root's size away a corner stands for one at infinity. */
const INFINITY = 1e4;

/** Float32's error in a distance or a centre, as a share of the coordinates. */
const MARGIN = 2e-6;

/** A run of arcs that follow each other is one entry of a list, if it is shorter than this. */
export const RUN = 64;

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

/** How many numbers a leaf takes: its link, its winding number and its `packedRuns`. */
function sizeOf({ arcs }: Cell): number {
  let size = 2;
  for (let at = 0, start = 0; at < arcs.length; at++)
    if (at === 0 || arcs[at] !== arcs[at - 1] + 1 || at - start === RUN - 1) {
      start = at;
      size++;
    }
  return size;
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
  const quartersOf = splitter(all, arcs.length, margin, horizon);
  /** Cells by the logarithm of their cost, which a quarter never has more of. */
  const queues = [[root]];
  let left = budget - sizeOf(root);
  for (const queue of queues) {
    for (const cell of queue ?? []) {
      if (cell.arcs.length <= FEW || cell.depth >= MOST_DEPTH || cell.half < 8 * margin) continue;
      const quarters = quartersOf(cell);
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
