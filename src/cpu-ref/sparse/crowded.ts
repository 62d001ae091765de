import type { Tally } from "./census.js";

/** From this many of each, most of a picture is far from any one pixel. The second count holds whatever else is in it. */
const CROWDS = { covers: [12, 48], joins: [150, 600], clamps: [100, 800] } as const;

/** The dense engine is quicker at noise and at tables. This many rounds of a hash, or shapes in loops, are a lot. */
const [MOST_HASHES, MOST_LOOPED] = [500, 2000];

/** Whether the sparse engine is likely to be the quicker. It is for paths too, unless they cast shadows on every pixel. */
export function isCrowded(tally: Tally): boolean {
  const { paths, covers, hashes, shapes, joins } = tally;
  const handicap = Math.min(hashes / MOST_HASHES + Math.max(shapes - joins, 0) / MOST_LOOPED, 1);
  return (
    Object.entries(CROWDS).some(
      ([part, [least, most]]) => tally[part as keyof typeof CROWDS] >= least + handicap * (most - least),
    ) ||
    (paths > 0 && paths === covers && hashes === 0)
  );
}
