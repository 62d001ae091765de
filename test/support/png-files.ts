import { crc32, deflateSync } from "node:zlib";
import { randomSource } from "./seeded.js";

// An encoder written from the PNG specification, so that every form of file can be made.

export const [WIDTH, HEIGHT] = [11, 9];
const CHANNELS = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

export const packed = (values, bits) =>
  values
    .map((value) => value.toString(2).padStart(bits, "0"))
    .join("")
    .match(/.{1,8}/g)
    .map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
const steps = (from, by, end) => Array.from({ length: Math.ceil((end - from) / by) }, (_, at) => from + at * by);

export function chunk(name, bytes) {
  const body = Buffer.concat([Buffer.from(name), Buffer.from(bytes)]);
  return Buffer.from([...packed([bytes.length], 32), ...body, ...packed([crc32(body)], 32)]);
}

export function makeFile(type, depth, isInterlaced, hasKey, notes = [chunk("gAMA", packed([45_455], 32))]) {
  const [random, top] = [randomSource(type * 20 + depth), 2 ** depth - 1];
  const samples = Array.from({ length: WIDTH * HEIGHT }, () =>
    Array.from({ length: CHANNELS[type] }, () => Math.round(random() * top)),
  );
  const palette = Array.from({ length: top + 1 }, () => [0, 0, 0, 0].map(() => Math.floor(random() * 256)));
  const rows = (isInterlaced ? ADAM7 : [[0, 0, 1, 1]]).flatMap(([x0, y0, dx, dy]) =>
    steps(y0, dy, HEIGHT).flatMap((y) => [
      0,
      ...packed(
        steps(x0, dx, WIDTH).flatMap((x) => samples[y * WIDTH + x]),
        depth,
      ),
    ]),
  );
  const file = Buffer.concat([
    Buffer.from([137, 80, 78, 71, 13, 10, 26, 10]),
    chunk("IHDR", [...packed([WIDTH, HEIGHT], 32), depth, type, 0, 0, Number(isInterlaced)]),
    ...notes,
    ...(type === 3
      ? [
          chunk(
            "PLTE",
            palette.flatMap((entry) => entry.slice(0, 3)),
          ),
        ]
      : []),
    ...(hasKey ? [chunk("tRNS", type === 3 ? palette.map((entry) => entry[3]) : packed(samples[0], 16))] : []),
    chunk("IDAT", deflateSync(Buffer.from(rows))),
    chunk("IEND", []),
  ]);
  const pixels = samples.map((sample) => {
    if (type === 3) return [...palette[sample[0]].slice(0, 3), hasKey ? palette[sample[0]][3] : 255];
    const bytes = sample.map((value) => Math.round((value * 255) / top));
    const alpha = type >= 4 ? bytes.pop() : hasKey && `${sample}` === `${samples[0]}` ? 0 : 255;
    return [bytes[0], bytes[1] ?? bytes[0], bytes[2] ?? bytes[0], alpha];
  });
  return { file, pixels, samples };
}

export const FORMS = Object.entries({
  0: [1, 2, 4, 8, 16],
  2: [8, 16],
  3: [1, 2, 4, 8],
  4: [8, 16],
  6: [8, 16],
}).flatMap(([type, depths]) => depths.map((depth) => [Number(type), depth]));
