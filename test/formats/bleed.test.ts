import { render, sdf } from "isoshade";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { cellOf, encode, imageOf, readAPNG, readSixteenBits, sixteenBitsOf } from "../support/animations.js";
import { expectIdentical, pixelAt } from "../support/compare.js";
import { randomSource } from "../support/seeded.js";

/** The pixels that break the rule, by trying every visible pixel for each transparent one. Any of a tie will do. */
function wrongPixels(before, after, width) {
  const pixelOf = (data, at) => `${data[4 * at]} ${data[4 * at + 1]} ${data[4 * at + 2]}`;
  const all = Array.from({ length: before.length / 4 }, (_, at) => ({ at, x: at % width, y: Math.floor(at / width) }));
  const visible = all.filter(({ at }) => before[4 * at + 3] > 0);
  return all.filter(({ at, x, y }) => {
    if (after[4 * at + 3] !== before[4 * at + 3]) return true;
    if (before[4 * at + 3] > 0) return pixelOf(after, at) !== pixelOf(before, at);
    if (visible.length === 0) return pixelOf(after, at) !== "0 0 0";
    const inSight = visible.filter((other) => other.y <= Math.max(y, visible[0].y) + 64);
    const distances = inSight.map((other) => (other.x - x) ** 2 + (other.y - y) ** 2);
    const least = Math.min(...distances);
    return !inSight.some((other, n) => distances[n] === least && pixelOf(before, other.at) === pixelOf(after, at));
  });
}

const SCATTERS = {
  "dense specks": (random) => random() < 0.15,
  "sparse specks": (random) => random() < 0.002,
  "specks below a long gap": (random, y) => y > 150 && random() < 0.05,
  "gaps of about the band's height": (_, y, x) => [3, 68, 134, 229].includes(y) && x === y % 13,
  "opaque runs of rows": (random, y) => y % 90 < 15 || y === 120 || random() < 0.004,
  "one pixel, the last": (_, y, x) => y === 229 && x === 12,
  nothing: () => false,
};

function scattered(isVisible, channels?) {
  const [random, top] = [randomSource(7), channels ? 1 : 255];
  // The least alpha that is stored, and one that rounds to 0.
  const [faint, hidden] = channels ? [1 / 65_535, 1e-6] : [1, 0];
  const alphaAt = (x, y) => (isVisible(random, y, x) ? (x % 2 ? faint : top) : hidden);
  return imageOf(13, 230, (x, y) => [random() * top, random() * top, random() * top, alphaAt(x, y)], channels);
}

it.each(Object.entries(SCATTERS))(
  "with %s, each hole gets the nearest colour, whatever the strips",
  async (_, rule) => {
    const [bytes, floats] = [scattered(rule), scattered(rule, 4)];
    const read = async (rows) => PNG.sync.read(await encode([bytes], { format: "png" }, rows)).data;
    const bled = await read(230);
    expect(wrongPixels(bytes.data, bled, 13)).toEqual([]);
    for (const rows of [1, 5, 64]) expectIdentical(await read(rows), bled);
    const deep = await readSixteenBits(await encode([floats], { format: "png", depth: 16 }));
    expect(wrongPixels(sixteenBitsOf(floats), deep.data, 13)).toEqual([]);
  },
);

it("the oracle sees an image that was not bled", async () => {
  const image = scattered(SCATTERS["sparse specks"]);
  const { data } = PNG.sync.read(await encode([image], { format: "png", bleed: false }));
  expectIdentical(data, image.data);
  expect(wrongPixels(image.data, data, 13).length).toBeGreaterThan(2900);
});

it("each frame of an APNG, and each cell of a sheet, is bled on its own", async () => {
  const images = ["sparse specks", "nothing", "one pixel, the last"].map((name) => scattered(SCATTERS[name]));
  const { frames } = readAPNG(await encode(images, { format: "apng" }));
  const sheet = PNG.sync.read(await encode(images, { format: "sheet", columns: 2 }));
  for (const [at, { data }] of images.entries()) {
    expect(wrongPixels(data, frames[at], 13)).toEqual([]);
    expectIdentical(cellOf(sheet, [13, 230], at), frames[at]);
  }
  expect(Math.max(...cellOf(sheet, [13, 230], 3))).toBe(0);
});

it("a gold disc over a cyan ring has no cyan beside the disc", async () => {
  const picture = sdf.circle(0.3).fill("gold").over(sdf.circle(0.8).stroke("cyan", 0.1));
  // It is large enough to be handed on in several batches.
  const image = render(picture, { width: 600, height: 600 });
  const bled = PNG.sync.read(await encode([image], { format: "png" }, 600));
  for (let turn = 0; turn < 6.3; turn += 0.1) {
    const at = (from, radius) =>
      pixelAt(from, Math.round(300 + radius * Math.cos(turn)), Math.round(300 + radius * Math.sin(turn)));
    expect([at(image, 94), at(bled, 94), at(bled, 220)]).toEqual([
      [0, 255, 255, 0],
      [255, 215, 0, 0],
      [0, 255, 255, 0],
    ]);
  }
});
