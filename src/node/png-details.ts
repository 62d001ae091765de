import type { Image } from "../runtime/image.js";

// What browsers read in a PNG and pngjs does not. Nothing here needs Node.

const ORIENTATION_TAG = 0x112;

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
function restoreKey({ data }: Image, file: Uint8Array): void {
  const [depth, type] = file.subarray(24, 26);
  const key = headerChunk(file, "tRNS");
  if (!key || (type !== 0 && type !== 2)) return;
  const colour = [0, 1, 2].map((at) => Math.round((key.getUint16(type * at) * 255) / (2 ** depth - 1)));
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

function upright(stored: Image, orientation: number): Image {
  if (orientation < 2 || orientation > 8) return stored;
  const [flipsX, flipsY, swaps] = [
    [2, 3, 7, 8].includes(orientation),
    [3, 4, 6, 7].includes(orientation),
    orientation > 4,
  ];
  const [width, height] = swaps ? [stored.height, stored.width] : [stored.width, stored.height];
  const [from, to] = [new Int32Array(stored.data.buffer), new Int32Array(width * height)];
  for (let row = 0; row < stored.height; row++) {
    for (let column = 0; column < stored.width; column++) {
      const [x, y] = [flipsX ? stored.width - 1 - column : column, flipsY ? stored.height - 1 - row : row];
      to[swaps ? x * width + y : y * width + x] = from[row * stored.width + column];
    }
  }
  return { width, height, data: new Uint8ClampedArray(to.buffer) };
}

/** What pngjs has read from a file, as a browser reads it: upright, and with colour where it is transparent. */
export function asInBrowser(png: { width: number; height: number; data: Uint8Array }, file: Uint8Array): Image {
  const image = { width: png.width, height: png.height, data: new Uint8ClampedArray(png.data) };
  restoreKey(image, file);
  return upright(image, orientationOf(file));
}
