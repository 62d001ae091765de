import { apngParts } from "./apng.js";
import { bled } from "./bleed.js";
import { gifParts } from "./gif/write.js";
import type { Plan } from "./plan.js";
import { pngParts, signed } from "./png.js";
import { type Frame, Spare, type Strip, stored } from "./rows.js";
import { sheetRows } from "./sheet.js";

/** Gives the frame at a time as strips, top first. A strip's memory may be used again once the next is asked for. */
export type Draw = (time: number) => AsyncIterable<Strip>;

/**
 * The bytes of a file, in parts that are the caller's to keep. Frames are drawn only as parts are taken, so to cancel,
 * stop taking them or throw from `draw`. `onProgress` hears of the share that is drawn, up to 1.
 */
export function encodeFile(
  plan: Plan,
  draw: Draw,
  onProgress: (done: number) => void = () => {},
): AsyncIterable<Uint8Array<ArrayBuffer>> {
  const { format, width, height, times, passes, sheet } = plan;
  const [forSamples, forBleed] = [new Spare(), new Spare()];
  let pixels = 0;
  async function* counted(time: number): Frame {
    for await (const rows of stored(draw(time), plan, forSamples)) {
      yield rows;
      pixels += rows.bytes.length / rows.pixelBytes;
      onProgress(pixels / (width * height * times.length * passes));
    }
  }
  const frameAt = (time: number): Frame => (plan.bleed ? bled(counted(time), width, height, forBleed) : counted(time));

  if (format === "gif") return gifParts(plan, frameAt);
  if (format === "apng") return signed(apngParts(plan, frameAt));
  if (sheet) return signed(pngParts(sheetRows(plan, sheet, frameAt), sheet.width, sheet.height));
  return signed(pngParts(frameAt(times[0]), width, height));
}
