import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Image } from "../runtime/image.js";
import { checkSides } from "./image-files.js";

const [START_OF_SCAN, END_OF_IMAGE] = [0xda, Buffer.from([0xff, 0xd9])];

/** The three other markers in this range are for tables. */
const startsFrame = (marker: number): boolean => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);

/** The size and the number of channels, which the library gives only after decoding. A file with no end has none. */
function headerOf(file: Buffer): { width: number; height: number; channels: number } | undefined {
  let header: ReturnType<typeof headerOf>;
  for (let at = 2; at + 10 <= file.length; ) {
    const marker = file[at + 1];
    if (file[at] !== 0xff || marker === 0xff || marker === 0) {
      at++;
      continue;
    }
    if (marker === START_OF_SCAN) return file.includes(END_OF_IMAGE, at) ? header : undefined;
    if (startsFrame(marker))
      header = { height: file.readUInt16BE(at + 5), width: file.readUInt16BE(at + 7), channels: file[at + 9] };
    at += 2 + file.readUInt16BE(at + 2);
  }
  return undefined;
}

/** libjpeg paints what it cannot read grey, and only warns. Spare bytes between segments lose nothing. */
const losesPixels = (warning: string): boolean => /^Premature|^Corrupt(?!.*extraneous)/.test(warning);

/** The pixels of a JPEG file's bytes, upright by its Exif notes. `name` is for the error if they are broken. */
export async function decodeJPEG(file: Buffer<ArrayBuffer>, name: string): Promise<Image> {
  const damaged = `${name} is a damaged or cut-off JPEG. Save it again.`;
  const header = headerOf(file);
  if (!header) throw new Error(damaged);
  checkSides(name, header.width, header.height);
  if (header.channels === 4) throw new Error(`${name} is a CMYK JPEG, made for print. Save it as RGB.`);
  const [{ default: decode, init }, wasm] = await Promise.all([
    import("@jsquash/jpeg/decode.js"),
    readFile(createRequire(import.meta.url).resolve("@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm")),
  ]);
  // Each file has an instance of its own, since memory never shrinks. No await comes between this and its use.
  const warnings: string[] = [];
  const settings = { wasmBinary: wasm, printErr: (warning: string) => warnings.push(warning) };
  init(settings);
  const bytes = file.buffer.slice(file.byteOffset, file.byteOffset + file.length);
  const { width, height, data } = await decode(bytes, { preserveOrientation: true }).catch((cause) => {
    const reason = warnings.at(-1) ?? "it may be too large";
    throw new Error(`${name} is a JPEG that cannot be decoded (${reason}). Save it again, or as a PNG.`, { cause });
  });
  if (warnings.some(losesPixels)) throw new Error(damaged);
  return { width, height, data };
}
