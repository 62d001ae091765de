import { indices } from "../../collections.js";
import { bodiesOf, type Lowered, type Program } from "../ir/lowered.js";
import type { Bounds, Loop, Routine } from "../ir/parts.js";
import type { PrimitiveName } from "../ir/signatures.js";
import { magnitudes } from "../semantics/bounds.js";
import { TINY } from "../semantics/finite.js";
import { type LoopParts, rewrite } from "./rewrite.js";
import { type RowBounds, rowBoundsOf } from "./row-bounds.js";

// Has a long union visit only the rows that can be nearest to its point. A row is left out of a cell if its least
// distance there exceeds the greatest of another. Intervals hold the rounded values, so no minimum changes by a bit.

/** A shorter union is drawn in less time than its cells take to find. */
const LEAST_ROWS = 200;

/** The cells along each side of the first grid, and of the last. Each has twice as many as the one before. */
const [COARSEST, FINEST] = [4, 16];

/** How far a grid may reach from the origin. */
const [LEAST_REACH, MOST_REACH] = [2 ** -20, 2 ** 20];

/** A square grid about the origin. */
interface Grid {
  /** The cells along one side, and the width of each. Both are powers of two. */
  readonly side: number;
  readonly width: number;
  /** The rows of each cell, from the bottom left. */
  readonly lists: readonly (readonly number[])[];
}

function nearRows(rows: readonly number[], x: Bounds, y: Bounds, boundsOf: RowBounds): number[] {
  const all = rows.map((row) => boundsOf(row, x, y));
  const furthest = all.reduce((least, bounds) => Math.min(least, bounds[1]), Infinity);
  return rows.filter((_, at) => all[at][0] <= furthest);
}

/** The finest grid out to `reach`, unless its lists stop growing shorter. */
function gridOf(count: number, reach: number, boundsOf: RowBounds): Grid | undefined {
  let grid: Grid = { side: 1, width: 2 * reach, lists: [indices(count)] };
  for (let side = COARSEST; side <= FINEST; side *= 2) {
    const [outer, width] = [grid, (2 * reach) / side];
    // A tiny negative coordinate is flushed to zero on the way to its cell.
    const spanOf = (at: number): Bounds => [at * width - reach - 2 * TINY * MOST_REACH, (at + 1) * width - reach];
    const around = (at: number): number => Math.floor((at * outer.side) / side);
    const lists = indices(side * side).map((cell) => {
      const [x, y] = [cell % side, Math.floor(cell / side)];
      return nearRows(outer.lists[around(y) * outer.side + around(x)], spanOf(x), spanOf(y), boundsOf);
    });
    const meanLength = lists.reduce((sum, { length }) => sum + length, 0) / lists.length;
    if (meanLength > (0.9 * count * COARSEST) / side) return undefined;
    grid = { side, width, lists };
  }
  return grid;
}

/** The grid of a loop that takes the least of many distances from one point. */
function gridFor(loop: Loop<Lowered>, nodes: readonly Lowered[]): Grid | undefined {
  const { count, params, results, until } = loop;
  const [[nearest, point], [{ kind, data, args }]] = [params, results];
  const isUnion = results.length === 1 && !until && kind === "primitive" && data === "min" && args.includes(nearest);
  if (count < LEAST_ROWS || !isUnion || params.length !== 2 || point.type !== "vec2" || nearest.type !== "float")
    return undefined;
  const boundsOf = rowBoundsOf(loop, point, args[1 - args.indexOf(nearest)]);
  // The rows' largest number is taken for a coordinate. A wrong guess costs only time.
  const largest = nodes.reduce(
    (most, { kind, bounds }) => Math.max(most, kind === "lookup" ? magnitudes(bounds)[1] : 0),
    0,
  );
  const reach = Math.min(Math.max(2 ** Math.ceil(Math.log2(largest)), LEAST_REACH), MOST_REACH);
  return boundsOf && gridOf(count, reach, boundsOf);
}

/** A loop along the list of the point's cell. Outside the grid it is that of all the rows. */
function alongList({ build, original, args, named, turn }: LoopParts, { side, width, lists }: Grid): Lowered[] {
  const op = (name: PrimitiveName, ...operands: (Lowered | number)[]): Lowered =>
    build.primitive(
      name,
      name.startsWith("lessThan") ? "bool" : "float",
      operands.map((each) => (typeof each === "number" ? build.constant("float", [each]) : each)),
    );
  const [x, y] = [0, 1].map((lane) => op("floor", op("mul", build.swizzle("float", args[1], [lane]), 1 / width)));
  const isInside = op("lessThan", op("max", op("abs", op("add", x, 0.5)), op("abs", op("add", y, 0.5))), side / 2);
  const inside = op("add", op("add", op("mul", y, side), x), (side * (side + 1)) / 2);
  const cell = build.label(op("select", isInside, inside, lists.length), { name: "cell" });

  const all = [...lists, indices(original.count)];
  const starts = [0];
  for (const { length } of all) starts.push(starts[starts.length - 1] + length);
  const [first, end] = [starts.slice(0, -1), starts.slice(1)].map((values) =>
    build.lookup({ name: "cells", values }, cell),
  );
  const rows = { name: "near", values: all.flat() };
  const [nearest] = build.loop(original, [...named(args), ["at", first]], ([soFar, at]) => ({
    results: [...turn([soFar], build.lookup(rows, at)).results, op("add", at, 1)],
    until: op("lessThanEqual", end, at),
  }));
  return [nearest];
}

/** The same program, in which each long union of simple shapes has a grid of cells. */
export function withCells(program: Program): Program {
  const grids = new Map<Routine<Lowered>, Grid>();
  for (const [body, nodes] of bodiesOf(program.roots)) {
    const grid = "count" in body && gridFor(body as Loop<Lowered>, nodes);
    if (grid) grids.set(body, grid);
  }
  if (grids.size === 0) return program;
  return rewrite(program, {
    loop(parts) {
      const grid = grids.get(parts.original);
      return grid && alongList(parts, grid);
    },
  });
}
