import { bake, hash, LIMITS, render, texture, uv, vec2, vec3, vec4 } from "isoshade";
import { decodePNG, encodePNG, readPNG, writePNG } from "isoshade/node";
import sharp from "sharp";
import { expect, it } from "vitest";
import { workspace } from "../support/cli.js";
import { expectIdentical } from "../support/compare.js";
import { chunk, FORMS, makeFile } from "../support/png-files.js";
import { addressIn } from "../support/until.js";

const SIZE = { width: 19, height: 11 };
const [x, y, z, w] = [1, 2, 3, 4].map((shift) => hash(uv.add(shift)).mul(1.2).sub(0.1));
const VALUES = [x, vec2(x, y), vec3(x, y, z), vec4(x, y, z, w)];

/** A file's samples as RGBA, by libvips. */
async function samplesIn(file) {
  const image = sharp(file).autoOrient().toColourspace("rgb16").ensureAlpha();
  return new Uint16Array(new Uint8Array(await image.raw({ depth: "ushort" }).toBuffer()).buffer);
}

const sampled = (image, filter) =>
  bake(texture("map").sample(uv, { filter }), { width: image.width, height: image.height, textures: { map: image } });

it.each([0, 2, 4, 6])("colour type %i at 16 bits is read whole, and is a texture of its samples", async (type) => {
  for (const isInterlaced of [false, true]) {
    for (const hasKey of type < 4 ? [false, true] : [false]) {
      const { file, samples } = makeFile(type, 16, isInterlaced, hasKey);
      const expected = samples.flatMap((sample) => [
        ...(type & 2 ? sample.slice(0, 3) : Array(3).fill(sample[0])),
        type & 4 ? sample.at(-1) : hasKey && `${sample}` === `${samples[0]}` ? 0 : 65_535,
      ]);
      const image = decodePNG(file);
      expectIdentical(image.data16, expected);
      expectIdentical(
        sampled(image, "nearest").data,
        Float32Array.from(expected, (sample) => sample / 65_535),
      );
      expectIdentical(await samplesIn(encodePNG(image)), expected);
    }
  }
});

it("16-bit samples come upright", async () => {
  for (const turn of [2, 3, 4, 5, 6, 7, 8]) {
    const exif = Buffer.from(`4d4d002a0000000800010112000300000001000${turn}000000000000`, "hex");
    const { file } = makeFile(6, 16, false, false, [chunk("eXIf", exif)]);
    expectIdentical(decodePNG(file).data16, await samplesIn(file), `${turn}`);
  }
});

it("a file of fewer bits, or too large for floats, has only bytes", () => {
  for (const [type, depth] of FORMS.filter(([, depth]) => depth < 16))
    expect(decodePNG(makeFile(type, depth, false, false).file)).not.toHaveProperty("data16");
  const ramp = (width) => decodePNG(encodePNG(bake(uv.x, { width, height: 1 })));
  const largest = ramp(LIMITS.floatTextureSide);
  expectIdentical(decodePNG(encodePNG(sampled(largest))).data16, largest.data16);
  const wider = ramp(LIMITS.floatTextureSide + 1);
  expect(Object.keys(wider)).toEqual(["width", "height", "data"]);
  expect([...wider.data.subarray(-4)]).toEqual([255, 255, 255, 255]);
});

it("every sample shows as the byte beside it", () => {
  const data = Float32Array.from({ length: 65_536 }, (_, sample) => sample / 65_535);
  const size = { width: 256, height: 256 };
  const map = decodePNG(encodePNG({ ...size, channels: 1, data }));
  expect(map.data16.every((sample, at) => sample === (at % 4 === 3 ? 65_535 : at >> 2))).toBe(true);
  expectIdentical(render(texture("map").sample(), { ...size, textures: { map } }).data, map.data);
});

it("a byte that was edited wins over its sample, and so does a crop", async () => {
  const image = decodePNG(makeFile(0, 16, false, false).file);
  image.data[5] ^= 128;
  const expected = image.data16.with(5, image.data[5] * 257);
  expectIdentical(await samplesIn(encodePNG(image)), expected);
  expectIdentical(
    sampled(image).data,
    Float32Array.from(expected, (sample) => sample / 65_535),
  );
  const corner = { width: 1, height: 1, data: image.data.slice(0, 4) };
  expect(decodePNG(encodePNG({ ...image, ...corner }))).toEqual(corner);
  expect(() => encodePNG({ ...image, data16: [...image.data16] })).toThrow(/data16 must be a Uint16Array/);
});

it.each([1, 2, 3, 4])("%i baked channels are written at 16 bits, and survive a round trip", async (channels) => {
  const { path, bytes } = workspace();
  const baked = bake(VALUES[channels - 1], SIZE);
  await writePNG(path("a.png"), baked);
  expect(await sharp(bytes("a.png")).metadata()).toMatchObject({
    depth: "ushort",
    channels: [1, 3, 3, 4][channels - 1],
  });
  const levels = [...baked.data].map((value) => (value < 0 ? 0 : value > 1 ? 65_535 : Math.round(value * 65_535)));
  const expected = Array.from({ length: SIZE.width * SIZE.height }, (_, at) => {
    const [r, g, b = 0, a = 65_535] = levels.slice(at * channels, (at + 1) * channels);
    return channels === 1 ? [r, r, r, a] : [r, g, b, a];
  }).flat();
  expectIdentical(await samplesIn(bytes("a.png")), expected);
  expectIdentical(await samplesIn(encodePNG(sampled(await readPNG(path("a.png"))))), expected);
});

it("a float that is not finite is refused with its place", () => {
  expect(() => encodePNG({ width: 2, height: 1, channels: 1, data: Float32Array.of(0, Number.NaN) })).toThrow(
    /column 1, row 0.*NaN/,
  );
});

it("the command line keeps the low digits of an export and of a file on its threads, and takes a JPEG by its content", async () => {
  const source = `import { bake, texture, uv, vec3 } from "isoshade";
    export const textures = { own: bake(uv.x.sub(uv.y), { width: 7, height: 5 }) };
    export default vec3(...["own", "deep", "photo"].map((name) => texture(name).sample().r)).mul(999).fract();`;
  const { file } = makeFile(2, 16, false, false);
  const jpeg = await sharp(file).jpeg().toBuffer();
  const { isoshade, png } = workspace({ "a.ts": source, "deep.png": file, "photo.png": jpeg });
  isoshade(..."render a.ts --size 19x11 --workers 1 --texture deep=deep.png --texture photo=photo.png".split(" "));
  const { data, info } = await sharp(jpeg).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const textures = {
    own: bake(uv.x.sub(uv.y), { width: 7, height: 5 }),
    deep: decodePNG(file),
    photo: { ...info, data },
  };
  const picture = vec3(...Object.keys(textures).map((name) => texture(name).sample().r))
    .mul(999)
    .fract();
  expectIdentical(png("a.png").data, render(picture, { ...SIZE, textures }).data);
});

it("writePNG and encodePNG each answer for a bad image", async () => {
  const copied = { ...SIZE, channels: 1, data: Array.from(bake(x, SIZE).data) };
  expect(() => encodePNG(copied)).toThrow(/^encodePNG: .*Float32Array/);
  await expect(writePNG(workspace().path("a.png"), copied)).rejects.toThrow(/^writePNG: .*Float32Array/);
});

it("preview serves a texture's bytes apart from its news, as a large one would not fit in a string", async () => {
  const source = `import { bake, texture, uv } from "isoshade";
    export const textures = { a: bake(uv.x, { width: 256, height: 256 }) };
    export default texture("a").sample();`;
  const url = await addressIn(workspace({ "a.ts": source }).start("preview", "a.ts"));
  let news = "";
  for await (const text of (await fetch(`${url}events`)).body.pipeThrough(new TextDecoderStream())) {
    news += text;
    if (news.endsWith("}\n\n")) break;
  }
  expect(news.length).toBeLessThan(256 * 256);
  const { address } = JSON.parse(news.slice(news.indexOf("{"))).textures.a;
  expect((await (await fetch(url + address)).arrayBuffer()).byteLength).toBe(256 * 256 * 4);
  expect((await fetch(`${url}texels?stale`)).status).toBe(404);
});
