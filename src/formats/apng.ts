import { Canvas } from "./canvas.js";
import { chunk, fields } from "./chunks.js";
import type { Plan } from "./plan.js";
import { compressed, header } from "./png.js";
import { type Frame, Spare } from "./rows.js";

const [FOR_EVER, DISPOSE_NONE, BLEND_SOURCE] = [0, 0, 0];
const MOST = 0xffff;

/** The fraction of two 16-bit numbers that is nearest to some seconds, in its lowest terms. It is never 0. */
function toFraction(seconds: number): [number, number] {
  let best: [number, number] = [1, MOST];
  let least = Infinity;
  for (let under = 1; under <= MOST && least > 1e-13 * seconds; under++) {
    const over = Math.min(Math.max(Math.round(seconds * under), 1), MOST);
    const error = Math.abs(over / under - seconds);
    if (error < least) [best, least] = [[over, under], error];
  }
  return best;
}

/** An animated PNG, all but its ending. Each frame after the first holds only the box that changed. */
export async function* apngParts(
  { width, height, times, fps }: Plan,
  frameAt: (time: number) => Frame,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const [canvas, delay] = [new Canvas(width, height), fields(2, ...toFraction(1 / fps))];
  const spare = new Spare();
  let sequence = 0;
  for (const [at, time] of times.entries()) {
    const changed = await canvas.paint(frameAt(time));
    const box = at === 0 ? { x: 0, y: 0, width, height } : changed;
    if (at === 0) {
      yield header(width, height, canvas.pixelBytes);
      yield chunk("acTL", fields(4, times.length, FOR_EVER));
    }
    const place = fields(4, sequence++, box.width, box.height, box.x, box.y);
    yield chunk("fcTL", place, delay, fields(1, DISPOSE_NONE, BLEND_SOURCE));
    for await (const data of compressed(canvas.crop(box), box.width, spare))
      yield at === 0 ? chunk("IDAT", data) : chunk("fdAT", fields(4, sequence++), data);
  }
}
