import { crc32, deflateSync } from "node:zlib";
import { decodePNG, encodePNG, readPNG } from "isoshade/node";
import { expect, it } from "vitest";
import { workspace } from "../support/cli.js";
import { randomSource } from "../support/seeded.js";
import { randomImage } from "../support/stacks.js";

// An encoder written from the PNG specification, so that every form of file can be made.

const [WIDTH, HEIGHT] = [11, 9];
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

const packed = (values, bits) =>
  values
    .map((value) => value.toString(2).padStart(bits, "0"))
    .join("")
    .match(/.{1,8}/g)
    .map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
const steps = (from, by, end) => Array.from({ length: Math.ceil((end - from) / by) }, (_, at) => from + at * by);

function chunk(name, bytes) {
  const body = Buffer.concat([Buffer.from(name), Buffer.from(bytes)]);
  return Buffer.from([...packed([bytes.length], 32), ...body, ...packed([crc32(body)], 32)]);
}

function makeFile(type, depth, isInterlaced, hasKey) {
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
    chunk("gAMA", packed([45_455], 32)),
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
  return { file, pixels };
}

const FORMS = Object.entries({ 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] }).flatMap(
  ([type, depths]) => depths.map((depth) => [Number(type), depth]),
);

it.each(FORMS)(
  "colour type %i at %i bits loads right, interlaced or not, with or without tRNS",
  async (type, depth) => {
    for (const isInterlaced of [false, true]) {
      for (const hasKey of type < 4 ? [false, true] : [false]) {
        const { file, pixels } = makeFile(type, depth, isInterlaced, hasKey);
        // A colour that is keyed out has no colour left to compare.
        const seen = (pixel) => (hasKey && type !== 3 && pixel[3] === 0 ? [0] : pixel);
        const { data, width } = decodePNG(file);
        expect(width).toBe(WIDTH);
        expect(pixels.map((_, at) => seen([...data.subarray(at * 4, at * 4 + 4)]))).toEqual(pixels.map(seen));
      }
    }
  },
);

it("what is written reads back, even with something appended", async () => {
  const image = randomImage(9, 4, 2);
  const { path } = workspace({ "ä b.png": Buffer.concat([await encodePNG(image), Buffer.from("an editor's notes")]) });
  expect(await readPNG(path("ä b.png"))).toEqual(image);
});

it("a file that is cut off, damaged, short of rows or no PNG gets an error that names it", async () => {
  const { file } = makeFile(6, 8, false, false);
  const short = Buffer.concat([file.subarray(0, 33), chunk("IDAT", deflateSync(Buffer.alloc(90))), chunk("IEND", [])]);
  const files = {
    "cut.png": file.subarray(0, 200),
    "flipped.png": file.with(100, ~file[100]),
    "short.png": short,
    "photo.png": "JFIF".repeat(20),
    "empty.png": "",
  };
  const { path } = workspace(files);
  for (const name of [...Object.keys(files), "absent.png"])
    await expect(readPNG(path(name)), name).rejects.toThrow(name);
});

it("the command line takes textures from files and from the source's own export", () => {
  const source = `import { render, texture, vec3 } from "isoshade";
    export const textures = { own: render("#0000ff", { width: 1, height: 1 }) };
    export default vec3(texture("my art").sample().rg, texture("own").sample().b);`;
  const { file, pixels } = makeFile(3, 4, true, false);
  const { isoshade, png } = workspace({ "a.ts": source, "é=1.png": file });
  expect(isoshade("render", "a.ts").stderr).toMatch(/texture "my art" is missing/);
  isoshade("render", "a.ts", "--size", `${WIDTH}x${HEIGHT}`, "--texture", "my art=é=1.png");
  expect([...png("a.png").data]).toEqual(pixels.flatMap(([r, g]) => [r, g, 255, 255]));
});

it.each([false, true])(
  "any one damaged byte, or a size that the rows do not fill, is an error (interlaced: %s)",
  (interlaced) => {
    const { file } = makeFile(6, 8, interlaced, false);
    // A damaged chunk that holds no pixels is only skipped.
    for (const at of [...file.keys()].filter(
      (at) => (at >= 8 && at < 33) || (at >= file.indexOf("IDAT") && at < file.length - 12),
    ))
      expect(() => decodePNG(file.with(at, file[at] ^ 0x55), "a.png"), `${at}`).toThrow("a.png");
    for (const [offset, by] of [
      [0, -1],
      [0, -WIDTH],
      [4, 1],
      [4, -HEIGHT],
    ]) {
      const header = Buffer.from(file.subarray(16, 29));
      header.writeUInt32BE(header.readUInt32BE(offset) + by, offset);
      expect(() => decodePNG(Buffer.concat([file.subarray(0, 8), chunk("IHDR", header), file.subarray(33)]))).toThrow(
        /damaged/,
      );
    }
  },
);
