import { indices, inRuns } from "../../language/index.js";
import {
  type Arc,
  arcBetween,
  arcsOf,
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
import { type Edge, flipped, type Link, type Network, networkOf } from "./network.js";
import { stripsFor } from "./strips.js";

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
  const strips = stripsFor<Pick<Edge, "arc" | "weight">>(edges.map(({ arc }) => arc));
  for (const { arc: whole, weight } of edges)
    for (const arc of monotone(whole, 0)) {
      const piece = { arc, weight };
      const last = strips.at(Math.max(arc.y0, arc.y1));
      for (let at = strips.at(Math.min(arc.y0, arc.y1)); at <= last; at++) strips.lists[at].push(piece);
    }
  return ([x, y]) =>
    strips.lists[strips.at(y)].reduce((sum, { arc, weight }) => sum + weight * windingOf(arc, x, y), 0);
}

/** The edges in runs that nothing else joins. All of a run has the same on its left, and the same on its right. */
function betweenJunctions({ vertices, edges }: Network): Edge[][] {
  const degrees = new Int32Array(vertices.length);
  for (const { from, to } of edges) {
    degrees[from]++;
    degrees[to]++;
  }
  return inRuns(edges, (before, { from }) => before.to === from && degrees[from] === 2);
}

/**
 * Lines that close any gaps which rounding has left. With them the sign changes only at an edge, so a slip in a sliver
 * stays in that sliver.
 */
function bridges(links: readonly Link[], vertices: readonly Point[]): Link[] {
  const surplus = vertices.map(() => 0);
  for (const { from, to } of links) {
    surplus[from]--;
    surplus[to]++;
  }
  const loose = indices(vertices.length).filter((vertex) => surplus[vertex] !== 0);
  const [ends, starts] = [1, -1].map((sign) =>
    loose.flatMap((vertex) => Array<number>(Math.max(sign * surplus[vertex], 0)).fill(vertex)),
  );
  return ends.map((from) => {
    const gap = (to: number): number => gapBetween(vertices[from], vertices[to]);
    const to = starts.reduce((nearest, other) => (gap(other) < gap(nearest) ? other : nearest));
    starts.splice(starts.indexOf(to), 1);
    return { from, to, arc: arcBetween(vertices[from], vertices[to]) };
  });
}

function chained(links: readonly Link[], vertices: readonly Point[], slack: number): Contour[] {
  // For each vertex, a linked list of the unused links that leave it.
  const leaving = new Int32Array(vertices.length).fill(-1);
  const next = new Int32Array(links.length);
  for (let at = links.length - 1; at >= 0; at--) {
    next[at] = leaving[links[at].from];
    leaving[links[at].from] = at;
  }
  function contourFrom(start: number): Contour {
    const arcs: Arc[] = [];
    for (let at = leaving[start]; at >= 0; at = links[at].to === start ? -1 : leaving[links[at].to]) {
      leaving[links[at].from] = next[at];
      for (const arc of monotone(links[at].arc, slack)) arcs.push(arc);
    }
    return { arcs, isClosed: true };
  }
  const contours: Contour[] = [];
  for (const { from } of links) if (leaving[from] >= 0) contours.push(contourFrom(from));
  return contours;
}

/** The closed contours around what these fill, with the inside on their left. Points within `tolerance` count as one. */
export function boundaryOf(
  subject: string,
  contours: readonly Contour[],
  rule: keyof typeof FILL_RULES,
  tolerance: number,
): Contour[] {
  const network = networkOf(subject, arcsOf(contours.map(closedUp)), 2 * tolerance);
  const windingAt = windingFinder(network.edges);
  const links: Link[] = [];
  for (const run of betweenJunctions(network)) {
    const { arc, weight } = run.reduce((longest, edge) => (chordOf(edge.arc) > chordOf(longest.arc) ? edge : longest));
    // Off centre, since drawings like to touch at their middles.
    const left = windingAt(stepFrom(pointAt(arc, 0.43), headingAt(arc, 0.43) + Math.PI / 2, tolerance * 1e-4));
    const [isLeftIn, isRightIn] = [left, left - weight].map(FILL_RULES[rule]);
    if (isLeftIn !== isRightIn) for (const link of isLeftIn ? run : run.map(flipped).reverse()) links.push(link);
  }
  return chained(links.concat(bridges(links, network.vertices)), network.vertices, tolerance / 100);
}
