import { cached, indices, inRuns } from "../../language/index.js";
import {
  type Arc,
  arcBetween,
  arcsOf,
  boxOf,
  type Contour,
  chordOf,
  closedUp,
  gapBetween,
  headingAt,
  monotone,
  type Point,
  pointAt,
  stepFrom,
  windingOf,
} from "./arc.js";
import { type Edge, flipped, type Link, networkOf } from "./network.js";

// Finds the edge of what some contours fill. Where they overlap, the parts with the inside on both sides go.

/** Which winding numbers are inside. Of two boundaries laid together, `both` gives what they share; with the second reversed, `positive` gives what is left of the first. */
export const FILL_RULES = {
  nonzero: (winding: number): boolean => winding !== 0,
  evenodd: (winding: number): boolean => winding % 2 !== 0,
  positive: (winding: number): boolean => winding > 0,
  both: (winding: number): boolean => winding > 1,
};

/** Gives the winding number of any point. Each looks only at the edges in its own strip. */
function windingFinder(edges: readonly Edge[]): (point: Point) => number {
  const pieces = edges.flatMap(({ arc, weight }) => monotone(arc, 0).map((piece) => ({ piece, weight })));
  const [, bottom, , top] = boxOf(pieces.map(({ piece }) => piece));
  const strips = indices(Math.ceil(4 * Math.sqrt(pieces.length))).map((): typeof pieces => []);
  const stripAt = (y: number): number => Math.floor(((y - bottom) / (top - bottom || 1)) * (strips.length - 1));
  for (const each of pieces) {
    const { y0, y1 } = each.piece;
    for (let at = stripAt(Math.min(y0, y1)); at <= stripAt(Math.max(y0, y1)); at++) strips[at].push(each);
  }
  return ([x, y]) =>
    strips[stripAt(y)]?.reduce((sum, { piece, weight }) => sum + weight * windingOf(piece, x, y), 0) ?? 0;
}

/** The edges in runs that nothing else joins. All of a run has the same on its left, and the same on its right. */
function betweenJunctions(edges: readonly Edge[]): Edge[][] {
  const degrees: number[] = [];
  for (const { from, to } of edges) for (const vertex of [from, to]) degrees[vertex] = (degrees[vertex] ?? 0) + 1;
  return inRuns(edges, (before, { from }) => before.to === from && degrees[from] === 2);
}

/**
 * Lines that close any gaps which rounding has left. With them the sign changes only at an edge, so a slip in a sliver
 * stays in that sliver.
 */
function bridges(links: readonly Link[], vertices: readonly Point[]): Link[] {
  const surplus = vertices.map(() => 0);
  for (const { from, to } of links) [surplus[from], surplus[to]] = [surplus[from] - 1, surplus[to] + 1];
  const [ends, starts] = [1, -1].map((sign) =>
    surplus.flatMap((count, vertex) => Array<number>(Math.max(sign * count, 0)).fill(vertex)),
  );
  return ends.map((from) => {
    const gap = (to: number): number => gapBetween(vertices[from], vertices[to]);
    const to = starts.reduce((nearest, other) => (gap(other) < gap(nearest) ? other : nearest));
    starts.splice(starts.indexOf(to), 1);
    return { from, to, arc: arcBetween(vertices[from], vertices[to]) };
  });
}

function chained(links: readonly Link[], slack: number): Contour[] {
  const leaving = new Map<number, Link[]>();
  for (const link of links) cached(leaving, link.from, () => []).push(link);
  return links.flatMap(({ from }) => {
    const arcs: Arc[] = [];
    for (
      let link = leaving.get(from)?.shift();
      link;
      link = link.to === from ? undefined : leaving.get(link.to)?.shift()
    )
      arcs.push(...monotone(link.arc, slack));
    return arcs.length > 0 ? { arcs, isClosed: true } : [];
  });
}

/** The closed contours around what these fill, with the inside on their left. Points within `tolerance` count as one. */
export function boundaryOf(
  subject: string,
  contours: readonly Contour[],
  rule: keyof typeof FILL_RULES,
  tolerance: number,
): Contour[] {
  const { vertices, edges } = networkOf(subject, arcsOf(contours.map(closedUp)), 2 * tolerance);
  const windingAt = windingFinder(edges);
  const links = betweenJunctions(edges).flatMap((run): Link[] => {
    const { arc, weight } = run.reduce((longest, edge) => (chordOf(edge.arc) > chordOf(longest.arc) ? edge : longest));
    // Off centre, since drawings like to touch at their middles.
    const left = windingAt(stepFrom(pointAt(arc, 0.43), headingAt(arc, 0.43) + Math.PI / 2, tolerance * 1e-4));
    const [isLeftIn, isRightIn] = [left, left - weight].map(FILL_RULES[rule]);
    if (isLeftIn === isRightIn) return [];
    return isLeftIn ? run : run.map(flipped).reverse();
  });
  return chained([...links, ...bridges(links, vertices)], tolerance / 100);
}
