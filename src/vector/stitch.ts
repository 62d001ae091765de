import { cornersOf, placeBeyond } from "./corners.js";
import { between, dot, gap, meeting, moved, type Point, type Polyline, unit } from "./points.js";
import { type Step, Steps } from "./steps.js";

// A trace turns at every crossing, so a grid would be drawn as staircases. Here lines are cut at their corners, and
// joined again so that the pen goes straight on wherever it can.

/** In tolerances: how much of an end is too rough to keep, and how far apart two ends of one junction may be. */
const [ROUGH, JUNCTION] = [2, 6];

/** One end of a piece. */
interface End {
  /** The points of the piece from this end inwards, without the rough ones at either end. */
  readonly points: readonly Point[];
  readonly tip: Point;
  readonly outwards: Point;
  opposite: End;
  partner?: End;
}

function cutUp(line: Polyline, tolerance: number): Polyline[] {
  const { points, isClosed } = line;
  const corners = cornersOf(line, tolerance);
  if (corners.length === 0) return [line];
  const stops = isClosed ? [...corners, corners[0] + points.length] : [0, ...corners, points.length - 1];
  const twice = points.concat(points);
  return stops.slice(1).map((stop, at) => ({ points: twice.slice(stops[at], stop + 1), isClosed: false }));
}

/** The two ends of a piece, unless all of it is rough. */
function endsOf(piece: Polyline, tolerance: number): End[] {
  const { points } = piece;
  const [first, last] = [
    placeBeyond(piece, 0, 1, ROUGH * tolerance),
    placeBeyond(piece, points.length - 1, -1, ROUGH * tolerance),
  ];
  if (first >= last) return [];
  const inner = points.slice(first, last + 1);
  const ends = [inner, inner.toReversed()].map((own: readonly Point[], at) => {
    const outwards = unit(between(own[placeBeyond({ points: own, isClosed: false }, 0, 1, tolerance)], own[0]));
    const rough = points[at * (points.length - 1)];
    const tip = moved(own[0], outwards, dot(between(own[0], rough), outwards));
    return { points: own, outwards, tip: gap(tip, rough) < tolerance ? tip : rough } as End;
  });
  [ends[0].opposite, ends[1].opposite] = [ends[1], ends[0]];
  return ends;
}

/** At each junction, the straightest way through comes first. */
function pairUp(ends: readonly End[], tolerance: number): void {
  const tips = new Steps(JUNCTION * tolerance);
  const owners = new Map<Step, End>();
  const pairs = ends.flatMap((end) => {
    const others = tips.near(end.tip).map((step) => owners.get(step) as End);
    const step: Step = [end.tip, end.tip];
    tips.add(step);
    owners.set(step, end);
    // Ends that lie side by side are those of two lines, unless they touch.
    const meets = (other: End): boolean =>
      dot(end.outwards, other.outwards) < 0.995 || gap(end.tip, other.tip) < tolerance;
    return others.filter(meets).map((other) => [end, other, dot(end.outwards, other.outwards)] as const);
  });
  for (const [a, b] of pairs.sort((x, y) => x[2] - y[2])) if (!a.partner && !b.partner) [a.partner, b.partner] = [b, a];
}

/** A line that goes straight on needs no point at the junction, and one that turns does so where its sides meet. */
function tipOf({ tip, outwards, partner }: End, tolerance: number): Point[] {
  if (!partner) return [tip];
  if (dot(outwards, partner.outwards) < -0.9999) return [];
  const corner = meeting(tip, outwards, partner.tip, partner.outwards);
  return [gap(corner, tip) < JUNCTION * tolerance ? corner : tip];
}

/** The same ink, in as few lines as go straight through their crossings. */
export function stitched(lines: readonly Polyline[], tolerance: number): Polyline[] {
  const [joined, ends]: [Polyline[], End[]] = [[], []];
  for (const line of lines) {
    const own = cutUp(line, tolerance).flatMap((piece) => (piece.isClosed ? [] : endsOf(piece, tolerance)));
    if (own.length === 0) joined.push(line);
    for (const end of own) ends.push(end);
  }
  pairUp(ends, tolerance);
  const done = new Set<End>();
  for (const start of [...ends.filter(({ partner }) => !partner), ...ends]) {
    const pieces: (readonly Point[])[] = [];
    for (let end: End | undefined = start; end && !done.has(end); end = end.opposite.partner) {
      done.add(end).add(end.opposite);
      pieces.push(tipOf(end, tolerance), end.points, tipOf(end.opposite, tolerance));
    }
    if (pieces.length > 0) joined.push({ points: pieces.flat(), isClosed: Boolean(start.partner) });
  }
  return joined;
}
