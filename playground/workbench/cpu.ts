import { Background, type WorkerKind } from "./background.js";
import type { CpuJobs } from "./cpu-worker.js";

const CPU: WorkerKind = {
  start: () => new Worker(new URL("cpu-worker.ts", import.meta.url), { type: "module" }),
  patience: 500,
  epitaph: "The CPU worker stopped. The image may be too large for this browser's memory.",
};

/** Draws on the CPU and writes code, off the page's thread. */
export class Cpu extends Background<CpuJobs> {
  constructor() {
    super(CPU);
  }
}
