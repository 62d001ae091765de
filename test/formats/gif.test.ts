import { GifReader } from "omggif";
import { expect, it } from "vitest";
import { cutAtHalf, encode, imageOf, readGIF } from "../support/animations.js";
import { expectIdentical, pixelAt } from "../support/compare.js";
import { randomSource } from "../support/seeded.js";

const gifOf = (images, options = {}) => encode(images, { format: "gif", ...options });
const isIn = (x, y, left, top, side) => x >= left && x < left + side && y >= top && y < top + side;
const errorsOf = (frame, { data }) => Array.from(data, (value: number, at) => Math.abs(value - frame[at]));

it.each([
  [1, 0, 1],
  [2, 0, 3],
  [255, 0, 3],
  [256, 0, 1],
  [256, 0, 3],
  [255, 9, 3],
  [0, 9, 2],
])("%i colours and %i transparent ones are exact, in %i frames", async (colours, hidden, count) => {
  const images = Array.from({ length: count }, (_, frame) =>
    imageOf(23, 19, (x, y) => {
      const n = (y * 23 + x + (y > 14 ? frame * 5 : 0)) % (colours + hidden);
      // Neighbouring colours are one level apart, and neighbouring alphas on either side of a half.
      return [100 + (n % 16), 7, 50 + (n >> 4), n < colours ? 128 + (n % 2) * 127 : 127];
    }),
  );
  const { frames, loop } = await readGIF(await gifOf(images));
  expect([frames.length, loop]).toEqual([count, 0]);
  for (const [at, frame] of frames.entries()) expectIdentical(frame, cutAtHalf(images[at]));
});

it("a shape that moves over nothing leaves no trail, even in an empty frame", async () => {
  const images = [2, 9, -20, 20, 20].map((left) =>
    imageOf(30, 20, (x, y) => [200, x, 0, isIn(x, y, left, 4, 8) ? 255 : 0]),
  );
  const { frames } = await readGIF(await gifOf(images));
  for (const [at, image] of images.entries()) expectIdentical(frames[at], cutAtHalf(image));
});

it("an opaque loop stores only what changed, with one palette", async () => {
  const images = [2, 5, 5].map((left) => imageOf(30, 20, (x, y) => [isIn(x, y, left, 4, 8) ? 255 : 0, y, 0, 255]));
  const reader = new GifReader(await gifOf(images));
  expect([0, 1, 2].map((at) => reader.frameInfo(at))).toMatchObject([
    { width: 30, height: 20, has_local_palette: false },
    { x: 2, y: 4, width: 11, height: 8, has_local_palette: false },
    { width: 1, height: 1, has_local_palette: false },
  ]);
  const alone = new Uint8Array(30 * 20 * 4);
  reader.decodeAndBlitFrameRGBA(1, alone);
  expect([3, 7, 12].map((x) => pixelAt({ width: 30, data: alone }, x, 6)[3])).toEqual([255, 0, 255]);
});

it("among thousands of colours, flat areas are exact, a spark of one frame is kept, and nothing flickers", async () => {
  const images = [0, 1, 2, 3].map((frame) =>
    imageOf(128, 128, (x, y) => {
      // The square's colour lies in the middle of the gradient's, where a mean would move it.
      if (frame === 1 && isIn(x, y, 20, 20, 16)) return [61, 67, 101, 255];
      if (frame === 2 && x === 90 && y === 90) return [60, 60, 140, 255];
      return [(x + frame * 9) % 128, y, 100, 255];
    }),
  );
  const { frames } = await readGIF(await gifOf(images));
  expect(pixelAt({ width: 128, data: frames[1] }, 25, 25)).toEqual([61, 67, 101, 255]);
  expect(pixelAt({ width: 128, data: frames[2] }, 90, 90)).toEqual([60, 60, 140, 255]);
  const shownAs = new Map();
  let flickers = 0;
  for (const [at, image] of images.entries()) {
    // It would take 256 boxes to cut this into squares of 8 levels, so a few are 16 long.
    expect(errorsOf(frames[at], image).reduce((a, b) => Math.max(a, b))).toBeLessThanOrEqual(8);
    const shown = new Uint32Array(Uint8Array.from(frames[at]).buffer);
    for (const [pixel, colour] of new Uint32Array(image.data.buffer).entries()) {
      if ((shownAs.get(colour) ?? shown[pixel]) !== shown[pixel]) flickers++;
      shownAs.set(colour, shown[pixel]);
    }
  }
  expect(flickers).toBe(0);
});

it("a gradient of 400 colours is off by one level at most", async () => {
  const image = imageOf(400, 4, (x) => [x >> 1, (x + 1) >> 1, 30, 255]);
  const { frames } = await readGIF(await gifOf([image]));
  expect(Math.max(...errorsOf(frames[0], image))).toBe(1);
});

it("noise, which does not compress, fits the writer's buffer", async () => {
  const random = randomSource(3);
  const image = imageOf(200, 200, () => [Math.floor(random() * 256), 0, 0, 255]);
  expectIdentical((await readGIF(await gifOf([image]))).frames[0], image.data);
});

it.each([
  [30, 30],
  [50, 25],
  [49, 49],
  [7, 14],
])("at %i frames a second, the delays of %i frames add up, and none is under 20 ms", async (fps, count) => {
  const images = Array.from({ length: count }, (_, at) => imageOf(2, 2, () => [at, 0, 0, 255]));
  const { delay } = await readGIF(await gifOf(images, { fps }));
  expect(delay.reduce((a, b) => a + b)).toBe((1000 * count) / fps);
  expect(delay.filter((each) => each < 20 || Math.abs(each - 1000 / fps) >= 10)).toEqual([]);
});
