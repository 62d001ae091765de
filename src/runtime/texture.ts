import { blockOf, type Packing } from "../dsl/ir/packing.js";
import { bitsOf, HUGE, TINY } from "../dsl/semantics/finite.js";
import { LIMITS } from "../dsl/validate/limits.js";
import { checkFloats, hasFloats } from "./floats.js";
import { type Bytes, checkPixels, type FloatImage, type Pixels } from "./image.js";
import { samplesOf } from "./samples.js";

/** A texture as a back end reads it. With a `packing`, its size and its bytes are those of the packed texels. */
export type Texels = Bytes & { readonly packing?: Packing };

/** The textures of one frame, as far as a program depends on them. */
export type Formats = ReadonlyMap<string, Pick<Texels, "packing">>;

/** The same for all frames that one program can draw. */
export const keyOfFormats = (formats: Formats): string =>
  Array.from(formats.values(), ({ packing }) => JSON.stringify(packing)).join();

/** The size of the image that a texture was made from. */
export function ownSize({ width, height, packing }: Omit<Texels, "data">): { width: number; height: number } {
  const [across, down] = blockOf(packing);
  return { width: width / across, height: height / down };
}

/** Whether every `stride`th float, from `first` on, lies within 0..1. */
function areInUnit(data: Float32Array, first: number, stride: number): boolean {
  for (let at = first; at < data.length; at += stride) if (data[at] < -TINY || data[at] > 1) return false;
  return true;
}

function packed(image: FloatImage): Texels {
  const { width, height, channels, data } = image;
  const packing = { channels, hasAlpha: channels < 4 || areInUnit(data, 3, 4), isUnit: areInUnit(data, 0, 1) };
  const [across, down] = blockOf(packing);
  const bits = new Int32Array(data.buffer, data.byteOffset, data.length);
  const texels = new Int32Array(width * across * height * down);
  const [tiny, huge] = [bitsOf(TINY), bitsOf(HUGE)];
  for (let row = 0; row < height; row++) {
    for (let channel = 0; channel < channels; channel++) {
      let to = (row * down + (channel >> 1)) * width * across + (channel & 1);
      for (let from = row * width * channels + channel; from < (row + 1) * width * channels; from += channels) {
        // This is `toFinite` on the bits, which are in the order of the magnitudes.
        const size = Math.min(bits[from] & 0x7fffffff, huge);
        if (size > tiny) texels[to] = (size & 0x7fffff) | ((bits[from] >>> 31) << 23) | ((size >> 23) << 24);
        to += across;
      }
    }
  }
  return { width: width * across, height: height * down, data: new Uint8Array(texels.buffer), packing };
}

/** Checks an image of bytes, floats or 16-bit samples, and makes a texture of it. One that it has made stays as it is. */
export function checkTexture(subject: string, source: unknown): Texels {
  if (hasFloats(source)) return packed(checkFloats(subject, source, LIMITS.floatTextureSide));
  const bytes = checkPixels(subject, source);
  const { packing } = source as Texels;
  if (packing) return { ...bytes, packing };
  const samples = samplesOf(subject, bytes, source as Pixels);
  if (!samples) return bytes;
  const data = new Float32Array(samples.data.length);
  for (let at = 0; at < data.length; at++) data[at] = samples.data[at] / 65_535;
  return checkTexture(subject, { ...samples, data });
}

/** Packs an image that would otherwise be packed again for every frame. Anything else is left for the draw to check. */
export const packedAhead = <Source>(subject: string, source: Source): Source | Texels =>
  hasFloats(source) || Object(source).data16 ? checkTexture(subject, source) : source;
