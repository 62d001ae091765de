import type { Views } from "../wasm/memory.js";
import { USUAL_TURNS } from "../wasm/unroll.js";
import { LEAF, PIXEL_CELL, type Registers } from "./cells.js";
import type { Exports } from "./compile.js";

const PIXELS = LEAF * LEAF;

/** Shades the smallest tiles, each in passes over ever fewer of its pixels. */
export class Leaves {
  /** Where in its tile each pixel of a pass belongs. */
  private readonly homes = new Uint8Array(PIXELS);
  private turnLimit = 0;

  constructor(
    private readonly exports: Exports,
    private readonly registers: Registers,
    private readonly passes: readonly number[],
    /** The words of a pixel, the bytes of a row of output, and the address of room for one tile's pixels. */
    private readonly words: number,
    private readonly pitch: number,
    private readonly gathered: number,
  ) {}

  /** Runs a tape on the pixels whose centres are in the first two cells. `quarters` has a bit for each that is wanted. */
  shade(views: Views, start: number, end: number, cells: number, out: number, quarters: number): void {
    const { exports, passes } = this;
    const { ints } = views;
    const marks = this.registers.unfinished >> 2;
    let count = PIXELS;
    if (quarters !== 15) {
      // The marks of the left and right halves of the rows alternate.
      ints[marks] = ints[marks + 1] = (quarters & 1 ? 0x000f000f : 0) | (quarters & 2 ? 0x0f000f00 : 0);
      ints[marks + 2] = ints[marks + 3] = (quarters & 4 ? 0x000f000f : 0) | (quarters & 8 ? 0x0f000f00 : 0);
      count = this.gatherMarked(views, cells, count);
    }
    for (let pass = 0; count > 0; pass++) {
      ints[marks] = ints[marks + 1] = ints[marks + 2] = ints[marks + 3] = 0;
      this.limitTurns(ints, passes[pass]);
      if (count === PIXELS) exports.shade(start, cells, PIXEL_CELL, out, this.pitch, end);
      else {
        exports.shade(start, cells, 4 * count, this.gathered, 4 * this.words * LEAF, end);
        this.scatter(ints, out, count);
      }
      if (pass + 1 === passes.length || (ints[marks] | ints[marks + 1] | ints[marks + 2] | ints[marks + 3]) === 0)
        break;
      count = this.gatherMarked(views, cells, count);
    }
  }

  private limitTurns(ints: Int32Array, limit: number): void {
    if (limit === this.turnLimit) return;
    this.turnLimit = limit;
    for (let before = 0; before <= USUAL_TURNS; before++)
      ints[(this.registers.turnsLeft >> 2) + before] = 4 * Math.max(limit - before, 0);
  }

  /** Moves the coordinates of the marked pixels to the front, and gives their count. */
  private gatherMarked({ ints, heap }: Views, cells: number, count: number): number {
    const { homes } = this;
    const marks = this.registers.unfinished;
    const x = cells >> 2;
    const y = x + PIXELS;
    let kept = 0;
    for (let four = 0; four < count; four += 4) {
      for (let at = four, bits = heap[marks + (four >> 2)]; bits !== 0 && at < count; at++, bits >>= 1) {
        ints[x + kept] = ints[x + at];
        ints[y + kept] = ints[y + at];
        homes[kept] = count === PIXELS ? at : homes[at];
        kept += bits & 1;
      }
    }
    // The lanes that are left over must not want turns of their own.
    for (let at = kept; (at & 3) !== 0; at++) {
      ints[x + at] = ints[x + kept - 1];
      ints[y + at] = ints[y + kept - 1];
    }
    return kept;
  }

  private scatter(ints: Int32Array, out: number, count: number): void {
    const { homes, pitch, words } = this;
    for (let at = 0, from = this.gathered >> 2; at < count; at++) {
      const to = ((out + (homes[at] >> 3) * pitch) >> 2) + (homes[at] & 7) * words;
      for (let word = 0; word < words; word++) ints[to + word] = ints[from++];
    }
  }
}
