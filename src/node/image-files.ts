import { readFile } from "node:fs/promises";
import { LIMITS } from "../dsl/validate/limits.js";

// What the readers of PNG and JPEG share.

/** A file's bytes, or an error that names it. */
export const readImageFile = (name: string): Promise<Buffer<ArrayBuffer>> =>
  readFile(name).catch((cause) => {
    throw new Error(
      cause.code === "ENOENT" ? `There is no file ${name}.` : `${name} cannot be read as a file (${cause.code}).`,
      { cause },
    );
  });

/** The format of a file by its first bytes, if it is one that can be read. */
export function formatOf(file: Buffer): "PNG" | "JPEG" | undefined {
  if (file.toString("hex", 0, 3) === "ffd8ff") return "JPEG";
  return file.length >= 24 && file.toString("latin1", 1, 4) === "PNG" ? "PNG" : undefined;
}

/** Refuses a file that is too large for a texture, before any of it is decoded. */
export function checkSides(name: string, width: number, height: number): void {
  if (Math.max(width, height) <= LIMITS.textureSide) return;
  throw new RangeError(`${name} is ${width}×${height}, but a texture has at most ${LIMITS.textureSide} pixels a side.`);
}
