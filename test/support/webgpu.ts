import { existsSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { compile, toWGSL } from "isoshade";
import { createRenderer, packUniforms } from "isoshade/webgpu";
import { afterAll, beforeAll, describe, expect } from "vitest";
import { create, globals } from "webgpu";
import { findBrowser } from "../../scripts/browser.js";

// WebGPU in Node, through Dawn: on Vulkan with the SwiftShader that comes with Chromium, and on OpenGL ES with Mesa.

Object.assign(globalThis, globals);

const SWIFTSHADER = [dirname(realpathSync(findBrowser())), "/usr/lib/chromium"]
  .map((folder) => join(folder, "vk_swiftshader_icd.json"))
  .find(existsSync);

const DRIVERS = {
  SwiftShader: {
    flags: ["backend=vulkan"],
    environment: { VK_ICD_FILENAMES: SWIFTSHADER, XDG_RUNTIME_DIR: process.env.XDG_RUNTIME_DIR ?? tmpdir() },
  },
  llvmpipe: {
    flags: ["backend=opengles"],
    environment: { EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" },
    featureLevel: "compatibility",
  },
};

/** Dawn fails if an instance is collected before its devices are. */
const instances = new Map();

export async function deviceOn(driver) {
  const { flags, environment, featureLevel } = DRIVERS[driver];
  Object.assign(process.env, environment);
  if (!instances.has(driver)) instances.set(driver, create(flags));
  const adapter = await instances.get(driver).requestAdapter({ featureLevel });
  expect(`${adapter?.info.device} ${adapter?.info.description}`).toMatch(new RegExp(driver, "i"));
  return adapter.requestDevice();
}

/** The bytes of a buffer, or of the rows of a texture. */
export async function contentsOf(device, source) {
  const rowBytes = source.width && Math.ceil(source.width / 64) * 256;
  const size = source.size ?? rowBytes * source.height;
  const buffer = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  if (rowBytes)
    encoder.copyTextureToBuffer({ texture: source }, { buffer, bytesPerRow: rowBytes }, [source.width, source.height]);
  else encoder.copyBufferToBuffer(source, 0, buffer, 0, size);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const bytes = new Uint8ClampedArray(buffer.getMappedRange().slice(0));
  buffer.destroy();
  return rowBytes ? bytes.filter((_, at) => at % rowBytes < 4 * source.width) : bytes;
}

export function textureOn(device, { width, height, data }) {
  const { TEXTURE_BINDING, COPY_DST, COPY_SRC, RENDER_ATTACHMENT } = GPUTextureUsage;
  const usage = TEXTURE_BINDING | COPY_DST | COPY_SRC | RENDER_ATTACHMENT;
  const texture = device.createTexture({ size: [width, height], format: "rgba8unorm", usage });
  if (data) device.queue.writeTexture({ texture }, data, { bytesPerRow: 4 * width }, [width, height]);
  return texture;
}

export function bufferOn(device, data, usage) {
  const buffer = device.createBuffer({ size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

/** The entries of a compiled shader's bind group. */
export const entriesFor = (device, compiled, { textures, ...frame }) =>
  compiled.bindings.map(({ binding, holds, texture }) => ({
    binding,
    resource:
      holds === "uniforms"
        ? { buffer: bufferOn(device, packUniforms(compiled, frame), GPUBufferUsage.UNIFORM) }
        : textureOn(device, textures?.[texture] ?? compiled.data.image).createView(),
  }));

/** Fails on any message of the compiler's, a warning too. */
export async function moduleOf(device, code) {
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  const [{ messages }] = await Promise.all([module.getCompilationInfo(), device.popErrorScope()]);
  const lines = code.split("\n");
  expect([...messages].map(({ message, lineNum }) => `${message}: ${lines[lineNum - 1]}`)).toEqual([]);
  return module;
}

/** Draws a whole module with nothing but WebGPU. */
async function drawModule(device, code, compiled, frame) {
  const module = await moduleOf(device, code);
  const targets = [{ format: "rgba8unorm" }];
  const pipeline = await device.createRenderPipelineAsync({
    layout: "auto",
    vertex: { module },
    fragment: { module, targets },
  });
  const [target, encoder] = [textureOn(device, frame), device.createCommandEncoder()];
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(pipeline);
  if (compiled.bindings.length > 0) {
    const entries = entriesFor(device, compiled, frame);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  }
  pass.draw(3);
  pass.end();
  device.queue.submit([encoder.finish()]);
  return contentsOf(device, target);
}

/** Declares the same tests for each driver, with a `gpu` like that of `gpu.ts`. Both must start in CI. */
export function onWebGPU(
  title,
  declare,
  drivers = process.env.CI || process.platform === "linux" ? Object.keys(DRIVERS) : ["SwiftShader"],
) {
  describe.each(drivers)(`${title} on WebGPU's %s`, (driver) => {
    const gpu = {
      driver,
      device: undefined,
      renderer: undefined,
      async throughEach(picture, frames, modes) {
        const drawn = [];
        for (const options of frames)
          drawn.push(await Promise.all(modes.map(async (mode) => (await gpu.renderer[mode](picture, options)).data)));
        gpu.renderer.release(picture);
        return drawn;
      },
      through: async (picture, options, modes) => (await gpu.throughEach(picture, [options], modes))[0],
      read: async (picture, options) => (await gpu.through(picture, options, ["read"]))[0],
      bake: async (expr, options) => (await gpu.through(expr, options, ["bake"]))[0],

      /** Draws what `compile` gives, with straight alpha. */
      compiled(picture, frame, settings = {}) {
        const compiled = compile(picture, { target: "wgsl", alpha: "straight", ...settings });
        return drawModule(gpu.device, compiled.fragment, compiled, frame);
      },

      /** The same, with some of its text replaced. */
      tampered(picture, frame, pattern, replacement) {
        const compiled = compile(picture, { target: "wgsl", alpha: "straight" });
        expect(compiled.fragment).toMatch(pattern);
        return drawModule(gpu.device, compiled.fragment.replace(pattern, replacement), compiled, frame);
      },

      /** Draws what `toWGSL` gives, with its params built in. Its struct says what goes in the buffer. */
      exported(picture, { params, ...frame }, settings = {}) {
        const code = toWGSL(picture, { alpha: "straight", params, ...settings });
        const members = [...(/struct Uniforms \{(.*?)\}/s.exec(code)?.[1] ?? "").matchAll(/(\w+): (\w+)/g)];
        let end = 0;
        const uniforms = members.map(([, name, type]) => {
          const size = type === "vec2f" ? 8 : 4;
          end = Math.ceil(end / size) * size + size;
          return { holds: name === "iso_zero" ? "zero" : name, offset: end - size };
        });
        const bindings = [...code.matchAll(/@binding\((\d+)\) var(?:<uniform>)? (u_?)(\w*)/g)].map(
          ([, at, start, texture]) => ({
            binding: Number(at),
            holds: start === "u" ? "uniforms" : "texture",
            texture,
          }),
        );
        return drawModule(gpu.device, code, { uniforms, bindings, uniformBytes: 48 }, frame);
      },
    };
    beforeAll(async () => {
      gpu.device = await deviceOn(driver);
      gpu.renderer = await createRenderer(gpu.device);
    });
    afterAll(() => gpu.device?.destroy());
    declare(gpu);
  });
}
