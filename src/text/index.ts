export { type DigitsOptions, digits } from "./digits.js";
export { type Font, type FontOptions, readFont } from "./font.js";
export { type TextOptions, text } from "./text.js";
