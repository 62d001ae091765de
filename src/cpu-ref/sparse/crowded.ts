import type { Tally } from "./census.js";

/** From this many of each, most of a picture is far from any one pixel. The second count holds beside any amount of noise. */
const CROWDS = { covers: [8, 40], joins: [150, 600], clamps: [100, 800] } as const;

/** Noise is quicker in the dense engine, and this many rounds of a hash are a lot of it. */
const MOST_HASHES = 500;

/** Whether the sparse engine is likely to be the quicker. It is for paths too, unless they cast shadows on every pixel. */
export function isCrowded(tally: Tally): boolean {
  const { paths, covers, hashes } = tally;
  const noise = Math.min(hashes / MOST_HASHES, 1);
  return (
    Object.entries(CROWDS).some(
      ([part, [least, most]]) => tally[part as keyof typeof CROWDS] >= least + noise * (most - least),
    ) ||
    (paths > 0 && paths === covers && hashes === 0)
  );
}
