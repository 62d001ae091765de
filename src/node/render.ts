import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { draw, workFor } from "../cpu-ref/draw.js";
import { cpuFrame, prepareBytes } from "../cpu-ref/prepare.js";
import type { PictureLike } from "../dsl/expression/likes.js";
import { checkFunction, checkOptions, checkWhole, reject } from "../dsl/validate/check.js";
import { FRAME_OPTIONS, type ImageOptions } from "../runtime/frame.js";
import { checkArea, type Image, type Region, resolveRegion } from "../runtime/image.js";
import { replaceFile, toPath } from "./files.js";
import { streamPNG } from "./png-stream.js";
import { Thread } from "./thread.js";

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

type Strip = Uint8ClampedArray<ArrayBuffer>;

/** The pixels in a strip, and those that may be drawn but not yet taken. */
const [MOST_IN_STRIP, MOST_WAITING] = [2 ** 20, 2 ** 23];

/** About as many steps as one thread runs while others would be starting. */
const LEAST_SHARED = 5e8;

/** Checks a job at once. Its strips come top first. */
function plan(caller: string, picture: PictureLike, options: JobOptions) {
  const { onProgress = () => {}, signal } = checkOptions(caller, options, [
    ...FRAME_OPTIONS,
    "region",
    "workers",
    "onProgress",
    "signal",
  ]);
  checkFunction(`${caller}: onProgress`, onProgress);
  if (signal !== undefined && !(signal instanceof AbortSignal)) reject(`${caller}: signal`, "an AbortSignal", signal);
  const prepared = prepareBytes(caller, picture);
  const frame = cpuFrame(caller, prepared.needs, options);
  const region = resolveRegion(caller, options);
  const drawing = prepared.drawing(frame);
  const { width, height } = region;
  const usual = width * height * workFor(drawing) < LEAST_SHARED ? 0 : availableParallelism();
  const workers = checkWhole(`${caller}: workers`, options.workers ?? usual, 0, 1024);
  const pixels = Math.min(MOST_IN_STRIP, MOST_WAITING / (2 * workers), (width * height) / (8 * workers));
  const rows = Math.min(16 * Math.ceil(pixels / width / 16), height);
  const strips = Array.from({ length: Math.ceil(height / rows) }, (_, at) => ({
    ...region,
    y: region.y + at * rows,
    height: Math.min(rows, height - at * rows),
  }));

  async function* drawn(): AsyncGenerator<Uint8ClampedArray> {
    // Every thread listens, and the limit on listeners is not ours to lift on the caller's signal.
    const stop = AbortSignal.any(signal ? [signal] : []);
    setMaxListeners(0, stop);
    const threads = strips.slice(0, workers).map(() => Thread.borrow());
    // Fresh memory is slow to touch, so a strip's is used again once the next is asked for.
    let spare: ArrayBuffer | undefined;
    async function start(at: number): Promise<Strip> {
      const data = new Uint8ClampedArray(spare ?? new ArrayBuffer(width * rows * 4), 0, width * strips[at].height * 4);
      spare = undefined;
      if (workers > 0) return threads[at % threads.length].draw(drawing, frame, strips[at], data, stop);
      // Timers, and so a signal or a progress bar, get their turn between strips.
      await setImmediate();
      draw(drawing, frame, strips[at], data);
      return data;
    }
    const waiting: Promise<Strip>[] = [];
    let done = 0;
    try {
      while (done < strips.length) {
        while (waiting.length < Math.min(2 * workers || 1, strips.length - done))
          waiting.push(start(done + waiting.length));
        const strip = await (waiting.shift() as Promise<Strip>);
        signal?.throwIfAborted();
        yield strip;
        spare = strip.buffer;
        onProgress(++done / strips.length);
        signal?.throwIfAborted();
      }
    } finally {
      for (const strip of waiting) strip.catch(() => {});
      for (const thread of threads) thread[done === strips.length ? "giveBack" : "stop"]();
    }
  }
  return { width, height, strips: drawn() };
}

/** Like `render`, but on worker threads. */
export async function renderParallel(picture: PictureLike, options: JobOptions): Promise<Image> {
  const { width, height, strips } = plan("renderParallel", picture, options);
  checkArea("renderParallel", width, height);
  const data = new Uint8ClampedArray(width * height * 4);
  let filled = 0;
  for await (const strip of strips) {
    data.set(strip, filled);
    filled += strip.length;
  }
  return { width, height, data };
}

/** Draws a picture into a PNG file strip by strip, so that it is never in memory whole. The file is replaced whole or not at all. */
export async function renderToPNG(path: string | URL, picture: PictureLike, options: JobOptions): Promise<void> {
  const file = toPath("renderToPNG: the path", path);
  const { width, height, strips } = plan("renderToPNG", picture, options);
  await replaceFile(file, streamPNG(width, height, strips));
}
