import { checkOptions, checkWhole, reject } from "../dsl/validate/check.js";
import { LIMITS } from "../dsl/validate/limits.js";

/** RGBA bytes with straight alpha, top row first: an `ImageData`, or the result of `render` or `readPNG`. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array | readonly number[];
  /** The same pixels from 0 to 65,535, as `readPNG` gives for a 16-bit file. A byte of `data` that differs wins. */
  readonly data16?: Uint16Array;
}

/** A part of an image, in pixels from its top left corner. */
export interface Region {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** RGBA8 with straight alpha, top row first: the layout of `ImageData`. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** The pixels of an image file. */
export interface DecodedImage extends Image {
  /** The same pixels from 0 to 65,535. Only a 16-bit PNG within `LIMITS.floatTextureSide` has this. */
  readonly data16?: Uint16Array<ArrayBuffer>;
}

/** Raw float32 values, top row first: the result of `bake`. With 1 to 4 channels it can be a texture or a PNG. */
export interface FloatImage {
  readonly width: number;
  readonly height: number;
  /** The floats in each pixel: 1 for a float, 2 to 4 for a vector, and 4 for a picture. */
  readonly channels: number;
  readonly data: Float32Array<ArrayBuffer>;
}

/** Refuses an image that is too large to hold in memory. */
export function checkArea(caller: string, width: number, height: number): void {
  if (width * height > LIMITS.pixels) reject(`${caller}: width × height`, `at most ${LIMITS.pixels}`, width * height);
}

/** Pixels that have been checked. */
export type Bytes = Pixels & { readonly data: Uint8Array };

/** Where in an image's data a texel starts, counted from the bottom left. */
export const texelOffset = ({ width, height }: Pixels, x: number, y: number): number =>
  ((height - 1 - y) * width + x) * 4;

/** Checks that something is RGBA bytes of the size that it says. */
export function checkPixels(subject: string, source: unknown, side: number = LIMITS.textureSide): Bytes {
  const { width, height, data } = Object(source) as Pixels;
  if (!data) reject(subject, "{ width, height, data }, as from readPNG(), render() or renderer.image()", source);
  const length =
    checkWhole(`${subject}: width`, width, 1, side) * checkWhole(`${subject}: height`, height, 1, side) * 4;
  // A copy of what `bake` gave, as by `Array.from`, would be rounded to black.
  if (Array.isArray(data) && "channels" in Object(source) && !data.every(Number.isInteger))
    reject(`${subject}: data`, "a Float32Array to hold floats, as from Float32Array.from(data)", data);
  const bytes = Array.isArray(data) ? Uint8ClampedArray.from(data) : (data as Uint8Array);
  if (bytes.BYTES_PER_ELEMENT !== 1)
    reject(`${subject}: data`, "bytes, in a Uint8ClampedArray or a Uint8Array, or floats in a Float32Array", data);
  if (bytes.length !== length)
    reject(`${subject}: the length of data`, `${length} (RGBA for ${width}×${height})`, bytes.length);
  return { width, height, data: new Uint8Array(bytes.buffer, bytes.byteOffset, length) };
}

/** The part of the image that is asked for: by default, all of it. */
export function resolveRegion(
  caller: string,
  { width, height, region }: { readonly width: number; readonly height: number; readonly region?: Region },
): Region {
  if (region === undefined) return { x: 0, y: 0, width, height };
  checkOptions(`${caller}: region`, region, ["x", "y", "width", "height"]);
  checkWhole(
    `${caller}: region.width`,
    region.width,
    1,
    width - checkWhole(`${caller}: region.x`, region.x, 0, width - 1),
  );
  checkWhole(
    `${caller}: region.height`,
    region.height,
    1,
    height - checkWhole(`${caller}: region.y`, region.y, 0, height - 1),
  );
  return region;
}

/** A channel in 0..1 as a 16-bit PNG stores it. */
export const toSixteenBits = (value: number): number => Math.round(Math.min(Math.max(value, 0), 1) * 65_535);
