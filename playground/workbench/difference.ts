import type { Image } from "isoshade";

/** As little-endian words. */
const [MAGENTA, OPAQUE] = [0xffff00ff, 0xff000000];

/** The picture, dimmed, with each pixel in which the two differ in magenta; and the count of those in words. */
export function difference(a: Image, b: Image): [Image, summary: string] {
  const [pixels, others] = [new Uint32Array(a.data.buffer), new Uint32Array(b.data.buffer)];
  let count = 0;
  for (let at = 0; at < pixels.length; at++) {
    const differs = pixels[at] !== others[at];
    count += Number(differs);
    const [r, g, b, alpha] = [a.data[4 * at], a.data[4 * at + 1], a.data[4 * at + 2], a.data[4 * at + 3]];
    pixels[at] = differs ? MAGENTA : OPAQUE | ((((r + 2 * g + b) * alpha) >> 12) * 0x010101);
  }
  return [a, `${count.toLocaleString("en")} ${count === 1 ? "pixel differs" : "pixels differ"}`];
}
