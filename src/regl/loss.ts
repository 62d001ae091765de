/** The browser took the WebGL context away, as it does when a driver crashes or the machine changes GPU. */
export class ContextLostError extends Error {
  override readonly name = "ContextLostError";

  constructor() {
    super("The WebGL context is lost. Try again once it is back or on a new canvas, or draw on the CPU with render().");
  }
}

/**
 * After a crash every call fails quietly, and `isContextLost` stays false until the next task. This limit is at least
 * 4 on a live driver. Asking for it waits for the GPU, so a draw that succeeds never asks.
 */
const isLost = (gl: WebGLRenderingContext): boolean => !gl.getParameter(gl.SUBPIXEL_BITS);

/** For work that can be left undone while the context is gone. It gives nothing then, and never fails for that reason. */
export function unlessLost<T>(gl: WebGLRenderingContext, work: () => T): T | undefined {
  try {
    return gl.isContextLost() ? undefined : work();
  } catch (error) {
    if (isLost(gl)) return undefined;
    throw error;
  }
}

/** For work whose result is worthless unless the context lasted to its end. */
export function whileLive<T>(gl: WebGLRenderingContext, work: () => T): T {
  const result = unlessLost(gl, work);
  if (isLost(gl)) throw new ContextLostError();
  return result as T;
}
