import { checkWhole, reject } from "../dsl/validate/check.js";
import type { FloatImage } from "./image.js";

/** By its tag, since an array from a frame or a sandbox has a class of its own. */
export const isArrayOf = (data: unknown, type: "Float32" | "Uint16"): boolean =>
  Object.prototype.toString.call(data) === `[object ${type}Array]`;

/** Whether something is meant as an image of floats. */
export const hasFloats = (source: unknown): boolean => isArrayOf(Object(source).data, "Float32");

/** Checks that an image of floats has the size that it says, and only finite values. */
export function checkFloats(subject: string, source: unknown, side: number): FloatImage {
  const { width, height, channels, data } = source as FloatImage;
  const length =
    checkWhole(`${subject}: width`, width, 1, side) *
    checkWhole(`${subject}: height`, height, 1, side) *
    checkWhole(`${subject}: channels`, channels, 1, 4);
  if (data.length !== length)
    reject(`${subject}: the length of data`, `${length} (${channels} for each of ${width}×${height})`, data.length);
  for (let at = 0; at < length; at++) {
    if (Number.isFinite(data[at])) continue;
    const pixel = Math.floor(at / channels);
    const place = `channel ${at % channels} at column ${pixel % width}, row ${Math.floor(pixel / width)}`;
    reject(`${subject}: data[${at}] (${place})`, "a finite number", data[at]);
  }
  return { width, height, channels, data };
}
