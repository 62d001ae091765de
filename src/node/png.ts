import { isArrayBuffer, isUint8Array } from "node:util/types";
import { inflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { reject } from "../dsl/validate/check.js";
import { LIMITS } from "../dsl/validate/limits.js";
import { checkFloats, hasFloats } from "../runtime/floats.js";
import { checkPixels, type DecodedImage, type FloatImage, type Pixels, toSixteenBits } from "../runtime/image.js";
import { type Samples, samplesOf } from "../runtime/samples.js";
import { replaceFile, toPath } from "./files.js";
import { checkSides, formatOf, readImageFile } from "./image-files.js";
import { asInBrowser, optionsFor } from "./png-details.js";

/** A PNG's two channels would be grey and alpha, so two floats get a blue of 0, as they do in a texture. */
function toSamples({ width, height, channels: given, data: floats }: FloatImage): Samples {
  const channels = given === 2 ? 3 : given;
  const data = new Uint16Array(width * height * channels);
  for (let from = 0, to = 0; to < data.length; to += channels)
    for (let channel = 0; channel < given; channel++) data[to + channel] = toSixteenBits(floats[from++]);
  return { width, height, channels, data };
}

function encodeSamples({ width, height, channels, data }: Samples): Uint8Array {
  const colorType = channels === 1 ? 0 : channels === 3 ? 2 : 6;
  const options = { bitDepth: 16, colorType, inputColorType: colorType, inputHasAlpha: channels === 4 } as const;
  return PNG.sync.write({ width, height, data: Buffer.from(data.buffer) } as PNG, options);
}

function encode(subject: string, image: Pixels | FloatImage): Uint8Array {
  if (hasFloats(image)) return encodeSamples(toSamples(checkFloats(subject, image, LIMITS.side)));
  const bytes = checkPixels(subject, image, LIMITS.side);
  const samples = samplesOf(subject, bytes, image as Pixels);
  if (samples) return encodeSamples(samples);
  const { width, height, data } = bytes;
  return PNG.sync.write({ width, height, data: Buffer.from(data.buffer, data.byteOffset, data.length) } as PNG);
}

/** An image as the bytes of a PNG file. That has 16 bits for floats, which are clamped to 0..1, and for `data16`. */
export const encodePNG = (image: Pixels | FloatImage): Uint8Array => encode("encodePNG: the image", image);

/** Writes an image as a PNG, of 16 bits for floats and for `data16`. The file is replaced whole or not at all. */
export const writePNG = async (path: string | URL, image: Pixels | FloatImage): Promise<void> =>
  replaceFile(toPath("writePNG: the path", path), encode("writePNG: the image", image));

/** The samples in a pixel, by colour type. */
const SAMPLES = [1, 0, 3, 1, 2, 0, 4];

/** pngjs fills the rows that a file lacks with junk, unless the file is interlaced. */
function checkRows(file: Buffer, width: number, height: number): void {
  const [depth, type, , , isInterlaced] = file.subarray(24, 29);
  const parts: Buffer[] = [];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at))
    if (file.toString("latin1", at + 4, at + 8) === "IDAT")
      parts.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  const size = height * (1 + Math.ceil((width * SAMPLES[type] * depth) / 8));
  const { length } = inflateSync(Buffer.concat(parts), { maxOutputLength: 2 * size + 64 });
  if (width === 0 || height === 0 || (!isInterlaced && length !== size))
    throw new Error("Its rows do not match its size.");
}

/** The pixels of a PNG file's bytes, of any colour type and depth. `name` is for the error if they are broken. */
export function decodePNG(bytes: Uint8Array | ArrayBuffer, name = "The data"): DecodedImage {
  if (!(isUint8Array(bytes) || isArrayBuffer(bytes)))
    reject("decodePNG: the file", "a Uint8Array or an ArrayBuffer", bytes);
  const file = Buffer.from(new Uint8Array(bytes));
  const format = formatOf(file);
  if (format === "JPEG") throw new Error(`${name} is not a PNG, but a JPEG. Read its file with readImage().`);
  if (format !== "PNG") throw new Error(`${name} is not a PNG. Save the image as one.`);
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  checkSides(name, width, height);
  try {
    // Some editors leave their own data after the last chunk.
    const chunks = file.subarray(0, file.lastIndexOf("IEND") + 8);
    checkRows(chunks, width, height);
    return asInBrowser(PNG.sync.read(chunks, optionsFor(chunks)), chunks);
  } catch (cause) {
    throw new Error(`${name} is a damaged or cut-off PNG. Save it again.`, { cause });
  }
}

/** Reads a PNG file, for use as a texture. */
export async function readPNG(path: string | URL): Promise<DecodedImage> {
  const name = toPath("readPNG: the path", path);
  return decodePNG(await readImageFile(name), name);
}
