import fc from "fast-check";
import { bake, float, fn, hash, loop, param, position, render, sdf, time, toGLSL, uv, vec2 } from "isoshade";
import { expect, it } from "vitest";
import face from "../../examples/face.js";
import { HUGE, toFiniteSum } from "../../src/dsl/semantics/finite.js";
import { PRIMITIVES } from "../../src/dsl/semantics/primitives.js";
import { buildProgram } from "../../src/verify/programs.js";
import { differingPixels } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";
import { HASHED } from "../support/hashed.js";
import { program, programOf } from "../support/programs.js";
import { randomSource, seeded } from "../support/seeded.js";

const FRAME = { width: 64, height: 64 };
const native = (picture) => toGLSL(picture, { precision: "native" });
const repeated = (count, start, step) => Array.from({ length: count }).reduce((value) => step(value), start);

const squared = ({ x, y }) => vec2(x.mul(x).sub(y.mul(y)), x.mul(y).mul(2)).add(position.mul(1.5));
const escaped = (z) => z.length().step(2);
const far = position.mul(3).pow(60);

const OVERFLOWING = Object.entries({
  "a Mandelbrot set in a plain for": escaped(repeated(30, vec2(0), squared)),
  "a Mandelbrot set in a loop": escaped(loop(30, vec2(0), squared)),
  "a Mandelbrot set in a long loop": escaped(loop(200, vec2(0), squared)).max(escaped(repeated(20, vec2(0), squared))),
  "a Mandelbrot set through a function": escaped(repeated(30, vec2(0), fn("turn", ["vec2 z"], squared))),
  "a superellipse of power 80": sdf
    .custom(({ x, y }) => x.div(0.3).abs().pow(80).add(y.div(0.3).abs().pow(80)).sub(1))
    .fill("gold")
    .over("navy"),
  "a quotient of high powers": far.x.div(far.x.add(far.y).add(1)).step(0.4),
  "the length of a huge vector, times zero": far.length().mul(position.x.step(0)).step(1),
  "a ray that doubles as it misses": loop(150, 0.1, (t) => t.add(position.mul(t).length().sub(0.05).mul(4).max(0)))
    .mul(position.y.step(0))
    .step(1),
  "a mix that masks a huge value": float(1e10).mix(position.y, position.x.step(0)).step(0.5),
  "a scale of zero": position.div(param("scale", 0)).length().mul(position.x.step(0)).step(1),
});

it("a native shader has no guard or fence that everyday inputs do not call for", () => {
  const waves = loop(6, { p: position, sum: 0 }, ({ p, sum }) => ({ p: p.mul(2), sum: sum.add(p.length().sin()) }));
  const cells = hash(uv.mul(time).floor(), param("seed", 1));
  for (const picture of [face, waves.sum, cells, position.length().pow(5).mul(param("gain", 1))])
    expect(native(picture)).not.toMatch(/e30|e15|iso_f\(/);
});

/** Any value as a level, so that NaN and infinity show too. */
const squashed = (value) => value.div(value.abs().add(1)).mul(0.45).add(0.5);

/** The reference's floats, with each rounding as rough as a driver's sine may be, and huge values of no set size. */
function bakedRoughly(picture, options, seed) {
  const random = randomSource(seed);
  const exact = { ...PRIMITIVES };
  for (const name of ["add", "sub", "mul", "quotient", "root"])
    PRIMITIVES[name] = (a, b) => {
      const result = exact[name](a, b);
      const isCounting = name !== "quotient" && [a, b, result].every((x) => Number.isInteger(x) && Math.abs(x) < 1000);
      if (isCounting) return result;
      return toFiniteSum(result * (Math.abs(result) >= HUGE ? 1 + random() * 9 : 1 + (random() - 0.5) * 2 ** -13));
    };
  try {
    return bake(picture, { ...options, engine: "reference" }).data;
  } finally {
    Object.assign(PRIMITIVES, exact);
  }
}

const everyday = fc.oneof(
  { weight: 5, arbitrary: fc.integer({ min: -4000, max: 4000 }).map((n) => n / 1000) },
  { weight: 2, arbitrary: fc.constantFrom(0, 1, -1, 2, 0.5, 80, -300, 1e4) },
);

onEachDriver("native precision", (gpu) => {
  it.each(OVERFLOWING.flatMap((each) => ["webgl1", "webgl2"].map((target) => [target, ...each])))(
    "in %s, %s is the same picture",
    async (target, _, picture) => {
      const { data } = render(picture, FRAME);
      expect(new Set(data).size).toBeGreaterThan(1);
      expect(
        differingPixels(await gpu.exported(picture, FRAME, { target, precision: "native" }), data, 3),
      ).toBeLessThan(8);
    },
  );

  it.each(HASHED)("%s has the CPU's bytes", async (_, picture) => {
    const drawn = await gpu.exported(picture, FRAME, { precision: "native" });
    expect(differingPixels(drawn, render(picture, FRAME).data)).toBe(0);
  });

  it("random programs with hard numbers compile, in both dialects", async () => {
    const compiles = fc.asyncProperty(program, fc.constantFrom("webgl1", "webgl2"), async (data, target) => {
      const { picture, options } = buildProgram(data);
      const bytes = await gpu.exported(picture, options, { target, precision: "native" });
      expect(bytes.length).toBe(options.width * options.height * 4);
    });
    await fc.assert(compiles, { ...seeded(0, 2), numRuns: 40 });
  });

  it("random programs give the CPU's values wherever rounding does not decide them", { timeout: 0 }, async () => {
    let [steady, all] = [0, 0];
    const matches = fc.asyncProperty(
      programOf(1, 12, everyday),
      fc.constantFrom("webgl1", "webgl2"),
      async (data, target) => {
        const { picture: shown, options } = buildProgram({ ...data, drops: false });
        const picture = squashed(shown);
        const drawn = await gpu.exported(picture, options, { target, precision: "native" });
        // This comes first, so that constants are folded as they are in the shader.
        const expected = bake(picture, options).data;
        const rough = [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => bakedRoughly(picture, options, seed));
        for (const [at, value] of expected.entries()) {
          all++;
          if (rough.some((values) => Math.abs(values[at] - value) > 1 / 255)) continue;
          steady++;
          if (Math.abs(drawn[at] - value * 255) > 4) expect(drawn[at], `byte ${at}`).toBeCloseTo(value * 255, -1);
        }
      },
    );
    await fc.assert(matches, { ...seeded(60, 2), endOnFailure: true });
    expect(steady / all).toBeGreaterThan(0.75);
  });
});
