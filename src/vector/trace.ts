import { Lattice } from "./lattice.js";
import type { Page } from "./page.js";
import { type Field, meanWidth, type Polyline } from "./points.js";
import { type Cell, Quadtree } from "./quadtree.js";

// Marching squares over a quadtree. A cell's border has the corners of its smaller neighbours too, so both sides of any
// step see the same crossing, and every contour closes.

/** A point of the lattice, and the field there. */
type Sample = readonly [x: number, y: number, value: number];

/** Neighbouring samples on a cell's border, clockwise, between which the sign changes. */
type Crossing = readonly [from: Sample, to: Sample];

/** Enough to take a crossing from a good guess to a float's precision. */
const ROOT_STEPS = 4;

/** How near a root must be to where the sign changes, in tolerances. Any rougher, and a straight edge would be fitted in bits. */
const PRECISION = 1 / 500;

const isInside = (sample: Sample): boolean => sample[2] < 0;

function crossingsOf(tree: Quadtree, [x, y, side]: Cell): Crossing[] {
  const crossings: Crossing[] = [];
  function search(from: Sample, to: Sample, length: number): void {
    const [midX, midY] = [(from[0] + to[0]) >> 1, (from[1] + to[1]) >> 1];
    const value = length > 1 ? tree.valueAt(midX, midY) : undefined;
    if (value !== undefined) {
      search(from, [midX, midY, value], length >> 1);
      search([midX, midY, value], to, length >> 1);
    } else if (isInside(from) !== isInside(to)) crossings.push([from, to]);
  }
  const corner = (across: number, down: number): Sample => [across, down, tree.valueAt(across, down) as number];
  const corners = [corner(x, y), corner(x + side, y), corner(x + side, y + side), corner(x, y + side)];
  for (let at = 0; at < 4; at++) search(corners[at], corners[(at + 1) % 4], side);
  return crossings;
}

/** Goes through the cell on the far side of a crossing, and gives the one by which the contour leaves that. */
function following(tree: Quadtree, crossing: Crossing): Crossing {
  const [from, to] = crossing;
  const [alongX, alongY] = [Math.sign(to[0] - from[0]), Math.sign(to[1] - from[1])];
  const crossings = crossingsOf(tree, tree.cellAt(from[0] + (alongX + alongY) / 2, from[1] + (alongY - alongX) / 2));
  const entry = crossings.findIndex(([[x, y]]) => x === to[0] && y === to[1]);
  return crossings[(entry + 1) % crossings.length];
}

/** Where the field is zero on each crossing, by false position. An end that stays has its value halved, as in the Illinois method. */
function guessedRoots(tree: Quadtree, crossings: readonly Crossing[]): Float64Array {
  const brackets = crossings.map(([from, to]) => ({ last: from, other: to }));
  const places = new Float64Array(2 * crossings.length);
  for (let step = 0; ; step++) {
    for (const [at, { last, other }] of brackets.entries()) {
      const share = last[2] / (last[2] - other[2]) || 0;
      for (let axis = 0; axis < 2; axis++) places[2 * at + axis] = last[axis] + (other[axis] - last[axis]) * share;
    }
    if (step === ROOT_STEPS) return places;
    for (const [at, value] of tree.sample(places).entries()) {
      const { last, other } = brackets[at];
      const found: Sample = [places[2 * at], places[2 * at + 1], value];
      brackets[at] = {
        last: found,
        other: isInside(found) !== isInside(last) ? last : [other[0], other[1], other[2] / (step > 0 ? 2 : 1)],
      };
    }
  }
}

/**
 * Where the sign changes on each crossing. False position stalls at a jump or a plateau, as a `floor` or a `clamp` makes,
 * so a guess is tested from both sides, and one that fails gives way to bisection.
 */
function rootsOf(tree: Quadtree, crossings: readonly Crossing[], precision: number): Float64Array {
  const roots = guessedRoots(tree, crossings);
  const [before, after] = [-precision, precision].map((shift) =>
    tree.sample(
      roots.map((place, at) => {
        const [from, to] = crossings[at >> 1];
        return place + shift * Math.sign(to[at & 1] - from[at & 1]);
      }),
    ),
  );
  let open = crossings.flatMap(([from, to], at) => (before[at] < 0 === after[at] < 0 ? { from, to, at } : []));
  while (open.length > 0) {
    const middles = open.flatMap(({ from, to }) => [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
    const values = tree.sample(middles);
    open = open.filter((bracket, at) => {
      const middle: Sample = [middles[2 * at], middles[2 * at + 1], values[at]];
      [roots[2 * bracket.at], roots[2 * bracket.at + 1]] = middle;
      bracket[isInside(middle) === isInside(bracket.from) ? "from" : "to"] = middle;
      return Math.abs(bracket.to[0] - bracket.from[0] + bracket.to[1] - bracket.from[1]) > precision;
    });
  }
  return roots;
}

/**
 * The loops around where a field is negative, within `margin` of the page. Their points lie on the edge, and holes run
 * the other way round.
 */
export function trace(field: Field, page: Page, margin = 0): Polyline[] {
  const tree = new Quadtree(field, page, margin);
  const seen = new Lattice<true>();
  // Twice the middle of a crossing is whole, and belongs to no other.
  const isFirstVisit = ([from, to]: Crossing): boolean => seen.set(from[0] + to[0], from[1] + to[1], true);
  const [crossings, ends]: [Crossing[], number[]] = [[], []];
  for (const cell of tree.leaves) {
    for (const first of crossingsOf(tree, cell)) {
      if (!isInside(first[0]) || !isFirstVisit(first)) continue;
      let crossing = first;
      do {
        crossings.push(crossing);
        crossing = following(tree, crossing);
      } while (isFirstVisit(crossing));
      ends.push(crossings.length);
    }
  }
  const roots = rootsOf(tree, crossings, (PRECISION * page.tolerance) / tree.step);
  const points = crossings.map((_, at) => tree.inPixels(roots[2 * at], roots[2 * at + 1]));
  const loops = ends.map((end, at) => ({ points: points.slice(ends[at - 1] ?? 0, end), isClosed: true }));
  // What is thinner than the finest cell shows only as scattered beads.
  return loops.filter((loop) => meanWidth([loop]) > page.tolerance / 5);
}
