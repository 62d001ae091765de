import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { bake, cycle, hash, render, sdf, texture, time, uv, vec3, vec4 } from "isoshade";
import { expect, it } from "vitest";
// A worker runs JavaScript, so this is the built package.
import { renderAnimation, renderToPNG } from "../../dist/node/index.js";
import { cutAtHalf, readAPNG, readGIF, readSixteenBits, sixteenBitsOf } from "../support/animations.js";
import { ROOT, workspace } from "../support/cli.js";
import { expectIdentical, pixelAt } from "../support/compare.js";
import { until } from "../support/until.js";

const orbit = sdf.circle(0.3).translate(0.5, 0).rotate(cycle(1.25).mul(6.283)).fill("gold").over([0, 1, 1, 0]);
const ORBIT = `import { cycle, sdf } from "isoshade";
export default sdf.circle(0.3).translate(0.5, 0).rotate(cycle(1.25).mul(6.283)).fill("gold").over([0, 1, 1, 0]);`;
const SIZE = { width: 24, height: 40 };
const FLAGS = ["--size", "24x40", "--fps", "4"];
/** One loop at 4 frames a second. */
const FRAMES = [0, 0.25, 0.5, 0.75, 1].map((seconds) => render(orbit, { ...SIZE, time: seconds }));

function expectFrames(frames, expected = FRAMES.map(({ data }) => data)) {
  expect(frames.length).toBe(expected.length);
  for (const [at, frame] of frames.entries()) expectIdentical(frame, expected[at], `frame ${at}, byte`);
}

const framesThrough = (sheet, picture) =>
  FRAMES.map((_, at) => render(picture, { ...SIZE, time: at / 4, textures: { sheet } }).data);

it.each([0, 3])("%i workers give the frames of render, in every format", async (workers) => {
  const { path, bytes, png } = workspace();
  const progress = [];
  const options = { ...SIZE, fps: 4, workers, bleed: false };
  const onProgress = (done) => progress.push(done);
  expect(await renderAnimation(path("a.gif"), orbit, { ...options, onProgress })).toEqual({
    frames: 5,
    fps: 4,
    seconds: 1.25,
  });
  expectFrames((await readGIF(bytes("a.gif"))).frames, FRAMES.map(cutAtHalf));
  expect([progress, progress.at(-1)]).toEqual([[...new Set(progress)].sort(), 1]);
  await renderAnimation(path("a.APNG"), orbit, options);
  expectFrames(readAPNG(bytes("a.APNG")).frames);
  const { sheet } = await renderAnimation(path("a.png"), orbit, { ...options, sheet: true });
  expectFrames(framesThrough(png("a.png"), texture("sheet").sheet(sheet).sample(uv, { filter: "nearest" })));
});

it.each([
  ["a float", uv.x.mul(uv.y).add(time), 1],
  ["a vec3", vec3(uv, time), 3],
  ["a vec4", vec4(uv, time, uv.x), 4],
])("%s has the floats of bake in a 16-bit PNG, on threads too", async (_, picture, channels) => {
  const { path, bytes } = workspace();
  const options = { width: 41, height: 90, time: 0.3, region: { x: 3, y: 5, width: 30, height: 70 } };
  for (const workers of [0, 2]) {
    await renderToPNG(path("a.png"), picture, { ...options, depth: 16, workers });
    const read = await readSixteenBits(bytes("a.png"));
    expect(read.channels).toBe(channels);
    expectIdentical(read.data, sixteenBitsOf(bake(picture, options)));
  }
});

it("colour bleeds by default on the command line and in an animation, but not in renderToPNG", async () => {
  const { path, png, isoshade } = workspace({ "a.ts": ORBIT });
  isoshade("render", "a.ts", "--size", "24x40");
  await renderAnimation(path("b.png"), orbit, { ...SIZE, sheet: true, frames: 1 });
  await renderToPNG(path("c.png"), orbit, { ...SIZE, bleed: true, workers: 2 });
  await renderToPNG(path("d.png"), orbit, SIZE);
  expect(pixelAt(png("a.png"), 0, 0)).toEqual([255, 215, 0, 0]);
  for (const name of ["b.png", "c.png"]) expectIdentical(png(name).data, png("a.png").data);
  expectIdentical(png("d.png").data, FRAMES[0].data);
});

it("the output's name gives the format, and a picture's cycle the frames", async () => {
  const { isoshade, bytes, png, path } = workspace({ "a.ts": ORBIT });
  expect(isoshade("render", "a.ts", "-o", "a.GIF", ...FLAGS)).toMatchObject({ status: 0, stderr: "" });
  expectFrames((await readGIF(bytes("a.GIF"))).frames, FRAMES.map(cutAtHalf));
  isoshade("render", "a.ts", "-o", "a.apng", "--no-bleed", ...FLAGS);
  expectFrames(readAPNG(bytes("a.apng")).frames);
  isoshade("render", "a.ts", "-o", "f/####.png", "--no-bleed", ...FLAGS);
  expectFrames(readdirSync(path("f")).map((name) => png(`f/${name}`).data));
});

it("the call that --sheet prints reads every frame back", () => {
  const { isoshade, png } = workspace({ "sheet.ts": ORBIT });
  const { stderr } = isoshade("render", "sheet.ts", "--sheet", "--columns", "2", "--no-bleed", ...FLAGS);
  const frames = new Function("texture", `return ${/texture\(.*/.exec(stderr)}`)(texture);
  expect(png("sheet.png")).toMatchObject({ width: 48, height: 120 });
  expectFrames(framesThrough(png("sheet.png"), frames.sample(uv, { filter: "nearest" })));
});

it("--depth 16 writes a float as grey", async () => {
  const { isoshade, bytes } = workspace({ "a.ts": 'import { uv } from "isoshade"; export default uv.x.mul(uv.y);' });
  isoshade("render", "a.ts", "--depth", "16", "--size", "24x40", "-o", "take #2.png");
  expectIdentical((await readSixteenBits(bytes("take #2.png"))).data, sixteenBitsOf(bake(uv.x.mul(uv.y), SIZE)));
});

it("--fps on a still writes it, and says how to get an animation", () => {
  const { isoshade, png } = workspace({ "a.ts": ORBIT });
  expect(isoshade("render", "a.ts", "--no-bleed", ...FLAGS)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/--fps has no effect.*\.apng/),
  });
  expectIdentical(png("a.png").data, FRAMES[0].data);
});

it.each([
  ["render absent.ts -o a.webp", /end it in \.png, \.gif, \.apng or \.svg/],
  ["render absent.ts -o a.gif --depth 16 --watch", /--depth 16 is not for a GIF/],
  ["render absent.ts -o a.gif --sheet", /--sheet is not for a GIF/],
  ["render absent.ts --columns 4", /--columns is not for one PNG.*add --sheet/],
  ["render a.ts -o a.gif", /^error: the picture has no loop.*--frames/],
  ["export a.ts -o a.gif", /would overwrite a source file or an image/],
])("%s fails with its cause, and writes nothing", (line, message) => {
  const { isoshade, folder, text } = workspace({
    "a.ts": 'export { time as default } from "isoshade";',
    "a.gif": "kept",
  });
  expect(isoshade(...line.split(" "))).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect([readdirSync(folder), text("a.gif")]).toEqual([["a.gif", "a.ts"], "kept"]);
});

it.each(["a.gif", "a.apng", "a.png"])("an error or an abort late in %s leaves the old file", async (name) => {
  const { path, text, folder } = workspace({ [name]: "kept" });
  const save = (more) =>
    renderAnimation(path(name), hash(uv.add(time)), { ...SIZE, frames: 9, sheet: name === "a.png", ...more });
  const stopper = new AbortController();
  const fail = (done) => done > 0.8 && expect.fail("broken");
  await expect(save({ onProgress: fail, workers: 2 })).rejects.toThrow("broken");
  await expect(save({ signal: stopper.signal, onProgress: (done) => done === 1 && stopper.abort() })).rejects.toThrow(
    /abort/,
  );
  await expect(save({ sheet: name !== "a.png" })).rejects.toThrow(/must end in/);
  expect([readdirSync(folder), text(name)]).toEqual([[name], "kept"]);
});

it.each(["a.gif", "a.apng"])("SIGINT leaves the old %s, and nothing else", async (name) => {
  const { start, folder, text } = workspace({ "a.ts": ORBIT, [name]: "kept" });
  const command = start("render", "a.ts", "-o", name, "--frames", "100000", "--workers", "1");
  await until(() => readdirSync(folder).length).toBe(3);
  command.process.kill("SIGINT");
  expect([await command.status, readdirSync(folder), text(name)]).toEqual([130, [name, "a.ts"], "kept"]);
});

it("300 frames hold no more memory than 30", () => {
  const { folder } = workspace();
  // What is live after a collection does not depend on when the collector likes to run, as the peak of the process does.
  const script = `import { hash, time, uv, vec4 } from "./dist/index.js";
import { renderAnimation } from "./dist/node/index.js";
const level = hash(uv.add(time));
const picture = vec4(level, level, level, level.greaterThan(0.01).select(1, 0));
async function mostHeld(name, frames, more) {
  let [most, next] = [0, 0.45];
  function onProgress(done) {
    if (done < next) return;
    next += 0.5;
    gc();
    gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    most = Math.max(most, heapUsed + arrayBuffers);
  }
  await renderAnimation(process.argv[1] + name, picture, { width: 96, height: 96, frames, workers: 0, onProgress, ...more });
  return most;
}
const growths = [];
for (const [name, more] of [["/a.gif"], ["/a.apng"], ["/a.png", { sheet: true, columns: 5 }]])
  growths.push(-(await mostHeld(name, 30, more)) + (await mostHeld(name, 300, more)));
console.log(JSON.stringify(growths));`;
  const flags = ["--expose-gc", "--input-type=module", "-e", script, folder];
  const growths = JSON.parse(execFileSync(process.execPath, flags, { cwd: ROOT }));
  // The 270 further frames are 10 MB as pixels, and at least 2.5 MB in any of the files.
  expect(growths.filter((bytes) => bytes > 1.2e6)).toEqual([]);
});
