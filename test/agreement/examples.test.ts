import { render } from "isoshade";
import { expect, it } from "vitest";
import { differingPixels } from "../support/compare.js";
import { EXAMPLES } from "../support/examples.js";
import { onEachDriver, onOneDriver } from "../support/gpu.js";

onEachDriver("the examples", (gpu) => {
  it.each(EXAMPLES)("%s has no differing pixel at 320×320", async (_, picture, textures) => {
    const frame = { width: 320, height: 320, time: 1.25, textures };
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
      const frame = { width: 161, height: 128, time: 1.25, textures };
      const native = await gpu.exported(picture, frame, { target, precision: "native" });
      expect(differingPixels(native, render(picture, frame).data, 3) / (161 * 128)).toBeLessThan(0.004);
    },
  );
});
