import type REGL from "regl";
import type { PictureLike, Value } from "../dsl/expression/likes.js";
import { checkOptions } from "../dsl/validate/check.js";
import { usualPrecision } from "../glsl-emit/targets/target.js";
import { Catalogue, type DrawOptions, type ReadOptions, type RendererOptions } from "../gpu/catalogue.js";
import { prepareDraw } from "../gpu/draw.js";
import { bakeable, checkedRegion, toFloatImage, viewOf } from "../gpu/reading.js";
import { OUTPUT, type Shaders } from "../gpu/shaders.js";
import type { Canvas, TextureSource } from "../gpu/sources.js";
import type { FloatImage, Image } from "../runtime/image.js";
import { uniformsOf } from "./commands.js";
import { closeRegl, isRegl, openRegl } from "./context.js";
import { onRestore, unlessLost, whileLive } from "./loss.js";
import { Screen } from "./screen.js";
import { screenShaders, targetOf } from "./shader.js";
import { Textures } from "./textures.js";

/** Draws pictures on the GPU. It compiles each one once for each format of its textures; time, the mouse and params are uniforms. */
export interface Renderer {
  /** Replaces what is on the canvas. In your own regl, it blends over the whole of the current framebuffer instead. */
  draw(picture: PictureLike, options?: DrawOptions): void;
  /** Draws off screen, and returns what `render` would. */
  read(picture: PictureLike, options?: ReadOptions): Image;
  /** Draws off screen, and returns what `bake` would. It needs WebGL2. */
  bake(expr: Value | PictureLike, options?: ReadOptions): FloatImage;
  /**
   * The pixels of an image, canvas or video frame as a shader sees them, for use as a texture on the CPU. Floats come
   * clamped and rounded to bytes, as `read` would show them.
   */
  image(source: TextureSource): Image;
  /** @internal The fragment shader that drawing a picture would compile. */
  fragmentOf(picture: PictureLike): string;
  /** Frees a picture's program. Drawing it again compiles it again. */
  release(picture: Value | PictureLike): void;
  /** Frees everything. A regl that you passed in stays yours. */
  destroy(): void;
}

/** Makes a renderer on a canvas, or in a regl instance of your own. */
export function createRenderer(host: Canvas | REGL.Regl, defaults: RendererOptions = {}): Renderer {
  checkOptions("createRenderer", defaults, ["precision"]);
  const ownsRegl = !isRegl(host);
  const regl = isRegl(host) ? host : openRegl(host);
  const gl = regl._gl;
  const target = targetOf(gl);
  const catalogue = new Catalogue(target.dialect, defaults.precision ?? usualPrecision(target), (picture, precision) =>
    screenShaders(picture, target, precision),
  );
  const [screen, textures] = [new Screen(regl), new Textures(regl)];
  let redraw: (() => void) | undefined;
  const restoring = onRestore(regl, () => {
    screen.restore();
    textures.clear();
    if (redraw) unlessLost(gl, redraw);
  });

  /** Reads back each of some outputs of one frame. */
  function readBack(caller: string, shaders: Shaders, options: ReadOptions, outputs: readonly number[]): Image[] {
    const { width = gl.canvas.width, height = gl.canvas.height } = options;
    const draw = prepareDraw(caller, shaders, { ...options, width, height }, textures);
    const region = checkedRegion(caller, { ...options, width, height });
    const origin = [region.x, height - region.y - region.height];
    const planes = whileLive(gl, () => screen.read(draw.shader, uniformsOf(draw, textures), origin, region, outputs));
    return planes.map((data) => ({ width: region.width, height: region.height, data }));
  }

  function drawOnCanvas(shaders: Shaders, options: DrawOptions): void {
    const { width = gl.canvas.width, height = gl.canvas.height } = options;
    // A hidden canvas often has no size, and then there is nothing to draw.
    if (width === 0 || height === 0) return;
    const draw = prepareDraw("draw", shaders, { ...options, width, height }, textures);
    function paint(): void {
      // Whatever can fail comes before the canvas is touched, so that the last good picture stays.
      const [command, values] = [screen.prepare(draw.shader), uniformsOf(draw, textures)];
      if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
      if (gl.drawingBufferWidth < width || gl.drawingBufferHeight < height) {
        const granted = `${gl.drawingBufferWidth}×${gl.drawingBufferHeight}`;
        throw new RangeError(
          `draw: the driver gives a ${width}×${height} canvas only ${granted} pixels. Make it smaller, or use read().`,
        );
      }
      regl.poll();
      regl.clear({ color: [0, 0, 0, 0] });
      screen.blend(command, values);
    }
    unlessLost(gl, paint);
    redraw = paint;
  }

  function drawOnFramebuffer(shaders: Shaders, options: DrawOptions): void {
    if (options.width !== undefined || options.height !== undefined) {
      throw new TypeError(
        "draw: in your own regl the size is that of the current framebuffer. Leave width and height out.",
      );
    }
    unlessLost(gl, () => {
      const draw = prepareDraw("draw", shaders, { ...options, ...screen.size() }, textures);
      screen.blend(screen.prepare(draw.shader), uniformsOf(draw, textures));
    });
  }

  function read(picture: PictureLike, options: ReadOptions = {}): Image {
    return readBack("read", catalogue.shadersFor("read", picture, options), options, [OUTPUT.straight])[0];
  }

  return {
    draw(picture, options = {}) {
      (ownsRegl ? drawOnCanvas : drawOnFramebuffer)(catalogue.shadersFor("draw", picture, options), options);
    },
    read,
    bake(expr, options = {}) {
      if (!target.dialect.hasIntegers)
        throw new Error("bake: WebGL1 cannot read floats back. Use WebGL2, or bake() on the CPU.");
      const [picture, channels] = bakeable(expr);
      const outputs = Array.from({ length: channels }, (_, channel) => OUTPUT.bits + channel);
      const planes = readBack("bake", catalogue.shadersFor("bake", expr, options, picture), options, outputs);
      const floats = planes.map((plane) => new Float32Array(plane.data.buffer));
      return toFloatImage(planes[0], channels, (pixel, channel) => floats[channel][pixel]);
    },
    image: (source) => read(...viewOf(source, textures)),
    fragmentOf: (picture) => catalogue.shadersFor("draw", picture, {}).get().fragment,
    release(picture) {
      for (const shader of catalogue.writtenFor(picture)) {
        screen.release(shader);
        for (const tables of [shader.rows, shader.data]) textures.release(tables);
      }
    },
    destroy() {
      if (!catalogue.close()) return;
      restoring.cancel();
      screen.destroy();
      textures.clear();
      if (ownsRegl) closeRegl(regl);
    },
  };
}
