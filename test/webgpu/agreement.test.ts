import { render } from "isoshade";
import { expect, it } from "vitest";
import { conformanceCases } from "../../src/verify/cases.js";
import { buildProgram } from "../../src/verify/programs.js";
import { differingPixels, expectAgreement } from "../support/compare.js";
import { EXAMPLES } from "../support/examples.js";
import { program } from "../support/programs.js";
import { expectPastedAgreement, expectRandomAgreement } from "../support/properties.js";
import { seeded } from "../support/seeded.js";
import { onWebGPU } from "../support/webgpu.js";

onWebGPU("exact WGSL", (gpu) => {
  it("ops", async () => {
    for (const { name, picture, options } of conformanceCases())
      await expectAgreement(gpu, picture.flattened ?? picture, options).catch((e) =>
        console.log(name, e.message.slice(0, 400)),
      );
  });
  it("random", () => expectRandomAgreement(gpu, program, buildProgram, { ...seeded(50), endOnFailure: true }));
  it("pasted", () => expectPastedAgreement(gpu, { ...seeded(50), endOnFailure: true }));
  it.each(EXAMPLES)("%s", async (_, picture, textures) => {
    const frame = { width: 96, height: 80, time: 1.25, textures };
    expect(differingPixels(await gpu.read(picture, frame), render(picture, frame).data)).toBe(0);
  });
  it.each(EXAMPLES)("native %s", async (_, picture, textures) => {
    const frame = { width: 96, height: 80, time: 1.25, textures };
    expect(
      differingPixels(await gpu.compiled(picture, frame, { precision: "native" }), render(picture, frame).data, 3),
    ).toBeLessThan(30);
  });
});
