import type { Sketch } from "../sketch.js";
import type { Jobs, Order } from "./cpu-worker.js";
import type { Look } from "./looks.js";

/** A job for an old sketch that has run this long is given up, rather than waited for. */
const PATIENCE_MILLISECONDS = 500;

/** A worker that does one job at a time. Of those that wait, only the newest is done, and the others give nothing. */
export class Cpu {
  private worker?: Worker;
  private sketch?: Sketch;
  private running?: { readonly since: number; readonly drop: () => void };
  private waiting?: { readonly start: () => void; readonly drop: () => void };

  ask<Job extends keyof Jobs>(
    sketch: Sketch,
    job: Job,
    look: Look,
    options: Parameters<Jobs[Job]>[1],
  ): Promise<ReturnType<Jobs[Job]> | undefined> {
    if (this.running && sketch !== this.sketch && performance.now() - this.running.since > PATIENCE_MILLISECONDS)
      this.stop();
    return new Promise((resolve, reject) => {
      const drop = (): void => resolve(undefined);
      const start = (): void => {
        this.worker ??= new Worker(new URL("cpu-worker.ts", import.meta.url), { type: "module" });
        this.worker.onmessage = ({ data }) => {
          if ("failure" in data) reject(new Error(data.failure));
          else resolve(data.result);
          this.running = undefined;
          this.waiting?.start();
        };
        this.worker.onerror = () => {
          reject(new Error("The CPU worker stopped. The image may be too large for this browser's memory."));
          this.stop();
        };
        this.worker.postMessage({
          sketch: sketch === this.sketch ? undefined : sketch,
          job,
          look,
          options,
        } satisfies Order);
        [this.sketch, this.running, this.waiting] = [sketch, { since: performance.now(), drop }, undefined];
      };
      this.waiting?.drop();
      this.waiting = { start, drop };
      if (!this.running) start();
    });
  }

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  stop(): void {
    this.worker?.terminate();
    for (const job of [this.running, this.waiting]) job?.drop();
    this.worker = this.sketch = this.running = this.waiting = undefined;
  }
}
