import type REGL from "regl";
import { checkPixels, type Pixels } from "../dsl/image.js";
import { Recent } from "./recent.js";
import { ROW_WIDTH } from "./rows.js";

/** Anything that a renderer takes as a texture. */
export type TextureSource =
  Pixels | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | HTMLVideoElement | ImageBitmap;

/** A checked source, ready to upload. */
export interface Upload {
  readonly width: number;
  readonly height: number;
  /** Stays the same for as long as the pixels do. A source that can change unseen has none. */
  readonly identity?: unknown;
  data(): REGL.TextureImageData;
}

const MOST_TEXTURES = 64;

const tagOf = (source: unknown): string => Object.prototype.toString.call(source).slice(8, -1);

/** WebGL takes a bitmap as it was decoded, which may be premultiplied. A canvas always gives straight alpha. */
function onCanvas(bitmap: ImageBitmap): REGL.TextureImageData {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas as unknown as HTMLCanvasElement;
}

function describe(subject: string, source: unknown): Upload {
  const [image, video, bitmap] = [source as HTMLImageElement, source as HTMLVideoElement, source as ImageBitmap];
  switch (tagOf(source)) {
    case "HTMLImageElement":
      return {
        width: image.complete ? image.naturalWidth : 0,
        height: image.naturalHeight,
        identity: `src ${image.currentSrc}`,
        data: () => image,
      };
    case "HTMLVideoElement":
      return {
        width: video.readyState >= video.HAVE_CURRENT_DATA ? video.videoWidth : 0,
        height: video.videoHeight,
        data: () => video,
      };
    case "ImageBitmap":
      return { width: bitmap.width, height: bitmap.height, identity: bitmap, data: () => onCanvas(bitmap) };
    case "HTMLCanvasElement":
    case "OffscreenCanvas":
      return { width: bitmap.width, height: bitmap.height, data: () => source as HTMLCanvasElement };
    default: {
      const { width, height, data } = checkPixels(subject, source);
      return { width, height, data: () => data };
    }
  }
}

/** The textures of one renderer. What cannot change is uploaded once, and the rest at every draw. */
export class Textures {
  private readonly textures = new Recent<unknown, REGL.Texture2D>(MOST_TEXTURES);

  constructor(private readonly regl: REGL.Regl) {}

  check(subject: string, source: unknown): Upload {
    const upload = describe(subject, source);
    const { width, height } = upload;
    const most = this.regl.limits.maxTextureSize;
    if (width === 0 || height === 0)
      throw new Error(`${subject} has no pixels yet. Wait for it to load, as with await image.decode().`);
    if (width > most || height > most)
      throw new RangeError(`${subject} is ${width}×${height}, but this driver allows ${most} a side. Make it smaller.`);
    return upload;
  }

  upload(name: string, { width, height, identity, data }: Upload): REGL.Texture2D {
    const pixels = (): REGL.Texture2DOptions => ({ width, height, data: data() });
    if (identity !== undefined) return this.textures.get(identity, () => this.regl.texture(pixels()));
    const texture = this.textures.get(`name ${name}`, () => this.regl.texture());
    texture(pixels());
    return texture;
  }

  rows(texels: Uint8Array): REGL.Texture2D {
    return this.upload("rows", {
      width: ROW_WIDTH,
      height: texels.length / 4 / ROW_WIDTH,
      identity: texels,
      data: () => texels,
    });
  }

  release(identity: unknown): void {
    this.textures.release(identity);
  }

  clear(): void {
    this.textures.clear();
  }
}
