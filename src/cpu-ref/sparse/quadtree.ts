import type { Region } from "../../runtime/image.js";
import { VECTOR } from "../wasm/layout.js";
import { type Occupied, type Views, viewsUpTo } from "../wasm/memory.js";
import { FINDING_CELL, FOUND, LEAF, PIXEL_CELL } from "./cells.js";
import type { Compiled, Exports } from "./compile.js";
import { STORED } from "./kernel-tape.js";
import { Leaves } from "./leaves.js";
import { MOST_GROWTH, type Shortener } from "./shorten.js";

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
  /** A pixel is so dear that even the quarters of a leaf are worth bounding. */
  readonly searches: boolean;
}

const aligned = (address: number): number => (address + 63) & ~63;

/** Quarters a region down to its leaves. The memory holds a stack of tapes, each followed by its cells. */
export class Quadtree {
  private views: Views;
  private readonly exports: Exports;
  private readonly leaves: Leaves;
  /** The addresses of the block and of the first tape. */
  private readonly block: number;
  private readonly stack: number;
  private readonly pitch: number;

  constructor(
    loaded: Compiled & Occupied<Exports>,
    private readonly shortener: Shortener,
    private readonly job: Job,
  ) {
    const { exports, registers, space } = loaded;
    [this.views, this.exports] = [loaded, exports];
    this.pitch = 4 * job.words * BLOCK;
    this.block = aligned(space);
    const gathered = this.block + this.pitch * BLOCK;
    this.stack = gathered + PIXEL_CELL * job.words;
    this.leaves = new Leaves(exports, registers, job.passes, job.words, this.pitch, gathered);
    loaded.ints[registers.turn >> 2] = 0;
  }

  /** Draws the region by a tape that makes some count of values. */
  draw(code: Int32Array, values: number): void {
    const { stack, job } = this;
    this.reserve(stack + code.byteLength);
    this.views.ints.set(code, stack >> 2);
    const size = 2 ** Math.ceil(Math.log2(Math.max(job.region.width, job.region.height, 2 * LEAF)));
    this.quarter(0, 0, size >> 1, stack, stack + code.byteLength, values);
    if (size <= BLOCK) this.copyOut(0, 0);
  }

  private reserve(end: number): void {
    if (end > this.views.heap.length) this.views = viewsUpTo(end);
  }

  /** Where the cells of a tape start, after room for four colours. */
  private cellsAfter(end: number): number {
    return aligned(end + VECTOR * this.job.words);
  }

  private quarter(left: number, top: number, half: number, start: number, end: number, values: number): void {
    const { shortener } = this;
    const cells = this.cellsAfter(end);
    const nextEnd = cells + values * FINDING_CELL + MOST_GROWTH * (end - start);
    this.reserve(nextEnd);
    const busy = this.bound(left, top, half, start, end, cells);
    for (let lane = 0; lane < 4; lane++) {
      const column = left + (lane & 1) * half;
      const row = top + (lane >> 1) * half;
      if ((busy >> lane) & 1) {
        const next = shortener.shorten(this.views.ints, start >> 2, end >> 2, cells >> 2, lane, nextEnd >> 2) << 2;
        if (half > LEAF) this.quarter(column, row, half >> 1, next, nextEnd, shortener.values);
        else this.shade(column, row, next, nextEnd, shortener.values);
      }
      if (half === BLOCK) this.copyOut(column, row);
    }
  }

  /** Bounds four tiles, and fills those that are flat, unless they are too large to. It gives a bit for each of the rest. */
  private bound(left: number, top: number, half: number, start: number, end: number, cells: number): number {
    const { region, words } = this.job;
    this.placeQuarters(cells, left, top, half);
    this.exports.bound(start, cells, end);
    const sources = (cells + STORED * FINDING_CELL + FOUND.source) >> 2;
    let busy = 0;
    for (let lane = 0; lane < 4; lane++) {
      const column = left + (lane & 1) * half;
      const row = top + (lane >> 1) * half;
      if (column >= region.width || row >= region.height) continue;
      if (half >= BLOCK || this.views.ints[sources + lane] >= 0) busy |= 1 << lane;
      else {
        const out = this.addressOf(column, row);
        this.exports.fill(cells - 4 * words * (4 - lane), out, this.pitch, half, out + half * this.pitch);
      }
    }
    return busy;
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
      const y = x + (FINDING_CELL >> 2);
      floats[x + (FOUND.low >> 2)] = firstX + Math.min(column, region.width - 1);
      floats[x + (FOUND.high >> 2)] = firstX + Math.min(column + half, region.width) - 1;
      floats[y + (FOUND.low >> 2)] = firstY - Math.min(row + half, region.height) + 1;
      floats[y + (FOUND.high >> 2)] = firstY - Math.min(row, region.height - 1);
      ints[x + (FOUND.source >> 2)] = 0;
      ints[y + (FOUND.source >> 2)] = 1;
      ints[x + (FOUND.isFlushed >> 2)] = ints[y + (FOUND.isFlushed >> 2)] = -1;
    }
  }

  private addressOf(column: number, row: number): number {
    return this.block + (row & (BLOCK - 1)) * this.pitch + (column & (BLOCK - 1)) * 4 * this.job.words;
  }

  private shade(column: number, row: number, start: number, end: number, values: number): void {
    const { region, imageHeight, searches } = this.job;
    const cells = this.cellsAfter(end);
    this.reserve(cells + values * PIXEL_CELL);
    const quarters = searches ? this.bound(column, row, LEAF >> 1, start, end, cells) : 15;
    const top = imageHeight - region.y;
    this.exports.place(cells, region.x + column, top - row, region.x + region.width, top - region.height);
    this.leaves.shade(this.views, start, end, cells, this.addressOf(column, row), quarters);
  }

  private copyOut(left: number, top: number): void {
    const { region, target, words } = this.job;
    const length = Math.min(BLOCK, region.width - left) * words;
    for (let row = 0; length > 0 && row < Math.min(BLOCK, region.height - top); row++) {
      const start = (this.block + row * this.pitch) >> 2;
      target.set(this.views.ints.subarray(start, start + length), ((top + row) * region.width + left) * words);
    }
  }
}
