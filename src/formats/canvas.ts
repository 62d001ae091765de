import type { Region } from "../runtime/image.js";
import { Box } from "./box.js";
import { type Frame, type Rows, rowsInBatch, Spare } from "./rows.js";

/** One whole frame, which knows what each new one changes. It starts as zeros. */
export class Canvas {
  pixelBytes = 0;
  private bytes = new Uint8Array();
  private readonly batch = new Spare();

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  /** Takes the next frame, and gives the box around what changed. */
  async paint(frame: Frame): Promise<Region> {
    const box = new Box(this.width);
    let y = 0;
    for await (const { bytes, pixelBytes } of frame) {
      const rowBytes = this.width * pixelBytes;
      if (this.pixelBytes === 0) [this.bytes, this.pixelBytes] = [new Uint8Array(rowBytes * this.height), pixelBytes];
      box.addChanges(this.bytes.subarray(y * rowBytes), bytes, y, pixelBytes);
      this.bytes.set(bytes, y * rowBytes);
      y += bytes.length / rowBytes;
    }
    return box.region;
  }

  /** The rows of a part. */
  *crop({ x, y, width, height }: Region): Generator<Rows> {
    const { pixelBytes } = this;
    const rowBytes = width * pixelBytes;
    const batchRows = rowsInBatch(rowBytes, height);
    const batch = this.batch.take(batchRows * rowBytes);
    for (let top = 0; top < height; top += batchRows) {
      const count = Math.min(batchRows, height - top);
      for (let row = 0; row < count; row++) {
        const start = ((y + top + row) * this.width + x) * pixelBytes;
        batch.set(this.bytes.subarray(start, start + rowBytes), row * rowBytes);
      }
      yield { bytes: batch.subarray(0, count * rowBytes), pixelBytes };
    }
  }
}
