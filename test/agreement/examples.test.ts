import { loop, render, uv } from "isoshade";
import { expect, it } from "vitest";
import { differingPixels } from "../support/compare.js";
import { EXAMPLES } from "../support/examples.js";
import { onEachDriver, onOneDriver } from "../support/gpu.js";
import { sizeFor } from "../support/sizes.js";

it("only a dear picture is drawn smaller than a test asks", () => {
  const [cheap, dear] = [400, 30_000].map((turns) =>
    loop(turns, uv.x, (x) => Array.from({ length: 50 }).reduce((y) => y.mul(y).add(uv.y), x)),
  );
  expect(sizeFor(cheap, 320)).toEqual({ width: 320, height: 320 });
  expect(sizeFor(dear, 320)).toEqual({ width: 32, height: 32 });
  expect(sizeFor(dear, 1000, 250)).toEqual({ width: 64, height: 16 });
  expect(sizeFor(dear, 8)).toEqual({ width: 8, height: 8 });
});

onEachDriver("the examples", (gpu) => {
  it.each(EXAMPLES)("%s has no differing pixel", async (_, picture, textures) => {
    const frame = { ...sizeFor(picture, 320), time: 1.25, textures };
    const { data } = render(picture, frame);
    expect(new Set(new Uint32Array(data.buffer)).size).toBeGreaterThan(1);
    expect(differingPixels(await gpu.read(picture, frame), data)).toBe(0);
  });
});

onOneDriver("the examples", (gpu) => {
  // With no integers, the classic hashes give whatever a driver makes of them.
  it.each(EXAMPLES.map(([name, ...rest]) => [name, name === "hashes" ? "webgl2" : "webgl1", ...rest]))(
    "%s looks the same in native %s",
    async (_, target, picture, textures) => {
      const frame = { ...sizeFor(picture, 161, 128), time: 1.25, textures };
      const native = await gpu.exported(picture, frame, { target, precision: "native" });
      expect(differingPixels(native, render(picture, frame).data, 3) / (frame.width * frame.height)).toBeLessThan(
        0.004,
      );
    },
  );
});
