import { readdirSync } from "node:fs";
import { fn, toWGSL, uv } from "isoshade";
import { expect, it } from "vitest";
import { workspace } from "../support/cli.js";

const FILES = {
  "picture.ts": 'import { uv } from "isoshade";\nexport default uv.x.sin();',
  "wave.ts": 'import { fn } from "isoshade";\nexport default fn("wave", ["float x"], (x) => x.sin());',
  "table.ts": `import { pick, uv } from "isoshade";
export default pick(uv.x.mul(9000), Array.from({ length: 9000 }, (_, at) => Math.sin(at)));`,
};
const SOURCES = { "picture.ts": uv.x.sin(), "wave.ts": fn("wave", ["float x"], (x) => x.sin()) };

it.each([
  ["picture.ts", { target: "wgsl", group: 2 }],
  ["picture.ts", { target: "tsl", prefix: "ripple" }],
  ["picture.ts", { target: "pixi-wgsl" }],
  ["wave.ts", { target: "wgsl", group: 0 }],
  ["wave.ts", { target: "tsl" }],
])("export writes %s with %j", (file, options) => {
  const flags = Object.entries(options).map(([key, value]) => `--${key}=${value}`);
  expect(workspace(FILES).isoshade("export", file, ...flags).stdout).toBe(toWGSL(SOURCES[file], options));
});

it.each(Object.keys(SOURCES))("export writes %s as WGSL in a file that is named so", (file) => {
  const { isoshade, text } = workspace(FILES);
  isoshade("export", file, "-o", "out.wgsl");
  expect(text("out.wgsl")).toBe(toWGSL(SOURCES[file]));
});

it.each([
  ["wgsl", /Bind it as the texture \w+.*rgba8unorm/],
  ["tsl", /Pass it as the argument \w+/],
])("export says how %s takes a data texture", (target, advice) => {
  const { isoshade, text, png } = workspace(FILES);
  const { stderr } = isoshade("export", "table.ts", "-t", target, "-o", "table.wgsl");
  expect(stderr).toMatch(advice);
  expect(text("table.wgsl")).toContain(`${/the (?:texture|argument) (\w+)/.exec(stderr)[1]}: texture_2d<f32>`);
  expect(png("table.data.png").width).toBe(2048);
});

it.each([
  ["export picture.ts --group 1", /"webgl2" cannot express a group.*"wgsl"/],
  ["export picture.ts -t wgsl --group 4", /whole number from 0 to 3/],
  ["export picture.ts -t wgsl --vertex out.vert", /has both stages\. Leave --vertex out/],
  ["export picture.ts -t tsl --vertex out.vert", /three\.js writes it/],
  ["export wave.ts -t pixi-wgsl", /no target but "wgsl" or "tsl"/],
  ["verify --api vulkan", /webgl, webgpu/],
  ["verify --api webgpu --write cases", /cannot be used with/],
])("%s fails with its cause", (line, message) => {
  const { isoshade, folder } = workspace(FILES);
  const { status, stderr } = isoshade(...line.split(" "));
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/to[GW][LG]SL/);
  expect(readdirSync(folder).sort()).toEqual(Object.keys(FILES).sort());
});
