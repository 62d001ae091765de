import type { PictureLike, Value } from "../dsl/expression/likes.js";
import { checkOptions, isRecord, reject } from "../dsl/validate/check.js";
import { Catalogue, type DrawOptions as Frame, type ReadOptions, type RendererOptions } from "../gpu/catalogue.js";
import { prepareDraw } from "../gpu/draw.js";
import { bakeable, checkedRegion, toFloatImage, viewOf } from "../gpu/reading.js";
import { OUTPUT, type Shaders } from "../gpu/shaders.js";
import type { Canvas, TextureSource } from "../gpu/sources.js";
import type { FloatImage, Image } from "../runtime/image.js";
import { checkCanvas, isDevice } from "./device.js";
import { readRows, type Take } from "./read.js";
import { Screen } from "./screen.js";
import { screenShaders, TARGET } from "./shader.js";
import { Surface } from "./surface.js";
import { TEXTURE } from "./usage.js";

/** What to draw with. On a renderer's own canvas, `width` and `height` resize it first. */
export type DrawOptions = Frame & {
  /** On your own device: the texture to blend over, premultiplied, such as `context.getCurrentTexture()`. */
  readonly target?: GPUTexture;
};

/** Draws pictures with WebGPU. It compiles each one once for each format of its textures; time, the mouse and params are uniforms. */
export interface Renderer {
  /**
   * Replaces what is on the canvas, or on your own device blends over the `target`. The work is submitted at once, unless an
   * `<img>` has yet to be decoded. A mistake in the options throws, and the promise rejects if the driver refuses.
   */
  draw(picture: PictureLike, options?: DrawOptions): Promise<void>;
  /** Draws off screen, and gives what `render` would. */
  read(picture: PictureLike, options?: ReadOptions): Promise<Image>;
  /** Draws off screen, and gives what `bake` would. */
  bake(expr: Value | PictureLike, options?: ReadOptions): Promise<FloatImage>;
  /** The pixels of an image, canvas or video frame as a shader sees them, for use as a texture on the CPU. */
  image(source: TextureSource): Promise<Image>;
  /** Frees a picture's program. Drawing it again compiles it again. */
  release(picture: Value | PictureLike): void;
  /** Frees everything, and fails any read that is under way. A device that you passed in stays yours. */
  destroy(): void;
}

function checkTarget({ target, width, height }: DrawOptions, { features }: GPUDevice): GPUTexture {
  if (typeof target?.createView !== "function" || !(target.usage & TEXTURE.attachment))
    reject("draw: on your own device, target", "a GPUTexture with the usage RENDER_ATTACHMENT", target);
  // A picture's colours are sRGB already, so an sRGB format would encode them twice.
  const { format } = target;
  if (/int|depth|stencil|srgb/.test(format) || (/32float/.test(format) && !features.has("float32-blendable")))
    reject("draw: the target's format", 'one that blends and is not sRGB, such as "rgba8unorm"', format);
  if (width !== undefined || height !== undefined)
    throw new TypeError("draw: on your own device the size is that of the target. Leave width and height out.");
  return target;
}

/** Makes a renderer on a canvas, or on a device of your own. It rejects where there is no WebGPU. */
export async function createRenderer(host: Canvas | GPUDevice, defaults: RendererOptions = {}): Promise<Renderer> {
  const { precision = "exact" } = checkOptions("createRenderer", defaults, ["precision"]);
  const catalogue = new Catalogue(TARGET.dialect, precision, screenShaders);
  const place = isDevice(host) ? { screen: new Screen(host) } : await Surface.open(checkCanvas(host));
  const surface = place instanceof Surface ? place : undefined;

  function drawOnCanvas(on: Surface, shaders: Shaders, options: DrawOptions): Promise<void> {
    const { width = on.canvas.width, height = on.canvas.height, target } = options;
    if (target !== undefined)
      throw new TypeError("draw: a renderer on a canvas takes no target. Make one on the texture's own device.");
    // A hidden canvas often has no size, and then there is nothing to draw.
    if (width === 0 || height === 0) return Promise.resolve();
    const draw = prepareDraw("draw", shaders, { ...options, width, height }, on.screen.textures);
    const most = on.screen.device.limits.maxTextureDimension2D;
    if (Math.max(width, height) > most)
      throw new RangeError(
        `draw: the driver allows a canvas ${most} pixels a side, not ${width}×${height}. Make it smaller, or use read().`,
      );
    return on.show(draw, width, height);
  }

  function drawOnTarget({ screen }: { screen: Screen }, shaders: Shaders, options: DrawOptions): Promise<void> {
    const target = checkTarget(options, screen.device);
    const { width, height } = target;
    return screen.show(
      prepareDraw("draw", shaders, { ...options, width, height }, screen.textures),
      () => target,
      "load",
    );
  }

  /** Checks the options of a read. It gives the size of the result, and a function that fetches the rows. */
  function reading(caller: string, shaders: Shaders, options: ReadOptions, output: number) {
    const { screen } = place;
    const { width = surface?.canvas.width, height = surface?.canvas.height } = options;
    const sized = { ...options, width: width as number, height: height as number };
    const [draw, region] = [prepareDraw(caller, shaders, sized, screen.textures), checkedRegion(caller, sized)];
    const eachRow = (take: Take): Promise<void> => readRows(screen, draw, sized.height, region, output, take);
    return { width: region.width, height: region.height, eachRow };
  }

  async function read(picture: PictureLike, options: ReadOptions = {}): Promise<Image> {
    const shaders = catalogue.shadersFor("read", picture, options);
    const { width, height, eachRow } = reading("read", shaders, options, OUTPUT.straight);
    const data = new Uint8ClampedArray(4 * width * height);
    await eachRow((floats, start) => {
      for (let at = 0; at < floats.length; at++) data[start + at] = floats[at] * 255;
    });
    return { width, height, data };
  }

  return {
    draw(picture, options = {}) {
      const { target: _, ...frame } = isRecord(options as unknown)
        ? options
        : reject("draw: the options", "an object", options);
      const shaders = catalogue.shadersFor("draw", picture, frame);
      return surface ? drawOnCanvas(surface, shaders, options) : drawOnTarget(place, shaders, options);
    },
    read,
    async bake(expr, options = {}) {
      const [picture, channels] = bakeable(expr);
      const shaders = catalogue.shadersFor("bake", expr, options, picture);
      const { eachRow, ...size } = reading("bake", shaders, options, OUTPUT.bits);
      const rgba = new Float32Array(4 * size.width * size.height);
      await eachRow((floats, start) => rgba.set(floats, start));
      return toFloatImage(size, channels, (pixel, channel) => rgba[4 * pixel + channel]);
    },
    image: async (source) => read(...viewOf(source, place.screen.textures)),
    release(picture) {
      for (const shader of catalogue.writtenFor(picture)) place.screen.release(shader);
    },
    destroy() {
      if (!catalogue.close()) return;
      place.screen.destroy();
      surface?.destroy();
    },
  };
}
