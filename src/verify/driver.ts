import { ContextLostError, createRenderer, type Renderer } from "../regl/index.js";
import { whileLive } from "../regl/loss.js";

/** Milliseconds to wait before each try. */
const PAUSES = [0, 250, 1000, 4000];

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

function open(): { renderer: Renderer; name: string } {
  const canvas = document.createElement("canvas");
  const renderer = createRenderer(canvas);
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  const name = whileLive(gl, () =>
    gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
  );
  return { renderer, name };
}

/** The driver under test. Browsers drop contexts, even as they start, and that says nothing about its arithmetic. */
export class Driver {
  /** Its name for itself, once it has run something. */
  name = "";
  private context?: ReturnType<typeof open>;

  /** Does some work, and does it again on a new context if that one is lost. */
  async run<T>(subject: string, work: (renderer: Renderer) => T): Promise<T> {
    for (let losses = 0; ; losses++) {
      // Even the first try lets the page draw, and hear of a loss.
      await pause(PAUSES[losses]);
      try {
        this.context ??= open();
        const { renderer, name } = this.context;
        if (this.name && name !== this.name)
          throw new Error(`The browser gave up ${this.name} for ${name} at ${subject}. Restart it, and check again.`);
        const result = work(renderer);
        this.name = name;
        return result;
      } catch (cause) {
        // After a crash a browser may refuse new contexts for a while.
        const isRefused = losses > 0 && !this.context;
        if (!(cause instanceof ContextLostError || isRefused)) throw cause;
        this.close();
        if (losses === PAUSES.length - 1)
          throw new Error(`The WebGL context keeps being lost at ${subject}. Restart the browser, and check again.`, {
            cause,
          });
      }
    }
  }

  close(): void {
    this.context?.renderer.destroy();
    this.context = undefined;
  }
}
