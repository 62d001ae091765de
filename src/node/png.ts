import { readFile } from "node:fs/promises";
import { isArrayBuffer, isUint8Array } from "node:util/types";
import { inflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { reject } from "../dsl/validate/check.js";
import { LIMITS } from "../dsl/validate/limits.js";
import { checkPixels, type Image, type Pixels } from "../runtime/image.js";
import { replaceFile, toPath } from "./files.js";
import { asInBrowser } from "./png-details.js";

/** An image as the bytes of a PNG file. */
export function encodePNG(image: Pixels): Uint8Array {
  const { width, height, data } = checkPixels("encodePNG: the image", image, LIMITS.side);
  return PNG.sync.write({ width, height, data: Buffer.from(data.buffer, data.byteOffset, data.length) } as PNG);
}

/** Writes an image as a PNG. The file is replaced whole or not at all. */
export const writePNG = async (path: string | URL, image: Pixels): Promise<void> =>
  replaceFile(toPath("writePNG: the path", path), encodePNG(image));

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
export function decodePNG(bytes: Uint8Array | ArrayBuffer, name = "The data"): Image {
  if (!(isUint8Array(bytes) || isArrayBuffer(bytes)))
    reject("decodePNG: the file", "a Uint8Array or an ArrayBuffer", bytes);
  const file = Buffer.from(new Uint8Array(bytes));
  if (file.length < 24 || file.toString("latin1", 1, 4) !== "PNG")
    throw new Error(`${name} is not a PNG. Save the image as one.`);
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  if (Math.max(width, height) > LIMITS.textureSide)
    throw new RangeError(
      `${name} is ${width}×${height}, but a texture has at most ${LIMITS.textureSide} pixels a side.`,
    );
  try {
    // Some editors leave their own data after the last chunk.
    const chunks = file.subarray(0, file.lastIndexOf("IEND") + 8);
    checkRows(chunks, width, height);
    return asInBrowser(PNG.sync.read(chunks), chunks);
  } catch (cause) {
    throw new Error(`${name} is a damaged or cut-off PNG. Save it again.`, { cause });
  }
}

/** Reads a PNG file, for use as a texture. */
export async function readPNG(path: string | URL): Promise<Image> {
  const name = toPath("readPNG: the path", path);
  const bytes = await readFile(name).catch((cause) => {
    throw new Error(
      cause.code === "ENOENT" ? `There is no file ${name}.` : `${name} cannot be read as a file (${cause.code}).`,
      { cause },
    );
  });
  return decodePNG(bytes, name);
}
