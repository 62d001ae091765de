import { DenseEngine } from "../../src/cpu-ref/dense/engine.js";
import { drawByEngine, drawByReference } from "../../src/cpu-ref/draw.js";
import { cpuFrame, prepareBytes, prepareRaw } from "../../src/cpu-ref/prepare.js";
import { censusOf } from "../../src/cpu-ref/sparse/census.js";
import { SparseEngine } from "../../src/cpu-ref/sparse/engine.js";
import { toKernelTape } from "../../src/cpu-ref/sparse/kernel-tape.js";
import { resolveRegion } from "../../src/runtime/image.js";
import { bytesOf, expectIdentical } from "./compare.js";

/** Checks both compiled engines against the interpreter. Code that fails to compile fails the test. */
export function expectEnginesAgree(picture, options, settings) {
  const region = resolveRegion("test", options);
  let colours;
  for (const Data of [Float32Array, Uint8ClampedArray]) {
    const packsBytes = Data === Uint8ClampedArray;
    const { needs, program, channels, tape } = packsBytes
      ? prepareBytes("test", picture)
      : prepareRaw("test", picture, "pixel");
    const frame = cpuFrame("test", needs, options);
    const [expected, actual] = [0, 1].map(() => new Data(region.width * region.height * channels));
    if (colours) expected.set(bytesOf(colours));
    else drawByReference(tape(frame), frame, region, expected);
    if (!packsBytes && channels === 4) colours = expected;
    const dense = (prunes) => new DenseEngine(tape(frame), { input: "pixel", prunes, packsBytes, ...settings });
    const kernelTape = toKernelTape(program(frame), censusOf(program(frame))[0]);
    const sparse = kernelTape && { sparse: new SparseEngine(kernelTape, { packsBytes, ...settings }) };
    for (const [name, engine] of Object.entries({ unpruned: dense(false), pruned: dense(true), ...sparse })) {
      drawByEngine(engine, frame, region, actual.fill(77));
      expectIdentical(actual, expected, `${packsBytes ? "byte" : "float"}, ${name},`);
    }
  }
}
