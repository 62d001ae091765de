import type { Sketch } from "../sketch.js";
import type { Answer, Jobs, Order } from "./jobs.js";
import type { Look } from "./look.js";

/** How to keep one kind of worker. */
export interface WorkerKind {
  readonly start: () => Worker;
  /** Milliseconds that a job may have run, once it is overtaken, before its worker is replaced. */
  readonly patience: number;
  /** What to say if the worker dies. */
  readonly epitaph: string;
}

interface Errand extends Required<Order> {
  readonly resolve: (answer?: Answer<never>) => void;
  readonly reject: (error: Error) => void;
  readonly onProgress?: (done: number) => void;
}

/** A worker that does one job at a time. Of those of one name that wait, only the newest is done. */
export class Background<Known extends Jobs> {
  private worker?: Worker;
  /** The one that the worker has. */
  private sketch?: Sketch;
  private running?: Errand;
  private startedAt = 0;
  private deadline?: ReturnType<typeof setTimeout>;
  private readonly waiting = new Map<string, Errand>();

  constructor(
    private readonly kind: WorkerKind,
    /** Called when the worker speaks without being asked. */
    private readonly onNews?: () => void,
  ) {}

  /** It gives nothing if the job is given up. A job for another graph overtakes all before it. */
  ask<Job extends keyof Known & string>(
    sketch: Sketch,
    job: Job,
    look: Look,
    options: Parameters<Known[Job]>[1],
    onProgress?: Errand["onProgress"],
  ): Promise<Answer<Awaited<ReturnType<Known[Job]>>> | undefined> {
    if (sketch.graph !== this.running?.sketch.graph) this.overtake();
    return new Promise((resolve, reject) => {
      this.waiting.get(job)?.resolve();
      this.waiting.set(job, { sketch, job, look, options, resolve, reject, onProgress });
      this.next();
    });
  }

  /** Starts the worker ahead of its first job. */
  start(): Worker {
    this.worker ??= Object.assign(this.kind.start(), {
      onmessage: ({ data }: MessageEvent) => {
        if (data === "news") return this.onNews?.();
        if ("done" in data) return this.running?.onProgress?.(data.done);
        if ("failure" in data) this.running?.reject(new Error(data.failure));
        else this.running?.resolve(data.answer);
        this.finish();
      },
      onerror: () => {
        this.running?.reject(new Error(this.kind.epitaph));
        this.replace();
      },
    });
    return this.worker;
  }

  /** Gives up the jobs that wait, and the one that runs unless it ends soon. */
  overtake(): void {
    for (const { resolve } of this.waiting.values()) resolve();
    this.waiting.clear();
    const left = this.startedAt + this.kind.patience - performance.now();
    if (!this.running || this.deadline) return;
    this.deadline = setTimeout(() => this.replace(), left);
    this.worker?.postMessage("overtaken");
  }

  /** Gives up every job at once. */
  stop(): void {
    this.overtake();
    this.replace();
  }

  private replace(): void {
    this.worker?.terminate();
    this.worker = this.sketch = undefined;
    this.running?.resolve();
    this.finish();
  }

  private finish(): void {
    clearTimeout(this.deadline);
    this.running = this.deadline = undefined;
    this.next();
  }

  private next(): void {
    const [errand] = this.waiting.values();
    if (this.running || !errand) return;
    const { sketch, job, look, options } = errand;
    this.waiting.delete(job);
    const order: Order = { sketch: sketch === this.sketch ? undefined : sketch, job, look, options };
    this.start().postMessage(order);
    [this.sketch, this.running, this.startedAt] = [sketch, errand, performance.now()];
  }
}
