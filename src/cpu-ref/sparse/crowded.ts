import type { Tally } from "./census.js";

/** With this many painted shapes, or joins, most of a picture is far from any one pixel. */
const [LEAST_COVERS, LEAST_JOINS] = [8, 150];

/** Noise is quicker in the dense engine. This many rounds of a hash outweigh one painted shape, or one join. */
const [HASHES_PER_COVER, HASHES_PER_JOIN] = [16, 1];

/** Whether the sparse engine is likely to be the quicker. It is for paths too, unless they cast shadows on every pixel. */
export const isCrowded = ({ covers, joins, paths, hashes }: Tally): boolean =>
  covers >= LEAST_COVERS + hashes / HASHES_PER_COVER ||
  joins >= LEAST_JOINS + hashes / HASHES_PER_JOIN ||
  (paths > 0 && paths === covers && hashes === 0);
