import { FINDING_CELL, FOUND } from "./cells.js";
import { CONSTANT, HEAD, type KernelTape, lengthOf, STORED } from "./kernel-tape.js";

// Places here are counted in words.

const CELL = FINDING_CELL >> 2;
const LOW = FOUND.low >> 2;
const SOURCE = FOUND.source >> 2;
const IGNORED = FOUND.ignored >> 2;
const FIRST = FOUND.first >> 2;
const COUNT = FOUND.count >> 2;

/** A shortened tape is at most this many times as long: at worst, each argument has become an instruction. */
export const MOST_GROWTH = HEAD + 3;

/**
 * Shortens a tape for one tile, as in Matt Keeter's "Massively Parallel Rendering of Complex Closed-Form Implicit
 * Surfaces". A value that equals an earlier one there gives way to it, one that is fixed or ignored becomes a constant,
 * and whatever then leads to no output is dropped.
 */
export class Shortener {
  /** How many values the last tape makes. */
  values = 0;
  private readonly varying: Int32Array;
  private readonly lengths: Int32Array;
  /** By a value's old number: its new one, if it is the first result of an instruction that stays, and as a constant. */
  private readonly numbers: Int32Array;
  private readonly constants: Int32Array;
  /** The values that have become constants. */
  private readonly fixed: Int32Array;

  constructor({ kernels, code, values }: KernelTape) {
    this.varying = Int32Array.from(kernels, ({ varying }) => varying);
    this.lengths = Int32Array.from(kernels, lengthOf);
    [this.numbers, this.constants, this.fixed] = [0, 1, 2].map(() => new Int32Array(values + code.length));
  }

  /**
   * Reads the tape from `start` to `end` backwards, with one lane of its `cells`, and writes the shorter one to end at
   * `to`. It gives the start of that.
   */
  shorten(ints: Int32Array, start: number, end: number, cells: number, lane: number, to: number): number {
    const { varying, lengths, numbers, constants, fixed } = this;
    const laneCells = cells + lane;
    let values = STORED + 1;
    let fixedCount = 0;
    numbers[STORED] = STORED;
    for (let at = end; at > start; ) {
      const kernel = ints[at - 1];
      const length = lengths[kernel];
      at -= length;
      const own = ints[at + 1];
      if (numbers[own] === 0) continue;
      to -= length;
      ints[to] = kernel;
      ints[to + 1] = numbers[own];
      numbers[own] = 0;
      let word = HEAD;
      for (let ignored = ints[laneCells + own * CELL + IGNORED]; word < HEAD + varying[kernel]; word++, ignored >>= 1) {
        const arg = ints[at + word];
        const source = ints[laneCells + arg * CELL + SOURCE];
        if (source < 0 || ignored & 1) {
          if (constants[arg] === 0) {
            constants[arg] = values++;
            fixed[fixedCount++] = arg;
          }
          ints[to + word] = constants[arg];
        } else if (source < STORED) ints[to + word] = source;
        else {
          const first = ints[cells + source * CELL + FIRST];
          if (numbers[first] === 0) {
            numbers[first] = values;
            values += ints[cells + source * CELL + COUNT];
          }
          ints[to + word] = numbers[first] + source - first;
        }
      }
      for (; word < length; word++) ints[to + word] = ints[at + word];
    }
    while (fixedCount > 0) {
      const arg = fixed[--fixedCount];
      ints[--to] = CONSTANT;
      ints[--to] = ints[laneCells + arg * CELL + LOW];
      ints[--to] = constants[arg];
      ints[--to] = CONSTANT;
      constants[arg] = 0;
    }
    this.values = values;
    return to;
  }
}
