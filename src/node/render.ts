import { extname } from "node:path";
import type { PictureLike } from "../dsl/expression/likes.js";
import { checkChoice, checkOptions } from "../dsl/validate/check.js";
import { encodeFile, type Format, type Plan, planFile } from "../formats/index.js";
import { checkArea, type Image } from "../runtime/image.js";
import { needsOf } from "../runtime/needs.js";
import { replaceFile, toPath } from "./files.js";
import { JOB_OPTIONS, type JobOptions, planJob } from "./job.js";

/** What to draw, and how a PNG is to store it. */
export interface PNGOptions extends JobOptions {
  /** The bits in a channel; 8 by default. At 16 a float is stored as grey, and a vec3 as RGB. */
  readonly depth?: 8 | 16;
  /** Gives transparent pixels the nearest visible colour, so that filtering shows no halo. Off by default in a still. */
  readonly bleed?: boolean;
}

/** What to draw, and which frames of it. */
export interface AnimationOptions extends PNGOptions {
  /** How many frames. By default, those of one loop of the picture's cycles. */
  readonly frames?: number;
  /** Frames a second; 30 by default. A loop adjusts it to fit a whole number of frames. */
  readonly fps?: number;
  /** Lays the frames out side by side in a `.png`. `width` and `height` are one frame's. */
  readonly sheet?: boolean;
  /** The frames in a row of a sheet; by default, so many that it is nearly square. */
  readonly columns?: number;
}

/** What `renderAnimation` wrote. */
export interface AnimationInfo {
  readonly frames: number;
  /** The rate at which they play. */
  readonly fps: number;
  /** How long they take to play. */
  readonly seconds: number;
  /** For a sheet, what `texture(name).sheet` takes to read it back. */
  readonly sheet?: { readonly frameSize: [number, number]; readonly frames: number; readonly rate: number };
}

/** Like `render`, but on worker threads. */
export async function renderParallel(picture: PictureLike, options: JobOptions): Promise<Image> {
  const { width, height, run } = planJob(
    "renderParallel",
    picture,
    checkOptions("renderParallel", options, JOB_OPTIONS),
  );
  checkArea("renderParallel", width, height);
  const data = new Uint8ClampedArray(width * height * 4);
  await run({ times: [options.time ?? 0], passes: 1 }, async (nextFrame) => {
    let filled = 0;
    for await (const strip of nextFrame()) {
      data.set(strip.data, filled);
      filled += strip.data.length;
    }
  });
  return { width, height, data };
}

async function write(
  caller: string,
  path: string,
  picture: PictureLike,
  options: AnimationOptions,
  format: Format,
): Promise<Plan> {
  const { time, depth, frames, fps, columns, bleed = format !== "png" } = options;
  const { width, height, run } = planJob(caller, picture, options);
  const motion = format === "png" ? { isAnimated: false } : needsOf(picture);
  const plan = planFile(caller, { format, width, height, time, depth, bleed, frames, fps, columns }, motion);
  await run(plan, (nextFrame) => replaceFile(path, encodeFile(plan, nextFrame)));
  return plan;
}

/** Draws a picture into a PNG file strip by strip, so that it is never in memory whole. The file is replaced whole or not at all. */
export async function renderToPNG(path: string | URL, picture: PictureLike, options: PNGOptions): Promise<void> {
  const file = toPath("renderToPNG: the path", path);
  checkOptions("renderToPNG", options, [...JOB_OPTIONS, "depth", "bleed"]);
  await write("renderToPNG", file, picture, options, "png");
}

function formatOf(path: string, isSheet: boolean): Format {
  const extension = extname(path).toLowerCase();
  if (isSheet && extension === ".png") return "sheet";
  if (isSheet) throw new Error(`renderAnimation: a sheet is a PNG, so its path must end in .png, but got ${path}.`);
  if (extension === ".gif") return "gif";
  if (extension === ".apng") return "apng";
  throw new Error(`renderAnimation: the path must end in .gif or .apng, or in .png with sheet: true, but got ${path}.`);
}

/**
 * Draws a picture's frames into a `.gif`, an `.apng`, or with `sheet`, a `.png`. By default they are one seamless loop of
 * its cycles, and `bleed` is on. Frames stream, and the file is replaced whole or not at all.
 *
 * @example
 * await renderAnimation("loop.gif", sdf.star(5, 0.8).rotate(cycle(2).mul(2 * Math.PI)).fill("gold"), { width: 256, height: 256 });
 */
export async function renderAnimation(
  path: string | URL,
  picture: PictureLike,
  options: AnimationOptions,
): Promise<AnimationInfo> {
  const file = toPath("renderAnimation: the path", path);
  checkOptions("renderAnimation", options, [...JOB_OPTIONS, "depth", "bleed", "frames", "fps", "sheet", "columns"]);
  const format = formatOf(file, checkChoice("renderAnimation: sheet", options.sheet ?? false, [true, false]));
  const { times, fps, seconds, sheet } = await write("renderAnimation", file, picture, options, format);
  return { frames: times.length, fps, seconds, ...(sheet && { sheet: sheet.options }) };
}
