import { createCanvas } from "@napi-rs/canvas";
import { expect } from "vitest";

/** Skia's alpha, from 0 to 1, for a drawing in which `unit` pixels make one unit, y is down, and the origin is `origin`. */
export function skiaAlpha({ width, height }, unit, origin, draw) {
  // Skia takes only four rows of samples a pixel, so it draws larger, and the result is averaged.
  const context = createCanvas(width * 4, height * 4).getContext("2d");
  context.setTransform(4 * unit, 0, 0, 4 * unit, 4 * origin[0], 4 * origin[1]);
  draw(context);
  const { data } = context.getImageData(0, 0, width * 4, height * 4);
  const alpha = new Float32Array(width * height);
  for (let at = 0; at < data.length / 4; at++)
    alpha[Math.floor(at / width / 16) * width + ((at % (4 * width)) >> 2)] += data[4 * at + 3] / 255 / 16;
  return alpha;
}

export const inkOf = (values) => values.reduce((sum, value) => sum + value, 0);

/** Checks that two masks have some ink, and that no more than `most` pixels are off by over `limit`. */
export function expectAlike(ours, theirs, limit = 0.2, most = 0) {
  expect(inkOf(theirs)).toBeGreaterThan(1);
  expect(ours.filter((value, at) => Math.abs(value - theirs[at]) > limit).length).toBeLessThanOrEqual(most);
}
