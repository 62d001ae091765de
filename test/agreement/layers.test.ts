import fc from "fast-check";
import { render, texture, uv } from "isoshade";
import { it } from "vitest";
import { expectAgreement, expectIdentical } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";
import { seeded } from "../support/seeded.js";
import { buildStack, randomImage, stack } from "../support/stacks.js";

onEachDriver("textures and layers", (gpu) => {
  it("random stacks with random textures and state agree", { timeout: 0 }, async () => {
    const agrees = fc.asyncProperty(stack, async (data) => {
      const { picture, options } = buildStack(data);
      await expectAgreement(gpu, picture, options);
    });
    await fc.assert(agrees, seeded(20));
  });

  it("a textured export agrees as pasted", async () => {
    const picture = texture("my photo").sample(uv.mul(2.3).sub(0.7), { wrap: "repeat" });
    const frame = { width: 31, height: 17, textures: { "my photo": randomImage(5, 3, 1) } };
    expectIdentical(await gpu.exported(picture, frame), render(picture, frame).data);
  });
});
