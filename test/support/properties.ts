import fc from "fast-check";
import { bake, param, render } from "isoshade";
import { buildProgram } from "../../src/verify/programs.js";
import { expectAgreement, expectIdentical, expectPastedDigits } from "./compare.js";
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

/** Most of a driver's time goes on starting a shader, so this many programs share one, and a param picks between them. */
const SHARING = 9;

async function expectAllAgree(gpu, recipes) {
  const tally = { params: 0, used: new Set() };
  const programs = recipes.map((recipe) => buildProgram(recipe, tally));
  const pictures = programs.map(({ picture }) => picture.flattened ?? picture);
  const all = pictures.reduce((rest, picture, at) => param("which", 0).equal(at).select(picture, rest));
  const drawn = await gpu.throughEach(
    all,
    programs.map(({ options }, which) => ({ ...options, params: { which } })),
    ["bake", "read"],
  );
  for (const [at, [floats, bytes]] of drawn.entries()) {
    const [reference, recipe] = [{ ...programs[at].options, engine: "reference" }, fc.stringify(recipes[at])];
    expectIdentical(floats, bake(pictures[at], reference).data, `${recipe} float`);
    expectIdentical(bytes, render(pictures[at], reference).data, `${recipe} byte`);
  }
}

/** Checks the floats and bytes of many small programs. */
export async function expectProgramsAgree(gpu, recipes) {
  for (let at = 0; at < recipes.length; at += SHARING) await expectAllAgree(gpu, recipes.slice(at, at + SHARING));
}
