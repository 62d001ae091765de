export type { DecodedImage } from "../runtime/image.js";
export { decodePNG, encodePNG, readPNG, writePNG } from "./png.js";
export { readImage } from "./read-image.js";
export { type JobOptions, renderParallel, renderToPNG } from "./render.js";
