import { splitBoxes } from "./boxes.js";
import type { Histogram } from "./histogram.js";

/** The colours of a GIF. */
export interface Palette {
  readonly colours: readonly number[];
  /** For each colour that was seen, the index of the nearest. */
  readonly indices: Uint32Array;
}

/** The entries that may go to the largest flat areas, and those that go to whatever is served worst. */
const [MOST_FLAT, OUTLIERS] = [64, 16];

const greenOf = (colour: number): number => (colour >> 8) & 255;

const squaredDistance = (a: number, b: number): number =>
  ((a & 255) - (b & 255)) ** 2 + (greenOf(a) - greenOf(b)) ** 2 + ((a >> 16) - (b >> 16)) ** 2;

/** Finds a colour's nearest entry. The search goes outwards in order of green, until that alone is too far. */
function nearestIn(entries: readonly number[]): (colour: number) => number {
  const order = [...entries.keys()].sort((a, b) => greenOf(entries[a]) - greenOf(entries[b]));
  const sorted = Int32Array.from(order, (index) => entries[index]);
  const starts = Array.from({ length: 256 }, (_, green) => sorted.filter((entry) => greenOf(entry) < green).length);
  return (colour) => {
    const green = greenOf(colour);
    let best = 0;
    let least = 2 ** 20;
    for (let step = -1; step <= 1; step += 2) {
      for (let at = starts[green] + Math.min(step, 0); at >= 0 && at < sorted.length; at += step) {
        if ((greenOf(sorted[at]) - green) ** 2 >= least) break;
        const distance = squaredDistance(sorted[at], colour);
        if (distance >= least) continue;
        best = at;
        least = distance;
      }
    }
    return order[best];
  };
}

/** Adds the colour that is furthest from every entry, until there are `size`. Variance would overlook a small spark. */
function addOutliers(entries: number[], colours: Int32Array, size: number): void {
  const nearest = nearestIn(entries);
  const errors = colours.map((colour) => squaredDistance(colour, entries[nearest(colour)]));
  while (entries.length < size) {
    const last = entries[entries.length - 1];
    let worst = 0;
    for (let at = 0; at < colours.length; at++) {
      errors[at] = Math.min(errors[at], squaredDistance(colours[at], last));
      if (errors[at] > errors[worst]) worst = at;
    }
    entries.push(colours[worst]);
  }
}

function reduce({ colours, counts, flats }: Histogram, size: number): number[] {
  const largest = [...flats].sort(([, a], [, b]) => b - a).slice(0, MOST_FLAT);
  const flat = new Set(largest.map(([colour]) => colour));
  const others = colours.filter((colour) => !flat.has(colour));
  const entries = [...flat, ...splitBoxes(others, counts, size - flat.size - OUTLIERS)];
  addOutliers(entries, others, size);
  return entries;
}

/** At most `size` colours for all that were seen: the very ones, if they fit. It uses the histogram up. */
export function choosePalette(histogram: Histogram, size: number): Palette {
  const colours = histogram.colours.length <= size ? [...histogram.colours] : reduce(histogram, size);
  // The counts have had their use, and a second table would be as large.
  const [nearest, indices] = [nearestIn(colours), histogram.counts];
  for (const colour of histogram.colours) indices[colour] = nearest(colour);
  return { colours, indices };
}
