import { parentPort, workerData } from "node:worker_threads";
import { deserialize, type Serialized } from "../dsl/language/transfer.js";
import { type SVGOptions, toSVG } from "../vector/index.js";

/** A picture to trace at some times. The thread posts the share that is done, and the text of each file. */
export interface Order {
  readonly graph: Serialized;
  readonly times: readonly number[];
  readonly options: SVGOptions;
}

const { graph, times, options } = workerData as Order;
const picture = deserialize(graph);

for (const [at, time] of times.entries()) {
  const onProgress = (done: number): void => parentPort?.postMessage((at + done) / times.length);
  parentPort?.postMessage(toSVG(picture, { ...options, time, onProgress }));
}
