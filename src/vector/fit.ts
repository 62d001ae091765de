import { cornersOf, cutAtCorners, placeBeyond } from "./corners.js";
import { fitCubic } from "./cubic.js";
import { between, cross, dot, gap, gapToSegment, moved, type Point, type Polyline, thinned, unit } from "./points.js";

/** The points of one path command: the end of a line, or the two handles and the end of a cubic. */
export type Piece = readonly Point[];

export interface Curve {
  readonly start: Point;
  readonly pieces: readonly Piece[];
  readonly isClosed: boolean;
}

/** The shares of the tolerance for a cubic, for a line between two corners, and for a line that runs into a curve. */
const [CURVED, STRAIGHT, TANGENT] = [0.6, 0.3, 0.02];

/** In tolerances: how far a float's rounding moves a point, and a length that no curve keeps so straight for. */
const [ROUNDING, LONG] = [0.004, 200];

/** In tolerances: the longest step that a dense run of points is replaced by. */
const STRIDE = 16;

/** The direction of the circle through a point and two more of the line. */
function headingAt(line: Polyline, at: number, span: number): Point {
  const { points } = line;
  const [back, ahead] = [placeBeyond(line, at, -1, span), placeBeyond(line, at, 1, span)];
  if (back !== at && ahead !== at) {
    const [before, after] = [between(points[back], points[at]), between(points[at], points[ahead])];
    return unit(moved(before, after, dot(before, before) / dot(after, after)));
  }
  const [chord, inner] = [unit(between(points[back], points[ahead])), back === at ? ahead : back];
  if (inner === 0 || inner === points.length - 1) return chord;
  const heading = headingAt(line, inner, span);
  return between(heading, moved([0, 0], chord, 2 * dot(chord, heading)));
}

/** The furthest end up to `last` for which there is a piece, and that piece. The next point always has one. */
function longest(first: number, last: number, pieceTo: (end: number) => Piece | undefined): [number, Piece?] {
  let [good, bad, piece]: [number, number, Piece?] = [first + 1, last + 1, undefined];
  while (bad - good > 1) {
    const end = bad > last ? Math.min(2 * good - first, last) : (good + bad) >> 1;
    const found = pieceTo(end);
    if (found) [good, piece] = [end, found];
    else bad = end;
  }
  return [good, piece];
}

function straight(points: readonly Point[], from: number, to: number, tolerance: number): Piece | undefined {
  for (let at = from + 1; at < to; at++)
    if (gapToSegment(points[at], points[from], points[to]) > tolerance) return undefined;
  return [points[to]];
}

/** Without the points that tell nothing. The trace of a jump has dozens to a pixel, and a fit looks at each many times. */
function sparse(points: readonly Point[], tolerance: number): Point[] {
  const kept = [points[0]];
  for (let from = 0; from < points.length - 1; kept.push(points[from])) {
    [from] = longest(from, points.length - 1, (to) =>
      gap(points[from], points[to]) < STRIDE * tolerance ? straight(points, from, to, TANGENT * tolerance) : undefined,
    );
  }
  return kept;
}

/** The end of each long run that is as straight as rounding allows, by its start. */
function straightRuns(points: readonly Point[], tolerance: number): Map<number, number> {
  const runs = new Map<number, number>();
  for (let from = 0; from < points.length - 1; ) {
    const [end] = longest(from, points.length - 1, (to) => straight(points, from, to, ROUNDING * tolerance));
    const isLong = end > from + 2 && gap(points[from], points[end]) > LONG * tolerance;
    if (isLong) runs.set(from, end);
    from = isLong ? end : Math.max((from + end) >> 1, from + 1);
  }
  return runs;
}

/** A straight run ends between two points. A curve leaves it by the square of the distance gone, which tells where. */
function withTangentPoints(points: readonly Point[], tolerance: number): Point[] {
  const all = [...points];
  for (const [first, last] of straightRuns(points, tolerance)) {
    for (const [start, end, way] of [
      [first, last, 1],
      [last, first, -1],
    ]) {
      const [next, after] = [points[end + way], points[end + 2 * way]];
      if (!after) continue;
      const along = unit(between(points[start], points[end]));
      const [[near, low], [far, high]] = [next, after]
        .map((point) => between(points[end], point))
        .map((step) => [dot(step, along), Math.sqrt(Math.abs(cross(step, along)))]);
      const rest = near - (low * (far - near)) / (high - low);
      if (rest > 0 && rest < near - tolerance) all[end] = moved(points[end], along, rest);
    }
  }
  return all;
}

const lengthOf = (points: readonly Point[]): number =>
  points.reduce((sum, point, at) => sum + gap(points[at - 1] ?? point, point), 0);

/** Covers a smooth stretch with pieces that are each as long as they can be. A ring ends where it starts. */
function piecesOf(points: readonly Point[], tolerance: number, isRing = false): Piece[] {
  const last = points.length - 1;
  const whole = straight(points, 0, last, STRAIGHT * tolerance);
  if (whole) return [whole];
  const line = { points: isRing ? points.slice(0, last) : points, isClosed: isRing };
  const runs = straightRuns(points, tolerance);
  const headings = new Map<number, Point>();
  for (const ends of runs)
    for (const at of ends) headings.set(at % line.points.length, unit(between(points[ends[0]], points[ends[1]])));
  const heading = (at: number): Point => headings.get(at) ?? headingAt(line, at, tolerance);
  function curved(from: number, to: number): Piece | undefined {
    const ways = [heading(from), heading(to % line.points.length)];
    return fitCubic(points.slice(from, to + 1), ways, CURVED * tolerance)?.slice(1);
  }

  const pieces: Piece[] = [];
  const stops = [...runs.keys(), last];
  for (let from = 0; from < last; ) {
    const stop = stops.find((at) => at >= from) as number;
    const lineEnd = runs.get(from) ?? longest(from, stop, (to) => straight(points, from, to, TANGENT * tolerance))[0];
    const [curveEnd, cubic] = longest(from, stop, (to) => curved(from, to));
    const isCurve = cubic && gap(points[from], points[lineEnd]) < lengthOf(points.slice(from, curveEnd + 1)) * 0.7;
    pieces.push(isCurve ? cubic : [points[lineEnd]]);
    from = isCurve ? curveEnd : lineEnd;
  }
  return pieces;
}

/** A loop with no corner is opened in the middle of a straight run, if it has one, whose halves are then one line. */
function fitRing(points: readonly Point[], tolerance: number): Curve {
  const [[from, to] = [0, 0]] = [...straightRuns(points, tolerance)].sort((a, b) => b[1] - b[0] - a[1] + a[0]);
  const at = (from + to) >> 1;
  const ring = withTangentPoints([...points.slice(at), ...points.slice(0, at + 1)], tolerance);
  const pieces = piecesOf(ring, tolerance, true);
  const [first, last] = [pieces[0], pieces[pieces.length - 1]];
  if (to === 0 || first.length > 1 || last.length > 1) return { start: ring[0], pieces, isClosed: true };
  return { start: first[0], pieces: [...pieces.slice(1, -1), first], isClosed: true };
}

/** Lines and cubics that stay within `tolerance` of a traced line, and meet at its corners. */
export function fit(traced: Polyline, tolerance: number): Curve {
  const line = thinned(traced, tolerance / 16);
  const corners = cornersOf(line, tolerance);
  if (line.isClosed && corners.length === 0) return fitRing(sparse(line.points, tolerance), tolerance);
  const stretches = cutAtCorners(line, corners, tolerance);
  const pieces = stretches.flatMap((stretch) =>
    piecesOf(withTangentPoints(sparse(stretch, tolerance), tolerance), tolerance),
  );
  return { start: stretches[0][0], pieces, isClosed: line.isClosed };
}
