import type REGL from "regl";
import createREGL from "regl";
import { reject } from "../dsl/validate/check.js";
import type { Canvas } from "../gpu/sources.js";
import { whileLive } from "./loss.js";

/**
 * A browser allows about 16 contexts and then drops the oldest, in use or not. So those of destroyed renderers are
 * given up, but for the last few, since frameworks remount on the same canvas.
 */
const SPARE_CONTEXTS = 4;
const retired = new Set<WebGLRenderingContext>();

export const isRegl = (host: unknown): host is REGL.Regl => typeof host === "function" && "_gl" in host;

/** Starts regl on a WebGL2 context, which it cannot make by itself. */
export function openRegl(canvas: Canvas): REGL.Regl {
  if (typeof canvas?.getContext !== "function")
    reject("createRenderer: the argument", "a canvas or a regl instance", canvas);
  const attributes = { antialias: false, depth: false, preserveDrawingBuffer: true };
  const gl = canvas.getContext("webgl2", attributes) as WebGLRenderingContext | null;
  if (!gl) {
    throw new Error(
      "createRenderer: the canvas gave no WebGL2 context. Use one that has no other context yet, or draw on the CPU with render().",
    );
  }
  retired.delete(gl);
  return whileLive(gl, () => createREGL({ gl }));
}

export function closeRegl(regl: REGL.Regl): void {
  regl.destroy();
  retired.add(regl._gl);
  if (retired.size <= SPARE_CONTEXTS) return;
  const [oldest] = retired;
  retired.delete(oldest);
  oldest.getExtension("WEBGL_lose_context")?.loseContext();
}
