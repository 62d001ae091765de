import { readImage, readPNG } from "isoshade/node";
import sharp from "sharp";
import { expect, it } from "vitest";
import { workspace } from "../support/cli.js";
import { expectIdentical } from "../support/compare.js";
import { randomImage } from "../support/stacks.js";

function photo() {
  const { width, height, data } = randomImage(53, 37, 1, true);
  return sharp(data, { raw: { width, height, channels: 4 } });
}

const read = (file) => readImage(workspace({ "a.dat": file }).path("a.dat"));

it("a JPEG has the pixels that libvips reads, upright, when many are read at once", async () => {
  const kinds = [
    photo().jpeg({ chromaSubsampling: "4:4:4" }),
    photo().jpeg({ chromaSubsampling: "4:2:0" }),
    photo().jpeg({ progressive: true }),
    photo().toColourspace("b-w").jpeg(),
    ...[1, 2, 3, 4, 5, 6, 7, 8].map((orientation) => photo().withMetadata({ orientation }).jpeg()),
  ];
  const files = await Promise.all(kinds.map((kind) => kind.toBuffer()));
  for (const [at, image] of (await Promise.all(files.map(read))).entries()) {
    const upright = sharp(files[at], { ignoreIcc: true }).autoOrient().toColourspace("srgb").ensureAlpha();
    const { data, info } = await upright.raw().toBuffer({ resolveWithObject: true });
    expect([image.width, image.height]).toEqual([info.width, info.height]);
    expectIdentical(image.data, data, `kind ${at}, byte`);
  }
});

it("spare bytes are no damage, and a file that is cut off or has a hole is", async () => {
  for (const progressive of [false, true]) {
    const file = await photo().jpeg({ progressive }).toBuffer();
    const scan = file.indexOf(Buffer.from("ffda", "hex"));
    const padded = Buffer.concat([file.subarray(0, scan), Buffer.alloc(3), file.subarray(scan)]);
    expect(await read(Buffer.concat([padded, Buffer.from("an editor's notes")]))).toEqual(await read(file));
    const cuts = [3, 100, scan + 4, file.length >> 1, -2].map((end) => file.subarray(0, end));
    const holed = Buffer.concat([file.subarray(0, -200), file.subarray(-2)]);
    for (const broken of [...cuts, padded.subarray(0, -200), holed])
      await expect(read(broken)).rejects.toThrow(/a\.dat is a damaged or cut-off JPEG/);
  }
});

it("what cannot be read gets an error that says what to do", async () => {
  const file = await photo().jpeg().toBuffer();
  const frame = file.indexOf(Buffer.from("ffc0", "hex"));
  for (const [refused, message] of [
    [await photo().toColourspace("cmyk").jpeg().toBuffer(), /CMYK JPEG.*Save it as RGB/],
    [await photo().webp().toBuffer(), /a\.dat is not a PNG or a JPEG/],
    [file.with(frame + 7, 100), /is 25653×37, but a texture has at most 16384/],
    [file.with(frame + 4, 12), /cannot be decoded \(.*precision 12/],
  ])
    await expect(read(refused)).rejects.toThrow(message);
  await expect(readPNG(workspace({ "a.png": file }).path("a.png"))).rejects.toThrow(/a JPEG.*readImage/);
});
