import { toNode } from "../expression/coerce.js";
import { float, vec2, vec4 } from "../expression/constructors.js";
import type { Vec2 } from "../expression/expr.js";
import { mouse, position, resolution } from "../expression/inputs.js";
import type { BoolLike, ColourLike, FloatLike, PictureLike, Vec2Like } from "../expression/likes.js";
import { Picture } from "../expression/picture.js";
import { asBool, asColour, asFloat, asSizes, asVec2 } from "../language/arguments.js";
import { boxDistance } from "../language/box.js";
import { pixelSize } from "../language/gradient.js";
import { directionAt, rotate2d } from "../language/idioms.js";
import { type SampleOptions, Texture } from "../language/texture.js";
import { stacked } from "../passes/painted.js";
import { checkFunction, checkOptions, reject } from "../validate/check.js";
import { toPicture } from "./discard.js";
import { framed, reframe } from "./reframe.js";

/** Where and how a sprite is drawn, in the units of `position`. */
export interface SpriteOptions extends SampleOptions {
  /** The origin by default. */
  readonly centre?: Vec2Like;
  /** [width, height], or only the height: a texture then keeps its aspect, and a picture is square. 2 by default. */
  readonly size?: Vec2Like | FloatLike;
  /** Counter-clockwise about the centre, in radians. */
  readonly angle?: FloatLike;
  /** Swaps left and right. */
  readonly flip?: BoolLike;
  /** Multiplies the colour and the alpha. */
  readonly tint?: ColourLike;
  /** Takes the sprite's uv, and returns the uv to show there. */
  readonly distort?: (uv: Vec2) => Vec2Like;
}

/**
 * Places a picture or a texture in a rectangle, and drops the pixels outside it. Within, `uv`, `position`,
 * `resolution` and the other inputs are the rectangle's own.
 *
 * @example
 * sprite(texture("hero"), { centre: [0.3, 0], size: 0.8, tint: "pink" }).over("navy");
 */
export function sprite(source: PictureLike | Texture, options: SpriteOptions = {}): Picture {
  const known = ["centre", "size", "angle", "flip", "tint", "distort", "filter", "wrap"] as const;
  const {
    centre = [0, 0],
    size = 2,
    angle = 0,
    flip = false,
    tint = 1,
    distort = (uv: Vec2) => uv,
  } = checkOptions("sprite", options, known);
  const isTexture = source instanceof Texture;
  const { filter, wrap } = options;
  if (!isTexture && (filter ?? wrap)) reject("sprite: with a filter or a wrap, the picture", "a texture", source);
  const picture = toPicture("sprite: the picture", isTexture ? source.sample(undefined, { filter, wrap }) : source);
  const aspect = isTexture && toNode("sprite: size", size).type === "float" ? source.size.x.div(source.size.y) : 1;
  const extent = asSizes("sprite: size", size).mul([aspect, 1]);
  const facing = asBool("sprite: flip", flip).select(vec2(-1, 1), 1);
  const [middle, turn] = [asVec2("sprite: centre", centre), asFloat("sprite: angle", angle)];
  const fromMiddle = (p: Vec2): Vec2 => rotate2d(p.sub(middle), turn);
  const toUv = (p: Vec2): Vec2 => fromMiddle(p).mul(facing).div(extent).add(0.5);

  const heading = directionAt(turn);
  // Upright sprites keep hard edges, so that a map of tiles has no seams.
  const isUpright = heading.x.mul(heading.y).equal(0).named("isUpright");
  const unclamped = toUv(position).named("spriteUv");
  const uv = isUpright.select(unclamped, unclamped.clamp(0, 1));
  const pixels = extent.div(pixelSize());
  const placed = reframe(picture, {
    uv: asVec2("sprite: the result of distort", checkFunction("sprite: distort", distort)(uv)),
    resolution: pixels,
    mouse: toUv(mouse.sub(resolution.mul(0.5)).mul(pixelSize())).mul(pixels),
  });
  const half = extent.mul(0.5);
  const { colour, keep } = framed(placed, half.x.min(half.y), boxDistance(fromMiddle(position), half));
  const inset = half.sub(fromMiddle(position).abs()).div(pixelSize()).add(0.5).min(pixels).clamp(0, 1).named("inset");
  const cover = isUpright.select(1, inset.x.mul(inset.y)).named("spriteCover");
  const isInside = isUpright.select(uv.floor().equal([0, 0]), cover.greaterThan(0));
  const tinted = colour.mul(asColour("sprite: tint", tint));
  return new Picture(
    stacked(vec4(tinted.rgb, tinted.a.mul(cover)), tinted, float(1)),
    isInside.and(extent.x.min(extent.y).greaterThan(0)).and(keep),
  );
}
