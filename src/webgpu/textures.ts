import { Recent } from "../gpu/recent.js";
import { checkSource, MOST_TEXTURES, tagOf, type Upload } from "../gpu/sources.js";
import { TEXTURE } from "./usage.js";

/** A browser converts the colours of an `<img>` as it copies them. Only a bitmap can have the texels that the file stores. */
const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: "none", colorSpaceConversion: "none" };

/** For what only a 2D context takes: a canvas that has no context yet, or an SVG with no size of its own. */
function redrawn(source: CanvasImageSource, { width, height }: GPUTexture): OffscreenCanvas {
  const copy = new OffscreenCanvas(width, height);
  copy.getContext("2d")?.drawImage(source, 0, 0, width, height);
  return copy;
}

/** A texture that lasts until the cache and each draw that holds it have all called `destroy`. */
export class Shared {
  holders = 1;
  /** Set while an `<img>` is on its way into it. */
  decoding?: Promise<void>;

  constructor(readonly texture: GPUTexture) {}

  destroy(): void {
    if (--this.holders === 0) this.texture.destroy();
  }
}

/** The textures of one device. What cannot change is uploaded once, and the rest at every draw. */
export class Textures {
  private readonly textures = new Recent<unknown, Shared>(MOST_TEXTURES);

  constructor(private readonly device: GPUDevice) {}

  check(subject: string, source: unknown): Upload {
    return checkSource(subject, source, this.device.limits.maxTextureDimension2D);
  }

  /** A texture with the source's pixels as they are now, which nothing changes until the caller destroys it. */
  hold(name: string, upload: Upload): Shared {
    const { width, height, identity } = upload;
    const key = identity ?? `name ${name}`;
    const old = this.textures.peek(key);
    if (
      old &&
      identity === undefined &&
      (old.holders > 1 || old.texture.width !== width || old.texture.height !== height)
    )
      this.release(key);
    const usage = TEXTURE.binding | TEXTURE.copyTo | TEXTURE.attachment;
    const shared = this.textures.get(
      key,
      () => new Shared(this.device.createTexture({ size: [width, height], format: "rgba8unorm", usage })),
    );
    if (!old || identity === undefined) {
      try {
        if (tagOf(upload.data) === "HTMLImageElement") shared.decoding = this.decode(shared, upload);
        else this.fill(shared.texture, upload.data);
      } catch (error) {
        this.release(key);
        throw error;
      }
    }
    shared.holders++;
    return shared;
  }

  release(identity: unknown): void {
    this.textures.release(identity);
  }

  clear(): void {
    this.textures.clear();
  }

  private decode(shared: Shared, upload: Upload): Promise<void> {
    const image = upload.data as HTMLImageElement;
    const decoded = createImageBitmap(image, AS_STORED).catch(() => createImageBitmap(redrawn(image, shared.texture)));
    const decoding = decoded.then((bitmap) => {
      try {
        if (shared.holders > 0) this.fill(shared.texture, bitmap);
        shared.decoding = undefined;
      } finally {
        bitmap.close();
      }
    });
    decoding.catch(() => this.release(upload.identity));
    return decoding;
  }

  private fill(texture: GPUTexture, data: Upload["data"]): void {
    const [{ queue }, { width, height }] = [this.device, texture];
    if (ArrayBuffer.isView(data)) {
      queue.writeTexture({ texture }, data as Uint8Array<ArrayBuffer>, { bytesPerRow: 4 * width }, [width, height]);
      return;
    }
    try {
      queue.copyExternalImageToTexture({ source: data }, { texture }, [width, height]);
    } catch {
      queue.copyExternalImageToTexture({ source: redrawn(data, texture) }, { texture }, [width, height]);
    }
  }
}
