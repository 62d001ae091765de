export { type Artwork, readSVG } from "./read.js";
