import { centreLines } from "./centre-lines.js";
import { feetOf } from "./feet.js";
import { type Page, pastPage } from "./page.js";
import { type Field, isWithin, mapped, type Point, type Polyline, runsOf } from "./points.js";
import { Steps, stepAt } from "./steps.js";

/** Where a field is within `halfWidth` of zero, and the loops around that. */
export interface Band {
  readonly field: Field;
  readonly halfWidth: number;
  readonly outline: readonly Polyline[];
}

/** A pen may stray this far from the true stroke, in pixels, and further along a corner of up to this length. */
const [LEEWAY, CORNER] = [0.2, 3];

/** The points that look for lines which were missed, and how many may find one by chance. */
const [SPOTS, MOST_MISSED] = [2 ** 16, 2];

/** Points that cover the page evenly, and line up with no pattern: Martin Roberts's sequence of the plastic number. */
function spotsOn({ width, height }: Page): Float64Array {
  return new Float64Array(2 * SPOTS).map((_, at) =>
    at & 1 ? (((at >> 1) * 0.569840291) % 1) * height : (((at >> 1) * 0.754877666) % 1) * width,
  );
}

/**
 * Whether a round pen along some lines draws a band. It does not where the field is no true distance, as outside the
 * corner of an intersection, or where lines are so close that the trace went round them all.
 */
function penDraws(lines: readonly Polyline[], { field, halfWidth, outline }: Band, page: Page): boolean {
  // Renderers leave holes where a broad pen goes round a loop that is smaller than itself.
  if (halfWidth > CORNER && lines.some((line) => line.isClosed && isWithin(line, halfWidth))) return false;
  const leeway = Math.max(LEEWAY, page.tolerance);
  const steps = new Steps(leeway);
  for (const line of lines)
    for (let at = 0; at < line.points.length - Number(!line.isClosed); at++) steps.add(stepAt(line, at));
  const isOffLines = (foot: Point): boolean => steps.near(foot).length === 0;

  function isFollowed(loop: Polyline): boolean {
    const feet = feetOf(loop.points, field, page);
    // Where the field jumps the band is cut off square, and a pen's round end would stick out.
    const isCut = field(loop.points.flat()).map((value) => Number(Math.abs(Math.abs(value) - halfWidth) > leeway));
    const isStray = (at: number): boolean => isCut[at] > 0 || isOffLines(feet[at]);
    const strays = runsOf(loop, (at) => pastPage(page, ...loop.points[at]) < 0 && isStray(at));
    return strays.every((stray) => isWithin(stray, CORNER));
  }

  const spots = spotsOn(page);
  const inked: Point[] = [];
  for (const [at, value] of field(spots).entries())
    if (Math.abs(value) < halfWidth) inked.push([spots[2 * at], spots[2 * at + 1]]);
  const missed = field(feetOf(inked, field, page).filter(isOffLines).flat());
  return missed.filter((value) => Math.abs(value) < leeway / 8).length <= MOST_MISSED && outline.every(isFollowed);
}

/** The lines along which a round pen draws a band, if there are any. */
export function penLines(band: Band, page: Page): Polyline[] | undefined {
  // From outside alone is half the work, but it misses a seam between shapes that touch, and the tip of a narrow notch.
  for (const field of [band.field, mapped(band.field, Math.abs)]) {
    const lines = centreLines(field, page, band.halfWidth);
    if (penDraws(lines, band, page)) return lines;
  }
  return undefined;
}
