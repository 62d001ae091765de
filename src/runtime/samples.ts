import { reject } from "../dsl/validate/check.js";
import { isArrayOf } from "./floats.js";
import type { Bytes, Pixels } from "./image.js";

/** An image of 16-bit samples: grey, RGB or RGBA. */
export interface Samples {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly data: Uint16Array<ArrayBuffer>;
}

/** The byte that is nearest to a 16-bit sample. */
export const byteOf = (sample: number): number => ((sample + 128) / 257) | 0;

function channelsIn(rgba: Uint16Array): number {
  let isGrey = true;
  for (let at = 0; at < rgba.length; at += 4) {
    if (rgba[at + 3] !== 65_535) return 4;
    isGrey &&= rgba[at] === rgba[at + 1] && rgba[at] === rgba[at + 2];
  }
  return isGrey ? 1 : 3;
}

/**
 * The `data16` of an image, in as few channels as hold it. Code that knows only of `data` may have changed that, so a
 * byte that differs from its sample wins, and after a change of size there are no samples.
 */
export function samplesOf(subject: string, { width, height, data }: Bytes, { data16 }: Pixels): Samples | undefined {
  if (data16 === undefined) return undefined;
  if (!isArrayOf(data16, "Uint16")) reject(`${subject}: data16`, "a Uint16Array, as from readPNG()", data16);
  if (data16.length !== data.length) return undefined;
  const rgba = new Uint16Array(data.length);
  for (let at = 0; at < rgba.length; at++) rgba[at] = byteOf(data16[at]) === data[at] ? data16[at] : data[at] * 257;
  const channels = channelsIn(rgba);
  if (channels === 4) return { width, height, channels, data: rgba };
  const fewer = new Uint16Array(width * height * channels);
  for (let from = 0, to = 0; to < fewer.length; from += 4)
    for (let channel = 0; channel < channels; channel++) fewer[to++] = rgba[from + channel];
  return { width, height, channels, data: fewer };
}
