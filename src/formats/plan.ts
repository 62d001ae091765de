import { checkChoice, checkOptions, checkWhole } from "../dsl/validate/check.js";
import { LIMITS } from "../dsl/validate/limits.js";
import { checkArea } from "../runtime/image.js";
import { type Grid, planGrid } from "./grid.js";
import { FILE_LIMITS } from "./limits.js";
import { type Motion, planTimeline, type Timeline, type TimelineOptions } from "./timeline.js";

const FORMATS = ["png", "gif", "apng", "sheet"] as const;

/** A still, an animation of either kind, or a PNG of all the frames side by side. */
export type Format = (typeof FORMATS)[number];

/** The file that is wanted. */
export interface FileOptions extends TimelineOptions {
  readonly format: Format;
  /** One frame's, in pixels. */
  readonly width: number;
  readonly height: number;
  /** The bits in a channel; 8 by default. */
  readonly depth?: 8 | 16;
  /** Whether transparent pixels take the nearest visible colour; true by default. Those of a GIF have no colour. */
  readonly bleed?: boolean;
  /** The frames in a row of a sheet. */
  readonly columns?: number;
}

/** A file whose options have been checked, with all that follows from them. */
export interface Plan extends Timeline, Required<Pick<FileOptions, "format" | "width" | "height" | "depth" | "bleed">> {
  /** How often `encodeFile` goes through `times`, in order. A GIF's first pass finds its palette. */
  readonly passes: number;
  readonly sheet?: Grid;
}

function checkAnimation(caller: string, { width, height, fps }: Plan): void {
  // A frame is held whole, to find what has changed.
  checkArea(caller, width, height);
  if (1 / fps > FILE_LIMITS.frameSeconds) {
    throw new RangeError(
      `${caller}: a frame may last ${FILE_LIMITS.frameSeconds} seconds at most, but would last ${Math.ceil(1 / fps)}. Raise the fps.`,
    );
  }
}

/** Checks the options of a file, and settles its frames. `caller` starts each error. */
export function planFile(caller: string, options: FileOptions, motion: Motion): Plan {
  checkOptions(caller, options, ["format", "width", "height", "depth", "bleed", "time", "frames", "fps", "columns"]);
  const { depth = 8, bleed = true, frames, fps, columns } = options;
  const format = checkChoice(`${caller}: format`, options.format, FORMATS);
  const width = checkWhole(`${caller}: width`, options.width, 1, LIMITS.side);
  const height = checkWhole(`${caller}: height`, options.height, 1, LIMITS.side);
  checkChoice(`${caller}: depth`, depth, [8, 16]);
  checkChoice(`${caller}: bleed`, bleed, [true, false]);
  const [isStill, isGIF] = [format === "png", format === "gif"];
  if (columns !== undefined && format !== "sheet")
    throw new Error(`${caller}: only a sheet has columns. Ask for a sheet, or leave them out.`);
  if (isStill && (frames ?? fps) !== undefined)
    throw new Error(`${caller}: a still has no frames or fps. Ask for a GIF, an APNG or a sheet.`);
  if (isGIF && depth === 16)
    throw new Error(`${caller}: a GIF cannot have a depth of 16. Leave the depth out, or write an .apng.`);
  const mostFps = isGIF ? FILE_LIMITS.gifRate : Infinity;
  if (typeof fps === "number" && fps > mostFps) {
    throw new RangeError(
      `${caller}: a GIF plays at most ${mostFps} frames a second, but got ${fps}. Lower the fps, or write an .apng.`,
    );
  }
  const timeline = planTimeline(caller, options, isStill ? { isAnimated: false } : motion, mostFps);
  const plan = { ...timeline, format, width, height, depth, bleed: bleed && !isGIF, passes: isGIF ? 2 : 1 };
  if (format === "sheet") return { ...plan, sheet: planGrid(caller, width, height, timeline, columns) };
  if (!isStill) checkAnimation(caller, plan);
  return plan;
}
