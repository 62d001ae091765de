import crc32 from "crc-32";

/** Whole numbers as big-endian fields of `size` bytes each. */
export const fields = (size: number, ...values: number[]): Uint8Array =>
  Uint8Array.from(
    { length: size * values.length },
    (_, at) => values[Math.floor(at / size)] / 256 ** (size - 1 - (at % size)),
  );

/** Parts, end to end. */
export function joined(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const part of parts) {
    whole.set(part, filled);
    filled += part.length;
  }
  return whole;
}

/** A chunk of a PNG file. */
export function chunk(type: string, ...parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = joined([new Uint8Array(4), new TextEncoder().encode(type), ...parts, new Uint8Array(4)]);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, bytes.length - 12);
  view.setInt32(bytes.length - 4, crc32.buf(bytes.subarray(4, -4)));
  return bytes;
}
