import fc from "fast-check";
import { buildProgram } from "../../src/verify/programs.js";
import { expectAgreement, expectPastedDigits } from "./compare.js";
import { program } from "./programs.js";

/** Checks the floats and bytes, through regl, of the pictures that `build` makes from an arbitrary. */
export function expectRandomAgreement(gpu, arbitrary, build, settings) {
  const agrees = fc.asyncProperty(arbitrary, async (data) => {
    const { picture, options } = build(data);
    await expectAgreement(gpu, picture, options);
  });
  return fc.assert(agrees, settings);
}

/** Checks the bytes of random programs that are pasted, with their params as constants. */
export function expectPastedAgreement(gpu, settings) {
  const agrees = fc.asyncProperty(program, async (data) => {
    const { picture, options } = buildProgram(data);
    await expectPastedDigits(gpu, picture.flattened ?? picture, options);
  });
  return fc.assert(agrees, settings);
}
