import type { PictureLike, Value } from "../dsl/expression/likes.js";
import { checkOptions, isRecord, reject } from "../dsl/validate/check.js";
import { Catalogue, type DrawOptions as Frame, type ReadOptions, type RendererOptions } from "../gpu/catalogue.js";
import { prepareDraw } from "../gpu/draw.js";
import { ContextLostError } from "../gpu/errors.js";
import { bakeable, checkedRegion, toFloatImage, viewOf } from "../gpu/reading.js";
import { OUTPUT, type Shaders } from "../gpu/shaders.js";
import type { Canvas, TextureSource } from "../gpu/sources.js";
import type { FloatImage, Image } from "../runtime/image.js";
import { checkCanvas, isDevice } from "./device.js";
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
  /** Frees everything. A device that you passed in stays yours. */
  destroy(): void;
}

function checkTarget({ target, width, height }: DrawOptions): GPUTexture {
  if (typeof target?.createView !== "function" || !(target.usage & TEXTURE.attachment))
    reject("draw: on your own device, target", "a GPUTexture with the usage RENDER_ATTACHMENT", target);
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

  function drawOnTarget(shaders: Shaders, options: DrawOptions): Promise<void> {
    const [{ screen }, target] = [place, checkTarget(options)];
    const draw = prepareDraw(
      "draw",
      shaders,
      { ...options, width: target.width, height: target.height },
      screen.textures,
    );
    if (screen.isLost) return Promise.resolve();
    const paint = (): Promise<void> => screen.paint(draw, target, "load");
    return screen.textures.decode(draw.uploads.values())?.then(paint) ?? paint();
  }

  /** Gives an image whose RGBA floats have been through `store`. */
  async function readBack<Data>(
    caller: string,
    shaders: Shaders,
    options: ReadOptions,
    output: number,
    allocate: (length: number) => Data,
    store: (data: Data, floats: Float32Array, start: number) => void,
  ) {
    const { screen } = place;
    const { width = surface?.canvas.width, height = surface?.canvas.height } = options;
    const sized = { ...options, width: width as number, height: height as number };
    const [draw, region] = [prepareDraw(caller, shaders, sized, screen.textures), checkedRegion(caller, sized)];
    if (screen.isLost) throw new ContextLostError("The WebGPU device");
    const [data, decoding] = [
      allocate(4 * region.width * region.height),
      screen.textures.decode(draw.uploads.values()),
    ];
    if (decoding) await decoding;
    await screen.read(draw, sized.height, region, output, (floats, pixel) => store(data, floats, 4 * pixel));
    return { width: region.width, height: region.height, data };
  }

  const read: Renderer["read"] = async (picture, options = {}) =>
    readBack(
      "read",
      catalogue.shadersFor("read", picture, options),
      options,
      OUTPUT.straight,
      (length) => new Uint8ClampedArray(length),
      (bytes, floats, start) => {
        for (let at = 0; at < floats.length; at++) bytes[start + at] = floats[at] * 255;
      },
    );

  return {
    draw(picture, options = {}) {
      const { target: _, ...frame } = isRecord(options as unknown)
        ? options
        : reject("draw: the options", "an object", options);
      const shaders = catalogue.shadersFor("draw", picture, frame);
      return surface ? drawOnCanvas(surface, shaders, options) : drawOnTarget(shaders, options);
    },
    read,
    async bake(expr, options = {}) {
      const [picture, channels] = bakeable(expr);
      const shaders = catalogue.shadersFor("bake", expr, options, picture);
      const rgba = await readBack(
        "bake",
        shaders,
        options,
        OUTPUT.bits,
        (length) => new Float32Array(length),
        (all, floats, start) => all.set(floats, start),
      );
      return toFloatImage(rgba, channels, (pixel, channel) => rgba.data[4 * pixel + channel]);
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
