import fc from "fast-check";
import * as iso from "isoshade";
import { packUniforms } from "isoshade/webgpu";
import { expect, it } from "vitest";
import { buildProgram, HARD_NUMBERS } from "../../src/verify/programs.js";
import { CORPUS } from "../hosts/corpus.js";
import { differingPixels, expectAgreement, expectIdentical } from "../support/compare.js";
import { EXAMPLES, namedExample } from "../support/examples.js";
import { program } from "../support/programs.js";
import { seeded } from "../support/seeded.js";
import { sizeFor } from "../support/sizes.js";
import { bufferOn, contentsOf, entriesFor, moduleOf, onWebGPU } from "../support/webgpu.js";

const {
  compile,
  fn,
  gradient,
  loop,
  mat2,
  noise,
  param,
  position,
  query,
  render,
  sdf,
  texture,
  time,
  toWGSL,
  uv,
  vec4,
} = iso;

const FRAME = { width: 24, height: 16, time: 0.7 };

const WGSL_NAMES =
  `let var fn loop struct array select saturate f32 vec2f u Uniforms place vertexMain fragmentMain target filter
  from move set type self mod ref private uniform read textureLoad bitcast atan2 inverseSqrt uniforms gfu uv frontFacing
  textureCoord Varyings picture_u picture_node iso_zero _ __a résumé 2d`.split(/\s+/);

/** Functions, arguments, results, values, params and textures with names that WGSL or a host has a use for. */
const clashing = WGSL_NAMES.reduce((sum, name, at) => {
  const pair = fn(name, [`float ${name}`], (x) => ({ [name]: x.mul(x).named(name), other: x.add(1) }));
  const { [name]: square, other } = pair(uv.x.add(param(name, 1)));
  return sum.add(square.div(other).named(name)).add(at < 14 ? texture(name).size.x : 0);
}, time);

const height = fn("height", ["vec2 p"], (p) =>
  noise.fbm(noise.perlin, p.add(time), { octaves: 2 }).mul(param("gain", 1.5)),
);
const surface = fn("surface", ["vec2 p"], (p) => ({
  level: height(p),
  slope: gradient(height(p), p),
  isHigh: p.x.greaterThan(p.y),
}));
const wall = fn("wall", ["vec2 p"], (p) => sdf.star(5, time.add(1)).distance(p));
const turned = fn("turned", ["vec2 p", "mat2 m"], (p, m) => m.mul(p));

/** The floats that a compute shader gets from some functions, for each point. `call` makes a vec4f of `p`. */
async function computed(device, fns, call, points, frame) {
  const compiled = compile(fns, { target: "wgsl" });
  const code = `${compiled.fragment}
@group(0) @binding(0) var<storage, read_write> values: array<vec4f>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let p = values[id.x].xy;
  ${call}
}`;
  const pipeline = await device.createComputePipelineAsync({
    layout: "auto",
    compute: { module: await moduleOf(device, code) },
  });
  const values = bufferOn(
    device,
    Float32Array.from(points.flatMap((p) => [...p, 0, 0])),
    GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
  );
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  for (const [group, entries] of [
    [{ binding: 0, resource: { buffer: values } }],
    entriesFor(device, compiled, frame),
  ].entries())
    pass.setBindGroup(group, device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries }));
  pass.dispatchWorkgroups(points.length);
  pass.end();
  device.queue.submit([encoder.finish()]);
  return new Float32Array((await contentsOf(device, values)).buffer).map((value) => value + 0);
}

onWebGPU("WGSL", (gpu) => {
  it.each([
    [[surface, height], "let s = surface(p); values[id.x] = vec4f(s.level, s.slope, f32(s.isHigh));", surface],
    [
      [wall, turned],
      "values[id.x] = vec4f(wall(p), turned(p, mat2x2f(p, p.yx)), 1.0);",
      fn("all", ["vec2 p"], (p) => vec4(wall(p), turned(p, mat2(p, p.yx)), 1)),
    ],
  ])("functions give a compute shader the floats of query (%#)", async (fns, call, same) => {
    const inputs = [...HARD_NUMBERS, 0.3, -1.7, 12.5];
    const points = inputs.flatMap((x) => inputs.map((y) => [x, y]));
    expectIdentical(
      await computed(gpu.device, fns, call, points, { time: 0.7 }),
      query(same, { time: 0.7 }).each(points.flat()),
    );
  });

  it("has each uniform where compile says, whatever their order", async () => {
    const given = {
      a: 0.1,
      b: [0.2, 0.3, 0.4],
      c: 0.5,
      d: true,
      e: [0.6, 0.7],
      f: 0.8,
      g: [0.9, 0.15, 0.25, 0.35],
      h: [0.45, 0.55, 0.65],
    };
    const lanes = Object.entries(given).flatMap(([name, value]) => {
      const own = param(name, value === true ? false : (value.map?.(() => 0) ?? 0));
      return own.type === "bool" ? iso.float(own) : own.type === "float" ? own : [...own];
    });
    const [picture, frame] = [iso.pick(iso.fragCoord.x, lanes), { width: lanes.length, height: 1, params: given }];
    expectIdentical(await gpu.compiled(picture, frame), render(picture, frame).data);
  });

  it("names the uniforms of functions apart from the functions", async () => {
    const fns = ["height", "height_u", "height_Uniforms"].map((name) => fn(name, ["float x"], (x) => x.add(time)));
    await moduleOf(gpu.device, toWGSL(fns));
  });

  it("keeps apart comparisons that would read as a template or a chain", async () => {
    const both = fn("both", ["bool a", "bool b"], (a, b) => a.equal(b).notEqual(a.or(b).and(a.not())));
    const { x, y } = position;
    await expectAgreement(gpu, iso.float(both(x.lessThan(y), y.greaterThan(0)).equal(x.lessThan(0))), FRAME);
  });

  it.each(["exact", "native"])(
    "in %s precision takes params whose arithmetic would overflow as constants",
    async (precision) => {
      const [zero, huge] = [param("zero", 0), param("huge", 1e30)];
      const picture = vec4(
        iso.div(1, zero),
        zero.log().neg(),
        huge.mul(huge).mul(uv.x),
        uv.y.smoothstep(zero, zero).mul(zero.sub(1).sqrt().add(1)),
      );
      expectIdentical(await gpu.exported(picture, FRAME, { precision }), render(picture, FRAME).data);
    },
  );

  it("reads a texture in a loop that each pixel leaves at its own turn", async () => {
    const textures = { photo: render(vec4(uv, 0.5, 1), { width: 5, height: 3 }) };
    const walk = loop(9, uv, (p) => texture("photo").sample(p, { filter: "nearest" }).xy.mul(1.3), {
      until: (p) => p.x.greaterThan(0.8),
    });
    expectIdentical(
      await gpu.exported(vec4(walk, 0, 1), { ...FRAME, textures }),
      render(vec4(walk, 0, 1), { ...FRAME, textures }).data,
    );
  });
});

onWebGPU(
  "Dawn's compiler",
  (gpu) => {
    it.each(["exact", "native"])(
      "has nothing to say of any example, shape or operation in %s precision",
      async (precision) => {
        for (const [, picture] of CORPUS) await moduleOf(gpu.device, toWGSL(picture, { precision, onData() {} }));
      },
    );

    it("nor of random programs with hard numbers, in native precision", async () => {
      for (const recipe of fc.sample(program, seeded(200, 9))) {
        const { picture, options } = buildProgram(recipe);
        await moduleOf(gpu.device, toWGSL(picture, { precision: "native", params: options.params }));
      }
    });

    it.each(["wgsl", "tsl", "pixi-wgsl"])("takes any names for the target %s", async (target) => {
      await moduleOf(gpu.device, compile(clashing, { target, precision: "exact" }).fragment);
      await moduleOf(gpu.device, toWGSL(clashing, { target }));
    });

    it.each(EXAMPLES.filter((_, at) => at % 4 === 0))(
      "gives %s the same look in native precision",
      async (_, picture, textures) => {
        const frame = { ...sizeFor(picture, 161, 128), time: 1.25, textures };
        const native = await gpu.compiled(picture, frame, { precision: "native" });
        expect(differingPixels(native, render(picture, frame).data, 3) / (frame.width * frame.height)).toBeLessThan(
          0.004,
        );
      },
    );
  },
  ["SwiftShader"],
);

it("the face's native WGSL is as it was last read", async () => {
  const code = toWGSL(await namedExample("face"), { precision: "native" });
  await expect(code).toMatchFileSnapshot("../glsl/snapshots/face.native.wgsl");
});

it("compile lists the bindings and the layout, which packUniforms fills", () => {
  const picture = texture("my photo")
    .sample(uv, { filter: "nearest" })
    .rgb.mul(param("tint", [1, 0.5, 0.25]))
    .mul(time);
  const compiled = compile(picture, { target: "wgsl", group: 2 });
  expect(compiled.bindings).toEqual([
    { group: 2, binding: 0, name: "u", holds: "uniforms" },
    { group: 2, binding: 1, name: "u_my_photo", holds: "texture", texture: "my photo" },
  ]);
  expect(compiled.uniforms.flatMap(({ name, offset }) => (offset === undefined ? [] : `${name} ${offset}`))).toEqual([
    "resolution 0",
    "tint 16",
    "time 28",
    "iso_zero 32",
  ]);
  expect([...new Float32Array(packUniforms(compiled, { width: 8, time: 3 }))]).toEqual([
    8, 512, 0, 0, 1, 0.5, 0.25, 3, 0, 0, 0, 0,
  ]);
});

it.each([
  [() => toWGSL(0, { target: "three" }), /toWGSL: target must be one of "wgsl", "tsl"/],
  [() => toWGSL(0, { group: 4 }), /group must be a whole number from 0 to 3/],
  [() => compile(0, { group: 1 }), /"webgl2" cannot express a group. Use "wgsl"/],
  [() => toWGSL(0, { prefix: "a" }), /"wgsl" cannot express a prefix. Use "tsl", or leave it out/],
  [() => toWGSL(0, { version: 100 }), /"wgsl" cannot express a version. Leave it out/],
  [() => toWGSL(fn("target", ["float x"], (x) => x)), /name of a fn must be one that WGSL allows/],
  [() => toWGSL(height, { target: "pixi" }), /takes no target but/],
  [() => toWGSL(surface, { target: "tsl" }), /"tsl" cannot express several results/],
  [() => packUniforms(compile(0)), /the result of compile\(source, \{ target: "wgsl" \}\)/],
  [() => packUniforms(compile(time, { target: "wgsl" }), { params: { size: 1 } }), /no param "size"/],
])("a mistake says what to change: %s", (mistake, message) => {
  expect(mistake).toThrow(message);
});
