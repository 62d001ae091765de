import { readdirSync } from "node:fs";
import { noise, position, render, texture, time, uv, vec4 } from "isoshade";
import { expect, it } from "vitest";
// A worker runs JavaScript, so this is the built package.
import { renderParallel, renderToPNG } from "../../dist/node/index.js";
import { workspace } from "../support/cli.js";
import { expectIdentical } from "../support/compare.js";
import { randomImage } from "../support/stacks.js";

const picture = vec4(noise.simplex(position.mul(3).add(time)), uv, 1).mul(texture("a").sample());
const FRAME = { width: 211, height: 333, time: 1, textures: { a: randomImage(5, 4, 1) } };

it.each([0, 1, 3])("%i workers give the bytes of render, in memory and in a PNG", async (workers) => {
  const { path, png } = workspace();
  const progress = [];
  const region = { x: 7, y: 30, width: 101, height: 290 };
  await renderToPNG(path("a.png"), picture, { ...FRAME, workers, onProgress: (done) => progress.push(done) });
  expectIdentical(png("a.png").data, render(picture, FRAME).data);
  expect([progress, progress.at(-1)]).toEqual([progress.toSorted(), 1]);
  expect(await renderParallel(picture, { ...FRAME, workers, region })).toEqual(render(picture, { ...FRAME, region }));
});

it("jobs at once, and frames in turn, do not mix", async () => {
  for (const seconds of [1, 2]) {
    const [pictures, frame] = [[picture, uv.x.mul(time).fract(), picture.bgra], { ...FRAME, time: seconds }];
    const images = await Promise.all(pictures.map((each) => renderParallel(each, { ...frame, workers: 2 })));
    for (const [at, { data }] of images.entries()) expectIdentical(data, render(pictures[at], frame).data);
  }
});

it("a job that fails or is stopped leaves the old file", async () => {
  const { path, text, folder } = workspace({ "a.png": "kept" });
  const stopper = new AbortController();
  const stopped = { ...FRAME, workers: 2, signal: stopper.signal, onProgress: () => stopper.abort() };
  await expect(renderToPNG(path("a.png"), picture, stopped)).rejects.toThrow(/abort/);
  await expect(renderToPNG(path("a.png"), picture, { width: 9, height: 9 })).rejects.toThrow(/texture "a" is missing/);
  await expect(renderToPNG(folder, picture, FRAME)).rejects.toThrow(/is a folder/);
  expect([readdirSync(folder), text("a.png")]).toEqual([["a.png"], "kept"]);
});
