// Outlines in plain numbers. Every curve becomes circular arcs, whose distances, lengths, offsets and crossings all have
// closed forms. Each formula here holds as an arc flattens into a line.
// What runs for every arc does not unpack arrays, which is slow until an engine has optimised the code.

export type Point = readonly [x: number, y: number];

/** An edge from one point to another. `bulge` is the tangent of a quarter of the angle by which it turns left. */
export interface Arc {
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
  readonly bulge: number;
}

/** Arcs that each start where the last one ends. */
export interface Contour {
  readonly arcs: readonly Arc[];
  readonly isClosed: boolean;
}

export type Box = readonly [left: number, bottom: number, right: number, top: number];

export const arcBetween = (a: Point, b: Point, bulge = 0): Arc => ({ x0: a[0], y0: a[1], x1: b[0], y1: b[1], bulge });

export const startOf = ({ x0, y0 }: Arc): Point => [x0, y0];

export const endOf = ({ x1, y1 }: Arc): Point => [x1, y1];

export const reversed = (arc: Arc): Arc => arcBetween(endOf(arc), startOf(arc), -arc.bulge);

/** `Math.hypot` is several times slower, for a care with overflow that these numbers do not need. */
export const norm = (x: number, y: number): number => Math.sqrt(x * x + y * y);

/** Rounds away the last digits, in which one JavaScript engine's sines differ from another's. */
export const onGrid = (value: number): number => Math.fround(Math.round(value * 2 ** 22) / 2 ** 22) + 0;

export const gapBetween = (a: Point, b: Point): number => norm(a[0] - b[0], a[1] - b[1]);

export const chordOf = ({ x0, y0, x1, y1 }: Arc): number => norm(x1 - x0, y1 - y0);

export const turnOf = ({ bulge }: Arc): number => 4 * Math.atan(bulge);

export const lengthOf = (arc: Arc): number =>
  arc.bulge === 0 ? chordOf(arc) : (chordOf(arc) * turnOf(arc)) / 2 / Math.sin(turnOf(arc) / 2);

/** How far along some arcs each one starts, and then where the last ends. */
export function marksAlong(arcs: readonly Arc[], start = 0): number[] {
  const marks = [start];
  for (const [at, arc] of arcs.entries()) marks.push(marks[at] + lengthOf(arc));
  return marks;
}

/** The direction of travel at a share of its length, as an angle. */
export const headingAt = (arc: Arc, share: number): number =>
  Math.atan2(arc.y1 - arc.y0, arc.x1 - arc.x0) + turnOf(arc) * (share - 0.5);

export const stepFrom = ([x, y]: Point, heading: number, distance: number): Point => [
  x + distance * Math.cos(heading),
  y + distance * Math.sin(heading),
];

/** The point at a share of its length. */
export function pointAt(arc: Arc, share: number): Point {
  if (share === 0 || share === 1) return share ? endOf(arc) : startOf(arc);
  const half = turnOf(arc) / 2;
  const ratio = half === 0 ? share : Math.sin(half * share) / Math.sin(half);
  const [cos, sin] = [ratio * Math.cos(half * (share - 1)), ratio * Math.sin(half * (share - 1))];
  const [x, y] = [arc.x1 - arc.x0, arc.y1 - arc.y0];
  return [arc.x0 + x * cos - y * sin, arc.y0 + y * cos + x * sin];
}

/** How far along an arc one of its points is, as a share of its length. */
export function shareAt(arc: Arc, point: Point): number {
  const [before, after, half] = [gapBetween(point, startOf(arc)), gapBetween(point, endOf(arc)), turnOf(arc) / 2];
  if (half === 0) return before / (before + after);
  return Math.atan2(before * Math.sin(half), after + before * Math.cos(half)) / half;
}

/** The part between two shares of its length. */
export const partOf = (arc: Arc, from: number, to: number): Arc =>
  arcBetween(pointAt(arc, from), pointAt(arc, to), Math.tan((turnOf(arc) * (to - from)) / 4));

/** A quadratic that is zero on the arc's circle, and positive to its right. */
export function sideOf({ x0, y0, x1, y1, bulge }: Arc, x: number, y: number): number {
  const left = (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0);
  return 2 * bulge * ((x - x0) * (x - x1) + (y - y0) * (y - y1)) - (1 - bulge * bulge) * left;
}

/** The nearest point of an arc that turns by less than a half circle. */
export function nearestOn(arc: Arc, x: number, y: number): Point {
  const { x0, y0, x1, y1, bulge } = arc;
  const runX = x1 - x0;
  const runY = y1 - y0;
  const flat = 1 - bulge * bulge;
  const square = runX * runX + runY * runY;
  const along = runX * (x - x0) + runY * (y - y0);
  const lean = 2 * bulge * (runX * (y - y0) - runY * (x - x0));
  if (flat * along <= lean || flat * (square - along) <= lean) return 2 * along < square ? [x0, y0] : [x1, y1];
  const slopeX = 2 * bulge * (2 * x - x0 - x1) + flat * runY;
  const slopeY = 2 * bulge * (2 * y - y0 - y1) - flat * runX;
  const slope = norm(slopeX, slopeY);
  const back = (2 * sideOf(arc, x, y)) / (slope + (2 - flat) * Math.sqrt(square)) / slope;
  return [x - back * slopeX, y - back * slopeY];
}

export const distanceTo = (arc: Arc, point: Point): number => gapBetween(point, nearestOn(arc, point[0], point[1]));

/** The arc, cut wherever it turns back along an axis by more than `slack`. The ends of each piece are corners of its box. */
export function monotone(arc: Arc, slack: number): Arc[] {
  if (arc.bulge === 0) return [arc];
  // The tangents at its ends are the chord, turned either way by half of the arc's angle. Most lie in one quadrant.
  const wide = Math.abs(arc.x1 - arc.x0);
  const tall = Math.abs(arc.y1 - arc.y0);
  if (2 * Math.abs(arc.bulge) * Math.max(wide, tall) < (1 - arc.bulge * arc.bulge) * Math.min(wide, tall)) return [arc];
  const [first, turn, length] = [headingAt(arc, 0), turnOf(arc), lengthOf(arc)];
  const quarter = (Math.sign(turn) * Math.PI) / 2;
  const cuts = [0];
  for (let count = Math.floor(first / quarter) + 1; (count * quarter - first) / turn < 1; count++) {
    const share = (count * quarter - first) / turn;
    if ((Math.min(share, 1 - share) ** 2 * length * Math.abs(turn)) / 2 > slack) cuts.push(share);
  }
  return cuts.length === 1 ? [arc] : cuts.map((from, at) => partOf(arc, from, cuts[at + 1] ?? 1));
}

/** 1 if a monotone arc climbs past a point on its right, -1 if it falls past it, and otherwise 0. */
export function windingOf(arc: Arc, x: number, y: number): number {
  const { x0, y0, x1, y1 } = arc;
  const way = (y >= y0 ? 1 : 0) - (y >= y1 ? 1 : 0);
  if (way === 0 || x >= Math.max(x0, x1)) return 0;
  return x < Math.min(x0, x1) || way * sideOf(arc, x, y) < 0 ? way : 0;
}

/** The box of some monotone arcs. */
export function boxOf(arcs: readonly Arc[]): Box {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x0, y0, x1, y1 } of arcs) {
    left = Math.min(left, x0, x1);
    right = Math.max(right, x0, x1);
    bottom = Math.min(bottom, y0, y1);
    top = Math.max(top, y0, y1);
  }
  return [left, bottom, right, top];
}

export const sizeOfBox = ([left, bottom, right, top]: Box): number => Math.max(right - left, top - bottom);

export function arcsOf(contours: readonly Contour[]): Arc[] {
  const all: Arc[] = [];
  for (const { arcs } of contours) for (const arc of arcs) all.push(arc);
  return all;
}

/** A contour, with a line back to its start if it ends elsewhere. */
export function closedUp({ arcs }: Contour): Contour {
  const back = arcBetween(endOf(arcs[arcs.length - 1]), startOf(arcs[0]));
  return { arcs: chordOf(back) > 0 ? [...arcs, back] : arcs, isClosed: true };
}

/** Contours that are scaled and then moved. The two factors must be of one size. */
export const placed = (contours: readonly Contour[], [scaleX, scaleY]: Point, [x, y]: Point): Contour[] =>
  contours.map(({ arcs, isClosed }) => ({
    isClosed,
    arcs: arcs.map(({ x0, y0, x1, y1, bulge }) => ({
      x0: x0 * scaleX + x,
      y0: y0 * scaleY + y,
      x1: x1 * scaleX + x,
      y1: y1 * scaleY + y,
      bulge: bulge * Math.sign(scaleX * scaleY),
    })),
  }));
