import { type Image, LIMITS, type Pixels } from "isoshade";
import { asInBrowser, optionsFor } from "../../src/node/png-details.js";
import { packedAhead } from "../../src/runtime/texture.js";
import { h } from "../dom.js";
import { sketchOf } from "../sketch.js";
import { Gpu } from "./gpu.js";

/** The longer side of an SVG that states no size of its own. */
const SVG_SIDE = 1024;

function throughCanvas(source: CanvasImageSource, width: number, height: number): Image {
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(source, 0, 0, width, height);
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}

/** At its own size if it states one, up to the largest that a texture can be. */
async function drawSVG(file: File): Promise<Image> {
  const image = h("img", { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const root = new DOMParser().parseFromString(await file.text(), "image/svg+xml").querySelector("svg");
  const isSized = ["width", "height"].some((side) => /^\s*[\d.][^%]*$/.test(root?.getAttribute(side) ?? ""));
  const box = isSized ? undefined : root?.viewBox.baseVal;
  const size = box?.width && box.height ? [box.width, box.height] : [image.width || 300, image.height || 150];
  const longer = Math.max(...size);
  const scale = (isSized ? Math.min(longer, LIMITS.textureSide) : SVG_SIDE) / longer;
  const [width, height] = size.map((side) => Math.max(Math.round(side * scale), 1));
  return throughCanvas(image, width, height);
}

/** By the library behind `readPNG`, since a browser has its own ways with 16 bits. */
async function decodePNG(file: File): Promise<Pixels> {
  const [{ PNG }, bytes] = await Promise.all([import("pngjs/browser.js"), file.arrayBuffer()]);
  const png = new PNG(optionsFor(new Uint8Array(bytes)));
  await new Promise((resolve, reject) => png.on("parsed", resolve).on("error", reject).end(bytes));
  return packedAhead(file.name, asInBrowser(png, new Uint8Array(bytes)));
}

/** In a worker of its own, which no frame keeps waiting. It gives nothing while there is no GPU. */
async function throughGpu(file: File): Promise<Image | undefined> {
  const gpu = new Gpu();
  const answer = await gpu.ask(sketchOf(0), "image", "plain", file).finally(() => gpu.stop());
  return typeof answer?.value === "object" ? answer.value : undefined;
}

/** The pixels that an image file stores, with no colour conversion, as a texture. */
export async function decodeImage(file: File): Promise<Pixels> {
  function refuse(cause: unknown): never {
    const advice = "It may be damaged or cut off. Save it again as a PNG, JPEG, WebP or SVG.";
    throw new Error(`${file.name} is not an image that this browser can read. ${advice}`, { cause });
  }
  if (file.type === "image/svg+xml") return drawSVG(file).catch(refuse);
  // Unlike an <img>, this refuses a file that is not whole, though Firefox lets a JPEG through.
  const bitmap = await createImageBitmap(file, { premultiplyAlpha: "none", colorSpaceConversion: "none" }).catch(
    refuse,
  );
  try {
    const { width, height } = bitmap;
    if (Math.max(width, height) > LIMITS.textureSide)
      throw new Error(`${file.name} is over ${LIMITS.textureSide} pixels a side. Make it smaller.`);
    if ((await file.slice(1, 4).text()) === "PNG") return await decodePNG(file).catch(refuse);
    // A 2D canvas loses colour at low alpha, so it is the second choice.
    return (await throughGpu(file)) ?? throughCanvas(bitmap, width, height);
  } finally {
    bitmap.close();
  }
}
