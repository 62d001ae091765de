import { availableParallelism } from "node:os";
import { workFor } from "../cpu-ref/draw.js";
import { cpuFrame, prepareBytes, prepareRaw } from "../cpu-ref/prepare.js";
import type { PictureLike } from "../dsl/expression/likes.js";
import { toPicture } from "../dsl/picture/discard.js";
import { checkFunction, checkWhole, reject } from "../dsl/validate/check.js";
import type { Plan, Strip } from "../formats/index.js";
import { FRAME_OPTIONS, type ImageOptions, resolveFrame } from "../runtime/frame.js";
import { type Region, resolveRegion } from "../runtime/image.js";
import { drawStrips, type Work } from "./strips.js";

/** What to draw with, and on how many threads. */
export interface JobOptions extends ImageOptions {
  /** Draw only this part of the image. The result has the part's size. */
  readonly region?: Region;
  /** By default one for each core, or none for a job that is over before they could start. 0 is this thread alone. */
  readonly workers?: number;
  /** Called after each strip of rows, with the share that is done, up to 1. */
  readonly onProgress?: (done: number) => void;
  /** Stops the job, which then rejects. */
  readonly signal?: AbortSignal;
}

/** The keys of `JobOptions`. */
export const JOB_OPTIONS = [...FRAME_OPTIONS, "region", "workers", "onProgress", "signal"] as const;

/** A picture that is ready to be drawn at any times. Its size is that of its region. */
export interface Job {
  readonly width: number;
  readonly height: number;
  /** Draws the frames of a plan ahead of `use`, which must take each of them whole, and in order. */
  run(
    plan: Pick<Plan, "times" | "passes">,
    use: (nextFrame: () => AsyncIterable<Strip>) => Promise<void>,
  ): Promise<void>;
}

/** The bytes in a strip, and those that may be drawn but not yet taken. */
const [MOST_IN_STRIP, MOST_WAITING] = [2 ** 22, 2 ** 25];

/** About as many steps as one thread runs while others would be starting. */
const LEAST_SHARED = 5e8;

/** Checks a job at once. At a depth of 16 its strips are floats. */
export function planJob(caller: string, picture: PictureLike, options: JobOptions & { readonly depth?: 8 | 16 }): Job {
  const { onProgress = () => {}, signal } = options;
  checkFunction(`${caller}: onProgress`, onProgress);
  if (signal !== undefined && !(signal instanceof AbortSignal)) reject(`${caller}: signal`, "an AbortSignal", signal);
  if (options.workers !== undefined) checkWhole(`${caller}: workers`, options.workers, 0, 1024);
  // Floats could be had of a vec2 too, which is no picture.
  toPicture(`${caller}: the picture`, picture);
  const isFloats = options.depth === 16;
  const prepared = isFloats ? prepareRaw(caller, picture, "pixel") : prepareBytes(caller, picture);
  const { needs, channels } = prepared;
  const frame = cpuFrame(caller, needs, options);
  const region = resolveRegion(caller, options);
  const { width, height } = region;
  const Data = isFloats ? Float32Array : Uint8ClampedArray;
  const rowBytes = width * channels * Data.BYTES_PER_ELEMENT;

  const run: Job["run"] = async ({ times, passes }, use) => {
    const [drawing, frames] = [prepared.drawing(frame), times.length * passes];
    const isLong = width * height * frames * workFor(drawing) >= LEAST_SHARED;
    const workers = options.workers ?? (isLong ? availableParallelism() : 0);
    const bytes = Math.min(MOST_IN_STRIP, MOST_WAITING / (2 * workers), (rowBytes * height * frames) / (8 * workers));
    const rows = Math.min(16 * Math.ceil(bytes / rowBytes / 16), height);
    const perFrame = Math.ceil(height / rows);
    const work: Work = {
      drawing,
      frame,
      count: frames * perFrame,
      taskAt(at) {
        const [time, top] = [times[Math.floor(at / perFrame) % times.length], (at % perFrame) * rows];
        return {
          inputs: resolveFrame(caller, needs, { ...options, time }).inputs,
          region: { ...region, y: region.y + top, height: Math.min(rows, height - top) },
        };
      },
      allocate: (task, spare = new ArrayBuffer(rows * rowBytes)) =>
        new Data(spare, 0, width * task.region.height * channels),
    };
    const strips = drawStrips(work, workers, signal);
    let done = 0;
    async function* nextFrame(): AsyncGenerator<Strip> {
      for (let at = 0; at < perFrame; at++) {
        yield { data: (await strips.next()).value, channels };
        onProgress(++done / work.count);
        signal?.throwIfAborted();
      }
    }
    try {
      await use(nextFrame);
    } finally {
      await strips.return(undefined);
    }
  };
  return { width, height, run };
}
