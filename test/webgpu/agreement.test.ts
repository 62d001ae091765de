import { readFileSync } from "node:fs";
import fc from "fast-check";
import { bake, hash, layers, position, render, sdf, texture, uv, vec4 } from "isoshade";
import { readSVG } from "isoshade/svg";
import { text } from "isoshade/text";
import { expect, it } from "vitest";
import { buildProgram } from "../../src/verify/programs.js";
import { differingPixels, expectAgreement, expectIdentical } from "../support/compare.js";
import { EXAMPLES } from "../support/examples.js";
import { quickestDriver } from "../support/gpu.js";
import { longProgram, program } from "../support/programs.js";
import { expectPastedAgreement, expectProgramsAgree, expectRandomAgreement } from "../support/properties.js";
import { buildScene, scene } from "../support/scenes.js";
import { seeded } from "../support/seeded.js";
import { sizeFor } from "../support/sizes.js";
import { buildStack, stack } from "../support/stacks.js";
import { onWebGPU } from "../support/webgpu.js";

const FRAME = { width: 24, height: 16 };
const rows = Array.from({ length: 3000 }, (_, at) => [Math.sin(at), Math.cos(at * at), 0.01 + at / 1e5]);
const crowd = sdf.unionOf(rows, ([x, y, radius]) => sdf.circle(radius).translate(x, y)).distance();
const fox = await readSVG(readFileSync("node_modules/@twemoji/svg/1f98a.svg"));
const floats = { wild: bake(vec4(position.mul(1e20), hash(uv).mul(1e-20), -3), { width: 7, height: 5 }) };

onWebGPU("exact WGSL", (gpu) => {
  it("gives the CPU's floats and bytes for random programs", { timeout: 0 }, async () => {
    await expectProgramsAgree(gpu, fc.sample(program, seeded(63, 7)));
    await expectRandomAgreement(gpu, longProgram, buildProgram, seeded(1, 7));
  });

  it("gives the CPU's bytes when pasted, with params built in", () =>
    expectPastedAgreement(gpu, { ...seeded(0, 8), numRuns: 10 }));

  it("agrees on random shapes, noises and stacks of textured layers", { timeout: 0 }, async () => {
    await expectRandomAgreement(gpu, scene, buildScene, seeded(4, 7));
    await expectRandomAgreement(gpu, stack, buildStack, seeded(2, 7));
  });

  // The test of `isoshade verify` draws them all on WebGPU's SwiftShader, and compares their floats too.
  if (gpu.driver !== "SwiftShader" || quickestDriver() !== "llvmpipe")
    it.each(EXAMPLES)("draws %s with no differing pixel", async (_, picture, textures) => {
      const frame = { ...sizeFor(picture, 96, 80), time: 1.25, textures };
      expect(differingPixels(await gpu.read(picture, frame), render(picture, frame).data)).toBe(0);
    });

  it.each(
    Object.entries({
      "a long table": vec4(crowd),
      "text and an SVG": vec4(text("Wg").distance(), fox.picture.rgb),
      "a run of like fills": layers(
        rows.slice(0, 30).map(([x, y]) => sdf.circle(0.3).translate(x, y).fill([x, y, 0.5, 0.6])),
      ),
      "a texture of floats": texture("wild").sample(uv.mul(1.3), { filter: "bilinear", wrap: "repeat" }),
    }),
  )("agrees on %s", (_, picture) => expectAgreement(gpu, picture, { ...FRAME, textures: floats }));

  it("reads an export's long table from its data texture", async () => {
    const digits = crowd.mul(2 ** 12).fract();
    expectIdentical(await gpu.compiled(digits, FRAME), render(digits, FRAME).data);
  });
});
