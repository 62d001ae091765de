export type { DecodedImage } from "../runtime/image.js";
export type { JobOptions } from "./job.js";
export { decodePNG, encodePNG, readPNG, writePNG } from "./png.js";
export { readImage } from "./read-image.js";
export {
  type AnimationInfo,
  type AnimationOptions,
  type PNGOptions,
  renderAnimation,
  renderParallel,
  renderToPNG,
} from "./render.js";
