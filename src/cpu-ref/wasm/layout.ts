import { cached } from "../../collections.js";
import type { Scalar } from "../../dsl/ir/types.js";
import { bitsOf } from "../../dsl/semantics/finite.js";
import type { Slot } from "../tape.js";

/** The bytes of four lanes. */
export const VECTOR = 16;

/** Where in a texture's header the host finds the addresses of four texels, and leaves the texels. */
export const GATHERED = 2 * VECTOR;

/** The bits of a number in a lane. A bool is all ones or all zeros, and a word is an integer. */
export const laneBits = (type: Scalar, value: number): number =>
  type === "float" ? bitsOf(value) : type === "bool" ? -value : value;

/** Hands out fixed addresses in the memory, and remembers what belongs at each. */
export class Layout {
  size = 0;
  /** Patterns of bits that the instructions use. */
  readonly literals = new Map<number, number>();
  /** The slots that are the same all over the image. */
  readonly uniforms = new Map<Slot, number>();
  /** The columns that are looked up. */
  readonly columns = new Map<readonly number[], number>();
  /** For each texture a header, with a vector for the address of its bottom row and one for the step to the row above. */
  readonly textures = new Map<string, number>();

  /** Where memos keep the keys that they last saw, and their results for those. */
  readonly memoKeys: number[] = [];
  readonly memoResults = new Map<Slot, number>();

  reserve(bytes: number): number {
    const address = this.size;
    this.size += Math.ceil(bytes / VECTOR) * VECTOR;
    return address;
  }

  literal(bits: number): number {
    return cached(this.literals, bits | 0, () => this.reserve(VECTOR));
  }

  uniform(slot: Slot): number {
    return cached(this.uniforms, slot, () => this.reserve(VECTOR));
  }

  column(values: readonly number[]): number {
    return cached(this.columns, values, () => this.reserve(values.length * 4));
  }

  memoKey(): number {
    return this.memoKeys[this.memoKeys.push(this.reserve(VECTOR)) - 1];
  }

  memoResult(slot: Slot): number {
    return cached(this.memoResults, slot, () => this.reserve(VECTOR));
  }

  texture(name: string): number {
    return cached(this.textures, name, () => this.reserve(GATHERED + VECTOR));
  }
}

/** A row of vectors that is found through a pointer, with a place for each slot that is asked for. */
export class Row {
  readonly offsets = new Map<Slot, number>();
  size = 0;

  offsetOf(slot: Slot): number {
    return cached(this.offsets, slot, () => this.reserve(VECTOR));
  }

  reserve(bytes: number): number {
    this.size += bytes;
    return this.size - bytes;
  }
}
