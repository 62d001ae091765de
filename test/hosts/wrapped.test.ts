import fc from "fast-check";
import * as iso from "isoshade";
import { afterAll, expect, it } from "vitest";
import { once } from "../../src/collections.js";
import { buildProgram } from "../../src/verify/programs.js";
import { differingPixels, expectIdentical } from "../support/compare.js";
import { EXAMPLES } from "../support/examples.js";
import { onOneDriver } from "../support/gpu.js";
import { wavyRing } from "../support/paths.js";
import { program } from "../support/programs.js";
import { seeded } from "../support/seeded.js";
import { deviceOn } from "../support/webgpu.js";
import { CELLS, CLASHING, MANDELBROT, TABLES } from "./awkward.js";
import { drawWrapped, FRAME, strays, WHITE } from "./draw.js";
import { BACKGROUND, SIZE } from "./images.js";
import picture from "./picture.js";
import { drawQuad } from "./quad.js";
import { WRAPPED, WRAPPERS } from "./wrappers.js";

const { compile, discardIf, layers, noise, param, position, render, sdf, TARGETS, toGLSL, uv, vec4 } = iso;

const ENGINES = WRAPPED.filter((target) => target !== "shadertoy");
const precisionsOf = (target) => ["native", ...(iso.targetInfo(target).canBeExact ? ["exact"] : [])];

onOneDriver("exports", (gpu) => {
  const draw = (...args) => drawWrapped(gpu, ...args);

  it.each(WRAPPED)("%s draws the CPU's image in a wrapper, with the host's tint", async (target) => {
    const [params, tint] = [{ radius: 0.6 }, target === "shadertoy" ? WHITE : [1, 0.6, 0.8, 0.7]];
    const expected = discardIf(picture.colour.mul(tint), picture.keep.not()).over(BACKGROUND);
    for (const precision of precisionsOf(target))
      expect(strays(await draw(target, picture, { params, precision }, { tint }), expected, { params })).toBe(0);
  });

  it.each(WRAPPED)(
    "%s keeps the meaning of params, noise, rows and the built-ins that hosts spell otherwise",
    async (target) => {
      const dots = sdf.unionOf(
        [
          [-0.9, 0.2, 0.3],
          [0.4, -0.5, 0.2],
        ],
        ([x, y, r]) => sdf.circle(r).translate(x, y),
      );
      const swirl = iso.angle(position).add(position.x.sub(3).mod(1.7)).sin().mul(0.5).add(0.5);
      const ground = vec4(noise.simplex(position.mul(2)), swirl, param("lift", [0.1, 0.2, 0.7]).z, 1);
      const scene = dots
        .fill(param("on", true).select(param("ink", "tomato"), 0))
        .over(ground.mul(position.dot(position).add(1).inversesqrt().mul(uv.y.add(1).fract().mix(1, 0.7))));
      for (const precision of precisionsOf(target))
        expect(strays(await draw(target, scene, { precision }), scene.over(BACKGROUND))).toBe(0);
    },
  );

  it.each(WRAPPED)("%s keeps every bit of a table", async (target) => {
    for (const precision of precisionsOf(target))
      expect(strays(await draw(target, TABLES, { precision }), TABLES.over(BACKGROUND))).toBe(0);
  });

  it.each(ENGINES)("%s reads a long table from its data texture", async (target) => {
    const ring = sdf.polygon(wavyRing(2100)).fill("gold");
    const textures = { ...FRAME.textures, data: compile(ring, { target }).data.image };
    const drawn = await draw(target, ring, { onData: () => {} }, { textures });
    expect(differingPixels(drawn, render(ring.over(BACKGROUND), SIZE).data, 12)).toBe(0);
  });

  it.each(ENGINES)("%s clamps a colour before it tints it", async (target) => {
    const [glaring, tint] = [vec4(uv, 0.4, uv.x).mul(3).sub(1), [1, 0.6, 0.8, 0.7]];
    for (const source of [glaring, vec4(glaring.rgb, 1)]) {
      const expected = source.clamp(0, 1).mul(tint).over(BACKGROUND);
      expect(strays(await draw(target, source, {}, { tint }), expected)).toBe(0);
    }
  });

  it.each(
    WRAPPED.filter((target) => ["unity", "godot", "cocos-creator"].includes(target)).flatMap((target) =>
      ["add", "multiply", "screen", "none"].flatMap((blend) =>
        target === "godot" && blend === "screen" ? [] : [[target, blend]],
      ),
    ),
  )("%s blends by %s as a layer does", async (target, blend) => {
    const top = vec4(uv, 0.4, blend === "none" ? 1 : uv.x);
    expect(strays(await draw(target, top, { state: { blend } }), layers([BACKGROUND, { picture: top, blend }]))).toBe(
      0,
    );
  });

  it("shadertoy gives every byte", async () => {
    const options = { target: "shadertoy", precision: "exact", alpha: "straight" };
    const wrapped = WRAPPERS.shadertoy(toGLSL(picture, options), FRAME);
    const job = { ...wrapped, ...SIZE, background: WHITE, blend: ["ONE", "ZERO", "ONE", "ZERO"] };
    expectIdentical(await gpu.page.evaluate(drawQuad, job), render(picture, FRAME).data);
  });

  it.each([300, 100])("two functions share a hand-written GLSL ES %i shader", async (version) => {
    const scenes = [1, 2].map((n) =>
      discardIf(
        vec4(noise.value(position.mul(n)), iso.time.mul(param("speed", n)).sin().abs(), iso.mouse.x.div(9), 1),
        uv.x.lessThan(0.2),
      ),
    );
    const [left, right] = ["left", "right_"].map((prefix, at) =>
      toGLSL(scenes[at], { target: "function", prefix, version }),
    );
    const [head, output] =
      version === 300
        ? ["#version 300 es\nout highp vec4 colour;", "colour"]
        : ["precision highp float;", "gl_FragColor"];
    const call = (name) => `${name}(gl_FragCoord.xy, u_resolution, u_time, u_mouse)`;
    const chosen = `(gl_FragCoord.y < 20.0 ? ${call("left")} : ${call("right")})`;
    const shader = `${head}\n${left}${right}uniform vec2 u_resolution, u_mouse; uniform float u_time;
void main() { ${output} = floor(${chosen} * 255.0 + 0.5) / 255.0; }`;
    const frame = { ...SIZE, time: 0.7, mouse: [5, 1] };
    const halves = [1, 0].flatMap((at) => [
      ...render(scenes[at], { ...frame, region: { x: 0, y: 20 - 20 * at, width: 60, height: 20 } }).data,
    ]);
    expect(differingPixels(await gpu.paste(shader, frame), halves, version === 300 ? 0 : 1)).toBe(0);
  });

  it.each(["exact", "native"])("a function in %s precision returns the floats of bake", async (precision) => {
    const height = iso.position.x.mul(-8.49).add(iso.position.y.mul(300));
    const shader = `#version 300 es\n${toGLSL(height, { target: "function", precision })}
uniform vec2 u_resolution; out vec4 colour;
void main() {
  uint bits = floatBitsToUint(picture(gl_FragCoord.xy, u_resolution, 0.0).r);
  colour = vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}`;
    const floats = [...new Float32Array((await gpu.paste(shader, SIZE)).buffer)];
    const expected = [...iso.bake(height, SIZE).data];
    expect(floats).toEqual(precision === "exact" ? expected : expected.map((value) => expect.closeTo(value, 3)));
  });

  const device = once(() => deviceOn("SwiftShader"));
  afterAll(async () => (await device()).destroy());

  /** Each target's WGSL is a valid module as it stands. */
  async function faultsInWGSL(code) {
    const { messages } = await (await device()).createShaderModule({ code }).getCompilationInfo();
    return messages.map(({ message }) => message);
  }

  /** Compiles an export inside what its host puts around it. */
  async function expectToCompile(target, source) {
    if (target in WRAPPERS) return expect(await draw(target, source, {}, { isCompileOnly: true })).toEqual([]);
    const { vertex, fragment } = compile(source, { target });
    if (iso.targetInfo(target).isWGSL) return expect(await faultsInWGSL(fragment)).toEqual([]);
    const version = target === "three" || target === "function" ? "#version 300 es\n" : "";
    const main = target === "function" ? "out vec4 c; void main() { c = vec4(1); }" : "";
    const job = {
      vertex: version + (vertex || "void main() {}"),
      fragment: version + fragment + main,
      isCompileOnly: true,
    };
    expect(await gpu.page.evaluate(drawQuad, job)).toEqual([]);
  }
  const TESTED = TARGETS.filter((target) => !(target in WRAPPERS) || WRAPPED.includes(target));

  it.each(TESTED)("every example compiles for %s", async (target) => {
    for (const source of [...EXAMPLES.map(([, example]) => example), CELLS, MANDELBROT])
      await expectToCompile(target, source);
  });

  it.each(TESTED)("no user's name collides with one of %s", async (target) => {
    await expectToCompile(target, CLASHING);
  });

  it.runIf(WRAPPED.includes("unity"))("random programs compile as HLSL", async () => {
    for (const [at, recipe] of fc.sample(program, seeded(24, 3)).entries()) {
      const options = { precision: at % 3 ? "native" : "exact" };
      expect(await draw("unity", buildProgram(recipe).picture, options, { isCompileOnly: true })).toEqual([]);
    }
  });
});
