import { randomFillSync } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { expect, it } from "vitest";
import { encodeFile, planFile } from "../../src/formats/index.js";
import { encode, imageOf, readAPNG, readSixteenBits, sixteenBitsOf } from "../support/animations.js";
import { expectIdentical } from "../support/compare.js";
import { randomSource } from "../support/seeded.js";

it("an APNG has every byte, loops for ever, and stores only the box that changed", async () => {
  const images = [3, 6, 6, 0].map((left) =>
    imageOf(20, 16, (x, y) => (x >= left && x < left + 4 && y > 8 && y < 12 ? [9, 9, 9, 0] : [x * 9, y, 7, 99 + x])),
  );
  const { frames, boxes, plays } = readAPNG(await encode(images, { format: "apng", bleed: false }));
  for (const [at, { data }] of images.entries()) expectIdentical(frames[at], data);
  expect([plays, boxes.map(Object.values)]).toEqual([
    0,
    [
      [0, 0, 20, 16],
      [3, 9, 7, 3],
      [0, 0, 1, 1],
      [0, 9, 10, 3],
    ],
  ]);
});

it.each([
  [30, 1, 30],
  [30_000 / 1001, 1001, 30_000],
  [0.4, 5, 2],
  [Math.PI, 16_551, 51_997],
  [1e6, 1, 65_535],
])("at %d frames a second, an APNG's delay is no further off than %i / %i", async (fps, over, under) => {
  const file = await encode([imageOf(1, 1, () => [0, 0, 0, 0])], { format: "apng", fps });
  const at = file.indexOf("fcTL") + 24;
  const errorOf = (seconds) => Math.abs(seconds - 1 / fps);
  expect(errorOf(file.readUInt16BE(at) / file.readUInt16BE(at + 2))).toBeLessThanOrEqual(errorOf(over / under));
});

it.each([1, 3, 4])(
  "floats in %i channels are stored in 16 bits, alone, in a sheet and in an APNG",
  async (channels) => {
    const random = randomSource(channels);
    const images = [0, 1].map(() =>
      imageOf(9, 11, () => Array.from({ length: channels }, () => random() * 1.4 - 0.2), channels),
    );
    const read = async (format, count, more = {}) =>
      readSixteenBits(await encode(images.slice(0, count), { format, depth: 16, bleed: false, ...more }));
    const still = await read("png", 1);
    expect(still).toMatchObject({ channels, depth: "ushort" });
    expectIdentical(still.data, sixteenBitsOf(images[0]));
    expectIdentical((await read("sheet", 2, { columns: 1 })).data, images.flatMap(sixteenBitsOf));
    // A reader that knows no animation shows the first frame.
    expectIdentical((await read("apng", 2)).data, still.data);
  },
);

it("an APNG's frames of several batches, and smaller ones after them, stay apart in the memory that they share", async () => {
  const [width, height] = [600, 450];
  const data = randomFillSync(new Uint8Array(width * height * 4)).map((byte, at) => (at % 4 === 3 ? 255 : byte & 1));
  const images = [0, data.length, 9000, data.length, 4].map((changed, frame) => ({
    width,
    height,
    data: data.map((byte, at) => (at < changed && at % 4 === 0 ? frame : byte)),
  }));
  const { frames } = readAPNG(await encode(images, { format: "apng" }));
  for (const [at, image] of images.entries()) expectIdentical(frames[at], image.data);
});

it("drawing waits for whoever takes the file, and stops when they do", async () => {
  let [drawn, isClosed] = [0, false];
  async function* draw() {
    try {
      for (; drawn < 1000; drawn++) yield { data: randomFillSync(new Uint8Array(2 ** 16)) };
    } finally {
      isClosed = true;
    }
  }
  const plan = planFile("test", { format: "png", width: 1024, height: 16_000, bleed: false }, { isAnimated: false });
  for await (const _ of encodeFile(plan, draw)) {
    await setTimeout(100);
    break;
  }
  expect([drawn < 10, isClosed]).toEqual([true, true]);
});
