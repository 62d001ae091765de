import { bake, render } from "isoshade";
import { expect } from "vitest";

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

/** Checks that a driver and the reference give the same floats and the same bytes. */
export async function expectAgreement(gpu, picture, options) {
  const [floats, bytes] = await gpu.through(picture, options, ["bake", "read"]);
  const reference = { ...options, engine: "reference" };
  const expected = bake(picture, reference).data;
  expect(expected.every(Number.isFinite)).toBe(true);
  expectIdentical(floats, expected, "float");
  expectIdentical(bytes, render(picture, reference).data, "byte");
}

export const pixelAt = ({ width, data }, column, row) => [
  ...data.subarray((row * width + column) * 4, (row * width + column) * 4 + 4),
];

/** Checks a pasted shader against the CPU in the low digits of a colour, which is where a driver would stray. */
export async function expectPastedDigits(gpu, colour, options) {
  const digits = colour.mul(2 ** 16).fract();
  expectIdentical(await gpu.exported(digits, options), render(digits, options).data);
}
