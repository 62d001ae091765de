import type { Page } from "./page.js";
import { dot, type Field, moved, type Point, unit } from "./points.js";

/** What a field does around a point. */
export interface Slope {
  readonly value: number;
  readonly gradient: Point;
  /** It folds here, so the gradient is that of neither side. */
  readonly isCreased: boolean;
}

/** The step for finding a slope, in tolerances. */
const SPREAD = 1 / 4;

/** A value this near to zero, in tolerances, is on the zeros. */
const ON_ZEROS = 1 / 16;

/** One is enough for a true distance. The rest are for smooth joins. */
const NEWTON_STEPS = 4;

export function slopesAt(points: readonly Point[], field: Field, { tolerance }: Page): Slope[] {
  const spread = tolerance * SPREAD;
  const values = field(points.flatMap(([x, y]) => [x, y, x + spread, y, x - spread, y, x, y + spread, x, y - spread]));
  return points.map((_, at) => {
    const [value, right, left, below, above] = values.subarray(5 * at, 5 * at + 5);
    const isCreased = Math.abs(right + left + below + above - 4 * value) > spread / 8;
    return { value, gradient: [(right - left) / (2 * spread), (below - above) / (2 * spread)], isCreased };
  });
}

/** The nearest zero to each point, if the field is a true distance. */
export const feetOf = (points: readonly Point[], field: Field, page: Page): Point[] =>
  slopesAt(points, field, page).map(({ value, gradient }, at) => moved(points[at], unit(gradient), -value));

/** A zero near each point, or nothing where Newton's method finds none. */
export function zerosNear(points: readonly Point[], field: Field, page: Page): (Point | undefined)[] {
  const zeros: (Point | undefined)[] = points.map(() => undefined);
  let open = points.map((point, place) => ({ point, place }));
  for (let step = 0; step <= NEWTON_STEPS && open.length > 0; step++) {
    const slopes = slopesAt(
      open.map(({ point }) => point),
      field,
      page,
    );
    open = open.flatMap(({ point, place }, at) => {
      const { value, gradient, isCreased } = slopes[at];
      const steepness = isCreased ? 1 : Math.max(Math.sqrt(dot(gradient, gradient)), 0.25);
      const next = moved(point, unit(gradient), -value / steepness);
      if (Math.abs(value) > ON_ZEROS * page.tolerance) return { point: next, place };
      zeros[place] = next;
      return [];
    });
  }
  return zeros;
}
