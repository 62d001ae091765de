import { indices } from "../../language/index.js";
import { type Arc, chordOf, type Point, pointAt } from "./arc.js";

/** The corners of the convex hull of some arcs, to within `tolerance`, by Andrew's monotone chain. */
export function hullOf(arcs: readonly Arc[], tolerance: number): Point[] {
  const points = arcs
    .flatMap((arc) => {
      const pieces = Math.ceil(Math.sqrt((Math.abs(arc.bulge) * chordOf(arc)) / tolerance)) || 1;
      return indices(pieces + 1).map((at) => pointAt(arc, at / pieces));
    })
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turnsLeft = (a: Point, b: Point, c: Point): boolean =>
    (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
  return [points, points.toReversed()].flatMap((ordered) => {
    const chain: Point[] = [];
    for (const point of ordered) {
      while (chain.length > 1 && !turnsLeft(chain[chain.length - 2], chain[chain.length - 1], point)) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  });
}
