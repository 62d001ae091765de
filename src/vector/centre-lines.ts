import { slopesAt, zerosNear } from "./feet.js";
import { type Page, pastPage } from "./page.js";
import {
  between,
  dot,
  type Field,
  gap,
  isWithin,
  mapped,
  moved,
  type Point,
  type Polyline,
  runsOf,
  thinned,
  unit,
} from "./points.js";
import { type Step, Steps, stepAt } from "./steps.js";
import { stitched } from "./stitch.js";
import { trace } from "./trace.js";

// A pen has to follow the middle of a stroke, once. An open curve's field has no inside to trace, so the trace runs a
// little outside the zeros, and each of its points is then dropped onto them. That goes out along a curve, and back.

/** The furthest that the trace is from the zeros, in pixels. A nearer one takes more samples. */
const MOST_OFFSET = 1;

/** Two steps that run against each other this squarely are the two sides of one line. */
const OPPOSED = -0.98;

/** Enough to reach the tip of a notch of ten degrees. */
const MOST_ROUNDS = 500;

/** In pixels. A line is only tested at its points, so a longer step could pass over a gap, a clip or the whole page. */
const LONGEST_STEP = 4;

/** A point of a line that is still being filled in. The step to the next one `isJump` if it leaves the zeros. */
interface Link {
  readonly point: Point;
  next: Link;
  isJump?: boolean;
}

const headingOf = (step: Step): Point => unit(between(...step));

/** Dropped points skip the inside of each corner. So the middle of such a step is dropped onto the zeros in its turn. */
function fillIn(links: readonly Link[], field: Field, page: Page): void {
  let open = links;
  for (let round = 0; open.length > 0 && round < MOST_ROUNDS; round++) {
    // The very middle may be as near to one side as to the other.
    const middles = open.map(({ point, next }) => moved(point, between(point, next.point), round % 2 ? 0.45 : 0.55));
    const strays = field(middles.flat());
    for (const [at, link] of open.entries())
      link.isJump = Math.abs(strays[at]) > page.tolerance / 4 || gap(link.point, link.next.point) > LONGEST_STEP;
    const zeros = zerosNear(
      middles.filter((_, at) => open[at].isJump),
      field,
      page,
    );
    open = open
      .filter(({ isJump }) => isJump)
      .flatMap((link, at) => {
        const [point, { next }] = [zeros[at], link];
        const width = gap(link.point, next.point);
        if (!point) return link;
        if (Math.max(gap(point, link.point), gap(point, next.point)) > width * 0.9999) return [];
        link.next = { point, next, isJump: true };
        return [link, link.next];
      });
  }
}

/** The runs of zeros that one loop of the trace goes along. */
function zerosBeside(loop: Polyline, field: Field, page: Page, margin: number): Polyline[] {
  // In a crease the slope leads to neither side, and where the trace is cut off it leads astray.
  const slopes = slopesAt(loop.points, field, page);
  const sound = loop.points.filter(
    (point, at) => !slopes[at].isCreased && pastPage(page, ...point) < margin - page.tolerance,
  );
  const links = zerosNear(sound, field, page).flatMap((point) => (point ? ({ point } as Link) : []));
  for (const [at, link] of links.entries()) link.next = links[(at + 1) % links.length];
  fillIn(links, field, page);
  const all = links.slice(0, 1);
  for (const { next } of all) if (next !== all[0]) all.push(next);
  return runsOf({ points: all.map(({ point }) => point), isClosed: true }, (at) => !all[at].isJump);
}

/** A loop that turns back on itself starts there, so that the line which is left of it is in one piece. */
function fromTurn(line: Polyline): Polyline {
  const { points, isClosed } = line;
  const isTurn = (at: number): boolean =>
    dot(headingOf(stepAt(line, (at || points.length) - 1)), headingOf(stepAt(line, at))) < OPPOSED;
  const at = isClosed ? points.findIndex((_, place) => isTurn(place)) : -1;
  return at < 0 ? line : { points: [...points.slice(at), ...points.slice(0, at + 1)], isClosed: false };
}

/** The zeros of a distance as lines, each drawn once, as far outside the page as a pen's ink could show from. */
export function centreLines(field: Field, page: Page, halfWidth: number): Polyline[] {
  const { tolerance } = page;
  const offset = Math.max(Math.min(halfWidth, MOST_OFFSET), tolerance / 2);
  const margin = halfWidth + 2 * offset + 2;
  const drawn = new Steps(tolerance / 2);

  function undrawnParts(run: Polyline): Polyline[] {
    if (run.isClosed && isWithin(run, tolerance)) return [{ points: [run.points[0], run.points[0]], isClosed: false }];
    const line = fromTurn(thinned(run, tolerance / 4));
    function isNew(at: number): boolean {
      const step = stepAt(line, at);
      const others = drawn.near(moved(step[0], between(...step), 0.5));
      if (others.some((other) => dot(headingOf(other), headingOf(step)) < OPPOSED)) return false;
      drawn.add(step);
      return true;
    }
    const parts = runsOf(line, isNew);
    // The way back may take a corner a little differently, which leaves crumbs.
    return parts.filter((part) => !isWithin(part, parts.length > 1 ? 4 * tolerance : tolerance));
  }

  const lines = trace(
    mapped(field, (value) => value - offset),
    page,
    margin,
  )
    .flatMap((loop) => zerosBeside(loop, field, page, margin))
    .flatMap(undrawnParts);
  return stitched(lines, tolerance);
}
