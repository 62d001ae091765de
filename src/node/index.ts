export { decodePNG, encodePNG, readPNG, writePNG } from "./png.js";
export { type JobOptions, renderParallel, renderToPNG } from "./render.js";
