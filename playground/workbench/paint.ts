import type { Image } from "isoshade";

/** Gives a 2D canvas an image's size and pixels. */
export function paint(canvas: HTMLCanvasElement, { width, height, data }: Image): void {
  Object.assign(canvas, { width, height })
    .getContext("2d")
    ?.putImageData(new ImageData(data, width, height), 0, 0);
}

/** Hands a bitmap to a canvas, with no copy. */
export function paintBitmap(canvas: HTMLCanvasElement, bitmap: ImageBitmap): void {
  const { width, height } = bitmap;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
}
