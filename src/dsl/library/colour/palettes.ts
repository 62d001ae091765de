import {
  angle,
  asColour,
  asFloat,
  asSize,
  asVec2,
  asVec3,
  type ColourLike,
  checkChoice,
  checkOptions,
  type Float,
  type FloatLike,
  float,
  minus,
  mixColours,
  type NoMore,
  numbersIn,
  once,
  pixelSize,
  refuseExtra,
  reject,
  steepness,
  type Vec2Like,
  type Vec3,
  type Vec3Like,
  type Vec4,
  vec3,
  vec4,
} from "../../language/index.js";
import { linearToSrgb, oklabToRgb, rgbToOklab, srgbToLinear } from "./spaces.js";

/** Colours spread evenly over 0..1, or each as [where, colour] in rising order. Two at one place make a hard edge. */
export type Stops = readonly ColourLike[] | readonly (readonly [where: FloatLike, colour: ColourLike])[];

/** How to blend between stops. */
export interface PaletteOptions {
  /** `"srgb"` (default, as in CSS), `"linear"` light, or `"oklab"`, which has no muddy middles. */
  readonly space?: "srgb" | "linear" | "oklab";
}

type Conversion = (colour: Vec3) => Vec3;

const SPACES: Readonly<Record<string, readonly [into: Conversion, back: Conversion]>> = {
  srgb: [vec3, vec3],
  linear: [srgbToLinear, linearToSrgb],
  oklab: [rgbToOklab, oklabToRgb],
};

const changePerPixel = (t: Float): Float => steepness(t).mul(pixelSize()).named("perPixel");

/** The share of a pixel in which a value is 0 or more. */
const sharePast = (value: Float, perPixel: Float): Float =>
  perPixel.greaterThan(0).select(value.div(perPixel).add(0.5).clamp(0, 1), value.step(0));

function blendStops(caller: string, t: Float, stops: Stops, options: PaletteOptions): Vec4 {
  const { space = "srgb" } = checkOptions(caller, options, ["space"]);
  const [into, back] = SPACES[checkChoice(`${caller}: space`, space, Object.keys(SPACES))];
  if (!Array.isArray(stops) || stops.length === 0) reject(`${caller}: stops`, "an array of colours", stops);
  const placed = Array.from(stops as readonly unknown[], (stop, at) => {
    const subject = `${caller}: stops[${at}]`;
    const [where, paint] = Array.isArray(stop) && stop.length === 2 ? stop : [at / Math.max(stops.length - 1, 1), stop];
    const colour = asColour(subject, paint);
    // Premultiplied, a fade to "transparent" does not pass through grey.
    return { where: asFloat(subject, where), rgb: into(colour.rgb).mul(colour.a), alpha: colour.a };
  });
  const perPixel = once(() => changePerPixel(t));
  const numbers = placed.map(({ where }) => numbersIn(where)?.[0] ?? Number.NaN);
  const mayBeHard = numbers.some((where, at) => at > 0 && !(where > numbers[at - 1]));
  const { rgb, alpha } = placed.reduce((before, stop) => {
    const where = stop.where.max(before.where);
    const span = where.sub(before.where);
    const blended = t.sub(before.where).mul(float(1).div(span)).clamp(0, 1);
    const share = (mayBeHard ? span.equal(0).select(sharePast(t.sub(where), perPixel()), blended) : blended).named(
      "share",
    );
    return {
      where,
      rgb: before.rgb.mix(stop.rgb, share).named("ramp"),
      alpha: before.alpha.add(stop.alpha.sub(before.alpha).mul(share)).named("rampAlpha"),
    };
  });
  return vec4(back(rgb.div(alpha.max(1e-12))), alpha);
}

/** The colour at `t` along some stops. Before the first and after the last, it holds their colour. */
export const palette = (t: FloatLike, stops: Stops, options: PaletteOptions = {}): Vec4 =>
  blendStops("palette", asFloat("palette: t", t), stops, options);

/** Inigo Quilez's cosine palette: middle + swing × cos(2π(rate × t + phase)). The defaults make a rainbow. */
export function cosinePalette(
  t: FloatLike,
  middle: Vec3Like = [0.5, 0.5, 0.5],
  swing: Vec3Like = [0.5, 0.5, 0.5],
  rate: Vec3Like = [1, 1, 1],
  phase: Vec3Like = [0, 1 / 3, 2 / 3],
  ...extra: NoMore
): Vec3 {
  refuseExtra("cosinePalette", extra);
  const part = (name: string, value: unknown): Vec3 => asVec3(`cosinePalette: ${name}`, value);
  const wave = part("rate", rate)
    .mul(asFloat("cosinePalette: t", t))
    .add(part("phase", phase))
    .mul(2 * Math.PI)
    .cos();
  return part("middle", middle).add(part("swing", swing).mul(wave));
}

/** A palette laid along the line from one point to another. */
export function linearGradient(
  p: Vec2Like,
  from: Vec2Like,
  to: Vec2Like,
  stops: Stops,
  options: PaletteOptions = {},
): Vec4 {
  const start = asVec2("linearGradient: from", from);
  const run = asVec2("linearGradient: to", to).sub(start);
  return blendStops(
    "linearGradient",
    asVec2("linearGradient: p", p)
      .sub(start)
      .dot(run.div(run.dot(run))),
    stops,
    options,
  );
}

/** A palette laid from a centre out to a radius. */
export function radialGradient(
  p: Vec2Like,
  centre: Vec2Like,
  radius: FloatLike,
  stops: Stops,
  options: PaletteOptions = {},
): Vec4 {
  const reach = asVec2("radialGradient: p", p).distance(asVec2("radialGradient: centre", centre));
  return blendStops("radialGradient", reach.div(asSize("radialGradient: radius", radius)), stops, options);
}

/** A palette laid counter-clockwise around a centre, from the direction `start` in radians. */
export function conicGradient(
  p: Vec2Like,
  centre: Vec2Like,
  start: FloatLike,
  stops: Stops,
  options: PaletteOptions = {},
): Vec4 {
  const turn = angle(asVec2("conicGradient: p", p).sub(asVec2("conicGradient: centre", centre))).sub(
    asFloat("conicGradient: start", start),
  );
  const t = turn
    .mul(0.5 / Math.PI)
    .fract()
    .named("around");
  const colourAt = (where: Float): Vec4 => blendStops("conicGradient", where, stops, options);
  // The last colour meets the first in a hard edge.
  const [own, other] = [colourAt(t), t.lessThan(0.5).select(colourAt(float(1)), colourAt(float(0)))];
  const share = minus(1, sharePast(t.min(minus(1, t)), changePerPixel(t))).named("share");
  return mixColours(own, other, share);
}
