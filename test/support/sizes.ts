import { costOf, mainOf } from "../../src/dsl/passes/cost.js";
import { toPicture } from "../../src/dsl/picture/discard.js";

/** Up to this many steps a pixel, a picture is drawn at whatever size a test asks for. */
const CHEAP = 50_000;

/** What the whole image of a dearer one may take: 45×45 pixels at a million steps each. */
const MOST_STEPS = 2e9;

const LEAST_PIXELS = 32 * 32;

/** The size at which to draw a picture of the gallery: the one given, or a smaller one of its shape if the picture is dear. */
export function sizeFor(picture, width, height = width) {
  const { work } = costOf(mainOf([toPicture("sizeFor: the picture", picture).flattened.node]));
  const pixels = work <= CHEAP ? Infinity : Math.max(MOST_STEPS / work, LEAST_PIXELS);
  const scale = Math.min(1, Math.sqrt(pixels / (width * height)));
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}
