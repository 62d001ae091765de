import type { Packing } from "../dsl/ir/packing.js";
import type { FloatImage, Pixels } from "../runtime/image.js";
import { checkTexture, ownSize } from "../runtime/texture.js";

/** Something to draw on. */
export type Canvas = HTMLCanvasElement | OffscreenCanvas;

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
  readonly data: Uint8Array | Exclude<TextureSource, Pixels | FloatImage>;
}

/** A renderer keeps the textures that it used last. */
export const MOST_TEXTURES = 64;

const twins = new WeakMap<HTMLImageElement, HTMLImageElement>();

/**
 * A loaded image in an element whose natural size is that of its texture. A `srcset` scales the first, and for an SVG
 * the page's layout decides the second.
 */
function atOwnSize(subject: string, image: HTMLImageElement): HTMLImageElement {
  const { currentSrc: src, crossOrigin, referrerPolicy } = image;
  const known = twins.get(image);
  if (known?.src === src) return known;
  // A file that the page is showing is there at once, with no request.
  const twin = Object.assign(new Image(), { crossOrigin, referrerPolicy, src });
  if (twin.complete && twin.naturalWidth > 0) {
    twins.set(image, Object.assign(twin, { width: twin.naturalWidth, height: twin.naturalHeight }));
    return twin;
  }
  twin.removeAttribute("src");
  if (image.srcset || image.src !== src)
    throw new Error(`${subject} comes from a srcset whose file is gone, so its size is unknown. Give the image a src.`);
  return image;
}

export const tagOf = (source: unknown): string => Object.prototype.toString.call(source).slice(8, -1);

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

/** Checks a texture for a driver that allows `most` texels a side. */
export function checkSource(subject: string, source: unknown, most: number): Upload {
  const upload = describe(subject, source);
  const { width, height, packing } = upload;
  if (width === 0 || height === 0)
    throw new Error(`${subject} has no pixels yet. Wait for it to load, as with await image.decode().`);
  if (width <= most && height <= most) return upload;
  const [own, largest] = [ownSize(upload), ownSize({ width: most, height: most, packing })];
  const allowed = packing ? `${largest.width}×${largest.height} for such floats or 16-bit samples` : `${most} a side`;
  throw new RangeError(`${subject} is ${own.width}×${own.height}, but this driver allows ${allowed}. Make it smaller.`);
}

/** Checks textures for one driver. */
export interface Checker {
  check(subject: string, source: unknown): Upload;
}
