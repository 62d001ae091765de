import type { ImageOptions, PictureLike } from "isoshade";
import { messageOf } from "../dom.js";
import type { Sketch } from "../sketch.js";
import type { Field, Look } from "./look.js";
import { Looks } from "./looks.js";

/** What a worker does a job on. */
export interface Subject {
  readonly picture: PictureLike;
  /** Adds the textures to some options, and takes out the params that this look does not read. */
  readonly fit: <Options extends ImageOptions>(options: Options) => Options;
  /** A job that pauses can end early when this says that it is no longer wanted, and so spare its worker. */
  readonly signal: AbortSignal;
  /** Tells the page what share of a long job is done. */
  readonly report: (done: number) => void;
}

/** What a worker can do, by name. */
export type Jobs = Readonly<Record<string, (subject: Subject, options: never) => unknown>>;

/** The sketch is left out when it is that of the last order. */
export interface Order {
  readonly sketch?: Sketch;
  readonly job: string;
  readonly look: Look;
  readonly options: unknown;
}

/** What a job gave. */
export interface Answer<Value> {
  readonly value: Value;
  /** If the look was at the field, and there is one. */
  readonly field?: Field;
}

/** Does the orders that come to this worker. `onOver` hears of each picture that will not be asked for again. */
export function serveJobs(jobs: Jobs, onOver?: (picture: PictureLike) => void): void {
  let sketch: Sketch;
  let looks: Looks | undefined;
  let running = new AbortController();

  function take(next: Sketch): void {
    if (next.graph !== sketch?.graph) {
      for (const picture of looks?.made.values() ?? []) onOver?.(picture);
      looks = undefined;
    }
    sketch = next;
  }

  function subjectOf(from: Looks, look: Look): Subject {
    const isRead = ([name]: [string, unknown]): boolean => from.paramsOf(look).has(name);
    return {
      picture: from.get(look),
      signal: running.signal,
      report: (done) => postMessage({ done }),
      fit: (options) => ({
        ...options,
        textures: sketch.textures,
        params: Object.fromEntries(Object.entries(options.params ?? {}).filter(isRead)),
      }),
    };
  }

  self.onmessage = async ({ data: order }: MessageEvent<Order | "overtaken">) => {
    if (order === "overtaken") return running.abort();
    running = new AbortController();
    try {
      if (order.sketch) take(order.sketch);
      looks ??= new Looks(JSON.parse(sketch.graph));
      const value = await jobs[order.job](subjectOf(looks, order.look), order.options as never);
      const answer: Answer<unknown> = { value, field: order.look.startsWith("plain") ? undefined : looks.field };
      postMessage({ answer }, { transfer: value instanceof ImageBitmap ? [value] : [] });
    } catch (error) {
      postMessage(running.signal.aborted ? {} : { failure: messageOf(error) });
    }
  };
}
