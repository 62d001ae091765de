import type { BoolLike, FloatLike, PictureLike, Value } from "../dsl/expression/likes.js";
import type { Handle } from "../dsl/ir/node.js";
import { checkChoice, checkOptions } from "../dsl/validate/check.js";
import { FRAME_OPTIONS, type ImageOptions, toNumbers } from "../runtime/frame.js";
import { checkArea, type FloatImage, type Image, type Region, resolveRegion } from "../runtime/image.js";
import { draw, drawByReference, type ImageData } from "./draw.js";
import { interpreter } from "./interpreter.js";
import { cpuFrame, type Prepared, prepareBytes, prepareRaw } from "./prepare.js";

/** An image's size, what the picture reads, and what draws it. */
export interface RenderOptions extends ImageOptions {
  /** Draw only this part of the image. The result has the part's size. */
  readonly region?: Region;
  /** `"fast"` (default) compiles to WebAssembly, and `"reference"` is the plain interpreter. They give the same bytes. */
  readonly engine?: "fast" | "reference";
}

/** Where and when to evaluate. Give one of `fragCoord`, `uv` and `position`, and the others follow from it. */
export interface EvaluateInputs extends Partial<ImageOptions> {
  readonly fragCoord?: readonly number[];
  readonly uv?: readonly number[];
  readonly position?: readonly number[];
  /** Another way to give `width` and `height`, which are 512 by default. */
  readonly resolution?: readonly number[];
}

function drawImage<Data extends ImageData>(
  caller: string,
  { needs, channels, tape, drawing }: Prepared,
  options: RenderOptions,
  allocate: (length: number) => Data,
) {
  const { engine = "fast" } = checkOptions(caller, options, [...FRAME_OPTIONS, "region", "engine"]);
  const isFast = checkChoice(`${caller}: engine`, engine, ["fast", "reference"]) === "fast";
  const frame = cpuFrame(caller, needs, options);
  const region = resolveRegion(caller, options);
  const { width, height } = region;
  checkArea(caller, width, height);
  const data = allocate(width * height * channels);
  if (isFast) draw(drawing(frame), frame, region, data);
  else drawByReference(tape(frame), frame, region, data);
  return { width, height, data };
}

/** Draws a picture on the CPU. The bytes are those that the GPU gives in exact precision. */
export const render = (picture: PictureLike, options: RenderOptions): Image =>
  drawImage("render", prepareBytes("render", picture), options, (length) => new Uint8ClampedArray(length));

/** Like `render`, but gives each pixel's raw floats, neither clamped nor rounded: one for each component. */
export function bake(expr: Value | PictureLike, options: RenderOptions): FloatImage {
  const prepared = prepareRaw("bake", expr, "pixel");
  return {
    ...drawImage("bake", prepared, options, (length) => new Float32Array(length)),
    channels: prepared.channels,
  };
}

const POINT_INPUTS = ["position", "uv", "fragCoord"] as const;

/**
 * An expression's value at one point, by default the centre: a number, a boolean, or an array for anything larger.
 *
 * @example
 * evaluate(position.length(), { position: [3, 4] }); // 5
 */
export function evaluate(expr: FloatLike, inputs?: EvaluateInputs): number;
export function evaluate(expr: BoolLike, inputs?: EvaluateInputs): boolean;
export function evaluate(expr: Value | PictureLike, inputs?: EvaluateInputs): number[];
export function evaluate(expr: Value | PictureLike, inputs: EvaluateInputs = {}): number | boolean | number[] {
  checkOptions("evaluate", inputs, [...POINT_INPUTS, "resolution", ...FRAME_OPTIONS]);
  const [point = "position", second] = POINT_INPUTS.filter((name) => inputs[name] !== undefined);
  if (second)
    throw new TypeError(`evaluate: got both ${point} and ${second}. Give one, and the other follows from it.`);
  const { needs, tape } = prepareRaw("evaluate", expr, point);
  const [wide, high] = toNumbers("evaluate: resolution", inputs.resolution ?? [512, 512], "vec2");
  const frame = cpuFrame("evaluate", needs, {
    ...inputs,
    width: inputs.width ?? wide,
    height: inputs.height ?? high,
  });
  const place = toNumbers(`evaluate: ${point}`, inputs[point] ?? [0, 0], "vec2");
  const values: number[] = [];
  interpreter(tape(frame), frame, point)(place, values, 0);
  if (typeof expr === "boolean" || (expr as Handle).type === "bool") return values[0] === 1;
  return values.length === 1 ? values[0] : values;
}
