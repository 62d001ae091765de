import { ContextLostError, createRenderer, type Renderer } from "isoshade/regl";

/** A canvas's renderer, in a browser that may have no WebGL2, and may take it away at any moment. */
export class Gpu {
  /** False in a browser with no WebGL2. */
  readonly exists: boolean = true;
  private renderer?: Renderer;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    onChange: () => void,
  ) {
    try {
      this.use(() => {});
    } catch {
      this.exists = false;
    }
    canvas.addEventListener("webglcontextlost", (event) => {
      // This asks for the context back, even if it went before there was a renderer.
      event.preventDefault();
      onChange();
    });
    canvas.addEventListener("webglcontextrestored", onChange);
  }

  get isLive(): boolean {
    return this.exists && !this.canvas.getContext("webgl2")?.isContextLost();
  }

  /** Does some work with the renderer. It gives nothing while there is no GPU. */
  use<T>(work: (renderer: Renderer) => T): T | undefined {
    if (!this.exists) return undefined;
    try {
      this.renderer ??= createRenderer(this.canvas);
      return work(this.renderer);
    } catch (error) {
      if (error instanceof ContextLostError) return undefined;
      throw error;
    }
  }
}
