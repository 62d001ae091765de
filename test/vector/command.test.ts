import { readdirSync } from "node:fs";
import { cycle, distanceMap, position, render, sdf } from "isoshade";
import { toSVG } from "isoshade/svg";
import { expect, it } from "vitest";
import { workspace } from "../support/cli.js";
import { expectIdentical } from "../support/compare.js";
import { until } from "../support/until.js";

const source = (picture) => `import { cycle, noise, position, sdf } from "isoshade";\nexport default ${picture};`;

it("render writes a bare shape as an SVG in millimetres, or as a distance texture", () => {
  const { isoshade, text, png } = workspace({ "star.ts": source("sdf.star(5, 0.8)") });
  const star = sdf.star(5, 0.8);
  isoshade("render", "star.ts", "-o", "star.SVG", "--size", "21x14.8cm", "--tolerance", "0.1");
  expect(text("star.SVG")).toBe(toSVG(star, { width: "21cm", height: "14.8cm", tolerance: 0.1 }));
  isoshade("render", "star.ts", "--size", "40", "--distance", "4");
  expectIdentical(png("star.png").data, render(distanceMap(star, { spread: 4 }), { width: 40, height: 40 }).data);
});

it("render traces levels, with a file for each frame of a loop", () => {
  const { isoshade, text, folder } = workspace({ "rings.ts": source("position.length().sub(cycle(1))") });
  isoshade("render", "rings.ts", "-o", "##.svg", "--fps", "2", "--levels", "0.1:0.3:0.2", "--size", "64");
  expect(readdirSync(folder)).toEqual(["00.svg", "01.svg", "rings.ts"]);
  expect(text("01.svg")).toBe(toSVG(position.length().sub(cycle(1)), { width: 64, time: 0.5, levels: [0.1, 0.3] }));
});

it.each([
  [["-o", "old.svg"], /^error: the picture has no vector form/],
  [["-o", "old.svg", "--depth", "16"], /--depth 16 is not for an SVG/],
  [["--size", "10mm"], /A unit in --size is not for one PNG/],
])("render %j leaves the old file as it was", (flags, message) => {
  const { isoshade, text } = workspace({ "glow.ts": source('sdf.circle(0.5).glow("red")'), "old.svg": "old" });
  expect(isoshade("render", "glow.ts", ...flags)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(text("old.svg")).toBe("old");
});

it("a long trace stops at a signal, and leaves the old file as it was", async () => {
  const slow = `${source("noise.fbm(noise.perlin, position.mul(9))")}\nconsole.log("begun");`;
  const { start, text, folder } = workspace({ "slow.ts": slow, "old.svg": "old" });
  const command = start("render", "slow.ts", "-o", "old.svg", "--levels", "0.2:0.8:0.001", "--size", "4000");
  await until(() => command.output).toMatch("begun");
  await new Promise((resolve) => setTimeout(resolve, 500));
  command.process.kill("SIGINT");
  expect([await command.status, text("old.svg"), readdirSync(folder)]).toEqual([130, "old", ["old.svg", "slow.ts"]]);
});

it.each([
  ["--distance", "raymarch(ball)"],
  ["--distance", 'raymarch(ball).over("white")'],
  ["-o ball.svg", "raymarch(ball)"],
  ["-o ball.svg", 'raymarch(ball).over("white")'],
])("render %s of %s names the solid and the way out", (flags, picture) => {
  const file = (exported) =>
    `import { raymarch, sdf3 } from "isoshade";\nconst ball = sdf3.sphere(0.5);\nexport default ${exported};`;
  const { isoshade } = workspace({ "ball.ts": file(picture), "slice.ts": file("ball.slice()") });
  expect(isoshade("render", "ball.ts", ...flags.split(" ")).stderr).toMatch(/ray-marched solid.*solid\.slice\(\)/);
  expect(isoshade("render", "slice.ts", ...flags.split(" ")).status).toBe(0);
});
