import { expect, it } from "vitest";
import { encodeFile, planFile } from "../../src/formats/index.js";

const [STILL, ENDLESS] = [{ isAnimated: false }, { isAnimated: true }];
const loopOf = (period) => ({ isAnimated: true, period });
const plan = (options, motion = loopOf(2)) =>
  planFile("save", { format: "apng", width: 8, height: 8, ...options }, motion);

it("a loop is one period in equal steps, and does not show its first frame twice", () => {
  expect(plan({ fps: 2, time: 1 })).toMatchObject({ times: [1, 1.5, 2, 2.5], fps: 2, seconds: 2 });
  expect(plan({ fps: 3 }, loopOf(1.25))).toMatchObject({ times: [0, 0.3125, 0.625, 0.9375], fps: 3.2, seconds: 1.25 });
  expect(plan({}).times).toHaveLength(60);
  expect(plan({}, loopOf(0.001)).times).toEqual([0]);
});

it("frames that are asked for are 1 / fps apart, and a still has one", () => {
  expect(plan({ frames: 3, fps: 4, time: 1 })).toMatchObject({ times: [1, 1.25, 1.5], seconds: 0.75 });
  expect(plan({ time: 5 }, STILL).times).toEqual([5]);
  expect(plan({ format: "png", time: 5 }, ENDLESS).times).toEqual([5]);
});

it("rounding a loop never takes a GIF past 50 frames a second", () => {
  expect([1.011, 0.58].map((period) => plan({ format: "gif", fps: 50 }, loopOf(period)).times.length)).toEqual([
    50, 29,
  ]);
});

it.each([
  [1, 8, 1, 1],
  [7, 8, 3, 3],
  [8, 8, 4, 2],
  [30, 8, 6, 5],
  [14, 8, 4, 4],
  [16, 32, 2, 8],
  [5, 16_384, 1, 5],
])("%i frames %i wide and 8 high make a sheet of %i by %i", (frames, width, columns, rows) => {
  expect(plan({ format: "sheet", frames, width }).sheet).toEqual({
    columns,
    rows,
    width: columns * width,
    height: rows * 8,
    options: { frameSize: [width, 8], frames, rate: 30 },
  });
});

it.each([
  [{}, /reads time itself or its cycles do not line up.*--frames/, ENDLESS],
  [{}, /30000 frames, but a loop has at most 10000/, loopOf(1000)],
  [{ format: "gif", fps: 60 }, /at most 50 frames a second.*Lower the fps, or write an \.apng/],
  [{ format: "gif", depth: 16 }, /GIF cannot have a depth of 16/],
  [{ format: "png", frames: 2 }, /a still has no frames/],
  [{ format: "webp" }, /format must be one of "png", "gif"/],
  [{ format: "sheet", width: 4000, height: 4000 }, /60 frames of 4000×4000 cannot fit/],
  [{ format: "sheet", width: 512, height: 512, columns: 60 }, /would be 30720×512.*fits in 10 columns/],
  [{ format: "sheet", columns: 0 }, /columns must be a whole number/],
  [{ columns: 2 }, /only a sheet has columns/],
  [{ depth: 12 }, /depth must be one of 8, 16/],
  [{ bleed: "no" }, /bleed must be one of true, false/],
  [{ frames: 1.5 }, /frames must be a whole number/],
  [{ fps: 0 }, /fps must be a number above 0/],
  [{ fps: 0.001, frames: 2 }, /655 seconds at most/],
  [{ time: Number.NaN }, /time must be a finite number/],
  [{ width: 30_000, height: 30_000 }, /width × height must be at most/],
  [{ rate: 3 }, /an option must be one of/],
])("%j is refused with its cause", (options, message, motion = loopOf(2)) => {
  expect(() => plan(options, motion)).toThrow(message);
});

async function drain(file, strip, onProgress?) {
  async function* draw() {
    yield strip;
  }
  for await (const _ of encodeFile(file, draw, onProgress));
}

it("progress runs once over both passes of a GIF", async () => {
  const shares = [];
  await drain(plan({ format: "gif", frames: 2 }), { data: new Uint8Array(256) }, (done) => shares.push(done));
  expect(shares).toEqual([0.25, 0.5, 0.75, 1]);
});

it("strips that do not make a frame are an error, not a broken file", async () => {
  const still = plan({ format: "png" });
  await expect(drain(still, { data: new Uint8Array(224) })).rejects.toThrow(/8 whole rows, but made 7/);
  await expect(drain(still, { data: new Float32Array(64), channels: 1 })).rejects.toThrow(/bytes at a depth of 8/);
});
