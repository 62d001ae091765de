import { on } from "node:events";
import { Worker } from "node:worker_threads";
import type { Order } from "./tracer.js";

/** The text of an SVG for each time. Tracing never pauses, so only in a thread of its own can a signal or a save stop it. */
export async function* traceInThread(
  workerData: Order,
  onProgress?: (done: number) => void,
  signal?: AbortSignal,
): AsyncGenerator<string> {
  const worker = new Worker(new URL("tracer.js", import.meta.url), { workerData });
  try {
    for await (const [news] of on(worker, "message", { signal, close: ["exit"] })) {
      if (typeof news === "string") yield news;
      else onProgress?.(news);
    }
  } finally {
    await worker.terminate();
  }
}
