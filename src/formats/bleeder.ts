import { Envelope } from "./envelope.js";

/** How far below a row its colours are looked for. Upwards and sideways there is no limit. */
const BAND = 64;

const RING = BAND + 1;
const NONE = -1;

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
  /** For each column, the first of the waiting rows that is visible there, or `NONE`. */
  private readonly belowRows: Int32Array;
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
    this.belowRows = new Int32Array(width).fill(NONE);
    this.envelope = new Envelope(width);
  }

  /** Lets rows go by as they are, if nothing waits and they have no transparent pixel. It says whether it did. */
  skip(rows: Int32Array): boolean {
    if (this.shifted < this.pushed || rows.length === 0 || this.hasHoles(rows)) return false;
    this.firstVisible = Math.min(this.firstVisible, this.pushed);
    this.pushed += rows.length / this.above.length;
    this.shifted = this.pushed;
    this.above.set(rows.subarray(-this.above.length));
    this.aboveRows.fill(this.pushed - 1);
    return true;
  }

  /** Adds a row. All that are ready must be shifted before the next. */
  push(row: Int32Array): void {
    const y = this.pushed++;
    if (this.offer(row, y)) this.firstVisible = Math.min(this.firstVisible, y);
    if (y < this.firstVisible) return;
    this.isFull[y % RING] = !this.hasHoles(row);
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
    if (this.firstVisible === Infinity) return;
    this.searchColumns(y);
    this.paint(row, y, this.envelope.lowest());
  }

  private hasHoles(pixels: Int32Array): boolean {
    const { words, alpha } = this;
    for (let at = words - 1; at < pixels.length; at += words) if ((pixels[at] & alpha) === 0) return true;
    return false;
  }

  /** Makes a row the one below, in each column that has none and where the row is visible. It says if any pixel is. */
  private offer(row: Int32Array, y: number): boolean {
    const { width, words, alpha, belowRows } = this;
    let isSeen = false;
    for (let x = 0; x < width; x++) {
      if ((row[x * words + words - 1] & alpha) === 0) continue;
      isSeen = true;
      if (belowRows[x] === NONE) belowRows[x] = y;
    }
    return isSeen;
  }

  /** The first row after `y` that is visible in a column, of those that wait. */
  private nextBelow(x: number, y: number): number {
    const { width, words, alpha, ring, pushed } = this;
    for (let below = y + 1; below < pushed; below++)
      if ((ring[((below % RING) * width + x) * words + words - 1] & alpha) !== 0) return below;
    return NONE;
  }

  private searchColumns(y: number): void {
    const { width, words, ring, above, aboveRows, belowRows, envelope } = this;
    for (let x = 0; x < width; x++) {
      const up = y - aboveRows[x];
      const below = belowRows[x];
      if (below === y) {
        for (let at = x * words; at < (x + 1) * words; at++) above[at] = ring[(y % RING) * above.length + at];
        aboveRows[x] = y;
        belowRows[x] = this.nextBelow(x, y);
        envelope.add(x, 0);
      } else if (below !== NONE) envelope.add(x, Math.min(up, below - y));
      else if (up !== Infinity) envelope.add(x, up);
    }
  }

  private paint(row: Int32Array, y: number, columns: Int32Array): void {
    const { width, words, alpha, ring, above, aboveRows, belowRows } = this;
    const last = words - 1;
    let [column, head, tail] = [NONE, 0, 0];
    for (let x = 0; x < width; x++) {
      if ((row[x * words + last] & alpha) !== 0) continue;
      if (columns[x] !== column) {
        column = columns[x];
        const below = belowRows[column];
        const isBelow = below !== NONE && below - y < y - aboveRows[column];
        const source = isBelow ? ring : above;
        const from = ((isBelow ? (below % RING) * width : 0) + column) * words;
        head = source[from];
        tail = source[from + last] & ~alpha;
      }
      row[x * words] = head;
      row[x * words + last] = tail;
    }
  }
}
