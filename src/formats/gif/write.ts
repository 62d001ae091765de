import { GifWriter } from "omggif";
import type { Region } from "../../runtime/image.js";
import { Box } from "../box.js";
import type { Plan } from "../plan.js";
import { type Frame, wordsOf } from "../rows.js";
import { Histogram, isVisible, RGB } from "./histogram.js";
import { choosePalette } from "./palette.js";

const [FOR_EVER, KEEP, CLEAR] = [0, 1, 2];

/** The transparent index, where there is one. It is the background's too, which some readers clear to. */
const NOTHING = 0;

/** A code has at most 12 bits and stands for a pixel or more. The rest is for the lengths of blocks, and the palette. */
const mostBytes = (pixels: number): number => Math.ceil(1.6 * pixels) + 2048;

/** In hundredths of a second. It is the ends of frames that are rounded, so no error builds up. */
const delayOf = (at: number, fps: number): number =>
  Math.max(2, Math.round((100 * (at + 1)) / fps) - Math.round((100 * at) / fps));

/** Colours as omggif takes them: red highest, and a power of two of them. */
function tableOf(colours: readonly number[]): number[] {
  const length = 2 ** Math.max(1, Math.ceil(Math.log2(colours.length)));
  return Array.from({ length }, (_, at) => colours[at] ?? 0).map(
    (colour) => ((colour & 0xff) << 16) | (colour & 0xff00) | (colour >> 16),
  );
}

async function gather(frame: Frame, pixels: Int32Array): Promise<Int32Array> {
  let filled = 0;
  for await (const { bytes } of frame) {
    pixels.set(wordsOf(bytes), filled);
    filled += bytes.length / 4;
  }
  return pixels;
}

function toIndices(pixels: Int32Array, indices: Uint32Array, first: number, result: Uint8Array): void {
  for (let at = 0; at < pixels.length; at++)
    result[at] = isVisible(pixels[at]) ? first + indices[pixels[at] & RGB] : NOTHING;
}

/** A GIF that loops for ever. It draws each frame twice: first for the one palette that they all share. */
export async function* gifParts(
  { width, height, times, fps }: Plan,
  frameAt: (time: number) => Frame,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const [histogram, pixels] = [new Histogram(), new Int32Array(width * height)];
  for (const time of times) histogram.add(await gather(frameAt(time), pixels), width);
  const { hasTransparency } = histogram;
  // Leaving out unchanged pixels takes an index, which is not worth the loss of an exact colour.
  const hasNothing = hasTransparency || (times.length > 1 && histogram.colours.length !== 256);
  const { colours, indices } = choosePalette(histogram, hasNothing ? 255 : 256);

  const output = new Uint8Array(mostBytes(pixels.length));
  const palette = tableOf(hasNothing ? [0, ...colours] : colours);
  const writer = new GifWriter(output, width, height, { palette, loop: FOR_EVER });
  function taken(length: number): Uint8Array<ArrayBuffer> {
    writer.setOutputBufferPosition(0);
    return output.slice(0, length);
  }
  const [shown, wanted, patch] = [0, 1, 2].map(() => new Uint8Array(pixels.length));
  function patchOf(box: Region): Uint8Array {
    let to = 0;
    for (let y = box.y; y < box.y + box.height; y++) {
      for (let at = y * width + box.x, end = at + box.width; at < end; at++)
        patch[to++] = hasNothing && wanted[at] === shown[at] ? NOTHING : wanted[at];
    }
    return patch.subarray(0, to);
  }
  // A frame cannot make a pixel transparent again, so where any is, each frame is cleared before the next.
  const style = { disposal: hasTransparency ? CLEAR : KEEP, transparent: hasNothing ? NOTHING : undefined };
  for (const [at, time] of times.entries()) {
    toIndices(await gather(frameAt(time), pixels), indices, Number(hasNothing), wanted);
    const box = at === 0 ? { x: 0, y: 0, width, height } : new Box(width).addChanges(shown, wanted, 0, 1).region;
    // Its types ask for an array, but it only reads by index.
    const data = patchOf(box) as unknown as number[];
    yield taken(writer.addFrame(box.x, box.y, box.width, box.height, data, { ...style, delay: delayOf(at, fps) }));
    if (!hasTransparency) shown.set(wanted);
  }
  yield taken(writer.end());
}
