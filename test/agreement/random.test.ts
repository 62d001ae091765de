import fc from "fast-check";
import * as iso from "isoshade";
import { expect, it } from "vitest";
import { toTape } from "../../src/cpu-ref/flatten.js";
import { unroll } from "../../src/cpu-ref/wasm/unroll.js";
import { BUILTINS } from "../../src/dsl/builtins/index.js";
import { postOrder } from "../../src/dsl/ir/walk.js";
import { lower } from "../../src/dsl/passes/lower.js";
import { PRIMITIVES } from "../../src/dsl/semantics/primitives.js";
import { buildProgram } from "../../src/verify/programs.js";
import { onEachDriver } from "../support/gpu.js";
import { longProgram, program } from "../support/programs.js";
import { expectPastedAgreement, expectRandomAgreement } from "../support/properties.js";
import { seeded } from "../support/seeded.js";

const PROGRAMS = seeded(300);

/** Every kind of node, and every operation, that some roots reach. */
function operationsIn(roots, found = new Set()) {
  for (const { kind, data } of postOrder(roots)) {
    found.add(kind === "primitive" || kind === "builtin" ? data : kind);
    if (kind === "call" || kind === "loop") operationsIn(data.results, found);
  }
  return found;
}

it("the random programs hold every operation and every public function", () => {
  // Only native output premultiplies with a built-in; the generator always makes params.
  const [built, lowered, used] = [new Set(["premultiply"]), new Set(), new Set(["param"])];
  for (const data of fc.sample(program, { ...PROGRAMS, numRuns: 300 })) {
    const made = buildProgram(data);
    const { node } = made.picture.flattened ?? made.picture;
    operationsIn([node], built);
    operationsIn(lower([node], "exact").roots, lowered);
    for (const name of made.used) used.add(name);
  }
  // These have random tests of their own, or are what the tests call.
  const elsewhere = [
    "texture",
    "sprite",
    "layers",
    "sphere",
    "cube",
    "raymarch",
    "cameraFor",
    "query",
    "needsOf",
    "distanceField",
    "targetInfo",
    "magnify",
    "keyframes",
    "dither",
    "distanceMap",
    "normalMap",
    "px",
    "anchor",
    "viewSize",
    "serialize",
    "deserialize",
    "render",
    "bake",
    "evaluate",
    "toGLSL",
    "toWGSL",
    "compile",
  ];
  const functions = Object.keys(iso).filter((name) => typeof iso[name] === "function" && !elsewhere.includes(name));
  expect(functions.filter((name) => !used.has(name))).toEqual([]);
  expect(Object.keys(BUILTINS).filter((name) => !built.has(name))).toEqual([]);
  expect(
    [...Object.keys(PRIMITIVES), "call", "loop", "lookup", "param", "swizzle"].filter((name) => !lowered.has(name)),
  ).toEqual([]);
});

it("the random programs keep loops that the fast engine does not write out", () => {
  const keepsLoop = (data) => {
    const { picture } = buildProgram(data);
    const [tape] = unroll(toTape(lower([(picture.flattened ?? picture).node], "exact")));
    return tape.steps.some(({ op }) => op === "loop");
  };
  expect(fc.sample(program, { ...PROGRAMS, numRuns: 300 }).filter(keepsLoop).length).toBeGreaterThan(15);
});

onEachDriver("random programs", (gpu) => {
  it("give the CPU's floats and bytes through regl", { timeout: 0 }, async () => {
    // SwiftShader takes three times as long to compile each.
    await expectRandomAgreement(gpu, program, buildProgram, gpu.driver === "SwiftShader" ? seeded(150) : PROGRAMS);
  });

  it("give the CPU's bytes when pasted, with their params as constants", async () => {
    await expectPastedAgreement(gpu, { ...seeded(0, 1), numRuns: 25 });
  });

  it("of 50 steps and more agree too", { timeout: 0 }, async () => {
    await expectRandomAgreement(gpu, longProgram, buildProgram, seeded(6, 3));
  });
});
