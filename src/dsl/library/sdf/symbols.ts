import {
  type Float,
  type FloatLike,
  rotate2d,
  type Sizes,
  type Vec2,
  type Vec2Like,
  vec2,
} from "../../language/index.js";
import { bulgeOf, outline } from "./edges.js";
import { folded, foldX, type Geometry, truePrimitive } from "./primitive.js";
import type { Shape } from "./shape.js";

/** A heart of this width: a square on its corner, with two half circles on top. */
export const heart: (width: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "heart",
  { width: "size" },
  ({ width }) => {
    const diagonal = width.mul(Math.SQRT2 - 1).named("diagonal");
    const drop = diagonal.mul((Math.SQRT2 - 1) / 4).named("drop");
    return folded(
      foldX,
      outline([
        [0, diagonal.add(drop).neg()],
        [diagonal, drop.neg(), 1],
        [0, diagonal.sub(drop)],
      ]),
    );
  },
);

function plus(size: Float, width: Float): Geometry {
  const reach = size.mul(0.5).named("reach");
  const half = width.mul(0.5).min(reach).named("halfWidth");
  function foldOctant(p: Vec2): Vec2 {
    const { x, y } = p.abs();
    return vec2(x.max(y), x.min(y));
  }
  return folded(
    foldOctant,
    outline([
      [reach, 0],
      [reach, half],
      [half, half],
    ]),
  );
}

/** A plus sign: two bars `size` long and `width` wide. */
export const cross: (size: FloatLike, width: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "cross",
  { size: "size", width: "size" },
  ({ size, width }) => plus(size, width),
);

/** An X: two diagonal bars `size` long and `width` wide. */
export const x: (size: FloatLike, width: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "x",
  { size: "size", width: "size" },
  ({ size, width }) => folded((p) => rotate2d(p, Math.PI / 4), plus(size, width)),
);

/** A chevron that points up and fills a box of [width, height]. `thickness` is measured upwards. */
export const chevron: (size: Vec2Like, thickness: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "chevron",
  { size: "sizes", thickness: "size" },
  ({ size, thickness }) => {
    const { x, y } = size.mul(0.5).named("halfSize");
    const depth = thickness.min(y.mul(2)).named("depth");
    return folded(
      foldX,
      outline([
        [0, y.sub(depth)],
        [x, y.neg()],
        [x, depth.sub(y)],
        [0, y],
      ]),
    );
  },
);

/** A shield with a flat top, whose sides curve to a point. It is at least as tall as those curves. */
export const shield: (...size: Sizes) => Shape = /* @__PURE__ */ truePrimitive(
  "shield",
  { size: "sizes" },
  ({ size }) => {
    const { x, y } = size.mul(0.5).named("halfSize");
    const rise = x.mul(Math.sqrt(3)).named("rise");
    const top = y.max(rise.mul(0.5)).named("top");
    return folded(
      foldX,
      outline([
        [0, top.neg(), bulgeOf(Math.PI / 3)],
        [x, rise.sub(top)],
        [x, top],
        [0, top],
      ]),
    );
  },
);
