export { type SVGOptions, toSVG } from "../vector/index.js";
export type { Length } from "../vector/page.js";
export { type Artwork, readSVG } from "./read.js";
