import { reject } from "../dsl/validate/check.js";
import { pause } from "../gpu/pause.js";
import type { Canvas } from "../gpu/sources.js";

const INSTEAD = 'Use createRenderer from "isoshade/regl", which needs only WebGL2, or render() on the CPU.';

export const isDevice = (host: unknown): host is GPUDevice =>
  typeof (host as GPUDevice)?.createShaderModule === "function";

/** Milliseconds to wait before each further request. Chrome gives no adapter while it is starting its driver. */
const PAUSES = [250, 1000];

/** The browser's adapter, if it has one. */
export async function findAdapter(): Promise<GPUAdapter | undefined> {
  const gpu = globalThis.navigator?.gpu;
  if (!gpu) return undefined;
  for (let tries = 0; ; tries++) {
    // A browser that has WebGPU turned off may reject.
    const adapter = await gpu.requestAdapter().catch(() => null);
    if (adapter || tries === PAUSES.length) return adapter ?? undefined;
    await pause(PAUSES[tries]);
  }
}

/** A device that takes the largest textures that its adapter can. */
export async function requestDevice(): Promise<GPUDevice> {
  if (!globalThis.navigator?.gpu) {
    const cause =
      globalThis.isSecureContext === false ? "WebGPU needs a page on https or localhost" : "there is no WebGPU here";
    throw new Error(`createRenderer: ${cause}. ${INSTEAD}`);
  }
  const adapter = await findAdapter();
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
