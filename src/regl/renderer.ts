import type REGL from "regl";
import { cached } from "../collections.js";
import { vec4 } from "../dsl/expression/constructors.js";
import { uv } from "../dsl/expression/inputs.js";
import type { PictureLike, Value, Vec2Like } from "../dsl/expression/likes.js";
import { isPicture, type Picture } from "../dsl/expression/picture.js";
import { laneCount } from "../dsl/ir/types.js";
import { texture } from "../dsl/language/texture.js";
import type { Precision } from "../dsl/passes/lower.js";
import { toPicture } from "../dsl/picture/discard.js";
import { toRaw } from "../dsl/picture/output.js";
import { checkOptions } from "../dsl/validate/check.js";
import { checkPrecision } from "../glsl-emit/dialects.js";
import { usualPrecision } from "../glsl-emit/targets/target.js";
import { FRAME_OPTIONS, type ImageOptions } from "../runtime/frame.js";
import { checkArea, type FloatImage, type Image, type Region, resolveRegion } from "../runtime/image.js";
import { ownSize } from "../runtime/texture.js";
import { prepareDraw } from "./commands.js";
import { type Canvas, closeRegl, isRegl, openRegl } from "./context.js";
import { onRestore, unlessLost, whileLive } from "./loss.js";
import { Screen } from "./screen.js";
import { OUTPUT, type Shaders, screenShaders, targetOf } from "./shader.js";
import { type TextureSource, Textures } from "./textures.js";

/** How a renderer draws. */
export interface RendererOptions {
  /** `"exact"` by default on WebGL2. A WebGL1 regl has only `"native"`. */
  readonly precision?: Precision;
}

/** What to draw with. On a renderer's own canvas, `width` and `height` resize it first. */
export type DrawOptions = RendererOptions & Partial<ImageOptions<TextureSource>>;

/** What to read back with. The size is that of the canvas by default. */
export type ReadOptions = DrawOptions & {
  /** Read only this part of the image. */
  readonly region?: Region;
};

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

const DRAW_OPTIONS = [...FRAME_OPTIONS, "precision"] as const;

/** Makes a renderer on a canvas, or in a regl instance of your own. */
export function createRenderer(host: Canvas | REGL.Regl, defaults: RendererOptions = {}): Renderer {
  checkOptions("createRenderer", defaults, ["precision"]);
  const ownsRegl = !isRegl(host);
  const regl = isRegl(host) ? host : openRegl(host);
  const gl = regl._gl;
  const target = targetOf(gl);
  const usual = checkPrecision("createRenderer", target.dialect, defaults.precision ?? usualPrecision(target));
  const [screen, textures] = [new Screen(regl), new Textures(regl)];
  const known = new WeakMap<object, Map<Precision, Shaders>>();
  let destroyed = false;
  let redraw: (() => void) | undefined;
  const restoring = onRestore(regl, () => {
    screen.restore();
    textures.clear();
    if (redraw) unlessLost(gl, redraw);
  });

  function shadersFor(caller: string, source: unknown, picture: Picture, options: ReadOptions): Shaders {
    if (destroyed) throw new Error(`${caller}: the renderer is destroyed. Make another with createRenderer().`);
    const precision = checkPrecision(
      caller,
      target.dialect,
      checkOptions(caller, options, caller === "draw" ? DRAW_OPTIONS : [...DRAW_OPTIONS, "region"]).precision ?? usual,
    );
    const variants = cached(known, Array.isArray(source) ? {} : Object(source), () => new Map());
    return cached(variants, precision, () => screenShaders(picture, target, precision));
  }

  /** Reads back each of some outputs of one frame. */
  function readBack(caller: string, shaders: Shaders, options: ReadOptions, outputs: readonly number[]): Image[] {
    const { width = gl.canvas.width, height = gl.canvas.height } = options;
    const { shader, uniforms } = prepareDraw(caller, shaders, { ...options, width, height }, textures);
    const region = resolveRegion(caller, { ...options, width, height });
    checkArea(caller, region.width, region.height);
    const origin = [region.x, height - region.y - region.height];
    const planes = whileLive(gl, () => screen.read(shader, uniforms(), origin, region, outputs));
    return planes.map((data) => ({ width: region.width, height: region.height, data }));
  }

  function drawOnCanvas(shaders: Shaders, options: DrawOptions): void {
    const { width = gl.canvas.width, height = gl.canvas.height } = options;
    // A hidden canvas often has no size, and then there is nothing to draw.
    if (width === 0 || height === 0) return;
    const { shader, uniforms } = prepareDraw("draw", shaders, { ...options, width, height }, textures);
    function paint(): void {
      // Whatever can fail comes before the canvas is touched, so that the last good picture stays.
      const [command, values] = [screen.prepare(shader), uniforms()];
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
      const { shader, uniforms } = prepareDraw("draw", shaders, { ...options, ...screen.size() }, textures);
      screen.blend(screen.prepare(shader), uniforms());
    });
  }

  function read(picture: PictureLike, options: ReadOptions = {}): Image {
    return readBack("read", shadersFor("read", picture, toPicture("read: the picture", picture), options), options, [
      OUTPUT.straight,
    ])[0];
  }

  return {
    draw(picture, options = {}) {
      (ownsRegl ? drawOnCanvas : drawOnFramebuffer)(
        shadersFor("draw", picture, toPicture("draw: the picture", picture), options),
        options,
      );
    },
    read,
    bake(expr, options = {}) {
      if (!target.dialect.hasIntegers)
        throw new Error("bake: WebGL1 cannot read floats back. Use WebGL2, or bake() on the CPU.");
      const raw = toRaw("bake", expr);
      const channels = laneCount(raw.type);
      if (channels > 4)
        throw new TypeError(
          "bake: a GPU gives four channels, and a mat3 has nine. Bake m.mul([1, 0, 0]) and the other columns.",
        );
      const picture = toPicture("bake", isPicture(expr) ? expr : channels === 2 ? vec4(raw as Vec2Like, 0, 1) : raw);
      const outputs = Array.from({ length: channels }, (_, channel) => OUTPUT.bits + channel);
      const planes = readBack("bake", shadersFor("bake", expr, picture, options), options, outputs);
      const floats = planes.map((plane) => new Float32Array(plane.data.buffer));
      const { width, height } = planes[0];
      // Adding zero turns -0 into 0, since drivers differ in which they give.
      const data = new Float32Array(width * height * channels).map(
        (_, at) => floats[at % channels][Math.floor(at / channels)] + 0,
      );
      return { width, height, channels, data };
    },
    image(source) {
      const { width, height } = ownSize(textures.check("image: the source", source));
      return read(texture("source").sample(uv, { filter: "nearest" }), { width, height, textures: { source } });
    },
    fragmentOf: (picture) => shadersFor("draw", picture, toPicture("draw: the picture", picture), {}).get().fragment,
    release(picture) {
      const variants = [...(known.get(Object(picture))?.values() ?? [])];
      for (const shader of variants.flatMap(({ written }) => [...written.values()])) {
        screen.release(shader);
        for (const tables of [shader.rows, shader.data]) textures.release(tables);
      }
    },
    destroy() {
      if (destroyed) return;
      destroyed = true;
      restoring.cancel();
      screen.destroy();
      textures.clear();
      if (ownsRegl) closeRegl(regl);
    },
  };
}
