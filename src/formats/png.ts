import { chunk, fields, joined } from "./chunks.js";
import { deflated } from "./deflate.js";
import { type Frame, type Rows, Spare, wordsOf } from "./rows.js";

// Libraries need the whole image at once, and a large one does not fit in memory.

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const SUB_FILTER = 1;

/** The depth and the colour type, by the bytes in a pixel. */
const LAYOUTS: Readonly<Record<number, readonly [number, number]>> = { 2: [16, 0], 4: [8, 6], 6: [16, 2], 8: [16, 6] };

/** The start of a file. */
export const header = (width: number, height: number, pixelBytes: number): Uint8Array<ArrayBuffer> =>
  joined([
    fields(1, ...SIGNATURE),
    chunk("IHDR", fields(4, width, height), fields(1, ...LAYOUTS[pixelBytes], 0, 0, 0)),
  ]);

/**
 * The end of a file that has `length` bytes before it. Editors keep text chunks, so the mark is a private chunk that is
 * "unsafe to copy", and it holds only for as long as the file keeps its length.
 */
export const ending = (length: number): Uint8Array<ArrayBuffer> =>
  joined([chunk("isSH", fields(6, length)), chunk("IEND")]);

/** A file's parts, and then its ending. */
export async function* signed(parts: AsyncIterable<Uint8Array<ArrayBuffer>>): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  let length = 0;
  for await (const part of parts) {
    length += part.length;
    yield part;
  }
  yield ending(length);
}

/** Four bytes at a time, with no borrow from one to the next. */
function subtractWords(row: Int32Array, differences: Int32Array): void {
  for (let at = 0, left = 0; at < row.length; at++) {
    const pixel = row[at];
    differences[at] = ((pixel | 0x80808080) - (left & 0x7f7f7f7f)) ^ ((pixel ^ ~left) & 0x80808080);
    left = pixel;
  }
}

function subtractBytes(row: Uint8Array, differences: Uint8Array, pixelBytes: number): void {
  differences.set(row.subarray(0, pixelBytes));
  for (let at = pixelBytes; at < row.length; at++) differences[at] = row[at] - row[at - pixelBytes];
}

/** Each row as the differences between its pixels. */
function filtered({ bytes, pixelBytes }: Rows, width: number, spare: Spare): Uint8Array<ArrayBuffer> {
  const rowBytes = width * pixelBytes;
  const [differences, rows] = [new Uint8Array(rowBytes), spare.take(bytes.length + bytes.length / rowBytes)];
  for (let from = 0, to = 0; from < bytes.length; from += rowBytes, to += rowBytes + 1) {
    const row = bytes.subarray(from, from + rowBytes);
    if (pixelBytes === 4) subtractWords(wordsOf(row), wordsOf(differences));
    else subtractBytes(row, differences, pixelBytes);
    rows[to] = SUB_FILTER;
    rows.set(differences, to + 1);
  }
  return rows;
}

/** The data of an image's chunks. `spare` is free again when they end. */
export function compressed(
  image: Frame | Iterable<Rows>,
  width: number,
  spare = new Spare(),
): AsyncIterable<Uint8Array> {
  async function* parts(): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    let room = spare;
    for await (const rows of image) {
      yield filtered(rows, width, room);
      // The compressor may read a part at any time until it is closed.
      room = new Spare();
    }
  }
  return deflated(parts());
}

/** A still, all but its ending. */
export async function* pngParts(image: Frame, width: number, height: number): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  // The header has to wait for the first rows, which tell their layout.
  let [pixelBytes, hasBegun] = [0, false];
  async function* watched(): Frame {
    for await (const rows of image) {
      pixelBytes = rows.pixelBytes;
      yield rows;
    }
  }
  for await (const data of compressed(watched(), width)) {
    if (!hasBegun) yield header(width, height, pixelBytes);
    hasBegun = true;
    yield chunk("IDAT", data);
  }
}
