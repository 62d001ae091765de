import { between, dot, gap, moved, type Point } from "./points.js";

// Philip Schneider's method, from Graphics Gems: with the ends and their directions fixed, least squares gives the length
// of each handle, and Newton's method then moves each point's parameter to the nearest place on the curve.

export type Cubic = readonly [from: Point, Point, Point, to: Point];

const ROUNDS = 8;

/** A fit that starts this many tolerances out will not come within one. */
const HOPELESS = 40;

function weighted(cubic: Cubic, a: number, b: number, c: number, d: number): Point {
  return [
    cubic[0][0] * a + cubic[1][0] * b + cubic[2][0] * c + cubic[3][0] * d,
    cubic[0][1] * a + cubic[1][1] * b + cubic[2][1] * c + cubic[3][1] * d,
  ];
}

const pointAt = (cubic: Cubic, t: number, s = 1 - t): Point =>
  weighted(cubic, s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t);

const velocityAt = (cubic: Cubic, t: number, s = 1 - t): Point =>
  weighted(cubic, -3 * s * s, 3 * s * (s - 2 * t), 3 * t * (2 * s - t), 3 * t * t);

/**
 * The handles that bring the curve nearest to the points. An error along the curve counts for little, since the next
 * step takes it away. Without that the method creeps.
 */
function handlesFor(
  points: readonly Point[],
  times: readonly number[],
  guess: Cubic,
  ways: readonly Point[],
): number[] {
  const [from, to] = [guess[0], guess[3]];
  let [aa, ab, bb, ar, br] = [0, 0, 0, 0, 0];
  for (const [at, t] of times.entries()) {
    const rest = between(pointAt([from, from, to, to], t), points[at]);
    const [x, y] = velocityAt(guess, t);
    const speed = Math.hypot(x, y) || 1;
    for (const axis of [
      [-y / speed, x / speed],
      [x / speed / 16, y / speed / 16],
    ] as const) {
      const [a, b] = [3 * (1 - t) ** 2 * t * dot(ways[0], axis), -3 * (1 - t) * t * t * dot(ways[1], axis)];
      aa += a * a;
      ab += a * b;
      bb += b * b;
      ar += a * dot(rest, axis);
      br += b * dot(rest, axis);
    }
  }
  return [(ar * bb - br * ab) / (aa * bb - ab * ab), (br * aa - ar * ab) / (aa * bb - ab * ab)];
}

/** A cubic through the first and last of some points, heading these two ways there, if one passes near all the rest. */
export function fitCubic(points: readonly Point[], ways: readonly Point[], tolerance: number): Cubic | undefined {
  const [from, to] = [points[0], points[points.length - 1]];
  let length = 0;
  const lengths = points.map((point, at) => {
    length += gap(points[at - 1] ?? from, point);
    return length;
  });
  let times = lengths.map((each) => each / length);
  const withHandles = ([a, b]: readonly number[]): Cubic => [from, moved(from, ways[0], a), moved(to, ways[1], -b), to];
  let [cubic, best, least]: [Cubic, Cubic | undefined, number] = [
    withHandles([length / 3, length / 3]),
    undefined,
    tolerance,
  ];
  for (let round = 0; round < ROUNDS; round++) {
    const handles = handlesFor(points, times, cubic, ways);
    // Longer handles could loop between two points, and no point would show it.
    if (handles.every((handle) => handle > 0 && handle < length)) cubic = withHandles(handles);
    const nearer = (t: number, at: number): number => {
      const velocity = velocityAt(cubic, t);
      return Math.min(
        Math.max(t + (dot(between(pointAt(cubic, t), points[at]), velocity) / dot(velocity, velocity) || 0), 0),
        1,
      );
    };
    times = times.map(nearer).map(nearer);
    const error = times.reduce((most, t, at) => Math.max(most, gap(pointAt(cubic, t), points[at])), 0);
    if (error > HOPELESS * tolerance || (best && error > least * 0.9)) break;
    if (error <= least) [best, least] = [cubic, error];
  }
  return best;
}
