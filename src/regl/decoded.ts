import type REGL from "regl";

// What a browser has decoded, as the texels that the file stores.

/** The place of the colour byte that premultiplying changes most, if it changes any. */
function mostTelling(bytes: Uint8ClampedArray): number | undefined {
  let found: number | undefined;
  let most = 0;
  for (let alpha = 3; alpha < bytes.length; alpha += 4) {
    if (bytes[alpha] === 255) continue;
    for (let at = alpha - 3; at < alpha; at++) {
      const change = bytes[at] * (255 - bytes[alpha]);
      if (change > most) [found, most] = [at, change];
    }
  }
  return found;
}

function byteOf(regl: REGL.Regl, texture: REGL.Texture2D, at: number): number {
  const framebuffer = regl.framebuffer({ color: texture, depth: false, stencil: false });
  const [x, y] = [(at >> 2) % texture.width, Math.floor((at >> 2) / texture.width)];
  try {
    return regl.read({ framebuffer, x, y, width: 1, height: 1 })[at & 3];
  } finally {
    framebuffer.destroy();
  }
}

/**
 * WebGL takes a bitmap as it was made, premultiplied or not, and a bitmap does not say which. A canvas gives straight
 * alpha from either, but loses colour where alpha is low. So it is used only if the bitmap has lost that already.
 */
export function uploadBitmap(regl: REGL.Regl, bitmap: ImageBitmap): REGL.Texture2D {
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const texture = regl.texture({ data: bitmap as unknown as REGL.TextureImageData });
  const at = mostTelling(data);
  if (at === undefined) return texture;
  const isPremultiplied = byteOf(regl, texture, at) <= Math.ceil((data[at] * data[at | 3]) / 255);
  return isPremultiplied ? texture({ width, height, data }) : texture;
}
