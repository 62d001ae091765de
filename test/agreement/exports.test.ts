import fc from "fast-check";
import {
  fn,
  gradient,
  layers,
  loop,
  mat2,
  mat3,
  noise,
  param,
  pick,
  position,
  query,
  render,
  sdf,
  time,
  toGLSL,
  uv,
  vec3,
  vec4,
} from "isoshade";
import { expect, it } from "vitest";
import { asVec4, HARD_NUMBERS } from "../../src/verify/programs.js";
import { differingPixels, expectAgreement, expectIdentical, expectPastedDigits } from "../support/compare.js";
import { CROWDS } from "../support/crowds.js";
import { onEachDriver } from "../support/gpu.js";
import { buildScene, scene } from "../support/scenes.js";
import { seeded } from "../support/seeded.js";

const FRAME = { width: 48, height: 40, time: 0.7 };

const height = fn("height", ["vec2 p"], (p) =>
  noise.fbm(noise.perlin, p.add(time), { octaves: 2 }).mul(param("gain", 1.5)),
);
const wall = sdf.star(5, time.sin().add(1)).rotate(time);

/** Each takes a vec2, and its GLSL gives a vec4 `v` from one. */
const FUNCTIONS = [
  ["a noise of the time and a param", [height], "vec4 v = vec4(height(p));"],
  [
    "one that calls another",
    [fn("slope", ["vec2 p"], (p) => vec3(gradient(height(p), p), height(p.yx)).xyzx), height],
    "vec4 v = slope(p);",
  ],
  ["a shape's distance", [fn("wall", ["vec2 p"], (p) => wall.distance(p))], "vec4 v = vec4(wall(p));"],
  ["one that passes its argument on", [fn("same", ["vec2 p"], (p) => p.xyxy)], "vec4 v = same(p);"],
  [
    "several values",
    [fn("split", ["vec2 p"], (p) => ({ low: p.mul(p.yx).add(p), high: p.div(3).fract() }))],
    "vec4 v; split(p, v.xy, v.zw);",
  ],
];

const INPUTS = [...HARD_NUMBERS, 0.3, -1.7, 12.5];

/** Writes the bits of `v`'s four floats, for each pair of inputs, side by side. */
const callerOf = (functions, statement) => `#version 300 es
${functions}
uniform float inputs[${INPUTS.length}];
out vec4 colour;

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  vec2 p = vec2(inputs[at.x / 4], inputs[${INPUTS.length - 1} - at.y]);
  ${statement}
  uint bits = v[at.x % 4] == 0.0 ? 0u : floatBitsToUint(v[at.x % 4]);
  colour = vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}`;

onEachDriver("exports", (gpu) => {
  it.each(FUNCTIONS)("of a typed function give the floats of query, for %s", async (_, fns, statement) => {
    const uniforms = Object.fromEntries(INPUTS.map((value, at) => [`inputs[${at}]`, value]));
    const size = { width: 4 * INPUTS.length, height: INPUTS.length };
    const drawn = await gpu.paste(callerOf(toGLSL(fns, { prefix: "f" }), statement), size, {
      ...uniforms,
      f_u_time: 0.7,
    });
    const answers = query(fns[0], { time: 0.7 }).each(INPUTS.flatMap((y) => INPUTS.flatMap((x) => [x, y])));
    const spread =
      answers.length === INPUTS.length ** 2 ? [...answers].flatMap((value) => Array(4).fill(value)) : answers;
    expectIdentical(new Float32Array(drawn.buffer), spread);
  });

  it.each(CROWDS)("of %s, rolled into a loop, draw what the CPU does", async (_, picture) => {
    const frame = { ...FRAME, width: 24, height: 20 };
    await expectPastedDigits(gpu, picture, frame);
    await expectAgreement(gpu, picture, frame);
    const opaque = picture.over("black");
    expect(
      differingPixels(await gpu.exported(opaque, FRAME, { precision: "native" }), render(opaque, FRAME).data, 3),
    ).toBe(0);
  });

  it("of a union that is long enough to have cells give the CPU's floats", async () => {
    const discs = Array.from({ length: 250 }, (_, at) =>
      sdf.circle(0.01 + at / 9000).translate(Math.sin(at), Math.cos(at * at)),
    );
    await expectAgreement(gpu, vec4(sdf.union(discs).distance()), { width: 24, height: 16 });
  });

  it("of many unlike fills, whose loops are cut into laps, draw what the CPU does", async () => {
    const steps = [(s) => s.rotate(1), (s) => s.offset(0.01), (s) => s.scale(0.7), (s) => s.outline(0.02)];
    const fills = Array.from({ length: 10 }, (_, at) =>
      steps
        .reduce((shape, step, bit) => ((at >> bit) & 1 ? step(shape) : shape), sdf.circle(0.04 * (at + 1)))
        .translate(Math.sin(at) / 2, 0.1)
        .fill([at / 10, 0.5, 0.2, 0.8]),
    );
    await expectAgreement(gpu, layers(fills), { width: 16, height: 12 });
  });

  it.runIf(gpu.driver === "llvmpipe")(
    "of as many fills as can take every sample stay within its loop limit",
    async () => {
      // Each dot is smaller than the one pixel, which therefore takes all 70 samples of all of them.
      const dots = Array.from({ length: 915 }, (_, at) => sdf.circle(0.3 + at / 4000).fill([at / 915, 0.5, 0, 0.01]));
      await expectAgreement(gpu, layers(["navy", ...dots]), { width: 1, height: 1 });
    },
  );

  it("pass a matrix whose columns come from one vector", async () => {
    const digits = fn("digits", ["vec2 p"], (p) => {
      const v = vec4(p, p.mul(3)).sin();
      const apply = fn("apply", ["mat2 m", "mat3 n"], (m, n) => vec4(m.mul(p), n.mul([1, 2, 3]).xy));
      return apply(mat2(v), mat3(v.xyz, v.wyz, v.wxz)).add(apply(mat2(v.wzyx), mat3(2)));
    });
    await expectAgreement(gpu, digits(uv), FRAME);
  });

  it.each(
    Object.entries({
      "in its exit": loop(8, uv.x, (_, i) => i, { until: (x) => loop(3, x, (y) => y.mul(2)).greaterThan(20) }),
      "and reads its state afterwards": loop(3, uv.x, (x) => loop(3, x, (y) => y.mul(1.25)).sub(x)),
      "and leaves at one index": loop(8, uv.x, (x) => loop(2, x, (y) => y.add(1)), {
        until: (_, i) => i.equal(uv.y.mul(9).floor()),
      }),
    }),
  )("keep the state of a loop that has another %s", (_, value) => expectAgreement(gpu, value.div(30), FRAME));

  it("in native precision move signs without changing a sum", async () => {
    const [a, b] = [uv.x, uv.y.mul(0.25)];
    const sums = vec3(b.neg().add(a), a.sub(b.neg().mul(a)), a.add(b.mul(-2)));
    expect(differingPixels(await gpu.exported(sums, FRAME, { precision: "native" }), render(sums, FRAME).data, 1)).toBe(
      0,
    );
  });

  it("of random scenes have the CPU's digits", { timeout: 0 }, async () => {
    const agrees = fc.asyncProperty(scene, async (data) => {
      const { picture, options } = buildScene(data);
      await expectPastedDigits(gpu, asVec4(picture), options);
    });
    await fc.assert(agrees, { ...seeded(0, 4), numRuns: 12 });
  });

  const shades = Array.from({ length: 50 }, (_, at) => [at / 50, (at % 7) / 7, (at % 2) / 2]);
  const shadeAt = fn("shadeAt", ["float i"], (i) => pick(i, shades));
  it.each(
    Object.entries({
      "a table at any index": pick(uv.x.mul(60).sub(5.1), shades),
      "a table in a function in a loop": loop(4, vec3(0), (sum, i) =>
        sum.add(shadeAt(i.add(uv.x.mul(40.1))).mul(0.25)),
      ),
      "a table at a loop's own index": loop(60, vec3(0), (sum, i) => sum.add(pick(i, shades).mul(uv.x.div(30)))),
      "an early exit": vec4(loop(40, uv.x, (x) => x.add(0.0371), { until: (x) => x.greaterThan(uv.y) })),
      "a choice of shapes": pick(position.y.add(1), [sdf.circle(0.7), sdf.box(1)])
        .fill("red")
        .over("blue"),
      "several results": vec4(...Object.values(fn("split", ["vec2 p"], (p) => ({ a: p.yx, b: p.mul(p) }))(uv))),
    }),
  )("in GLSL ES 1.00 draw %s", async (_, picture) => {
    const drawn = await gpu.exported(picture, FRAME, { target: "webgl1" });
    expect(differingPixels(drawn, render(picture, FRAME).data, 1)).toBe(0);
  });
});
