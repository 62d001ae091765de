import type { Grid } from "./grid.js";
import type { Plan } from "./plan.js";
import { type Frame, rowsInBatch } from "./rows.js";

/** The frames side by side as one image, of which one row of frames is held at a time. Spare cells are zeros. */
export async function* sheetRows(
  { width, height, times }: Plan,
  { columns }: Grid,
  frameAt: (time: number) => Frame,
): Frame {
  let [shelf, pixelBytes] = [new Uint8Array(), 0];
  for (let first = 0; first < times.length; first += columns) {
    if (first + columns > times.length) shelf.fill(0);
    for (const [column, time] of times.slice(first, first + columns).entries()) {
      let y = 0;
      for await (const rows of frameAt(time)) {
        pixelBytes = rows.pixelBytes;
        const cellBytes = width * pixelBytes;
        if (shelf.length === 0) shelf = new Uint8Array(columns * cellBytes * height);
        for (let start = 0; start < rows.bytes.length; start += cellBytes)
          shelf.set(rows.bytes.subarray(start, start + cellBytes), (y++ * columns + column) * cellBytes);
      }
    }
    const rowBytes = shelf.length / height;
    const step = rowBytes * rowsInBatch(rowBytes, height);
    for (let start = 0; start < shelf.length; start += step)
      yield { bytes: shelf.subarray(start, start + step), pixelBytes };
  }
}
