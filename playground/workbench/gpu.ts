import { Background, type WorkerKind } from "./background.js";
import type { GpuJobs } from "./gpu-worker.js";

const GPU: WorkerKind = {
  start: () => new Worker(new URL("gpu-worker.ts", import.meta.url), { type: "module" }),
  // A driver finishes a compile even if its worker is gone, so this is longer than most take.
  patience: 1500,
  epitaph: "The GPU worker stopped. The picture may be too large for this browser's memory.",
};

/** Draws on the GPU, off the page's thread. `onChange` is called when the context goes or comes back. */
export class Gpu extends Background<GpuJobs> {
  constructor(onChange?: () => void) {
    super(GPU, onChange);
  }
}
