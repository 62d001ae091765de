import { type Image, LIMITS, mix, render, uv, vec3 } from "isoshade";
import { h } from "../dom.js";
import type { Gpu } from "./gpu.js";

const cell = uv.mul(8).floor();

/** Stands in for a texture that has no image yet. */
export const PLACEHOLDER = render(mix(vec3(uv, 0.7), 1, cell.x.add(cell.y).mod(2).mul(0.5)), { width: 64, height: 64 });

/** The pixels of an image file. */
export async function decodeImage(file: File, gpu: Gpu): Promise<Image> {
  const image = h("img", { src: URL.createObjectURL(file) });
  try {
    await image.decode();
  } catch (cause) {
    throw new Error(`${file.name} is not an image that this browser can read. Use a PNG, JPEG or WebP.`, { cause });
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const { naturalWidth: width, naturalHeight: height } = image;
  if (Math.max(width, height) > LIMITS.textureSide)
    throw new Error(`${file.name} is over ${LIMITS.textureSide} pixels a side. Make it smaller.`);
  // A 2D canvas loses colour at low alpha, so it is the second choice.
  const exact = gpu.use((renderer) => renderer.image(image));
  if (exact) return exact;
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, 0, 0);
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}
