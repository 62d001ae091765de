import { alphaTest, bake, discardIf, param, position, render, texture, time, uv, vec4 } from "isoshade";
import { text } from "isoshade/text";
import { createRenderer } from "isoshade/webgpu";
import { expect, it, onTestFinished, vi } from "vitest";
import { expectIdentical } from "../support/compare.js";
import { contentsOf, deviceOn, onWebGPU, textureOn } from "../support/webgpu.js";

const picture = alphaTest(vec4(uv, time.mul(param("gain", 1)), position.length()), 0.3);
const sampled = texture("main").sample(uv, { filter: "nearest" });
const DOT = { width: 1, height: 1 };
const WIDE = { width: 2100, height: 2 };
const dot = (...bytes) => ({ ...DOT, data: Uint8ClampedArray.from(bytes) });

/** A renderer on a device of its own, which counts the resources that are alive and the errors that nobody caught. */
async function watched(driver) {
  const [device, live, errors] = [await deviceOn(driver), new Set(), []];
  onTestFinished(() => device.destroy());
  device.onuncapturederror = ({ error }) => errors.push(error.message);
  for (const method of ["createTexture", "createBuffer"]) {
    const create = device[method].bind(device);
    device[method] = (descriptor) => {
      const made = create(descriptor);
      const destroy = made.destroy.bind(made);
      live.add(made);
      return Object.assign(made, { destroy: () => live.delete(made) && destroy() });
    };
  }
  const compile = device.createShaderModule.bind(device);
  device.createShaderModule = vi.fn(compile);
  const breakNext = () =>
    device.createShaderModule.mockImplementationOnce(({ code }) => compile({ code: `${code} mistake` }));
  return { device, live, errors, breakNext, renderer: await createRenderer(device) };
}

onWebGPU(
  "a renderer",
  (gpu) => {
    it("compiles a picture once for reading and once for drawing, whatever the time, params and size", async () => {
      const { device, renderer } = await watched(gpu.driver);
      for (let step = 1; step < 4; step++) {
        const [frame, size] = [
          { time: step, params: { gain: step } },
          { width: step * 3, height: 4 },
        ];
        await renderer.draw(picture, { ...frame, target: textureOn(device, size) });
        for (const way of ["read", "bake"]) await renderer[way](picture, { ...frame, ...size });
      }
      expect(device.createShaderModule).toHaveBeenCalledTimes(2);
    });

    it("reads and bakes regions and images that are larger than a tile", async () => {
      for (const frame of [
        { width: 17_001, height: 3 },
        { width: 3, height: 2100 },
        { width: 3000, height: 3000, region: { x: 1500, y: 7, width: 1100, height: 5 } },
        { width: 3000, height: 3000, region: { x: 9, y: 900, width: 5, height: 1100 } },
      ]) {
        const options = { ...frame, time: 0.3 };
        expectIdentical((await gpu.renderer.read(picture, options)).data, render(picture, options).data);
        expectIdentical((await gpu.renderer.bake(picture, options)).data, bake(picture, options).data);
      }
    });

    it("gives each of many reads at once its own params and texels, as they were at the call", async () => {
      const [tinted, main] = [sampled.mul(param("gain", 1)), dot(0, 9, 200, 255)];
      const reads = [1, 2, 3, 4].map((step) => {
        main.data[0] = step * 50;
        const options = { ...WIDE, params: { gain: 1 / step }, textures: { main } };
        return [gpu.renderer.read(tinted, options), render(tinted, options)];
      });
      for (const [read, expected] of reads) expectIdentical((await read).data, expected.data);
    });

    it("takes float textures, and gives their texels as bytes", async () => {
      const main = { width: 2, height: 1, channels: 4, data: Float32Array.of(-3.7, 1e-9, 0.2, 1, 5e8, 0.6, 0, 1) };
      expectIdentical(await gpu.bake(sampled, { width: 2, height: 1, textures: { main } }), main.data);
      expect([...(await gpu.renderer.image(main)).data]).toEqual([0, 0, 51, 255, 255, 153, 0, 255]);
    });

    it("finishes a read of a large table though the picture is released, and keeps nothing of it", async () => {
      const { renderer, live, errors } = await watched(gpu.driver);
      const [words, before] = [text("Sphinx of black quartz, judge my vow. ".repeat(2)).fill("gold"), live.size];
      const frame = { width: 2100, height: 90, region: { x: 0, y: 44, ...WIDE } };
      const read = renderer.read(words, frame);
      renderer.release(words);
      expectIdentical((await read).data, render(words, frame).data);
      expect(new Set((await read).data).size).toBeGreaterThan(9);
      expect([live.size, errors]).toEqual([before, []]);
    });

    it("fails a read if it is destroyed meanwhile, frees everything, and leaves your device working", async () => {
      const { device, renderer, live, errors } = await watched(gpu.driver);
      const read = renderer.read(sampled, { ...WIDE, textures: { main: dot(1, 2, 3, 4) } });
      renderer.destroy();
      renderer.destroy();
      await expect(read).rejects.toThrow(/destroyed during a read/);
      await expect(renderer.read(1, DOT)).rejects.toThrow(/is destroyed/);
      expect([live.size, errors]).toEqual([0, []]);
      expect([...(await (await createRenderer(device)).read("red", DOT)).data]).toEqual([255, 0, 0, 255]);
    });

    it("rejects with the compiler's log, and leaks nothing over edits of which some fail", async () => {
      const { renderer, live, errors, breakNext } = await watched(gpu.driver);
      const counts = new Set();
      for (let edit = 1; edit < 10; edit++) {
        const next = sampled.mul(edit);
        if (edit % 3 === 2) breakNext();
        const read = renderer.read(next, { ...DOT, textures: { main: render(1, { width: edit, height: 1 }) } });
        const mistake = expect.stringContaining("mistake");
        if (edit % 3 === 2)
          await expect(read).rejects.toMatchObject({ name: "ShaderError", log: mistake, source: expect.any(String) });
        else await read;
        counts.add(live.size);
      }
      expect([counts.size, errors]).toEqual([1, []]);
    });

    it("blends over a target at once, in the order of the calls", async () => {
      const target = textureOn(gpu.device, { width: 2, height: 1 });
      gpu.renderer.draw("blue", { target });
      gpu.renderer.draw(discardIf([1, 0, 0, 0.4], uv.x.lessThan(0.5)), { target });
      expect([...(await contentsOf(gpu.device, target))]).toEqual([0, 0, 255, 255, 102, 0, 153, 255]);
    });

    it("draws on targets that are multisampled, or have layers, mipmaps or half floats", async () => {
      const device = await deviceOn("SwiftShader");
      onTestFinished(() => device.destroy());
      const renderer = await createRenderer(device);
      const usual = { size: [2, 2], format: "rgba8unorm", usage: GPUTextureUsage.RENDER_ATTACHMENT };
      for (const own of [{ sampleCount: 4 }, { size: [2, 2, 3], mipLevelCount: 2 }, { format: "rgba16float" }])
        await renderer.draw("red", { target: device.createTexture({ ...usual, ...own }) });
    });

    it("gives no pixels from a lost device, and draws nothing", async () => {
      const { device, renderer } = await watched(gpu.driver);
      const target = textureOn(device, DOT);
      const reads = [renderer.read(picture, WIDE)];
      device.destroy();
      reads.push(
        renderer.read(uv.x, DOT),
        device.lost.then(() => renderer.bake(uv.y, DOT)),
      );
      const outcomes = await Promise.allSettled(reads);
      expect(outcomes.map(({ reason }) => reason?.name)).toEqual(Array(3).fill("ContextLostError"));
      await renderer.draw(picture, { target });
    });

    it("refuses what it cannot work with, and says why", async () => {
      const { device, renderer } = gpu;
      const targetOf = (format, usage = GPUTextureUsage.RENDER_ATTACHMENT) => ({
        target: device.createTexture({ size: [1, 1], format, usage }),
      });
      expect(() => renderer.draw(1)).toThrow(/target must be a GPUTexture/);
      expect(() => renderer.draw(1, targetOf("rgba8unorm", GPUTextureUsage.COPY_DST))).toThrow(/RENDER_ATTACHMENT/);
      for (const format of ["rgba32uint", "rgba32float", "rgba8unorm-srgb", "depth16unorm"])
        expect(() => renderer.draw(1, targetOf(format))).toThrow(/format must be one that blends/);
      expect(() => renderer.draw(1, { ...targetOf("rgba8unorm"), width: 2 })).toThrow(/Leave width and height out/);
      await expect(renderer.read(1)).rejects.toThrow(/width/);
      await expect(createRenderer(null)).rejects.toThrow(/must be a canvas or a GPUDevice/);
      await expect(createRenderer({ getContext() {} })).rejects.toThrow(/there is no WebGPU here.*isoshade\/regl/);
    });
  },
  // The driver is not what is tested, and llvmpipe compiles the faster.
  [process.platform === "linux" ? "llvmpipe" : "SwiftShader"],
);
