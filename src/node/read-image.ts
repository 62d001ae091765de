import type { DecodedImage } from "../runtime/image.js";
import { toPath } from "./files.js";
import { formatOf, readImageFile } from "./image-files.js";
import { decodeJPEG } from "./jpeg.js";
import { decodePNG } from "./png.js";

/** Reads a PNG or a JPEG file, for use as a texture. It goes by the content, and not by the name. */
export async function readImage(path: string | URL): Promise<DecodedImage> {
  const name = toPath("readImage: the path", path);
  const file = await readImageFile(name);
  const format = formatOf(file);
  if (!format) throw new Error(`${name} is not a PNG or a JPEG. Save the image as one of those.`);
  return format === "PNG" ? decodePNG(file, name) : decodeJPEG(file, name);
}
