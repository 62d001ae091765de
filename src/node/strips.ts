import { setMaxListeners } from "node:events";
import { setImmediate } from "node:timers/promises";
import { type Drawing, draw, type ImageData } from "../cpu-ref/draw.js";
import type { CpuFrame } from "../cpu-ref/interpreter.js";
import { Thread } from "./thread.js";
import type { Task } from "./worker.js";

/** Strips to draw, of one frame or of many. */
export interface Work {
  readonly drawing: Drawing;
  /** The params and textures. Each task has its own time. */
  readonly frame: CpuFrame;
  readonly count: number;
  taskAt(at: number): Task;
  /** Room for a task's pixels, in `spare` if there is one. */
  allocate(task: Task, spare?: ArrayBuffer): ImageData;
}

/** Each strip in turn. Threads run ahead by two strips each, from one frame into the next. */
export async function* drawStrips(work: Work, workers: number, signal?: AbortSignal): AsyncGenerator<ImageData> {
  const { drawing, frame, count } = work;
  // Every thread listens, and the limit on listeners is not ours to lift on the caller's signal.
  const stop = AbortSignal.any(signal ? [signal] : []);
  setMaxListeners(0, stop);
  const threads = Array.from({ length: Math.min(workers, count) }, () => Thread.borrow());
  // Fresh memory is slow to touch, so a strip's is used again once the next is asked for.
  let spare: ArrayBuffer | undefined;
  async function start(at: number): Promise<ImageData> {
    const task = work.taskAt(at);
    const data = work.allocate(task, spare);
    spare = undefined;
    if (workers > 0) return threads[at % threads.length].draw(drawing, frame, task, data, stop);
    // Timers, and so a signal or a progress bar, get their turn between strips.
    await setImmediate();
    draw(drawing, { ...frame, inputs: task.inputs }, task.region, data);
    return data;
  }
  const waiting: Promise<ImageData>[] = [];
  let done = 0;
  try {
    while (done < count) {
      while (waiting.length < Math.min(2 * workers || 1, count - done)) {
        waiting.push(start(done + waiting.length));
        // A failure is thrown when its strip's turn comes.
        waiting[waiting.length - 1].catch(() => {});
      }
      const strip = await (waiting.shift() as Promise<ImageData>);
      done++;
      signal?.throwIfAborted();
      yield strip;
      spare = strip.buffer;
    }
  } finally {
    for (const thread of threads) thread[done === count ? "giveBack" : "stop"]();
  }
}
