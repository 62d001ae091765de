import { Bleeder } from "./bleeder.js";
import { type Frame, rowsInBatch, type Spare, wordsOf } from "./rows.js";

/** A frame in which each pixel with an alpha of 0 has the colour of the nearest visible one. */
export async function* bled(frame: Frame, width: number, height: number, spare: Spare): Frame {
  let bleeder: Bleeder | undefined;
  for await (const rows of frame) {
    const { bytes, pixelBytes } = rows;
    const [hasAlpha, rowBytes] = [pixelBytes % 4 === 0, width * pixelBytes];
    if (hasAlpha) bleeder ??= new Bleeder(width, height, pixelBytes / 4);
    if (!bleeder || bleeder.skip(wordsOf(bytes))) {
      yield rows;
      continue;
    }
    const batch = spare.take(rowBytes * rowsInBatch(rowBytes, height));
    let filled = 0;
    for (let start = 0; start < bytes.length; start += rowBytes) {
      bleeder.push(wordsOf(bytes.subarray(start, start + rowBytes)));
      while (bleeder.isReady) {
        bleeder.shift(wordsOf(batch.subarray(filled, filled + rowBytes)));
        filled = (filled + rowBytes) % batch.length;
        if (filled === 0) yield { bytes: batch, pixelBytes };
      }
    }
    if (filled > 0) yield { bytes: batch.subarray(0, filled), pixelBytes };
  }
}
