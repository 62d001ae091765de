import type { Picture } from "../dsl/expression/picture.js";
import type { FloatImage, Image, ImageOptions } from "../index.js";
import * as regl from "../regl/index.js";
import { whileLive } from "../regl/loss.js";
import { requestDevice } from "../webgpu/device.js";
import * as webgpu from "../webgpu/index.js";
import type { Api } from "./report.js";

/** What the check needs of either renderer. */
export interface Reader {
  bake(picture: Picture, options: ImageOptions): FloatImage | Promise<FloatImage>;
  read(picture: Picture, options: ImageOptions): Image | Promise<Image>;
  release(picture: Picture): void;
}

/** A WebGL context or a WebGPU device, with a renderer on it. */
export interface Connection {
  /** The driver's name for itself. */
  readonly name: string;
  readonly renderer: Reader;
  close(): void;
}

/** How to reach a driver through an API, and what to call the thing that it can lose. */
export interface Connector {
  readonly subject: string;
  open(): Promise<Connection>;
}

async function openWebGL(): Promise<Connection> {
  const canvas = document.createElement("canvas");
  const renderer = regl.createRenderer(canvas);
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  const name = whileLive(gl, () =>
    gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
  );
  return { name, renderer, close: () => renderer.destroy() };
}

async function openWebGPU(): Promise<Connection> {
  // On a canvas the renderer would replace a lost device by itself, and a change of driver would go unseen.
  const device = await requestDevice();
  const renderer = await webgpu.createRenderer(device);
  const info: Partial<GPUAdapterInfo> = device.adapterInfo ?? {};
  const name = [info.vendor, info.architecture, info.device, info.description].filter(Boolean).join(" ");
  return {
    name: name || "one that the browser does not name",
    renderer,
    close() {
      renderer.destroy();
      device.destroy();
    },
  };
}

export const CONNECTORS: Readonly<Record<Api, Connector>> = {
  webgl: { subject: "The WebGL context", open: openWebGL },
  webgpu: { subject: "The WebGPU device", open: openWebGPU },
};
