import { VECTOR } from "../wasm/layout.js";

// Where the values of a kernel tape lie in the memory. Value n has the nth cell from some start.

/** The side of the tiles whose pixels are worked out. */
export const LEAF = 8;

/** The bytes of a value at each pixel of such a tile. */
export const PIXEL_CELL = LEAF * LEAF * 4;

/** The offsets within a cell over four tiles. Each is a vector, but for the last two. `source` and `ignored` are integers. */
export const FOUND = {
  low: 0,
  high: VECTOR,
  source: 2 * VECTOR,
  isFlushed: 3 * VECTOR,
  /** Only that of an instruction's first result is set. */
  ignored: 4 * VECTOR,
  /** The number of its instruction's first result, and how many results that has. */
  first: 5 * VECTOR,
  count: 5 * VECTOR + 4,
} as const;

export const FINDING_CELL = 6 * VECTOR;

/** The addresses of what the host and the kernels tell each other. */
export interface Registers {
  /** For each count of turns that were written out, four times the turns of a refining loop that may follow. */
  readonly turnsLeft: number;
  /** The turn of the refining loop between a begin and an end. */
  readonly turn: number;
  /** A byte for each four pixels, with a bit for each that would have taken more turns. */
  readonly unfinished: number;
  /** The same for the last turn of that loop. */
  readonly pending: number;
}
