import type { Draw } from "../gpu/draw.js";
import type { Region } from "../runtime/image.js";
import { BITS } from "./program.js";
import type { Job, Screen } from "./screen.js";
import { BUFFER, MAP_READ, TEXTURE } from "./usage.js";

/** Small enough for any driver's patience with one draw. At 16 bytes a pixel, it takes 16 MB. */
const TILE = 1024;

/** The rows of a copy start at multiples of 256 bytes, which is this many pixels. */
const ROW_STEP = 16;

/** Is given a run of pixels as RGBA floats, and where that starts among those of the region. */
export type Take = (floats: Float32Array, start: number) => void;

async function readTile(
  screen: Screen,
  job: Job,
  size: number[],
  view: number[],
  take: (floats: Float32Array, row: number) => void,
): Promise<void> {
  if (!screen.isLive) throw screen.ending;
  const [{ device }, [width, height]] = [screen, size];
  const pitch = Math.ceil(width / ROW_STEP) * ROW_STEP;
  const texture = device.createTexture({ size, format: BITS, usage: TEXTURE.attachment | TEXTURE.copyFrom });
  const buffer = device.createBuffer({ size: 16 * pitch * height, usage: BUFFER.mapRead | BUFFER.copyTo });
  try {
    await screen.paint(job, texture, "clear", view, (encoder) =>
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 16 * pitch }, size),
    );
    // Only the loss of the device stops a valid buffer from being mapped.
    await buffer.mapAsync(MAP_READ).catch(() => Promise.reject(screen.ending));
    if (!screen.isLive) throw screen.ending;
    const floats = new Float32Array(buffer.getMappedRange());
    for (let row = 0; row < height; row++) take(floats.subarray(4 * row * pitch, 4 * (row * pitch + width)), row);
  } finally {
    texture.destroy();
    buffer.destroy();
  }
}

/** Draws a region of an image that is so high, tile by tile. */
export async function readRows(
  screen: Screen,
  draw: Draw,
  height: number,
  region: Region,
  output: number,
  take: Take,
): Promise<void> {
  if (!screen.isLive) throw screen.ending;
  const job = screen.begin(draw);
  try {
    if (job.decoding) await job.decoding;
    for (let top = 0; top < region.height; top += TILE) {
      for (let left = 0; left < region.width; left += TILE) {
        const size = [Math.min(TILE, region.width - left), Math.min(TILE, region.height - top)];
        const view = [region.x + left, height - region.y - top, output];
        await readTile(screen, job, size, view, (floats, row) => take(floats, 4 * ((top + row) * region.width + left)));
      }
    }
  } finally {
    job.end();
  }
}
