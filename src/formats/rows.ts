import { toSixteenBits } from "../runtime/image.js";

/** Whole rows of a frame: RGBA bytes as from `render`, or at a depth of 16, floats as from `bake`. */
export type Strip =
  { readonly data: Uint8ClampedArray | Uint8Array } | { readonly data: Float32Array; readonly channels: number };

/** Whole rows as a PNG stores them. Their memory may be used again once the next are asked for. */
export interface Rows {
  readonly bytes: Uint8Array;
  /** 4 for 8-bit RGBA, and 2, 6 or 8 for 16-bit grey, RGB or RGBA. */
  readonly pixelBytes: number;
}

/** The rows of one image, top first. */
export type Frame = AsyncIterable<Rows>;

/** About the most bytes that are handed on at once, so that no later step makes a copy of a whole image. */
const BATCH_BYTES = 2 ** 20;

/** How many of an image's rows are handed on at once. */
export const rowsInBatch = (rowBytes: number, height: number): number =>
  Math.min(height, Math.ceil(BATCH_BYTES / rowBytes));

/** Memory that serves one frame after another. Dead buffers would pile up to tens of megabytes before a collection. */
export class Spare {
  private bytes = new Uint8Array();

  /** Room for so many bytes, which ends the use of the last. */
  take(length: number): Uint8Array<ArrayBuffer> {
    if (this.bytes.length < length) this.bytes = new Uint8Array(length);
    return this.bytes.subarray(0, length);
  }
}

/** The same memory, four bytes at a time. */
export const wordsOf = ({ buffer, byteOffset, length }: Uint8Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length / 4);

function writeSixteenBits(floats: Float32Array, bytes: Uint8Array): void {
  for (let at = 0; at < floats.length; at++) {
    const level = toSixteenBits(floats[at]);
    bytes[2 * at] = level >> 8;
    bytes[2 * at + 1] = level;
  }
}

/** The strips of one frame as rows to store. It refuses strips that do not make up that frame. */
export async function* stored(
  strips: AsyncIterable<Strip>,
  { width, height, depth }: { readonly width: number; readonly height: number; readonly depth: 8 | 16 },
  spare: Spare,
): Frame {
  let rows = 0;
  for await (const strip of strips) {
    const { data } = strip;
    const [isFloats, channels] = [data instanceof Float32Array, "channels" in strip ? strip.channels : 4];
    if (isFloats !== (depth === 16) || ![1, 3, 4].includes(channels))
      throw new TypeError("A strip must be RGBA bytes at a depth of 8, and floats in 1, 3 or 4 channels at 16.");
    rows += data.length / channels / width;
    if (!Number.isInteger(rows) || rows > height) break;
    if (data instanceof Float32Array) {
      const bytes = spare.take(2 * data.length);
      writeSixteenBits(data, bytes);
      yield { bytes, pixelBytes: 2 * channels };
    } else yield { bytes: new Uint8Array(data.buffer, data.byteOffset, data.length), pixelBytes: 4 };
  }
  if (rows !== height) throw new RangeError(`The strips of a frame must make ${height} whole rows, but made ${rows}.`);
}
