/**
 * How an image of floats lies in a texture of bytes, which is all that a back end reads. Each float takes one texel:
 * red, green and blue hold its 23 digits, lowest first, and then its sign; alpha holds its exponent.
 */
export interface Packing {
  /** The floats in a pixel, from 1 to 4. */
  readonly channels: number;
  /** Whether the colour is weighted by the fourth channel, which is 1 if there are fewer. If not, that is only data. */
  readonly hasAlpha: boolean;
  /** Whether every float lies within 0..1, as bytes do. */
  readonly isUnit: boolean;
}

/** The packing of each texture, by name. One of bytes has none. */
export type PackingOf = (texture: string) => Packing | undefined;

/** The texels that one pixel takes. Its channels fill them in rows, from the top left. */
export const blockOf = (packing?: Packing): readonly [across: number, down: number] =>
  !packing || packing.channels === 1 ? [1, 1] : [2, packing.channels > 2 ? 2 : 1];

/** A number in the formula of a filter that depends on the texture's format. */
export interface FormatConstant {
  readonly texture: string;
  /**
   * A channel is what is stored, times `scale`, held within `least` and `most`. A colour weighs its stored alpha, times
   * `gain`, plus `trace`.
   */
  readonly name: "scale" | "least" | "most" | "gain" | "trace";
}
