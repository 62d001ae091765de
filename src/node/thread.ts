import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Drawing } from "../cpu-ref/draw.js";
import type { CpuFrame } from "../cpu-ref/interpreter.js";
import type { Order, Task } from "./worker.js";

/** Long enough for the next frame of a sequence to find its threads, with their code compiled. */
const IDLE_MILLISECONDS = 2000;

const idle = new Set<Thread>();

/** A worker thread that draws regions, one after another. An idle one does not keep the process alive. */
export class Thread {
  private readonly worker = new Worker(new URL("worker.js", import.meta.url), {
    // The parent's flags may not suit a worker, as --input-type does not.
    execArgv: [],
    // Over a long job, each thread's room for new objects would grow to 48 MB, and draw no faster.
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  });
  private queue: Promise<unknown> = Promise.resolve();
  private sent: Partial<Order> = {};
  private retirement?: NodeJS.Timeout;

  static borrow(): Thread {
    const [thread = new Thread()] = idle;
    idle.delete(thread);
    clearTimeout(thread.retirement);
    thread.worker.ref();
    return thread;
  }

  draw(
    drawing: Drawing,
    frame: CpuFrame,
    task: Task,
    data: Order["data"],
    signal?: AbortSignal,
  ): Promise<Order["data"]> {
    const drawn = this.queue.then(async () => {
      const { sent, worker } = this;
      worker.postMessage(
        {
          ...task,
          data,
          drawing: drawing === sent.drawing ? undefined : drawing,
          frame: frame === sent.frame ? undefined : frame,
        } satisfies Order,
        [data.buffer],
      );
      this.sent = { drawing, frame };
      return (await once(worker, "message", { signal }))[0];
    });
    // A failure reaches whoever awaits the strip, which may be some time later.
    drawn.catch(() => {});
    this.queue = drawn;
    return drawn;
  }

  giveBack(): void {
    idle.add(this);
    this.worker.unref();
    this.retirement = setTimeout(() => this.stop(), IDLE_MILLISECONDS).unref();
  }

  stop(): void {
    idle.delete(this);
    this.worker.terminate();
  }
}
