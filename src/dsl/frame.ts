import { checkOptions, checkWhole, isRecord, reject } from "./check.js";
import { tame } from "./finite.js";
import { toTypedNode } from "./graph/coerce.js";
import type { NodeType } from "./graph/node.js";
import type { ParamValue } from "./inputs.js";
import { LIMITS } from "./limits.js";
import type { Needs } from "./passes/survey.js";

/** What a picture reads, beside its size. */
export interface FrameOptions<Source = Pixels> {
  /** In seconds; 0 by default. */
  readonly time?: number;
  /** In pixels from the bottom left corner; (0, 0) by default. */
  readonly mouse?: readonly number[];
  /** Values for the picture's params, by name. Those left out keep their defaults. */
  readonly params?: Readonly<Record<string, ParamValue>>;
  /** An image for each of the picture's textures, by name. */
  readonly textures?: Readonly<Record<string, Source>>;
}

/** RGBA bytes with straight alpha, top row first: an `ImageData`, or the result of `render` or `readPNG`. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array | readonly number[];
}

/** An image's size, and what the picture reads. */
export interface ImageOptions<Source = Pixels> extends FrameOptions<Source> {
  readonly width: number;
  readonly height: number;
}

/** A part of an image, in pixels from its top left corner. */
export interface Region {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** RGBA8 with straight alpha, top row first: the layout of `ImageData`. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** Raw float32 values, top row first. */
export interface FloatImage {
  readonly width: number;
  readonly height: number;
  /** The floats in each pixel: 1 for a float, 2 to 4 for a vector, and 4 for a picture. */
  readonly channels: number;
  readonly data: Float32Array<ArrayBuffer>;
}

/** The checked, tamed values of everything that stays the same across one image. */
export interface Frame {
  readonly inputs: Readonly<Record<"resolution" | "time" | "timeRest" | "mouse", readonly number[]>>;
  readonly params: ReadonlyMap<string, readonly number[]>;
}

export const FRAME_OPTIONS = ["width", "height", "time", "mouse", "params", "textures"] as const;

/** Reads a plain value of a known type as float32 components. */
export function toNumbers(subject: string, value: unknown, type: NodeType): readonly number[] {
  const node = toTypedNode(subject, ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value, type);
  return node.kind === "constant" ? node.data : reject(subject, "a plain value, not an expression", value);
}

/** Refuses an image that is too large to hold in memory. */
export function checkArea(caller: string, width: number, height: number): void {
  if (width * height > LIMITS.pixels) reject(`${caller}: width × height`, `at most ${LIMITS.pixels}`, width * height);
}

export function resolveParams(caller: string, needs: Needs, given: FrameOptions["params"] = {}): Frame["params"] {
  if (!isRecord(given)) reject(`${caller}: params`, "an object of values by name", given);
  const values = new Map([...needs.params].map(([name, param]) => [name, param.initial]));
  for (const [name, value] of Object.entries(given)) {
    const [param, quoted] = [needs.params.get(name), JSON.stringify(name)];
    if (!param)
      throw new Error(
        `${caller}: the picture has no param ${quoted}. It has ${[...values.keys()].join(", ") || "none"}.`,
      );
    if (value !== undefined) values.set(name, toNumbers(`${caller}: param ${quoted}`, value, param.type));
  }
  return values;
}

export function resolveFrame(caller: string, needs: Needs, options: ImageOptions<unknown>): Frame {
  const { width, height, time = 0, mouse = [0, 0], params } = options;
  return {
    inputs: {
      resolution: [
        checkWhole(`${caller}: width`, width, 1, LIMITS.side),
        checkWhole(`${caller}: height`, height, 1, LIMITS.side),
      ],
      time: toNumbers(`${caller}: time`, time, "float"),
      timeRest: [tame(time - tame(time))],
      mouse: toNumbers(`${caller}: mouse`, mouse, "vec2"),
    },
    params: resolveParams(caller, needs, params),
  };
}

/** Finds each texture that a picture needs, and has `check` vouch for it. Spare ones are no mistake. */
export function resolveTextures<T>(
  caller: string,
  needs: Needs,
  given: unknown,
  check: (subject: string, source: unknown) => T,
): Map<string, T> {
  const sources = isRecord(given ?? {})
    ? new Map(Object.entries(given ?? {}))
    : reject(`${caller}: textures`, "an object of images by name", given);
  return new Map(
    [...needs.textures].map((name) => {
      const [source, quoted] = [sources.get(name), JSON.stringify(name)];
      if (!source)
        throw new Error(
          `${caller}: the texture ${quoted} is missing. Pass textures: { ${quoted}: image }, or --texture on the command line.`,
        );
      return [name, check(`${caller}: texture ${quoted}`, source)];
    }),
  );
}

/** Checks that something is RGBA bytes of the size that it says. */
export function checkPixels(
  subject: string,
  source: unknown,
  side: number = LIMITS.textureSide,
): Pixels & { data: Uint8Array } {
  const { width, height, data } = Object(source) as Pixels;
  if (!data) reject(subject, "{ width, height, data }, as from readPNG(), render() or renderer.image()", source);
  const length =
    checkWhole(`${subject}: width`, width, 1, side) * checkWhole(`${subject}: height`, height, 1, side) * 4;
  const bytes = Array.isArray(data) ? Uint8ClampedArray.from(data) : (data as Uint8Array);
  if (bytes.BYTES_PER_ELEMENT !== 1) reject(`${subject}: data`, "bytes, in a Uint8ClampedArray or a Uint8Array", data);
  if (bytes.length !== length)
    reject(`${subject}: the length of data`, `${length} (RGBA for ${width}×${height})`, bytes.length);
  return { width, height, data: new Uint8Array(bytes.buffer, bytes.byteOffset, length) };
}

/** The part of the image that is asked for: by default, all of it. */
export function resolveRegion(
  caller: string,
  { width, height, region }: ImageOptions<unknown> & { readonly region?: Region },
): Region {
  if (region === undefined) return { x: 0, y: 0, width, height };
  checkOptions(`${caller}: region`, region, ["x", "y", "width", "height"]);
  checkWhole(
    `${caller}: region.width`,
    region.width,
    1,
    width - checkWhole(`${caller}: region.x`, region.x, 0, width - 1),
  );
  checkWhole(
    `${caller}: region.height`,
    region.height,
    1,
    height - checkWhole(`${caller}: region.y`, region.y, 0, height - 1),
  );
  return region;
}
