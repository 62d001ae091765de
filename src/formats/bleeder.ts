import { Envelope } from "./envelope.js";

/** How far below a row its colours are looked for. Upwards and sideways there is no limit. */
export const BAND = 64;

const RING = BAND + 1;

/**
 * A queue of rows, which come out with colour in their transparent pixels. It is a distance transform in two steps: the
 * nearest visible pixel of each column, and then the nearest of those. A pixel is one word, or two at 16 bits.
 */
export class Bleeder {
  /** Alpha's bits in the last word of a pixel. */
  private readonly alpha: number;
  /** The rows that wait. Those above the first visible one are only counted. */
  private readonly ring: Int32Array;
  private readonly isFull = new Array<boolean>(RING);
  /** For each column, the last visible pixel that has left, and its row. */
  private readonly above: Int32Array;
  private readonly aboveRows: Float64Array;
  /** For each column, the first row ahead that is not known to be transparent there. */
  private readonly belowRows: Int32Array;
  /** For each column, the nearer of those two pixels. */
  private readonly nearest: Int32Array;
  private readonly envelope: Envelope;
  private firstVisible = Infinity;
  private pushed = 0;
  private shifted = 0;

  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly words: number,
  ) {
    this.alpha = words === 1 ? 0xff << 24 : 0xffff << 16;
    this.ring = new Int32Array(Math.min(RING, height) * width * words);
    this.above = new Int32Array(width * words);
    this.aboveRows = new Float64Array(width).fill(-Infinity);
    this.belowRows = new Int32Array(width);
    this.nearest = new Int32Array(width * words);
    this.envelope = new Envelope(width);
  }

  /** Lets rows go by as they are, if nothing waits and they have no transparent pixel. It says whether it did. */
  skip(rows: Int32Array): boolean {
    if (this.shifted < this.pushed || rows.length === 0 || !this.areAll(rows, true)) return false;
    this.firstVisible = Math.min(this.firstVisible, this.pushed);
    this.pushed += rows.length / this.above.length;
    this.shifted = this.pushed;
    this.leaveFull(rows.subarray(-this.above.length));
    return true;
  }

  /** Adds a row. All that are ready must be shifted before the next. */
  push(row: Int32Array): void {
    const y = this.pushed++;
    if (y < this.firstVisible && this.areAll(row, false)) return;
    this.firstVisible = Math.min(this.firstVisible, y);
    this.isFull[y % RING] = this.areAll(row, true);
    this.ring.set(row, (y % RING) * row.length);
  }

  get isReady(): boolean {
    const { shifted, pushed, firstVisible } = this;
    if (shifted === pushed) return false;
    if (pushed === this.height || pushed > Math.max(shifted, firstVisible) + BAND) return true;
    return shifted >= firstVisible && this.isFull[shifted % RING];
  }

  /** Writes the oldest row into `row`. */
  shift(row: Int32Array): void {
    const y = this.shifted++;
    const [isStored, start] = [y >= this.firstVisible, (y % RING) * row.length];
    if (isStored) row.set(this.ring.subarray(start, start + row.length));
    else row.fill(0);
    if (isStored && this.isFull[y % RING]) this.leaveFull(row);
    else if (this.firstVisible < this.pushed) {
      this.searchColumns(y);
      this.paint(row, this.envelope.lowest());
    }
  }

  private areAll(pixels: Int32Array, visible: boolean): boolean {
    const { words, alpha } = this;
    for (let at = words - 1; at < pixels.length; at += words)
      if (((pixels[at] & alpha) !== 0) !== visible) return false;
    return true;
  }

  private leaveFull(row: Int32Array): void {
    this.above.set(row);
    this.aboveRows.fill(this.shifted - 1);
  }

  private searchColumns(y: number): void {
    const { width, words, alpha, ring, above, aboveRows, belowRows, nearest, envelope, pushed } = this;
    const [top, last] = [Math.max(y, this.firstVisible) | 0, words - 1];
    for (let x = 0; x < width; x++) {
      let below = Math.max(belowRows[x], top);
      while (below < pushed && (ring[((below % RING) * width + x) * words + last] & alpha) === 0) below++;
      belowRows[x] = below;
      const up = y - aboveRows[x];
      const isBelow = below < pushed && below - y < up;
      if (!isBelow && up === Infinity) continue;
      const to = x * words;
      const from = isBelow ? ((below % RING) * width + x) * words : to;
      const source = isBelow ? ring : above;
      nearest[to] = source[from];
      nearest[to + last] = source[from + last];
      envelope.add(x, isBelow ? below - y : up);
      if (below !== y) continue;
      aboveRows[x] = y;
      above[to] = nearest[to];
      above[to + last] = nearest[to + last];
    }
  }

  private paint(row: Int32Array, columns: Int32Array): void {
    const { width, words, alpha, nearest } = this;
    const last = words - 1;
    for (let x = 0; x < width; x++) {
      if ((row[x * words + last] & alpha) !== 0) continue;
      row[x * words] = nearest[columns[x] * words];
      row[x * words + last] = nearest[columns[x] * words + last] & ~alpha;
    }
  }
}
