import type { Slot } from "../tape.js";
import type { Code } from "./binary.js";
import type { StepWriter } from "./step-writer.js";

/** Stores the outputs of four pixels: packed into bytes, or as floats. */
export function storePixels(
  code: Code,
  cursor: number,
  outputs: readonly Slot[],
  packsBytes: boolean,
  writer: StepWriter,
  push: (slot: Slot) => Code,
): void {
  if (packsBytes) code.get(cursor);
  for (const [channel, slot] of outputs.entries()) {
    push(slot);
    if (packsBytes) {
      code.vector("toInt");
      if (channel > 0)
        code
          .int(8 * channel)
          .vector("intShl")
          .vector("or");
      continue;
    }
    // Adding zero turns -0 into 0, as in the reference.
    writer.float(0).vector("add").set(writer.scratch);
    if (outputs.length === 1) code.get(cursor).get(writer.scratch).vector("store", 2, 0);
    else
      for (let lane = 0; lane < 4; lane++)
        code
          .get(cursor)
          .get(writer.scratch)
          .vector("storeLane", 2, 4 * (lane * outputs.length + channel), lane);
  }
  if (packsBytes) code.vector("store", 2, 0);
}
