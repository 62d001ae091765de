import { LIMITS } from "../dsl/validate/limits.js";
import type { DecodedImage } from "../runtime/image.js";
import { byteOf } from "../runtime/samples.js";

// What browsers read in a PNG and pngjs does not. Nothing here needs Node.

const ORIENTATION_TAG = 0x112;

/** RGBA, at 8 or 16 bits. */
interface Stored {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray<ArrayBuffer> | Uint16Array<ArrayBuffer>;
}

/** The options with which pngjs is to read a file. It keeps 16 bits, unless those are too many for a texture. */
export function optionsFor(file: Uint8Array): { skipRescale: boolean } {
  const header = new DataView(file.buffer, file.byteOffset, file.length);
  const side = Math.max(header.getUint32(16), header.getUint32(20));
  return { skipRescale: file[24] === 16 && side <= LIMITS.floatTextureSide };
}

/** The data of the first chunk of a type that comes before the pixels. */
function headerChunk(file: Uint8Array, type: string): DataView | undefined {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  for (let at = 8; ; at += 12 + view.getUint32(at)) {
    const found = String.fromCharCode(...file.subarray(at + 4, at + 8));
    if (found === "IDAT") return undefined;
    if (found === type) return new DataView(file.buffer, file.byteOffset + at + 8, view.getUint32(at));
  }
}

/** pngjs blackens the one colour that a file with no alpha marks as transparent. */
function restoreKey({ data }: Stored, file: Uint8Array): void {
  const [depth, type] = file.subarray(24, 26);
  const key = headerChunk(file, "tRNS");
  if (!key || (type !== 0 && type !== 2)) return;
  const top = 256 ** data.BYTES_PER_ELEMENT - 1;
  const colour = [0, 1, 2].map((at) => Math.round((key.getUint16(type * at) * top) / (2 ** depth - 1)));
  for (let at = 0; at < data.length; at += 4) if (data[at + 3] === 0) data.set(colour, at);
}

/** Exif's number for how an image is to be turned. 1 is upright, which is also what damaged notes give. */
function orientationOf(file: Uint8Array): number {
  const exif = headerChunk(file, "eXIf");
  if (!exif || exif.byteLength < 8) return 1;
  const isLittle = exif.getUint8(0) === "I".charCodeAt(0);
  const start = exif.getUint32(4, isLittle) + 2;
  for (let at = start; at + 12 <= exif.byteLength && at < start + 12 * exif.getUint16(start - 2, isLittle); at += 12)
    if (exif.getUint16(at, isLittle) === ORIENTATION_TAG) return exif.getUint16(at + 8, isLittle);
  return 1;
}

function upright(stored: Stored, orientation: number): Stored {
  if (orientation < 2 || orientation > 8) return stored;
  const [flipsX, flipsY, swaps] = [
    [2, 3, 7, 8].includes(orientation),
    [3, 4, 6, 7].includes(orientation),
    orientation > 4,
  ];
  const [width, height] = swaps ? [stored.height, stored.width] : [stored.width, stored.height];
  const [data, words] = [stored.data.slice(), stored.data.BYTES_PER_ELEMENT];
  const [from, to] = [new Int32Array(stored.data.buffer), new Int32Array(data.buffer)];
  for (let row = 0; row < stored.height; row++) {
    for (let column = 0; column < stored.width; column++) {
      const [x, y] = [flipsX ? stored.width - 1 - column : column, flipsY ? stored.height - 1 - row : row];
      const [source, target] = [row * stored.width + column, swaps ? x * width + y : y * width + x];
      for (let word = 0; word < words; word++) to[target * words + word] = from[source * words + word];
    }
  }
  return { width, height, data };
}

/** What pngjs has read from a file, as a browser reads it: upright, and with colour where it is transparent. */
export function asInBrowser(
  png: { width: number; height: number; data: Uint8Array | Uint16Array },
  file: Uint8Array,
): DecodedImage {
  const copy = png.data.BYTES_PER_ELEMENT === 2 ? new Uint16Array(png.data) : new Uint8ClampedArray(png.data);
  const stored = { width: png.width, height: png.height, data: copy };
  restoreKey(stored, file);
  const { width, height, data } = upright(stored, orientationOf(file));
  if (data instanceof Uint8ClampedArray) return { width, height, data };
  const bytes = new Uint8ClampedArray(data.length);
  for (let at = 0; at < data.length; at++) bytes[at] = byteOf(data[at]);
  return { width, height, data: bytes, data16: data };
}
