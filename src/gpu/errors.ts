/** A shader that the driver refused. */
export class ShaderError extends Error {
  override readonly name = "ShaderError";

  constructor(
    /** What the driver's compiler or linker said. */
    readonly log: string,
    /** The fragment shader that the log's line numbers refer to. */
    readonly source: string,
  ) {
    super(`The driver could not compile the picture's shader:\n${log}`);
  }
}

/** The browser took the WebGL context or the WebGPU device away, as it does when a driver crashes or the machine changes GPU. */
export class ContextLostError extends Error {
  override readonly name = "ContextLostError";

  constructor(what = "The WebGL context") {
    super(`${what} is lost. Try again once it is back or with a new one, or draw on the CPU with render().`);
  }
}
