import type { PictureLike, RenderOptions } from "isoshade";
import type { Sketch } from "../sketch.js";
import type { Look } from "./looks.js";

/** One image's worth of work, for either side. */
export interface Shot {
  readonly sketch: Sketch;
  readonly look: Look;
  readonly picture: PictureLike;
  readonly options: RenderOptions;
}
