import { parentPort } from "node:worker_threads";
import { draw } from "../cpu-ref/draw.js";
import type { CpuFrame } from "../cpu-ref/interpreter.js";
import type { Tape } from "../cpu-ref/tape.js";
import type { Region } from "../runtime/image.js";

/** A region to draw. The tape and the frame are left out when they are those of the last order. */
export interface Order {
  readonly tape?: Tape;
  readonly frame?: CpuFrame;
  readonly region: Region;
  /** Where the bytes go. It comes back as the answer. */
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

let tape: Tape;
let frame: CpuFrame;

parentPort?.on("message", (order: Order) => {
  [tape, frame] = [order.tape ?? tape, order.frame ?? frame];
  const { data } = order;
  draw(tape, frame, order.region, data);
  parentPort?.postMessage(data, [data.buffer]);
});
