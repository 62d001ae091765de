import { createHash } from "node:crypto";
import { serialize as toBuffer } from "node:v8";
import { bake, render, serialize } from "isoshade";
import { expect } from "vitest";
import { cached } from "../../src/collections.js";

/** The number of pixels in which some channel differs by more than `levels`. */
export function differingPixels(a, b, levels = 0) {
  expect(a.length).toBe(b.length);
  let count = 0;
  for (let at = 0; at < a.length; at += 4) {
    if ([0, 1, 2, 3].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > levels)) count++;
  }
  return count;
}

/** Fails at the first value that is not the very same. */
export function expectIdentical(actual, expected, what = "value") {
  expect(actual.length).toBe(expected.length);
  const at = actual.findIndex((value, index) => !Object.is(value, expected[index]));
  if (at >= 0) expect(actual[at], `${what} ${at}`).toBe(expected[at]);
}

/** The bytes that RGBA floats round to, in float32. This spares the interpreter a second pass over the same picture. */
export const bytesOf = (floats) =>
  Uint8ClampedArray.from(floats, (value) => Math.floor(Math.fround(Math.fround(value * 255) + 0.5)));

const references = new Map();

/** The interpreter's floats and bytes. Each driver asks for the same ones, so they are worked out once. */
function referenceFor(picture, options) {
  const key = createHash("sha1")
    .update(JSON.stringify(serialize(picture)))
    .update(toBuffer(options))
    .digest("hex");
  return cached(references, key, () => {
    const reference = { ...options, engine: "reference" };
    const { data, channels } = bake(picture, reference);
    return { floats: data, bytes: channels === 4 ? bytesOf(data) : render(picture, reference).data };
  });
}

/** Checks that a driver and the reference give the same floats and the same bytes. */
export async function expectAgreement(gpu, picture, options) {
  const [floats, bytes] = await gpu.through(picture, options, ["bake", "read"]);
  const expected = referenceFor(picture, options);
  expect(expected.floats.every(Number.isFinite)).toBe(true);
  expectIdentical(floats, expected.floats, "float");
  expectIdentical(bytes, expected.bytes, "byte");
}

export const pixelAt = ({ width, data }, column, row) => [
  ...data.subarray((row * width + column) * 4, (row * width + column) * 4 + 4),
];

/** Checks a pasted shader against the CPU in the low digits of a colour, which is where a driver would stray. */
export async function expectPastedDigits(gpu, colour, options) {
  const digits = colour.mul(2 ** 16).fract();
  expectIdentical(await gpu.exported(digits, options), render(digits, options).data);
}
