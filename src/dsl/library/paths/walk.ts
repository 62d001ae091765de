import { type Bool, type Float, float, libraryFn, lookUp, loop, minus, type Vec2, vec2 } from "../../language/index.js";
import { unbend } from "../sdf/bend.js";
import { FAR, inFrame } from "../sdf/edges.js";
import type { Course } from "./course.js";
import { markDistance, type Pen, reachOfPen } from "./pen.js";

// The distance to the part of a line that shows. Any arc may be the nearest one that does, so cells are of no use, and
// runs of arcs are skipped instead.

/** The part of a line that shows. */
export interface Showing {
  /** As shares of its length. */
  readonly trim?: readonly [from: Float, to: Float];
  /** The lengths of dashes and gaps in turn, and how far into them each contour starts. */
  readonly dashes?: { readonly pattern: readonly Float[]; readonly offset: Float };
}

/** From one length along the line to another, if it shows at all. */
type Stretch = readonly [from: Float, to: Float, shows: Bool];

const fromArc = /* @__PURE__ */ libraryFn(
  {
    name: "fromArc",
    noun: "local",
    role: "function",
    comment: "p, seen from some way along an arc that leaves the origin along x, and turns by at most 45°.",
  },
  ["vec2 p", "float curvature", "float along"],
  (p, curvature, along) => {
    // Series, since the quotients that they stand for fail on a straight line.
    const angle = curvature.mul(along).named("angle");
    const square = angle.mul(angle).named("square");
    const series = [vec2(1 / 120, 1 / 720), vec2(1 / 6, 1 / 24), vec2(1, 1 / 2)].reduce(
      (sum, term) => term.sub(sum.mul(square)),
      vec2(1 / 5040, 1 / 40_320),
    );
    const place = series.mul([along, along.mul(angle)]).named("place");
    return inFrame(
      p.sub(place).named("offset"),
      vec2(minus(1, place.y.mul(curvature)), place.x.mul(curvature)).named("heading"),
    );
  },
);

/** Of each dash in the pattern, the copy that is nearest to `along` among those that touch a stretch. */
function dashesNear(
  { pattern, offset }: NonNullable<Showing["dashes"]>,
  along: Float,
  [from, to]: Stretch,
  origin: Float,
): Stretch[] {
  const marks = [float(0)];
  for (const [at, length] of pattern.entries()) marks.push(marks[at].add(length));
  const total = marks[pattern.length].named("period");
  const period = total.max(1e-9);
  return pattern.flatMap((length, at): Stretch[] => {
    if (at % 2) return [];
    const start = origin.add(marks[at].sub(offset.mod(period))).named("firstDash");
    const [first, last] = [from.sub(start).sub(length).div(period).ceil(), to.sub(start).div(period).floor()];
    const copy = along.sub(start).sub(length.mul(0.5)).div(period).round().clamp(first, last).named("copy");
    const begin = start.add(copy.mul(period)).named("dash");
    // As in SVG, a pattern of no length leaves the line whole.
    const isWhole = total.equal(0);
    return [
      [isWhole.select(-FAR, begin), isWhole.select(FAR, begin.add(length)), first.lessThanEqual(last).or(isWhole)],
    ];
  });
}

/** The distance to what shows of one arc. `from` and `to` are the ends of the trim. */
function toArc(p: Vec2, row: readonly Float[], [from, to]: readonly Float[], { dashes }: Showing, pen: Pen): Float {
  const [x, y, aheadX, aheadY, curvature, start, end, closed, first, last, turnX, turnY] = row;
  const q = inFrame(p.sub([x, y]).named("offset"), vec2(aheadX, aheadY)).named("q");
  const middle = start.add(end).mul(0.5).named("middle");
  const isLoop = closed
    .greaterThan(0)
    .and(from.lessThanEqual(first))
    .and(to.greaterThanEqual(last))
    .and(!dashes)
    .named("isLoop");
  const [lineFrom, lineTo] = [
    isLoop.select(-FAR, from.max(first)).named("lineFrom"),
    isLoop.select(FAR, to.min(last)).named("lineTo"),
  ];
  const [low, high] = [lineFrom.max(start).named("low"), lineTo.min(end).named("high")];
  const shows = low
    .lessThan(high)
    .or(first.equal(last).and(low.equal(high)).and(from.lessThan(to)))
    .named("shows");
  // Behind the arc's centre, the nearer way round is the one to the middle of what shows.
  const around = unbend(q, curvature).x.add(middle).named("around");
  const laps = around
    .sub(low.add(high).mul(0.5))
    .mul(curvature)
    .mul(0.5 / Math.PI)
    .round()
    .named("laps");
  const along = around.sub(laps.mul(2 * Math.PI).div(curvature)).named("along");

  // A dash that is meant to end at a corner does, whichever way it rounds.
  const slack = dashes ? end.mul(1e-6) : 0;
  const stretches = dashes
    ? dashesNear(dashes, along, [low, high, shows], first).map(([a, b, touches]): Stretch => {
        const [begin, finish] = [a.max(lineFrom).named("dashFrom"), b.min(lineTo).named("dashTo")];
        // A dash that only touches this arc belongs to the next, unless it is a dot.
        return [
          begin,
          finish,
          shows.and(touches).and(
            begin
              .max(start)
              .add(slack)
              .lessThan(finish.min(end))
              .or(b.sub(a).lessThanEqual(end.mul(2e-6))),
          ),
        ];
      })
    : [[lineFrom, lineTo, shows] as const];
  const distances = stretches.map(([begin, finish, isShown]) => {
    const foot = along.clamp(begin.max(start), finish.min(end)).named("foot");
    const isAhead = along.greaterThan(foot).named("isAhead");
    const mark = markDistance(pen, {
      local: fromArc(q, curvature, foot.sub(middle)),
      pastEnd: begin.sub(along).max(along.sub(finish)).named("pastEnd"),
      isBeside: along.equal(foot),
      isAtEnd: isAhead.select(finish.lessThanEqual(end.add(slack)), begin.greaterThanEqual(start.sub(slack))),
      isAtJoin: isAhead,
      turn: vec2(turnX, turnY).named("turn"),
    });
    return isShown.select(mark.named("mark"), FAR);
  });
  return distances.reduce((a, b) => a.min(b));
}

/** The distance to the mark that a pen leaves along what shows of a course. */
export function walkedDistance(p: Vec2, { length, arcs, runs, runLength }: Course, showing: Showing, pen: Pen): Float {
  // An end that is reached is passed, so that rounding leaves no gap in a closed line.
  const [from, to] = showing.trim ?? [float(0), float(1)];
  const isSome = from.lessThan(to);
  const ends = [
    isSome.select(from.greaterThan(0).select(from.mul(length), -FAR), FAR).named("from"),
    to.lessThan(1).select(to.mul(length), FAR).named("to"),
  ];
  const [arcCount, runCount] = [arcs, runs].map(([{ values }]) => values.length);
  const rowAt = (table: typeof arcs, index: Float): Float[] => table.map((column) => lookUp(column, index));
  const toRow = (index: Float): Float => toArc(p, rowAt(arcs, index), ends, showing, pen);
  if (runCount === 1)
    return loop(arcCount, { nearest: FAR }, ({ nearest }, i) => ({ nearest: nearest.min(toRow(i)) })).nearest;

  function toRun(run: Float): Float {
    const [x, y, radius, start, end] = rowAt(runs, run);
    const bound = p
      .distance([x, y])
      .sub(radius)
      .sub(pen.halfWidth.mul(reachOfPen(pen)))
      .named("bound");
    return start.lessThanEqual(ends[1]).and(end.greaterThanEqual(ends[0])).select(bound, FAR);
  }
  const { firstRun } = loop(runCount, { least: FAR, firstRun: 0 }, ({ least, firstRun }, i) => {
    const bound = toRun(i);
    return { least: least.min(bound), firstRun: bound.lessThan(least).select(i, firstRun) };
  });
  // With the nearest run first, most of the rest are too far to matter.
  return loop(runCount, { nearest: FAR }, (outer, i) => {
    const run = i.equal(0).select(firstRun, i.equal(firstRun).select(0, i)).named("run");
    const bound = toRun(run);
    return loop(
      runLength,
      outer,
      ({ nearest }, j) => ({
        nearest: nearest.min(
          toRow(
            run
              .mul(runLength)
              .add(j)
              .min(arcCount - 1)
              .named("arc"),
          ),
        ),
      }),
      { until: ({ nearest }) => bound.greaterThanEqual(nearest) },
    );
  }).nearest;
}
