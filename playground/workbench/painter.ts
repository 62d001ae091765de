import type { Image, PictureLike, RenderOptions } from "isoshade";
import { ContextLostError, createRenderer, type Renderer } from "isoshade/regl";
import { cached } from "../../src/collections.js";
import { whileLive } from "../../src/regl/loss.js";
import { Pace } from "./pace.js";
import { shaderSize } from "./shader-size.js";

// A browser paints its pages through the same process that compiles and runs their shaders, and nothing stops a compile
// or a draw once it has begun. So even from a worker, a driver is given only what it will soon be done with.

/** Why the GPU drew nothing: the browser has no WebGL2, the context is lost, the shader is too large, or the frame too slow. */
export type Refusal = "absent" | "lost" | "large" | "slow";

/**
 * The largest shader that a driver is given, by `shaderSize`, the steps in the first draw of a picture, and the most
 * draws for a frame. Past that the CPU, which skips what is far from a pixel, beats a driver that runs on the same cores.
 */
const BUDGETS = {
  software: { size: 12_000, steps: 2e8, draws: 4 },
  hardware: { size: 100_000, steps: 4e9, draws: Infinity },
};

function budgetOf(gl: WebGL2RenderingContext): typeof BUDGETS.software {
  const name = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return BUDGETS[/swiftshader|llvmpipe|softpipe|software|basic render/i.test(name) ? "software" : "hardware"];
}

interface Context {
  readonly renderer: Renderer;
  readonly gl: WebGL2RenderingContext;
  readonly budget: typeof BUDGETS.software;
}

/** A worker's renderer, in a browser that may have no WebGL2, and may take it away at any moment. */
export class Painter {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private exists = true;
  private context?: Context;
  private readonly sizes = new Map<PictureLike, number>();
  private readonly paces = new Map<PictureLike, Pace>();

  constructor(onChange: () => void) {
    this.canvas.addEventListener("webglcontextlost", (event) => {
      // This asks for the context back, even if it went before there was a renderer.
      event.preventDefault();
      onChange();
    });
    this.canvas.addEventListener("webglcontextrestored", onChange);
    try {
      this.open();
    } catch (error) {
      this.exists = error instanceof ContextLostError;
    }
  }

  /** Does some work with a picture, unless there is no GPU or its shader would hold the browser up. */
  async use<T>(
    picture: PictureLike,
    isForced: boolean,
    work: (renderer: Renderer) => T,
  ): Promise<Awaited<T> | Refusal> {
    if (!this.exists) return "absent";
    try {
      const { renderer, budget } = this.open();
      const size = cached(this.sizes, picture, () => shaderSize(renderer.fragmentOf(picture)));
      return size > budget.size && !isForced ? "large" : await work(renderer);
    } catch (error) {
      if (error instanceof ContextLostError) return "lost";
      throw error;
    }
  }

  /** It goes by the guess, so that one late frame does not change who draws. */
  isSlow(picture: PictureLike, { width, height }: RenderOptions): boolean {
    return width * height > this.open().budget.draws * this.reciprocalOf(picture).guess;
  }

  /** A frame for a canvas. One that is quick enough for a single draw never leaves the GPU. */
  async draw(picture: PictureLike, options: RenderOptions, signal: AbortSignal): Promise<ImageBitmap> {
    const [{ renderer, gl }, pace, { width, height }] = [this.open(), this.reciprocalOf(picture), options];
    if (pace.pixels < width * height)
      return createImageBitmap(new ImageData((await this.read(picture, options, signal)).data, width, height));
    pace.time(width * height, () => {
      renderer.draw(picture, options);
      // Only a read waits for the draw to end.
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    });
    // A loss that this misses is news in a moment, and `whileLive` would wait twice more for the driver.
    if (gl.isContextLost()) throw new ContextLostError();
    return this.canvas.transferToImageBitmap();
  }

  /** A frame's bytes, tile by tile. */
  async read(picture: PictureLike, options: RenderOptions, signal: AbortSignal): Promise<Image> {
    const [{ renderer }, pace, { width, height }] = [this.open(), this.reciprocalOf(picture), options];
    const data = new Uint8ClampedArray(4 * width * height);
    for await (const region of pace.tiles(width, height)) {
      signal.throwIfAborted();
      const tile = pace.time(region.width * region.height, () => renderer.read(picture, { ...options, region }));
      const rowBytes = 4 * region.width;
      for (let row = 0; row < region.height; row++)
        data.set(tile.data.subarray(row * rowBytes, (row + 1) * rowBytes), 4 * ((region.y + row) * width + region.x));
    }
    return { width, height, data };
  }

  release(picture: PictureLike): void {
    this.context?.renderer.release(picture);
    this.sizes.delete(picture);
    this.paces.delete(picture);
  }

  private reciprocalOf(picture: PictureLike): Pace {
    return cached(this.paces, picture, () => new Pace(picture, this.open().budget.steps));
  }

  private open(): Context {
    if (this.context) return this.context;
    const renderer = createRenderer(this.canvas);
    const gl = this.canvas.getContext("webgl2") as WebGL2RenderingContext;
    this.context = { renderer, gl, budget: whileLive(gl, () => budgetOf(gl)) };
    return this.context;
  }
}
