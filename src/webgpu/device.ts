import { reject } from "../dsl/validate/check.js";
import type { Canvas } from "../gpu/sources.js";

const INSTEAD = 'Use createRenderer from "isoshade/regl", which needs only WebGL2, or render() on the CPU.';

export const isDevice = (host: unknown): host is GPUDevice =>
  typeof (host as GPUDevice)?.createShaderModule === "function";

/** A device that takes the largest textures that its adapter can. */
export async function requestDevice(): Promise<GPUDevice> {
  const gpu = globalThis.navigator?.gpu;
  if (!gpu) {
    const cause =
      globalThis.isSecureContext === false ? "WebGPU needs a page on https or localhost" : "there is no WebGPU here";
    throw new Error(`createRenderer: ${cause}. ${INSTEAD}`);
  }
  const adapter = await gpu.requestAdapter();
  if (!adapter) throw new Error(`createRenderer: this browser has WebGPU, but no adapter for this GPU. ${INSTEAD}`);
  return adapter.requestDevice({ requiredLimits: { maxTextureDimension2D: adapter.limits.maxTextureDimension2D } });
}

export function checkCanvas(host: unknown): Canvas {
  const canvas = host as Canvas;
  return typeof canvas?.getContext === "function"
    ? canvas
    : reject("createRenderer: the argument", "a canvas or a GPUDevice", host);
}

/** Runs some calls, and gives the first error that the device has with them. A lost device has none. */
export function withErrors<T>(device: GPUDevice, work: () => T): [result: T, error: Promise<GPUError | undefined>] {
  const filters = ["validation", "out-of-memory", "internal"] as const;
  for (const filter of filters) device.pushErrorScope(filter);
  const popped = (): Promise<GPUError | undefined> =>
    Promise.all(filters.map(() => device.popErrorScope())).then(
      (errors) => errors.find(Boolean) ?? undefined,
      () => undefined,
    );
  try {
    return [work(), popped()];
  } catch (error) {
    popped();
    throw error;
  }
}
