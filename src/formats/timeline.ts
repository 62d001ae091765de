import { indices } from "../collections.js";
import { checkFinite, checkWhole, reject } from "../dsl/validate/check.js";
import type { PictureNeeds } from "../runtime/needs.js";
import { FILE_LIMITS } from "./limits.js";

/** Which moments of a picture to draw. */
export interface TimelineOptions {
  /** The time of the first frame, in seconds; 0 by default. */
  readonly time?: number;
  /** How many frames. By default, those of one loop of the picture's cycles. */
  readonly frames?: number;
  /** Frames a second; 30 by default. A loop adjusts it to fit a whole number of frames. */
  readonly fps?: number;
}

/** The moments of an animation. */
export interface Timeline {
  /** The time of each frame. */
  readonly times: readonly number[];
  /** The rate at which they play. */
  readonly fps: number;
  /** How long they take to play. */
  readonly seconds: number;
}

/** How a picture moves, as `needsOf` tells. */
export type Motion = Pick<PictureNeeds, "isAnimated" | "period">;

const GIVE_FRAMES = "Give the number of frames, with --frames on the command line";

/** The frames that were asked for, or else one seamless loop, whose rate is not adjusted past `mostFps`. */
export function planTimeline(
  caller: string,
  { time = 0, frames, fps = 30 }: TimelineOptions,
  { isAnimated, period }: Motion,
  mostFps = Infinity,
): Timeline {
  checkFinite(`${caller}: time`, time);
  if (!(Number.isFinite(fps) && fps > 0)) reject(`${caller}: fps`, "a number above 0", fps);
  if (frames !== undefined || !isAnimated) {
    const count = frames === undefined ? 1 : checkWhole(`${caller}: frames`, frames, 1, FILE_LIMITS.frames);
    return { times: indices(count).map((at) => time + at / fps), fps, seconds: count / fps };
  }
  if (period === undefined) {
    throw new Error(
      `${caller}: the picture has no loop, since it reads time itself or its cycles do not line up. ${GIVE_FRAMES}, or move it only with cycle(seconds).`,
    );
  }
  // The slack is for a product such as 0.58 × 50, which comes out just under 29.
  const count = Math.max(1, Math.min(Math.round(period * fps), Math.floor(period * mostFps + 1e-9)));
  if (count > FILE_LIMITS.loopFrames) {
    throw new RangeError(
      `${caller}: the picture repeats after ${Number(period.toPrecision(6))} seconds, which is ${count} frames, but a loop has at most ${FILE_LIMITS.loopFrames}. ${GIVE_FRAMES}, or choose cycles that line up sooner.`,
    );
  }
  return { times: indices(count).map((at) => time + (at * period) / count), fps: count / period, seconds: period };
}
