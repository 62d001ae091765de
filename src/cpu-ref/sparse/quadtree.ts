import type { Region } from "../../runtime/image.js";
import { VECTOR } from "../fast/layout.js";
import { type Occupied, type Views, viewsUpTo } from "../fast/memory.js";
import { USUAL_TURNS } from "../fast/unroll.js";
import { FINDING_CELL, FOUND, LEAF, PIXEL_CELL } from "./cells.js";
import type { Compiled, Exports } from "./compile.js";
import type { Shortener } from "./shorten.js";

/** Pixels are drawn into a square of this side, which fits a cache, and copied out from there. */
const BLOCK = 256;

/** What is to be drawn, and where to. */
export interface Job {
  readonly region: Region;
  readonly imageHeight: number;
  readonly target: Int32Array;
  /** The 32-bit words of one pixel. */
  readonly words: number;
  readonly passes: readonly number[];
}

const aligned = (address: number): number => (address + 63) & ~63;

/** Quarters a region down to its leaves. The memory holds a stack of tapes, each followed by its cells. */
export class Quadtree {
  private views: Views;
  private readonly exports: Exports;
  /** The addresses of the block, of the pixels of a later pass, and of the first tape. */
  private readonly block: number;
  private readonly gathered: number;
  private readonly stack: number;
  private readonly pitch: number;
  /** Where in its leaf each pixel of a later pass belongs. */
  private readonly homes = new Uint8Array(LEAF * LEAF);
  private turnLimit = 0;

  constructor(
    private readonly loaded: Compiled & Occupied<Exports>,
    private readonly shortener: Shortener,
    private readonly job: Job,
  ) {
    this.views = loaded;
    this.exports = loaded.exports;
    this.pitch = 4 * job.words * BLOCK;
    this.block = aligned(loaded.space);
    this.gathered = this.block + this.pitch * BLOCK;
    this.stack = this.gathered + PIXEL_CELL * job.words;
  }

  /** Draws the region by a tape that makes some count of values. */
  draw(code: Int32Array, values: number): void {
    const { stack, job } = this;
    this.reserve(stack + code.byteLength);
    this.views.ints.set(code, stack >> 2);
    this.views.ints[this.loaded.registers.turn >> 2] = 0;
    const size = 2 ** Math.ceil(Math.log2(Math.max(job.region.width, job.region.height, 2 * LEAF)));
    this.quarter(0, 0, size, stack, stack + code.byteLength, values);
    if (size <= BLOCK) this.copyOut(0, 0);
  }

  private reserve(end: number): void {
    if (end > this.views.heap.length) this.views = viewsUpTo(end);
  }

  private quarter(left: number, top: number, size: number, start: number, end: number, values: number): void {
    const { region, words } = this.job;
    const half = size >> 1;
    const cells = aligned(end);
    const colours = cells + values * FINDING_CELL;
    const next = colours + words * VECTOR;
    this.reserve(next + 4 * this.shortener.mostWords);
    this.placeQuarters(cells, left, top, half);
    this.exports.bound(start, cells, end);
    for (let lane = 0; lane < 4; lane++) {
      const column = left + (lane & 1) * half;
      const row = top + (lane >> 1) * half;
      if (column >= region.width || row >= region.height) continue;
      if (half <= BLOCK && this.views.floats[((colours - FINDING_CELL + FOUND.source) >> 2) + lane] < 0) {
        const out = this.addressOf(column, row);
        this.exports.fill(colours + 4 * words * lane, out, this.pitch, half, out + half * this.pitch);
      } else {
        const nextEnd = this.shortener.shorten(this.views, cells >> 2, values, lane, next >> 2) << 2;
        if (half > LEAF) this.quarter(column, row, half, next, nextEnd, this.shortener.values);
        else this.shade(column, row, next, nextEnd, this.shortener.values);
      }
      if (half === BLOCK) this.copyOut(column, row);
    }
  }

  /** Makes the first two cells the coordinates of four tiles. */
  private placeQuarters(cells: number, left: number, top: number, half: number): void {
    const { ints, floats } = this.views;
    const { region, imageHeight } = this.job;
    const firstX = region.x + 0.5;
    const firstY = imageHeight - region.y - 0.5;
    for (let lane = 0; lane < 4; lane++) {
      const column = left + (lane & 1) * half;
      const row = top + (lane >> 1) * half;
      const x = (cells >> 2) + lane;
      const y = x + FINDING_CELL / 4;
      floats[x + FOUND.low / 4] = firstX + Math.min(column, region.width - 1);
      floats[x + FOUND.high / 4] = firstX + Math.min(column + half, region.width) - 1;
      floats[y + FOUND.low / 4] = firstY - Math.min(row + half, region.height) + 1;
      floats[y + FOUND.high / 4] = firstY - Math.min(row, region.height - 1);
      floats[x + FOUND.source / 4] = 0;
      floats[y + FOUND.source / 4] = 1;
      ints[x + FOUND.isFlushed / 4] = ints[y + FOUND.isFlushed / 4] = -1;
    }
  }

  private addressOf(column: number, row: number): number {
    return this.block + (row % BLOCK) * this.pitch + (column % BLOCK) * 4 * this.job.words;
  }

  private limitTurns(limit: number): void {
    if (limit === this.turnLimit) return;
    this.turnLimit = limit;
    for (let before = 0; before <= USUAL_TURNS; before++)
      this.views.ints[(this.loaded.registers.turnsLeft >> 2) + before] = 4 * Math.max(limit - before, 0);
  }

  private shade(column: number, row: number, start: number, end: number, values: number): void {
    const { region, imageHeight, passes, words } = this.job;
    const cells = aligned(end);
    this.reserve(cells + values * PIXEL_CELL);
    const { ints } = this.views;
    const out = this.addressOf(column, row);
    const top = imageHeight - region.y;
    const marks = this.loaded.registers.unfinished >> 2;
    this.exports.place(cells, region.x + column, top - row, region.x + region.width, top - region.height);
    for (let pass = 0, count = LEAF * LEAF; count > 0; pass++) {
      ints[marks] = ints[marks + 1] = ints[marks + 2] = ints[marks + 3] = 0;
      this.limitTurns(passes[pass]);
      if (pass === 0) this.exports.shade(start, cells, PIXEL_CELL, out, this.pitch, end);
      else {
        this.exports.shade(start, cells, 4 * count, this.gathered, 4 * words * LEAF, end);
        this.scatter(out, count);
      }
      if (pass + 1 === passes.length || (ints[marks] | ints[marks + 1] | ints[marks + 2] | ints[marks + 3]) === 0)
        break;
      count = this.gatherUnfinished(cells, count, pass === 0);
    }
  }

  /** Moves the coordinates of the pixels that want more turns to the front, and gives their count. */
  private gatherUnfinished(cells: number, count: number, isFirst: boolean): number {
    const { homes } = this;
    const { ints, heap } = this.views;
    const marks = this.loaded.registers.unfinished;
    const [x, y] = [cells >> 2, (cells + PIXEL_CELL) >> 2];
    let kept = 0;
    for (let at = 0; at < count; at++) {
      ints[x + kept] = ints[x + at];
      ints[y + kept] = ints[y + at];
      homes[kept] = isFirst ? at : homes[at];
      kept += (heap[marks + (at >> 2)] >> (at & 3)) & 1;
    }
    // The lanes that are left over must not want turns of their own.
    for (let at = kept; (at & 3) !== 0; at++) {
      ints[x + at] = ints[x + kept - 1];
      ints[y + at] = ints[y + kept - 1];
    }
    return kept;
  }

  private scatter(out: number, count: number): void {
    const { homes, pitch } = this;
    const { ints } = this.views;
    const { words } = this.job;
    for (let at = 0, from = this.gathered >> 2; at < count; at++) {
      const to = ((out + (homes[at] >> 3) * pitch) >> 2) + (homes[at] & 7) * words;
      for (let word = 0; word < words; word++) ints[to + word] = ints[from++];
    }
  }

  private copyOut(left: number, top: number): void {
    const { region, target, words } = this.job;
    const length = Math.min(BLOCK, region.width - left) * words;
    for (let row = 0; row < Math.min(BLOCK, region.height - top); row++) {
      const start = (this.block + row * this.pitch) >> 2;
      target.set(this.views.ints.subarray(start, start + length), ((top + row) * region.width + left) * words);
    }
  }
}
