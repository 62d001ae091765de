import type REGL from "regl";
import { Recent } from "../gpu/recent.js";
import { checkSource, MOST_TEXTURES, tagOf, type Upload } from "../gpu/sources.js";
import { uploadBitmap } from "./decoded.js";

/** The textures of one renderer. What cannot change is uploaded once, and the rest at every draw. */
export class Textures {
  private readonly textures = new Recent<unknown, REGL.Texture2D>(MOST_TEXTURES);

  constructor(private readonly regl: REGL.Regl) {}

  check(subject: string, source: unknown): Upload {
    return checkSource(subject, source, this.regl.limits.maxTextureSize);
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

  release(identity: unknown): void {
    this.textures.release(identity);
  }

  clear(): void {
    this.textures.clear();
  }
}
