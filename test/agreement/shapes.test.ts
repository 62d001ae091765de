import fc from "fast-check";
import { noise, render, sdf, toGLSL, vec4 } from "isoshade";
import { expect, it } from "vitest";
import { differingPixels, expectAgreement, expectIdentical } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";
import { methodsOf } from "../support/methods.js";
import { OUTLINES } from "../support/outlines.js";
import { buildScene, NOISE_VIEWS, STEPS, scene, supplier, VIEWS } from "../support/scenes.js";
import { randomSource, seeded } from "../support/seeded.js";

const FRAME = { width: 27, height: 19, time: 0.7 };
const { seed } = seeded(0);

it("the agreement tests hold every shape, method and noise", () => {
  const covered = [...Object.keys(OUTLINES).map((name) => `sdf.${name}`), ...Object.keys(STEPS), ...Object.keys(VIEWS)];
  // The solids' tests have these two.
  const methods = methodsOf("Shape").filter((name) => !["extrude", "revolve"].includes(name));
  expect(
    [...Object.keys(sdf).map((name) => `sdf.${name}`), ...methods, "select", "pick", "a run of like shapes"].sort(),
  ).toEqual(covered.sort());
  expect(Object.keys(NOISE_VIEWS)).toEqual(Object.keys(noise));
});

function circles(count) {
  const random = randomSource(count);
  const rows = Array.from({ length: count }, () => [random() * 2 - 1, random() * 2 - 1, random() / Math.sqrt(count)]);
  return sdf
    .unionOf(rows, ([x, y, r]) => sdf.circle(r).translate(x, y), { smooth: 0.01 })
    .distance()
    .mul(20)
    .add(0.5);
}

onEachDriver("shapes and noise", (gpu) => {
  it.each(Object.keys(OUTLINES))("%s agrees, with random literals and params", async (name) => {
    await expectAgreement(
      gpu,
      vec4(
        supplier(seed, 0).shape(name).distance(),
        supplier(seed + 1, 1)
          .shape(name)
          .distance(),
        0,
        1,
      ),
      FRAME,
    );
  });

  it.each(Object.keys(STEPS))("%s agrees", async (name) => {
    const from = supplier(seed + name.length);
    const shape = STEPS[name](from.shape("box"), from);
    await expectAgreement(gpu, vec4(VIEWS.distance(shape).xyz, shape.mask()), FRAME);
  });

  it.each(Object.keys(VIEWS))("%s agrees", async (name) => {
    const from = supplier(seed);
    await expectAgreement(gpu, VIEWS[name](from.shape("star"), from), FRAME);
  });

  it.each(Object.keys(NOISE_VIEWS))("noise.%s agrees in 2D and 3D", async (name) => {
    const from = supplier(seed + name.length);
    await expectAgreement(gpu, vec4(NOISE_VIEWS[name](from, 2).xy, NOISE_VIEWS[name](from, 3).xz), FRAME);
  });

  it("every feature of Worley noise agrees", async () => {
    const features = ["f1", "f2", "id", "border"].map((feature) =>
      noise.worley(sdf.circle(1).normal().mul(5), { feature }),
    );
    await expectAgreement(gpu, vec4(...features), FRAME);
  });

  it("random compositions agree", { timeout: 0 }, async () => {
    const agrees = fc.asyncProperty(scene, async (data) => {
      const { picture, options } = buildScene(data);
      await expectAgreement(gpu, picture, options);
    });
    await fc.assert(agrees, seeded(25));
  });

  // With branches in their loops, SwiftShader took minutes to compile each of these, or crashed.
  it.each([
    { seed: 7, start: "ellipse", steps: ["sdf.repeatAround"], view: "normal" },
    { seed: 749_392, start: "hexagon", steps: ["intersect", "sdf.repeatBricks"], view: "stroke" },
    { seed: 234_533, start: "sparkle", steps: ["sdf.custom", "sdf.repeatBricks", "rotate"], view: "mask" },
  ])("a repeated $start agrees", (data) => expectAgreement(gpu, buildScene(data).picture, FRAME));

  it("unionOf 1,000 circles draws as pasted", async () => {
    const [picture, frame] = [circles(1000), { width: 16, height: 12 }];
    expectIdentical(await gpu.exported(picture, frame), render(picture, frame).data);
  });

  // llvmpipe needs most of a minute to compile the larger one in this dialect.
  const count = gpu.driver === "llvmpipe" ? 250 : 1000;
  it(`unionOf ${count} circles draws in WebGL1`, async () => {
    const [picture, frame] = [circles(count), { width: 16, height: 12 }];
    expect(
      differingPixels(await gpu.exported(picture, frame, { target: "webgl1" }), render(picture, frame).data, 1),
    ).toBe(0);
  });

  it("unionOf 10,000 circles draws through a renderer, and as an export asks for a data texture", async () => {
    await expectAgreement(gpu, circles(10_000), { width: 16, height: 12 });
    expect(() => toGLSL(circles(10_000))).toThrow(/at most 2048 rows.*onData/);
  });
});
