import { checkOptions, type Float, fromLanes, lanesOf, sizeOf } from "../../language/index.js";
import { defineNoise, type NoiseOptions, type NoisePoint, randomSlope } from "./define.js";

const SIDES = [
  ["left", "right"],
  ["below", "above"],
  ["behind", "ahead"],
  ["earlier", "later"],
];

/** Blends a value from each corner of the point's cell, with Ken Perlin's quintic easing. */
function blendCorners(p: Float, valueAt: (corner: Float[], offset: Float[]) => Float): Float {
  const cell = p.floor().named("cell");
  const local = p.sub(cell).clamp(0, 1).named("local");
  const eased = lanesOf(
    local
      .mul(local)
      .mul(local)
      .mul(local.mul(local.mul(6).sub(15)).add(10))
      .named("eased"),
  );
  function blend(steps: readonly number[]): Float {
    if (steps.length === eased.length) {
      return valueAt(
        lanesOf(cell).map((index, axis) => (steps[axis] ? index.add(1).named(`next${"XYZW"[axis]}`) : index)),
        lanesOf(local).map((part, axis) => part.sub(steps[axis])),
      );
    }
    const [low, high] = SIDES[steps.length].map((side, step) => blend([...steps, step]).named(side));
    return high.sub(low).named("rise").mul(eased[steps.length]).add(low);
  }
  return blend([]);
}

const valueNoise = /* @__PURE__ */ defineNoise("valueNoise", (p, hashOf) => blendCorners(p, hashOf));

/** Value noise in 0..1: a smooth blend of `hash` at the whole-numbered points. */
export const value = (p: NoisePoint, options: NoiseOptions = {}): Float =>
  valueNoise("noise.value", p, checkOptions("noise.value", options, ["seed", "period"]));

/** By dimension: what makes the noise fill 0..1. */
const PERLIN_SCALES = [1, 0.68, 0.66, 0.7];

const perlinNoise = /* @__PURE__ */ defineNoise("perlinNoise", (p, hashOf) =>
  blendCorners(p, (corner, offset) => randomSlope(hashOf(corner), fromLanes(offset)))
    .mul(PERLIN_SCALES[sizeOf(p) - 1])
    .add(0.5),
);

/** Ken Perlin's gradient noise in 0..1. It is 0.5 at the whole-numbered points. */
export const perlin = (p: NoisePoint, options: NoiseOptions = {}): Float =>
  perlinNoise("noise.perlin", p, checkOptions("noise.perlin", options, ["seed", "period"]));
