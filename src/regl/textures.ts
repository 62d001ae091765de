import type REGL from "regl";
import type { Packing } from "../dsl/ir/packing.js";
import type { FloatImage, Pixels } from "../runtime/image.js";
import { checkTexture, ownSize } from "../runtime/texture.js";
import { atOwnSize, uploadBitmap } from "./decoded.js";
import { Recent } from "./recent.js";
import { ROW_WIDTH } from "./rows.js";

/** Anything that a renderer takes as a texture. */
export type TextureSource =
  Pixels | FloatImage | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | HTMLVideoElement | ImageBitmap;

/** A checked source, ready to upload. */
export interface Upload {
  readonly width: number;
  readonly height: number;
  readonly packing?: Packing;
  /** Stays the same for as long as the pixels do. A source that can change unseen has none. */
  readonly identity?: unknown;
  readonly data: REGL.TextureImageData | OffscreenCanvas | ImageBitmap;
}

const MOST_TEXTURES = 64;

const tagOf = (source: unknown): string => Object.prototype.toString.call(source).slice(8, -1);

function describe(subject: string, source: unknown): Upload {
  const [image, video, bitmap] = [source as HTMLImageElement, source as HTMLVideoElement, source as ImageBitmap];
  switch (tagOf(source)) {
    case "HTMLImageElement": {
      if (!image.complete || image.naturalWidth === 0) return { width: 0, height: 0, data: image };
      const data = atOwnSize(subject, image);
      return { width: data.naturalWidth, height: data.naturalHeight, identity: `src ${image.currentSrc}`, data };
    }
    case "HTMLVideoElement":
      return {
        width: video.readyState >= video.HAVE_CURRENT_DATA ? video.videoWidth : 0,
        height: video.videoHeight,
        data: video,
      };
    case "ImageBitmap":
      return { width: bitmap.width, height: bitmap.height, identity: bitmap, data: bitmap };
    case "HTMLCanvasElement":
    case "OffscreenCanvas":
      return { width: bitmap.width, height: bitmap.height, data: source as HTMLCanvasElement };
    default:
      return checkTexture(subject, source);
  }
}

/** The textures of one renderer. What cannot change is uploaded once, and the rest at every draw. */
export class Textures {
  private readonly textures = new Recent<unknown, REGL.Texture2D>(MOST_TEXTURES);

  constructor(private readonly regl: REGL.Regl) {}

  check(subject: string, source: unknown): Upload {
    const upload = describe(subject, source);
    const { width, height, packing } = upload;
    const most = this.regl.limits.maxTextureSize;
    if (width === 0 || height === 0)
      throw new Error(`${subject} has no pixels yet. Wait for it to load, as with await image.decode().`);
    if (width <= most && height <= most) return upload;
    const [own, largest] = [ownSize(upload), ownSize({ width: most, height: most, packing })];
    const allowed = packing ? `${largest.width}×${largest.height} for such floats or 16-bit samples` : `${most} a side`;
    throw new RangeError(
      `${subject} is ${own.width}×${own.height}, but this driver allows ${allowed}. Make it smaller.`,
    );
  }

  upload(name: string, { width, height, identity, data }: Upload): REGL.Texture2D {
    if (tagOf(data) === "ImageBitmap")
      return this.textures.get(identity, () => uploadBitmap(this.regl, data as ImageBitmap));
    // A file's gamma and profile are ignored, as they are in Node.
    const colorSpace = tagOf(data) === "HTMLImageElement" ? "none" : "browser";
    const pixels = { width, height, colorSpace, data } as REGL.Texture2DOptions;
    if (identity !== undefined) return this.textures.get(identity, () => this.regl.texture(pixels));
    const texture = this.textures.get(`name ${name}`, () => this.regl.texture());
    texture(pixels);
    return texture;
  }

  rows(texels: Uint8Array): REGL.Texture2D {
    return this.upload("rows", {
      width: ROW_WIDTH,
      height: texels.length / 4 / ROW_WIDTH,
      identity: texels,
      data: texels,
    });
  }

  release(identity: unknown): void {
    this.textures.release(identity);
  }

  clear(): void {
    this.textures.clear();
  }
}
