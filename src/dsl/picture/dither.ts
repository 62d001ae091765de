import { vec4 } from "../expression/constructors.js";
import type { Float, Vec3, Vec4 } from "../expression/expr.js";
import { libraryFn } from "../expression/fn.js";
import { fragCoord } from "../expression/inputs.js";
import type { ColourLike, PictureLike } from "../expression/likes.js";
import { isPicture, Picture } from "../expression/picture.js";
import { asColour } from "../language/arguments.js";
import { type NoMore, refuseExtra } from "../validate/arity.js";

/** The pattern has this many values, and repeats after as many pixels. */
const STEPS = 256;

/**
 * How far through those one pixel to the right and one up move: a pair that a search found to spread them evenly over small
 * squares. Their products with a pixel's number have 22 bits at most, so no driver rounds them.
 */
const STRIDES = [71 / 256, 101 / 256] as const;

const ditherOffset = /* @__PURE__ */ libraryFn(
  {
    name: "ditherOffset",
    role: "function",
    noun: "offset",
    comment: "Within ±0.5, and evenly spread over any few pixels.",
  },
  ["vec2 pixel"],
  (pixel) => {
    const turns = pixel.floor().mul(STRIDES).fract().named("turns");
    return turns.x
      .add(turns.y)
      .fract()
      .add(0.5 / STEPS - 0.5);
  },
);

function nudged<V extends Float | Vec3>(channels: V, offset: Float): V {
  const levels = (channels as Float).mul(255).named("levels");
  // No offset would move a whole byte to another, but an alpha of 1 is to stay exactly that for whatever comes next.
  const isBetween = levels
    .sub(levels.round())
    .abs()
    .step(0.5 / STEPS)
    .named("isBetween");
  return (channels as Float).add(isBetween.mul(offset)) as V;
}

/** Alpha goes by itself, so that an opaque picture is still seen to be. One offset for all keeps a grey grey. */
function dithered(colour: Vec4): Vec4 {
  const offset = ditherOffset(fragCoord)
    .mul(1 / 255)
    .named("nudge");
  return vec4(nudged(colour.rgb, offset), nudged(colour.a, offset)).named("dithered");
}

/**
 * Hides the bands that 8 bits leave in a gentle gradient. It adds under half a level of a fine, still pattern to colour and
 * alpha, so that the mean of a few pixels is the unrounded value. A channel that is a whole byte stays as it is. Apply it last.
 *
 * @example
 * export default dither(palette(uv.x, ["#101018", "#14141c"]));
 */
export function dither(picture: ColourLike, ...extra: NoMore): Vec4;
export function dither(picture: Picture, ...extra: NoMore): Picture;
export function dither(picture: PictureLike, ...extra: NoMore): Vec4 | Picture;
export function dither(picture: PictureLike, ...extra: NoMore): Vec4 | Picture {
  refuseExtra("dither", extra);
  if (isPicture(picture)) return new Picture(dithered(picture.colour), picture.keep);
  return dithered(asColour("dither: the picture", picture));
}
