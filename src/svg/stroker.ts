import {
  type Arc,
  arcBetween,
  type Contour,
  chordOf,
  endOf,
  headingAt,
  lengthOf,
  marksAlong,
  monotone,
  type Point,
  partOf,
  reversed,
  startOf,
  stepFrom,
  turnOf,
} from "../dsl/library/paths/arc.js";
import type { PenOptions } from "../dsl/library/paths/pen.js";
import { LIMITS } from "../dsl/validate/limits.js";

// A file's strokes never change, so each becomes an outline here, and is then filled like everything else.

/** A pen, in plain numbers. */
export interface Nib extends Required<PenOptions> {
  readonly halfWidth: number;
}

/** A corner of less than this, in radians, is only the rounding of a smooth joint. */
const UNSEEN_CORNER = 1e-3;

const QUARTER = Math.PI / 2;

const through = (...points: Point[]): Arc[] => points.slice(1).map((point, at) => arcBetween(points[at], point));

const rightOf = (arc: Arc, share: 0 | 1, distance: number): Point =>
  stepFrom(share ? endOf(arc) : startOf(arc), headingAt(arc, share) - QUARTER, distance);

/** From the right side of one arc's end to that of the next one's start. */
function joinBetween(before: Arc, after: Arc, { halfWidth, join, miterLimit }: Nib): Arc[] {
  const [from, to] = [rightOf(before, 1, halfWidth), rightOf(after, 0, halfWidth)];
  const change = headingAt(after, 0) - headingAt(before, 1);
  const turn = Math.atan2(Math.sin(change), Math.cos(change));
  if (Math.abs(turn) < UNSEEN_CORNER) return through(from, to);
  // Going in to the corner and out again keeps the winding positive, however short the arcs are.
  if (turn < 0) return through(from, endOf(before), to);
  if (join === "round") return [arcBetween(from, to, Math.tan(turn / 4))];
  if (join === "bevel" || Math.cos(turn / 2) * miterLimit < 1) return through(from, to);
  return through(from, stepFrom(from, headingAt(before, 1), halfWidth * Math.tan(turn / 2)), to);
}

/** From the right side of an arc's end to the left. */
function capAfter(arc: Arc, { halfWidth, cap }: Nib): Arc[] {
  const [from, to] = [rightOf(arc, 1, halfWidth), rightOf(arc, 1, -halfWidth)];
  if (cap !== "square") return [arcBetween(from, to, cap === "round" ? 1 : 0)];
  return through(from, ...[from, to].map((side) => stepFrom(side, headingAt(arc, 1), halfWidth)), to);
}

/** The right side of a stroke. Where a bend is tighter than the pen, what lies past its centre goes to `fans`. */
function sideOf({ arcs, isClosed }: Contour, nib: Nib, fans: Arc[][]): Arc[] {
  return arcs.flatMap((arc, at) => {
    const next = arcs[at + 1] ?? (isClosed && arcs[0]);
    const ending = next ? joinBetween(arc, next, nib) : capAfter(arc, nib);
    const side = arcBetween(rightOf(arc, 0, nib.halfWidth), rightOf(arc, 1, nib.halfWidth), arc.bulge);
    const radius = arc.bulge < 0 ? -lengthOf(arc) / turnOf(arc) : Infinity;
    if (radius >= nib.halfWidth) return [side, ...ending];
    const viaCentre = through(startOf(side), rightOf(arc, 0, radius), endOf(side));
    fans.push([...viaCentre, reversed(side)]);
    return [...viaCentre, ...ending];
  });
}

/** Contours whose non-zero winding is a stroke of these. */
export function strokeOutline(contours: readonly Contour[], nib: Nib, tolerance: number): Contour[] {
  const loops: Arc[][] = [];
  for (const { arcs: all, isClosed } of contours) {
    const arcs = all.filter((arc) => chordOf(arc) > tolerance);
    // A subpath of no length is a dot, which faces along x.
    const [x, y] = startOf(all[0]);
    const line =
      arcs.length > 0
        ? { arcs, isClosed }
        : { arcs: [chordOf(all[0]) ? all[0] : arcBetween([x, y], [x + tolerance, y])], isClosed: false };
    const [right, left] = [line.arcs, line.arcs.map(reversed).reverse()].map((way) =>
      sideOf({ ...line, arcs: way }, nib, loops),
    );
    loops.push(...(line.isClosed ? [right, left] : [[...right, ...left]]));
  }
  return loops.map((arcs) => ({
    isClosed: true,
    arcs: arcs.flatMap((arc) => (chordOf(arc) > 0 ? monotone(arc, tolerance / 100) : [])),
  }));
}

/** The dashes of a contour. resvg has made the pattern's length even, and its sum more than 0. */
export function dashed({ arcs, isClosed }: Contour, pattern: readonly number[], offset: number): Contour[] {
  const marks = marksAlong(arcs);
  const [length, period] = [marks[arcs.length], pattern.reduce((sum, each) => sum + each)];
  if ((length / period) * pattern.length > LIMITS.svgElements)
    throw new RangeError(
      `readSVG: stroke-dasharray="${pattern.join(" ")}" makes over ${LIMITS.svgElements} dashes and gaps. Make them longer.`,
    );
  const dashes: { from: number; to: number; arcs: Arc[] }[] = [];
  for (
    let [at, from] = [0, Math.floor(offset / period) * period - offset];
    from <= length;
    from += pattern[at++ % pattern.length]
  ) {
    // A dot keeps a trace of length, and with it its direction.
    const to = from + Math.max(pattern[at % pattern.length], 1e-7 * length);
    if (at % 2 || to <= 0) continue;
    const parts = arcs.flatMap((arc, place) => {
      const [start, end] = [marks[place], marks[place + 1]];
      const share = (mark: number): number => Math.min(Math.max((mark - start) / (end - start), 0), 1);
      return share(from) < share(to) ? partOf(arc, share(from), share(to)) : [];
    });
    if (parts.length > 0) dashes.push({ from, to, arcs: parts });
  }
  // A dash that runs through the start of a closed contour turns its corner.
  if (isClosed && dashes[0]?.from <= 0 && dashes[dashes.length - 1].to >= length) {
    if (dashes.length === 1) return [{ arcs, isClosed }];
    dashes[0].arcs.unshift(...(dashes.pop()?.arcs ?? []));
  }
  return dashes.map((dash) => ({ arcs: dash.arcs, isClosed: false }));
}
