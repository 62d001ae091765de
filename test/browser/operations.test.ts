import { bake, render } from "isoshade";
import { describe, expect, inject, it } from "vitest";
import { conformanceCases } from "../../src/verify/cases.js";
import { expectIdentical } from "../support/compare.js";
import { onDrivers, quickestDriver } from "../support/gpu.js";
import { onWebGPU } from "../support/webgpu.js";

// The test of `isoshade verify` has the quickest driver.
const others = inject("drivers").filter((driver) => driver !== quickestDriver());

const OPERATIONS = conformanceCases().filter(({ shared }) => shared);

/** The operations of each shared shader, which the page compiles once for all of them. */
const RUNS = [...new Set(OPERATIONS.map(({ shared }) => shared.picture))].map((picture) => {
  const cases = OPERATIONS.filter(({ shared }) => shared.picture === picture);
  return [cases[0].name, cases.at(-1).name, picture, cases];
});

const checkEveryOperation = (gpu) =>
  it.each(RUNS)("from %s to %s agrees on hard inputs", async (_, __, together, cases) => {
    const frames = cases.map(({ shared }) => shared.options);
    const drawn = await gpu.throughEach(together, frames, ["bake", "read"]);
    for (const [at, { name, picture, options }] of cases.entries()) {
      const [[floats, bytes], reference] = [drawn[at], { ...options, engine: "reference" }];
      const expected = bake(picture, reference).data;
      expect(expected.every(Number.isFinite), name).toBe(true);
      expectIdentical(floats, expected, `${name}: float`);
      expectIdentical(bytes, render(picture, reference).data, `${name}: byte`);
    }
  });

describe.runIf(others.length > 0)("every operation", () => onDrivers(others, "drawn", checkEveryOperation));

// The test of `isoshade verify` has WebGPU's SwiftShader too.
describe.runIf(process.platform === "linux")("every operation", () =>
  onWebGPU("drawn", checkEveryOperation, ["llvmpipe"]),
);
