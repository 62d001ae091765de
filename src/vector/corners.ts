import { between, cross, dot, gap, gapToSegment, meeting, type Point, type Polyline, unit } from "./points.js";

/** In radians. A sharp turn is always a corner, and a slight one is if the line is much straighter either side. */
const [SHARP, SLIGHT, CONTRAST] = [0.6, 0.02, 5];

/** The place of the first point that is at least `span` from the one at `at`, going one way. At an end it stops. */
export function placeBeyond({ points, isClosed }: Polyline, at: number, way: 1 | -1, span: number): number {
  const count = points.length;
  let place = at;
  for (let steps = 1; steps < count && gap(points[place], points[at]) < span; steps++) {
    if (!isClosed && !points[place + way]) break;
    place = (place + way + count) % count;
  }
  return place;
}

/** The places of a line's corners, in order. It looks at the line over `span`, so finer turns count as one. */
export function cornersOf(line: Polyline, span: number): number[] {
  const { points } = line;
  const bends = points.map((point, at) => {
    const [back, ahead] = [placeBeyond(line, at, -1, span), placeBeyond(line, at, 1, span)];
    const [before, after] = [between(points[back], point), between(point, points[ahead])];
    const turn = back === at || ahead === at ? 0 : Math.abs(Math.atan2(cross(before, after), dot(before, after)));
    return { back, ahead, turn, curvature: turn / (gap(points[back], point) + gap(point, points[ahead]) || 1) };
  });
  const sharpestFirst = [...bends.keys()].filter((at) => bends[at].turn > SLIGHT);
  sharpestFirst.sort((a, b) => bends[b].turn - bends[a].turn);
  const taken = new Set<number>();
  const corners = sharpestFirst.filter((at) => {
    const { back, ahead, turn, curvature } = bends[at];
    const beside = Math.max(bends[bends[back].back].curvature, bends[bends[ahead].ahead].curvature);
    if (taken.has(at) || (turn < SHARP && curvature < CONTRAST * beside)) return false;
    for (let near = (back + 1) % points.length; near !== ahead; near = (near + 1) % points.length) taken.add(near);
    return true;
  });
  return corners.sort((a, b) => a - b);
}

/** A trace cuts each corner a little. The corner is where the stretches on either side would meet. */
function sharpened(line: Polyline, at: number, span: number): Point {
  const { points } = line;
  const [[from, arriving], [to, leaving]] = ([-1, 1] as const).map((way) => {
    const near = placeBeyond(line, at, way, span);
    return [points[near], unit(between(points[placeBeyond(line, near, way, span)], points[near]))];
  });
  const corner = meeting(from, arriving, to, leaving);
  const stray = Math.min(gapToSegment(corner, from, points[at]), gapToSegment(corner, points[at], to));
  return stray <= span ? corner : points[at];
}

/** The smooth stretches of a line, from each corner or end to the next. */
export function cutAtCorners(line: Polyline, corners: readonly number[], span: number): Point[][] {
  const { points, isClosed } = line;
  const stops = corners.map((at) => ({ at, point: sharpened(line, at, span) }));
  if (isClosed) stops.push({ ...stops[0], at: stops[0].at + points.length });
  else {
    stops.unshift({ at: 0, point: points[0] });
    stops.push({ at: points.length - 1, point: points[points.length - 1] });
  }
  const twice = points.concat(points);
  const stretches = stops.slice(1).map((end, at) => {
    const start = stops[at];
    const inner = twice.slice(start.at + 1, end.at);
    const first = inner.findIndex((point) => gap(point, start.point) >= span);
    const last = inner.findLastIndex((point) => gap(point, end.point) >= span);
    return [start.point, ...(first < 0 ? [] : inner.slice(first, last + 1)), end.point];
  });
  // Both ends of a cut corner may be sharp, and then they come to the same point.
  const real = stretches.filter((stretch) => stretch.some((point) => gap(point, stretch[0]) > span / 4));
  return real.length > 0 ? real : stretches;
}
