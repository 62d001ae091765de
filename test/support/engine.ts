import { drawByEngine, drawByReference } from "../../src/cpu-ref/draw.js";
import { Engine } from "../../src/cpu-ref/fast/engine.js";
import { cpuFrame, prepareBytes, prepareRaw } from "../../src/cpu-ref/prepare.js";
import { resolveRegion } from "../../src/runtime/image.js";
import { expectIdentical } from "./compare.js";

/** Checks the compiled engine against the interpreter. It has no fallback here, so code that fails to compile fails the test. */
export function expectEnginesAgree(picture, options, settings) {
  const region = resolveRegion("test", options);
  for (const Data of [Float32Array, Uint8ClampedArray]) {
    const packsBytes = Data === Uint8ClampedArray;
    const { needs, tape } = packsBytes ? prepareBytes("test", picture) : prepareRaw("test", picture, "pixel");
    const frame = cpuFrame("test", needs, options);
    const [expected, actual] = [0, 1].map(() => new Data(region.width * region.height * tape.outputs.length));
    drawByReference(tape, frame, region, expected);
    for (const prunes of [false, true]) {
      drawByEngine(
        new Engine(tape, { input: "pixel", prunes, packsBytes, ...settings }),
        frame,
        region,
        actual.fill(77),
      );
      expectIdentical(actual, expected, `${packsBytes ? "byte" : "float"}, pruning ${prunes ? "on" : "off"},`);
    }
  }
}
