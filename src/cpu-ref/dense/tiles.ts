import type { Region } from "../../runtime/image.js";
import type { CpuFrame } from "../interpreter.js";
import { VECTOR } from "../wasm/layout.js";
import { trimMemory } from "../wasm/memory.js";
import type { Compiled } from "./compile.js";
import type { DenseEngine } from "./engine.js";

/** An image is drawn in chunks that fit a cache, each a row of the largest tiles. */
const [CHUNK_WIDTH, ROOT] = [1024, 256];

/** Tiles are quartered down to this size; further where pruning is cheap, or loops can drop turns. */
const [LEAF, SMALL_LEAF] = [16, 8];

/** Pruning is cheap if it takes no more steps than this. */
const MOST_CHEAP = 1000;

/** Beside a square with no flat tile at all, such as one of noise, small tiles are unlikely to repay their intervals. */
const BUSY_LEAF = 64;

/** The share of their runs that memos must miss to be worse than none. */
const LEAST_MISSED = 0.75;

const LEVELS = Math.log2(ROOT / SMALL_LEAF) + 1;

/** The bytes that a chunk's columns, or its rows, may take. A program with huge records gets smaller chunks. */
const MOST_RECORDED = 2 ** 25;

/** How many columns or rows a chunk has, in whole records of four. */
const fitting = (wanted: number, recordSize: number): number =>
  4 * Math.min(Math.ceil(wanted / 4), Math.ceil(MOST_RECORDED / recordSize));

/** The size of a chunk, and the offsets of the parts of the working space. */
function arrange({ columnSize, rowSize, tileSize, lists }: Compiled, region: Region, words: number) {
  const chunkWidth = fitting(Math.min(region.width, CHUNK_WIDTH), columnSize);
  const chunkHeight = fitting(Math.min(region.height, ROOT), rowSize);
  const rows = (chunkWidth / 4) * columnSize;
  const tiles = rows + (chunkHeight / 4) * rowSize;
  const out = tiles + LEVELS * tileSize;
  const turns = out + 4 * words * chunkWidth * chunkHeight;
  const size = lists.reduce((sum, { count }) => sum + 4 * LEVELS * count, turns);
  return { chunkWidth, chunkHeight, rows, tiles, out, turns, size };
}

/** Draws a region into `target`, which has `words` 32-bit words for each pixel. */
export function drawTiles(
  engine: DenseEngine,
  frame: CpuFrame,
  region: Region,
  target: Int32Array,
  words: number,
): void {
  const loaded = engine.load(frame, (compiled) => arrange(compiled, region, words).size);
  const { exports, heap, ints, floats, space, columnSize, rowSize, tileSize, flatOffset, lists, memos } = loaded;
  const { chunkWidth, chunkHeight, ...parts } = arrange(loaded, region, words);
  const pitch = chunkWidth * words;
  const [rows, tiles, out] = [space + parts.rows, space + parts.tiles, space + parts.out];
  const finest = lists.length > 0 || loaded.pruningSize <= MOST_CHEAP ? SMALL_LEAF : LEAF;
  let [leaf, flats, isStraight] = [finest, 0, false];

  // Each loop has a list of turns for each level. The first holds them all.
  let free = (space + parts.turns) >> 2;
  const listStarts = lists.map(({ count }) => {
    for (let turn = 0; turn < count; turn++) ints[free + turn] = 4 * turn;
    free += LEVELS * count;
    return free - LEVELS * count;
  });

  /** The size of the chunk in hand, and the coordinates of its top left pixel. */
  let [width, height, firstX, firstY] = [0, 0, 0, 0];
  const xAt = (column: number): number => firstX + Math.min(column, width - 1);
  const yAt = (row: number): number => firstY - Math.min(row, height - 1);

  function paint(draw: typeof exports.pixels, column: number, row: number, size: number, tile: number): void {
    const end = (Math.min(column + size, width) + 3) >> 2;
    draw(
      space + (column >> 2) * columnSize,
      row,
      tile,
      space + end * columnSize,
      Math.min(row + size, height),
      rows,
      out + 4 * (row * pitch + column * words),
      4 * pitch,
    );
  }

  /** Paints a tile that is not flat. Once the memos have missed all over a large one, the rest of its square does without. */
  function shade(column: number, row: number, size: number, tile: number): void {
    if (!memos || size < BUSY_LEAF) paint(exports.pixels, column, row, size, tile);
    else if (isStraight) paint(exports.straight as typeof exports.pixels, column, row, size, tile);
    else {
      ints[memos.misses >> 2] = 0;
      paint(exports.pixels, column, row, size, tile);
      isStraight = ints[memos.misses >> 2] > LEAST_MISSED * memos.count * ((size * size) / 4);
    }
  }

  /** Where each list of each level ends, in words. */
  const listEnds = new Int32Array(LEVELS * lists.length);

  /** Narrows each list of a level to the turns that matter in one quarter, and makes the result current. */
  function narrowLists(level: number, record: number, lane: number): void {
    for (let at = 0; at < lists.length; at++) {
      const { header, turnFlags, count } = lists[at];
      const from = listStarts[at] + level * count;
      const length = listEnds[level * lists.length + at] - from;
      const start = from + count;
      let end = start;
      // Which turns stay is as good as random, so each is written and then kept or not, with no branch.
      for (let turn = 0; turn < length; turn++) {
        const flags = heap[record + turnFlags + turn] >> lane;
        const restarts = (flags >> 4) & 1;
        end += (start - end) & -restarts;
        ints[end] = ints[from + turn];
        end += (flags & 1) | restarts;
      }
      ints[header >> 2] = start << 2;
      ints[(header >> 2) + 1] = end << 2;
    }
  }

  function quarter(left: number, top: number, size: number, level: number): void {
    const half = size >> 1;
    const record = tiles + level * tileSize;
    for (let lane = 0; lane < 4; lane++) {
      const column = left + (lane & 1) * half;
      const row = top + (lane >> 1) * half;
      const at = (record >> 2) + lane;
      floats[at] = xAt(column);
      floats[at + 4] = xAt(column + half - 1);
      floats[at + 8] = yAt(row + half - 1);
      floats[at + 12] = yAt(row);
    }
    for (let at = 0; at < lists.length; at++)
      listEnds[level * lists.length + at] = ints[(lists[at].header >> 2) + 1] >> 2;
    exports.prune(record);
    for (let lane = 0; lane < 4; lane++) {
      const column = left + (lane & 1) * half;
      const row = top + (lane >> 1) * half;
      const tile = record + 4 * lane;
      if (column >= width || row >= height) continue;
      if (ints[(tile + flatOffset) >> 2]) {
        paint(exports.fill, column, row, half, tile);
        flats++;
        continue;
      }
      narrowLists(level, record, lane);
      if (half > leaf) quarter(column, row, half, level + 1);
      else shade(column, row, half, tile);
    }
  }

  /** An engine swaps in optimised code only between calls, so each is kept short. */
  function paintInParts(left: number): void {
    for (let row = 0; row < height; row += BUSY_LEAF)
      for (let column = left; column < Math.min(left + ROOT, width); column += BUSY_LEAF)
        paint(exports.pixels, column, row, BUSY_LEAF, 0);
  }

  /** Writes the coordinates that start each record, and has the rest worked out. */
  function prepare(
    work: typeof exports.rows,
    start: number,
    recordSize: number,
    count: number,
    coordinate: (at: number) => number,
  ): void {
    const records = Math.ceil(count / 4);
    for (let at = 0; at < 4 * records; at++) floats[(start + (at >> 2) * recordSize) / 4 + (at & 3)] = coordinate(at);
    work(start, start + records * Math.max(recordSize, VECTOR));
  }

  for (let left = 0; left < region.width; left += chunkWidth) {
    [width, firstX] = [Math.min(chunkWidth, region.width - left), region.x + left + 0.5];
    prepare(exports.columns, space, columnSize, width, xAt);
    for (let top = 0; top < region.height; top += chunkHeight) {
      [height, firstY] = [
        Math.min(chunkHeight, region.height - top),
        frame.inputs.resolution[1] - region.y - top - 0.5,
      ];
      prepare(exports.rows, rows, rowSize, height, yAt);
      for (let column = 0; column < width; column += ROOT) {
        for (const [at, { header, count }] of lists.entries())
          ints.set([4 * listStarts[at], 4 * (listStarts[at] + count)], header / 4);
        [flats, isStraight] = [0, false];
        if (loaded.prunes) quarter(column, 0, ROOT, 0);
        else paintInParts(column);
        leaf = flats > 0 || lists.length > 0 ? finest : BUSY_LEAF;
      }
      const isWhole = pitch === region.width * words;
      for (let row = 0; row < (isWhole ? 1 : height); row++) {
        const start = out / 4 + row * pitch;
        target.set(
          ints.subarray(start, start + (isWhole ? height * pitch : width * words)),
          ((top + row) * region.width + left) * words,
        );
      }
    }
  }
  trimMemory();
}
