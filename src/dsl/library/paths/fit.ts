import { indices } from "../../language/index.js";
import { type Arc, arcBetween, type Contour, distanceTo, gapBetween, monotone, type Point } from "./arc.js";

// Fits curves with biarcs: pairs of arcs that meet each other, and the curve at both ends, with no corner.

/** A smooth curve, as t goes from 0 to 1. */
export type Curve = (t: number) => Point;

/** Curves that each start where the last one ends. */
export interface Subpath {
  readonly curves: readonly Curve[];
  readonly isClosed: boolean;
}

/** A piece whose ends point further from its chord than this, in radians, is cut before it is fitted. */
const MOST_ASKEW = 0.8;

/** One arc will do for a piece if it leaves a corner of less than this. */
const UNSEEN_CORNER = 2e-4;

const CHECKED = [0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9];

/** The angle from the step between `a` and `b` to that between `c` and `d`. */
function angleBetween(a: Point, b: Point, c: Point, d: Point): number {
  const x = b[0] - a[0];
  const y = b[1] - a[1];
  return Math.atan2(x * (d[1] - c[1]) - y * (d[0] - c[0]), x * (d[0] - c[0]) + y * (d[1] - c[1]));
}

/** The furthest that any of some points is from some arcs. */
function errorOf(arcs: readonly Arc[], samples: readonly Point[]): number {
  let most = 0;
  for (let at = 0; at < samples.length; at++) {
    let least = Infinity;
    for (let arc = 0; arc < arcs.length; arc++) least = Math.min(least, distanceTo(arcs[arc], samples[at]));
    most = Math.max(most, least);
  }
  return most;
}

/** The biarc whose two chords are equal. `leaving` and `arriving` are the angles from the whole chord to its ends. */
function biarc(a: Point, b: Point, leaving: number, arriving: number): Arc[] {
  const rise = (leaving - arriving) / 4;
  const height = Math.tan(rise) / 2;
  const joint: Point = [(a[0] + b[0]) / 2 - height * (b[1] - a[1]), (a[1] + b[1]) / 2 + height * (b[0] - a[0])];
  return [arcBetween(a, joint, Math.tan((rise - leaving) / 2)), arcBetween(joint, b, Math.tan((arriving + rise) / 2))];
}

/** A curve that is walked backwards gets the same arcs, so two shapes that share an edge still do. */
function fitPiece(curve: Curve, from: number, to: number, tolerance: number, into: Arc[]): void {
  const at = (share: number): Point => curve(share === 1 ? to : from + (to - from) * share);
  const a = at(0);
  const b = at(1);
  const samples = CHECKED.map(at);
  const leaving = angleBetween(a, b, a, at(1e-5));
  const arriving = angleBetween(a, b, at(1 - 1e-5), b);
  const askew = Math.max(Math.abs(leaving), Math.abs(arriving));
  let pieces = 2;
  const isSpeck = gapBetween(a, b) <= tolerance && samples.every((point) => gapBetween(a, point) <= tolerance);
  if (isSpeck || (askew < UNSEEN_CORNER && errorOf([arcBetween(a, b)], samples) <= tolerance)) {
    if (gapBetween(a, b) > 0) into.push(arcBetween(a, b));
    return;
  }
  if (askew < MOST_ASKEW && gapBetween(a, b) > 0) {
    const single = [arcBetween(a, b, Math.tan((arriving - leaving) / 4))];
    const isSingle = Math.abs(leaving + arriving) < UNSEEN_CORNER && errorOf(single, samples) <= tolerance;
    const arcs = isSingle ? single : biarc(a, b, leaving, arriving);
    const error = errorOf(arcs, samples);
    if (error <= tolerance) {
      into.push(...arcs);
      return;
    }
    // The error falls with the cube of a piece's length.
    pieces = Math.min(Math.ceil(Math.cbrt(error / tolerance)), 5);
  }
  const cuts = indices(pieces).map((piece) => from + ((to - from) * piece) / pieces);
  for (const [piece, start] of cuts.entries()) fitPiece(curve, start, cuts[piece + 1] ?? to, tolerance, into);
}

/** Monotone arcs that stay within `tolerance` of some subpaths. One of no length keeps one arc of no length. */
export const fitted = (subpaths: readonly Subpath[], tolerance: number): Contour[] =>
  subpaths.map(({ curves, isClosed }) => {
    const arcs: Arc[] = [];
    for (const curve of curves) fitPiece(curve, 0, 1, tolerance, arcs);
    if (arcs.length === 0) arcs.push(arcBetween(curves[0](0), curves[0](0)));
    return { arcs: arcs.flatMap((arc) => monotone(arc, tolerance / 100)), isClosed };
  });

/** About how large some subpaths are, along the longer side of their box. */
export function roughSize(subpaths: readonly Subpath[]): number {
  const points = subpaths.flatMap(({ curves }) => curves.flatMap((curve) => [0, 0.25, 0.5, 0.75, 1].map(curve)));
  const extent = (axis: number): number =>
    points.reduce((most, point) => Math.max(most, point[axis]), -Infinity) -
    points.reduce((least, point) => Math.min(least, point[axis]), Infinity);
  return Math.max(extent(0), extent(1), 0);
}
