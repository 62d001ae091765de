import {
  checkChoice,
  type Float,
  type FloatLike,
  type NoMore,
  refuseExtra,
  reject,
  resolution,
  toNode,
  unitInPixels,
  type Vec2,
  type Vec2Like,
  vec2,
  wrap,
} from "../../language/index.js";

/** Which side of the middle each place is, in x and in y. */
const SIDES = {
  centre: [0, 0],
  top: [0, 1],
  bottom: [0, -1],
  left: [-1, 0],
  right: [1, 0],
  "top left": [-1, 1],
  "top right": [1, 1],
  "bottom left": [-1, -1],
  "bottom right": [1, -1],
} as const;

/** The middle of the image, the middle of one of its sides, or a corner. */
export type Place = keyof typeof SIDES | "center" | `${"top" | "bottom"}-${"left" | "right"}`;

/** One number of pixels or a pair, typed as a float for brevity. */
function asPixels(subject: string, value: unknown): Float {
  const node = typeof value === "string" ? undefined : toNode(subject, value);
  return node?.type === "float" || node?.type === "vec2"
    ? wrap(node)
    : reject(subject, "a number of pixels, or [x, y]", value);
}

/**
 * A length in pixels, or a pair of them, in the units of `position`.
 *
 * @example
 * export default sdf.box(px([120, 40]), px(8)).stroke("gold", px(2));
 */
export function px(pixels: FloatLike, ...extra: NoMore): Float;
export function px(pixels: Vec2Like, ...extra: NoMore): Vec2;
export function px(pixels: FloatLike | Vec2Like, ...extra: NoMore): Float | Vec2 {
  refuseExtra("px", extra);
  return asPixels("px: the length", pixels).div(unitInPixels());
}

/**
 * The `position` of a place in the image, such as `"top left"`, moved `inset` pixels inwards. Along an axis on which the
 * place is centred, an `[x, y]` moves it right or up, and a single number leaves it there.
 *
 * @example
 * export default sdf.box(px([120, 40])).translate(anchor("top left", [76, 36])).fill("gold");
 */
export function anchor(place: Place, inset: FloatLike | Vec2Like = 0, ...extra: NoMore): Vec2 {
  refuseExtra("anchor", extra);
  const names = Object.keys(SIDES) as (keyof typeof SIDES)[];
  const spelt = typeof place === "string" ? place.replace("-", " ").replace("center", "centre") : place;
  const side = SIDES[checkChoice("anchor: the place", names.find((name) => name === spelt) ?? place, names)];
  const pixels = asPixels("anchor: the inset", inset);
  const inwards = side.map((sign) => (sign === 0 ? Number(pixels.type !== "float") : -sign));
  // Whole and half pixels add up exactly, so only the division rounds.
  return resolution
    .mul(side.map((sign) => sign / 2))
    .add(vec2(inwards).mul(pixels))
    .div(unitInPixels())
    .named("anchor");
}

/** The image's [width, height] in the units of `position`, less `margin` pixels on each side: one number, or [x, y]. */
export function viewSize(margin: FloatLike | Vec2Like = 0, ...extra: NoMore): Vec2 {
  refuseExtra("viewSize", extra);
  return resolution.sub(asPixels("viewSize: the margin", margin).mul(2)).max(0).div(unitInPixels()).named("viewSize");
}
