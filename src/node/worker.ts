import { parentPort } from "node:worker_threads";
import { type Drawing, draw, type ImageData } from "../cpu-ref/draw.js";
import type { CpuFrame } from "../cpu-ref/interpreter.js";
import type { Region } from "../runtime/image.js";

/** A region at one time. Its inputs take the place of the frame's, so that textures are not sent again for each time. */
export interface Task {
  readonly region: Region;
  readonly inputs: CpuFrame["inputs"];
}

/** A task to draw. The drawing and the frame are left out when they are those of the last order. */
export interface Order extends Task {
  readonly drawing?: Drawing;
  readonly frame?: CpuFrame;
  /** Where the pixels go. It comes back as the answer. */
  readonly data: ImageData;
}

let drawing: Drawing;
let frame: CpuFrame;

parentPort?.on("message", (order: Order) => {
  [drawing, frame] = [order.drawing ?? drawing, order.frame ?? frame];
  const { data, inputs } = order;
  draw(drawing, { ...frame, inputs }, order.region, data);
  parentPort?.postMessage(data, [data.buffer]);
});
