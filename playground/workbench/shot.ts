import type { RenderOptions } from "isoshade";
import type { Sketch } from "../sketch.js";
import type { Look } from "./look.js";

/** One image's worth of work, for either side. */
export interface Shot {
  readonly sketch: Sketch;
  readonly look: Look;
  readonly options: RenderOptions;
  /** The user has asked for the GPU, however large the shader. */
  readonly isForced: boolean;
}
