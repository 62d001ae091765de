import {
  asSize,
  asSizes,
  type FloatLike,
  float,
  type NoMore,
  refuseExtra,
  reject,
  type Sizes,
  type Vec2Like,
  vec4,
} from "../../language/index.js";
import { closed, outline } from "./edges.js";
import { foldBoth, folded, foldX, primitive, truePrimitive } from "./primitive.js";
import { roundedGeometry } from "./rounded-box.js";
import type { Shape } from "./shape.js";

/** One radius, or one for each corner in CSS's order: top left, top right, bottom right, bottom left. */
export type CornerRadii = FloatLike | readonly FloatLike[];

const sharpBox = /* @__PURE__ */ primitive("box", { size: "sizes" }, ({ size }) =>
  roundedGeometry(size, () => float(0)),
);

const roundedBox = /* @__PURE__ */ primitive("roundedBox", { size: "sizes", radius: "size" }, ({ size, radius }) =>
  roundedGeometry(size, () => radius),
);

const unevenBox = /* @__PURE__ */ primitive("unevenBox", { size: "sizes", radii: "corners" }, ({ size, radii }) =>
  roundedGeometry(size, ({ x, y }) => {
    const side = x.greaterThan(0).select(radii.yz, radii.xw).named("side");
    return y.greaterThan(0).select(side.x, side.y);
  }),
);

/** A rectangle of [width, height] about the origin, or a square. A corner's radius stops at half the shorter side. */
export function box(size: Vec2Like | FloatLike, radius: CornerRadii = 0, ...extra: NoMore): Shape {
  refuseExtra("sdf.box(size, radius)", extra);
  if (Array.isArray(radius) && radius.length !== 4) reject("box: radius", "one radius or an array of four", radius);
  const [sizes, radii] = [asSizes("box: size", size), [radius].flat().map((each) => asSize("box: radius", each))];
  if (radii.length === 4) return unevenBox(sizes, vec4(radii));
  return radius === 0 ? sharpBox(sizes) : roundedBox(sizes, radii[0]);
}

/** A rectangle with each corner cut off at 45°, `cut` along each side. */
export const chamferBox: (size: Vec2Like | FloatLike, cut: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "chamferBox",
  { size: "sizes", cut: "size" },
  ({ size, cut }) => {
    const { x, y } = size.mul(0.5).named("halfSize");
    const corner = cut.min(x.min(y)).named("corner");
    return folded(
      foldBoth,
      outline([
        [x, 0],
        [x, y.sub(corner)],
        [x.sub(corner), y],
        [0, y],
      ]),
    );
  },
);

/** A diamond whose diagonals are [width, height]. */
export const rhombus: (...size: Sizes) => Shape = /* @__PURE__ */ primitive(
  "rhombus",
  { size: "sizes" },
  ({ size }) => {
    const { x, y } = size.mul(0.5).named("halfSize");
    return folded(
      foldBoth,
      outline([
        [x, 0],
        [0, y],
      ]),
    );
  },
);

/** A kite with its widest part on the x axis, reaching `up` above it and `down` below. */
export const kite: (width: FloatLike, up: FloatLike, down: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "kite",
  { width: "size", up: "size", down: "size" },
  ({ width, up, down }) =>
    folded(
      foldX,
      outline([
        [0, down.neg()],
        [width.mul(0.5), 0],
        [0, up],
      ]),
    ),
);

/** A symmetric trapezoid, by the widths of its bottom and top, and its height. */
export const trapezoid: (bottom: FloatLike, top: FloatLike, height: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "trapezoid",
  { bottom: "size", top: "size", height: "size" },
  ({ bottom, top, height }) => {
    const y = height.mul(0.5).named("halfHeight");
    return folded(
      foldX,
      outline([
        [0, y.neg()],
        [bottom.mul(0.5), y.neg()],
        [top.mul(0.5), y],
        [0, y],
      ]),
    );
  },
);

/** A box of [width, height] whose top is slid `skew` to the right of its bottom. */
export const parallelogram: (size: Vec2Like, skew: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "parallelogram",
  { size: "sizes", skew: "float" },
  ({ size, skew }) => {
    const { x, y } = size.mul(0.5).named("halfSize");
    const slide = skew.mul(0.5).named("slide");
    return outline(
      closed([
        [x.add(slide).neg(), y.neg()],
        [x.sub(slide), y.neg()],
        [x.add(slide), y],
        [slide.sub(x), y],
      ]),
    );
  },
);
