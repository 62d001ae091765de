import { parentPort } from "node:worker_threads";
import { type Drawing, draw } from "../cpu-ref/draw.js";
import type { CpuFrame } from "../cpu-ref/interpreter.js";
import type { Region } from "../runtime/image.js";

/** A region to draw. The drawing and the frame are left out when they are those of the last order. */
export interface Order {
  readonly drawing?: Drawing;
  readonly frame?: CpuFrame;
  readonly region: Region;
  /** Where the bytes go. It comes back as the answer. */
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

let drawing: Drawing;
let frame: CpuFrame;

parentPort?.on("message", (order: Order) => {
  [drawing, frame] = [order.drawing ?? drawing, order.frame ?? frame];
  const { data } = order;
  draw(drawing, frame, order.region, data);
  parentPort?.postMessage(data, [data.buffer]);
});
