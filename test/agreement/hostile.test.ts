import { position, render, toGLSL, uv, vec4 } from "isoshade";
import { beforeAll, expect, it } from "vitest";
import { conformanceCases } from "../../src/verify/cases.js";
import { OPERATIONS } from "../../src/verify/operations.js";
import { buildProgram } from "../../src/verify/programs.js";
import { differingPixels, expectAgreement } from "../support/compare.js";
import { EXAMPLES } from "../support/examples.js";
import { onOneDriver } from "../support/gpu.js";
import { HASHED } from "../support/hashed.js";
import { hostile } from "../support/hostile.js";
import { program } from "../support/programs.js";
import { expectRandomAgreement } from "../support/properties.js";
import { buildScene, scene } from "../support/scenes.js";
import { seeded } from "../support/seeded.js";
import { sizeFor } from "../support/sizes.js";
import { buildStack, stack } from "../support/stacks.js";

onOneDriver("under a hostile driver", (gpu) => {
  const FRAME = { width: 63, height: 47 };
  const shader = (body) =>
    `#version 300 es\nprecision highp float;\nprecision highp int;\nout vec4 fragColor;\nvoid main() {
  vec2 p = gl_FragCoord.xy;
  ${body}
  fragColor = vec4(uvec4(floatBitsToUint(x)) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;\n}`;
  const bitsOf = async (fragment) => new Int32Array((await gpu.paste(fragment, FRAME)).buffer);
  const f = Math.fround;
  const each = (formula) =>
    new Int32Array(
      Float32Array.from({ length: 63 * 47 }, (_, at) => formula((at % 63) + 0.5, 46.5 - Math.floor(at / 63))).buffer,
    );
  const gaps = (a, b) => [...new Set(a.map((bits, at) => bits - b[at]))].sort((x, y) => x - y);

  beforeAll(() => gpu.page.evaluate(() => turnHostile()));

  it.each([
    ["float x = p.x / p.y;", (x, y) => x / y],
    ["float x = sqrt(p.x * p.y);", (x, y) => Math.sqrt(x * y)],
  ])("%s is up to 3 ulp off", async (body, formula) => {
    expect(gaps(await bitsOf(shader(body)), each(formula))).toEqual([-3, -2, -1, 0, 1, 2, 3]);
  });

  it.each([
    ["fused", "float t = p.x * 0.3; float x = t - floor(t);", (x) => x * f(0.3) - Math.floor(f(x * f(0.3)))],
    ["regrouped", "float x = p.x + 0.3 + 0.7;", (x) => x + f(f(0.3) + f(0.7))],
    ["flushed", "float x = p.x * 1e-30 * 1e-12;", () => 0],
  ])("arithmetic is %s", async (_, body, formula) => {
    expect(gaps(await bitsOf(shader(body)), each(formula))).toEqual([0]);
  });

  it.each([
    ["a sine hash written out", uv.dot([12.9898, 78.233]).sin().mul(43_758.547).fract()],
    [
      "plain arithmetic",
      vec4(position.div(0.3), position.length(), 0.5)
        .mul(2 ** 20)
        .fract(),
    ],
  ])("%s differs in native precision, and not in exact", async (_, picture) => {
    const drawn = (precision) => gpu.exported(picture, FRAME, { precision });
    expect(differingPixels(await drawn("native"), render(picture, FRAME).data)).toBeGreaterThan((63 * 47) / 2);
    expect(differingPixels(await drawn("exact"), render(picture, FRAME).data)).toBe(0);
  });

  it.each(HASHED)("%s has the CPU's bytes in native precision", async (_, picture) => {
    const drawn = await gpu.exported(picture, FRAME, { precision: "native" });
    expect(differingPixels(drawn, render(picture, FRAME).data)).toBe(0);
  });

  it("the rewriting reaches the helpers of an exact shader", () => {
    expect(hostile(toGLSL(position.length()))).toMatch(/iso_div.*bad_off\(float\(n ?\) \/.*bad_off\(sqrt/s);
  });

  it.each(conformanceCases().slice(0, OPERATIONS.length))("$name agrees on hard inputs", ({ picture, options }) =>
    expectAgreement(gpu, picture, options),
  );

  it.each([
    ["programs", program, buildProgram, 120],
    ["scenes", scene, buildScene, 10],
    ["stacks", stack, buildStack, 8],
  ])("random %s agree", { timeout: 0 }, async (_, arbitrary, build, runs) => {
    await expectRandomAgreement(gpu, arbitrary, build, seeded(runs, 9));
  });

  it.each(EXAMPLES)("%s has no differing pixel", async (_, picture, textures) => {
    const frame = { ...sizeFor(picture, 120, 90), time: 1.25, textures };
    expect(differingPixels(await gpu.read(picture, frame), render(picture, frame).data)).toBe(0);
  });
});
