import type { Tally } from "./census.js";

/** With this many painted shapes, or joins, most of a picture is far from any one pixel. */
const [LEAST_COVERS, LEAST_JOINS] = [6, 100];

/** Noise is quicker in the dense engine. This many rounds of a hash outweigh one painted shape, or this many one join. */
const [HASHES_PER_COVER, HASHES_PER_JOIN] = [12, 0.5];

/** Whether the sparse engine is likely to be the quicker. */
export const isCrowded = ({ covers, joins, paths, hashes }: Tally): boolean =>
  covers >= LEAST_COVERS + hashes / HASHES_PER_COVER ||
  joins >= LEAST_JOINS + hashes / HASHES_PER_JOIN ||
  (covers > 0 && paths > hashes / HASHES_PER_COVER / LEAST_COVERS);
