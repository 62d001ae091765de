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
  /** How many times as wide its pixels are drawn. Above 1, it stands in until the view comes to rest. */
  readonly coarseness: number;
}
