import type REGL from "regl";
import { ContextLostError } from "../gpu/errors.js";

/** Contexts that regl has yet to restore. A listener of the user's may hear of their return before regl does. */
const unrestored = new WeakSet<WebGLRenderingContext>();

/** Calls `restore` whenever the context is back, until it is cancelled. */
export function onRestore(regl: REGL.Regl, restore: () => void): REGL.Cancellable {
  const listeners = [
    regl.on("lost", () => unrestored.add(regl._gl)),
    regl.on("restore", () => {
      unrestored.delete(regl._gl);
      restore();
    }),
  ];
  return {
    cancel() {
      unrestored.delete(regl._gl);
      for (const listener of listeners) listener.cancel();
    },
  };
}

/**
 * After a crash every call fails quietly, and `isContextLost` stays false until the next task. This limit is at least
 * 4 on a live driver. Asking for it waits for the GPU, so a draw that succeeds never asks.
 */
const isLost = (gl: WebGLRenderingContext): boolean => unrestored.has(gl) || !gl.getParameter(gl.SUBPIXEL_BITS);

/** For work that can be left undone while the context is gone. It gives nothing then, and never fails for that reason. */
export function unlessLost<T>(gl: WebGLRenderingContext, work: () => T): T | undefined {
  try {
    return gl.isContextLost() || unrestored.has(gl) ? undefined : work();
  } catch (error) {
    if (isLost(gl)) return undefined;
    throw error;
  }
}

/** For work whose result is worthless unless the context lasted to its end. */
export function whileLive<T>(gl: WebGLRenderingContext, work: () => T): T {
  // regl keeps what it fails to make, so nothing is tried on a context that is gone already.
  const result = isLost(gl) ? undefined : unlessLost(gl, work);
  if (isLost(gl)) throw new ContextLostError();
  return result as T;
}
