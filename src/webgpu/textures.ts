import { Recent } from "../gpu/recent.js";
import { checkSource, MOST_TEXTURES, tagOf, type Upload } from "../gpu/sources.js";
import { TEXTURE } from "./usage.js";

/** A browser converts the colours of an `<img>` as it copies them. Only a bitmap can have the texels that the file stores. */
const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: "none", colorSpaceConversion: "none" };

/** The textures of one device. What cannot change is uploaded once, and the rest at every draw. */
export class Textures {
  private readonly textures = new Recent<unknown, GPUTexture>(MOST_TEXTURES);

  constructor(private readonly device: GPUDevice) {}

  check(subject: string, source: unknown): Upload {
    return checkSource(subject, source, this.device.limits.maxTextureDimension2D);
  }

  /** Uploads the `<img>`s among some that have not been yet, which takes a while. With none it gives nothing. */
  decode(uploads: Iterable<Upload>): Promise<unknown> | undefined {
    const images = [...uploads].filter(
      ({ data, identity }) => tagOf(data) === "HTMLImageElement" && !this.textures.has(identity),
    );
    const decoding = images.map(async (upload) => {
      const bitmap = await createImageBitmap(upload.data as HTMLImageElement, AS_STORED);
      this.upload("", { ...upload, data: bitmap });
      bitmap.close();
    });
    return decoding.length > 0 ? Promise.all(decoding) : undefined;
  }

  upload(name: string, upload: Upload): GPUTextureView {
    const { width, height, identity } = upload;
    if (identity !== undefined)
      return this.textures.get(identity, () => this.filled(this.create(upload), upload)).createView();
    const key = `name ${name}`;
    const kept = this.textures.get(key, () => this.create(upload));
    if (kept.width !== width || kept.height !== height) this.textures.release(key);
    return this.filled(
      this.textures.get(key, () => this.create(upload)),
      upload,
    ).createView();
  }

  release(identity: unknown): void {
    this.textures.release(identity);
  }

  clear(): void {
    this.textures.clear();
  }

  private create({ width, height }: Upload): GPUTexture {
    const usage = TEXTURE.binding | TEXTURE.copyTo | TEXTURE.attachment;
    return this.device.createTexture({ size: [width, height], format: "rgba8unorm", usage });
  }

  private filled(texture: GPUTexture, { width, height, data }: Upload): GPUTexture {
    const { queue } = this.device;
    if (ArrayBuffer.isView(data))
      queue.writeTexture({ texture }, data as Uint8Array<ArrayBuffer>, { bytesPerRow: 4 * width }, [width, height]);
    else queue.copyExternalImageToTexture({ source: data }, { texture }, [width, height]);
    return texture;
  }
}
