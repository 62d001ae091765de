import type { Views } from "../fast/memory.js";
import { FINDING_CELL, FOUND } from "./cells.js";
import { CONSTANT, HEAD, type KernelTape, lengthOf } from "./kernel-tape.js";

// Places here are counted in words.

const CELL = FINDING_CELL / 4;
const [LOW, SOURCE, IGNORED, WRITER] = [FOUND.low, FOUND.source, FOUND.ignored, FOUND.writer].map((at) => at / 4);

/**
 * Shortens a tape for one tile, as in Matt Keeter's "Massively Parallel Rendering of Complex Closed-Form Implicit
 * Surfaces". A value that equals an earlier one there gives way to it, one that is fixed or ignored becomes a constant,
 * and whatever then leads to no output is dropped.
 */
export class Shortener {
  /** How many values the last tape makes. */
  values = 0;
  /** No tape has more words than this, nor more values. */
  readonly mostWords: number;
  private readonly varying: Int32Array;
  private readonly lengths: Int32Array;
  private readonly results: Int32Array;
  /** For each value, the last round that kept it, and that made a constant of it; then its number as either. */
  private readonly kept: Int32Array;
  private readonly fixed: Int32Array;
  private readonly numbers: Int32Array;
  private readonly constants: Int32Array;
  private readonly order: Int32Array;
  private round = 0;

  constructor({ kernels, code, values }: KernelTape) {
    this.varying = Int32Array.from(kernels, ({ varying }) => varying);
    this.lengths = Int32Array.from(kernels, lengthOf);
    this.results = Int32Array.from(kernels, ({ results }) => results);
    // At worst, each argument has become a constant of its own.
    const most = values + code.length;
    this.mostWords = (HEAD + 2) * most;
    [this.kept, this.fixed, this.numbers, this.constants, this.order] = [0, 1, 2, 3, 4].map(() => new Int32Array(most));
    this.numbers[1] = 1;
  }

  /** Writes a tape from `to` on, for one lane of the `values` cells that start at `cells`, and gives its end. */
  shorten(views: Views, cells: number, values: number, lane: number, to: number): number {
    if (++this.round === 2 ** 30) this.restart();
    return this.write(views, cells + lane, this.mark(views, cells, values, lane), to);
  }

  private restart(): void {
    this.kept.fill(0);
    this.fixed.fill(0);
    this.round = 1;
  }

  /** Lists the instructions that are needed in `order`, last first, and gives their count. */
  private mark({ ints, floats }: Views, cells: number, values: number, lane: number): number {
    const { kept, order, varying, round } = this;
    let count = 0;
    kept[values - 1] = round;
    for (let value = values - 1; value > 1; value--) {
      if (kept[value] !== round) continue;
      const at = ints[cells + value * CELL + WRITER] >> 2;
      order[count++] = at;
      value = ints[at + 1];
      let ignored = floats[cells + value * CELL + IGNORED + lane] | 0;
      for (let word = at + HEAD, end = word + varying[ints[at]]; word < end; word++, ignored >>= 1) {
        const source = floats[cells + ints[word] * CELL + SOURCE + lane] | 0;
        if (source >= 0 && (ignored & 1) === 0) kept[source] = round;
      }
    }
    return count;
  }

  private write({ ints, floats }: Views, laneCells: number, count: number, start: number): number {
    const { order, varying, lengths, results, fixed, numbers, constants, round } = this;
    let [to, values] = [start, 2];
    while (count-- > 0) {
      const at = order[count];
      const kernel = ints[at];
      const first = ints[at + 1];
      const ignored = floats[laneCells + first * CELL + IGNORED] | 0;
      const argsEnd = at + HEAD + varying[kernel];
      for (let word = at + HEAD, bits = ignored; word < argsEnd; word++, bits >>= 1) {
        const arg = ints[word];
        if ((floats[laneCells + arg * CELL + SOURCE] >= 0 && (bits & 1) === 0) || fixed[arg] === round) continue;
        fixed[arg] = round;
        ints[to++] = CONSTANT;
        ints[to++] = constants[arg] = values++;
        ints[to++] = ints[laneCells + arg * CELL + LOW];
      }
      ints[to++] = kernel;
      ints[to++] = values;
      for (let word = at + HEAD, bits = ignored; word < argsEnd; word++, bits >>= 1) {
        const arg = ints[word];
        const source = floats[laneCells + arg * CELL + SOURCE] | 0;
        ints[to++] = source >= 0 && (bits & 1) === 0 ? numbers[source] : constants[arg];
      }
      for (let word = argsEnd, end = at + lengths[kernel]; word < end; word++) ints[to++] = ints[word];
      for (let value = first, end = first + results[kernel]; value < end; value++) numbers[value] = values++;
    }
    this.values = values;
    return to;
  }
}
