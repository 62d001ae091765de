import {
  asSize,
  checkOptions,
  type Float,
  type FloatLike,
  minus,
  type PictureLike,
  reject,
  unitInPixels,
} from "../../language/index.js";
import { fieldOf } from "./contours.js";
import type { Shape } from "./shape.js";

/** Options for `distanceMap`. */
export interface DistanceMapOptions {
  /** How many pixels it takes to go from the edge to 0 or to 1; 8 by default. */
  readonly spread?: FloatLike;
}

/**
 * A shape, or what is painted in a picture, as the grey texture that an engine's SDF material reads: 0.5 on the edge,
 * rising inwards. `.fill("white")` moves it to the alpha channel.
 */
export function distanceMap(source: Shape | PictureLike, options: DistanceMapOptions = {}): Float {
  const { spread = 8 } = checkOptions("distanceMap", options, ["spread"]);
  if (spread === 0) reject("distanceMap: spread", "above 0", spread);
  const pixels = fieldOf("distanceMap: the source", source, "ink").mul(unitInPixels()).named("pixels");
  return minus(0.5, pixels.div(asSize("distanceMap: spread", spread).mul(2))).clamp(0, 1);
}
