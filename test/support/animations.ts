import sharp from "sharp";
import UPNG from "upng-js";
import { encodeFile, planFile } from "../../src/formats/index.js";

/** An image whose pixel at each place is what `colourAt` gives: RGBA bytes, or floats if it is told their channels. */
export function imageOf(width, height, colourAt, channels?) {
  const data = channels ? new Float32Array(width * height * channels) : new Uint8ClampedArray(width * height * 4);
  for (let at = 0; at < width * height; at++)
    data.set(colourAt(at % width, Math.floor(at / width)), at * (channels ?? 4));
  return { width, height, channels, data };
}

/** Images as a file. Their strips share memory, which is spoilt as soon as the next is asked for. */
export async function encode(images, options, stripRows = 7) {
  const [{ width, height }] = images;
  const timing = options.format === "png" ? {} : { frames: images.length, fps: 10 };
  const plan = planFile("encode", { width, height, ...timing, ...options }, { isAnimated: true });
  async function* draw(time) {
    const { data, channels } = images[plan.times.indexOf(time)];
    const spare = data.slice(0, (data.length / height) * stripRows);
    for (let start = 0; start < data.length; start += spare.length) {
      const rows = data.subarray(start, start + spare.length);
      spare.set(rows);
      yield { data: spare.subarray(0, rows.length), ...(channels && { channels }) };
      spare.fill(99);
    }
  }
  const parts = [];
  for await (const part of encodeFile(plan, draw)) parts.push(part);
  return Buffer.concat(parts);
}

/** RGBA with no colour where it is transparent, as a GIF has none. */
const withoutHidden = (data) => data.map((value, at) => (data[at | 3] === 0 ? 0 : value));

/** What a GIF of few colours holds of an image. */
export const cutAtHalf = ({ data }) =>
  withoutHidden(data.map((value, at) => (at % 4 < 3 ? value : value >= 128 ? 255 : 0)));

export async function readGIF(file) {
  const image = sharp(file, { animated: true });
  const [{ pages, delay, loop }, data] = await Promise.all([image.metadata(), image.ensureAlpha().raw().toBuffer()]);
  const size = data.length / pages;
  const frames = Array.from({ length: pages }, (_, at) => withoutHidden(data.subarray(at * size, (at + 1) * size)));
  return { frames, delay, loop };
}

export function readAPNG(file) {
  const png = UPNG.decode(Uint8Array.from(file).buffer);
  return {
    frames: UPNG.toRGBA8(png).map((frame) => new Uint8Array(frame)),
    boxes: png.frames.map(({ rect }) => rect),
    plays: png.tabs.acTL.num_plays,
  };
}

/** The samples of a 16-bit PNG, in its own channels. */
export async function readSixteenBits(file) {
  const { space, channels, depth } = await sharp(file).metadata();
  const bytes = await sharp(file).toColourspace(space).raw({ depth: "ushort" }).toBuffer();
  return { channels, depth, data: new Uint16Array(Uint8Array.from(bytes).buffer) };
}

export const sixteenBitsOf = ({ data }) =>
  Array.from(data, (value: number) => Math.floor(Math.max(0, Math.min(1, value)) * 65_535 + 0.5));

/** One cell of a sheet's RGBA. */
export const cellOf = (sheet, [width, height], at) => {
  const columns = sheet.width / width;
  const [left, top] = [(at % columns) * width, Math.floor(at / columns) * height];
  return imageOf(width, height, (x, y) => {
    const start = ((top + y) * sheet.width + left + x) * 4;
    return sheet.data.subarray(start, start + 4);
  }).data;
};
