import {
  asFloat,
  asSize,
  asSizes,
  boxDistance,
  checkCount,
  type Float,
  type FloatLike,
  reject,
  type Sizes,
  type Vec2,
  type Vec2Like,
  vec2,
} from "../../language/index.js";
import { closed, foldX, outlineDistance } from "./outline.js";
import { Shape } from "./shape.js";

/** One radius, or one for each corner in CSS's order: top left, top right, bottom right, bottom left. */
export type CornerRadii = FloatLike | readonly FloatLike[];

function radiusAt(radii: CornerRadii): (p: Vec2) => Float {
  if (Array.isArray(radii) && radii.length !== 4) reject("box: radius", "one radius or an array of four", radii);
  const [topLeft, topRight, bottomRight, bottomLeft] = [radii].flat().map((radius) => asSize("box: radius", radius));
  if (!topRight) return () => topLeft;
  return ({ x, y }) =>
    y
      .greaterThan(0)
      .select(x.greaterThan(0).select(topRight, topLeft), x.greaterThan(0).select(bottomRight, bottomLeft));
}

/** A rectangle of [width, height] about the origin, or a square. A corner's radius stops at half the shorter side. */
export function box(size: Vec2Like | FloatLike, radius: CornerRadii = 0): Shape {
  checkCount("sdf.box(size, radius)", arguments);
  const [half, cornerAt] = [asSizes("box: size", size).mul(0.5), radiusAt(radius)];
  return new Shape((p) => {
    const r = cornerAt(p).min(half.x.min(half.y));
    return boxDistance(p, half.sub(r)).sub(r);
  });
}

/** A rectangle with each corner cut off at 45°, `cut` along each side. */
export function chamferBox(size: Vec2Like | FloatLike, cut: FloatLike): Shape {
  checkCount("sdf.chamferBox(size, cut)", arguments);
  const { x, y } = asSizes("chamferBox: size", size).mul(0.5);
  const corner = asSize("chamferBox: cut", cut).min(x.min(y));
  return new Shape((p) =>
    outlineDistance(p.abs(), [
      [x, 0],
      [x, y.sub(corner)],
      [x.sub(corner), y],
      [0, y],
    ]),
  );
}

/** A diamond whose diagonals are [width, height]. */
export function rhombus(...size: Sizes): Shape {
  const { x, y } = asSizes("rhombus: size", size).mul(0.5);
  return new Shape((p) =>
    outlineDistance(p.abs(), [
      [x, 0],
      [0, y],
    ]),
  );
}

/** A kite with its widest part on the x axis, reaching `up` above it and `down` below. */
export function kite(width: FloatLike, up: FloatLike, down: FloatLike): Shape {
  checkCount("sdf.kite(width, up, down)", arguments);
  const corners = [
    [0, asSize("kite: down", down).neg()],
    [asSize("kite: width", width).mul(0.5), 0],
    [0, asSize("kite: up", up)],
  ] as const;
  return new Shape((p) => outlineDistance(foldX(p), corners));
}

/** A symmetric trapezoid, by the widths of its bottom and top, and its height. */
export function trapezoid(bottom: FloatLike, top: FloatLike, height: FloatLike): Shape {
  checkCount("sdf.trapezoid(bottom, top, height)", arguments);
  const { x: low, y: high } = vec2(asSize("trapezoid: bottom", bottom), asSize("trapezoid: top", top)).mul(0.5);
  const y = asSize("trapezoid: height", height).mul(0.5);
  return new Shape((p) =>
    outlineDistance(foldX(p), [
      [0, y.neg()],
      [low, y.neg()],
      [high, y],
      [0, y],
    ]),
  );
}

/** A box of [width, height] whose top is slid `skew` to the right of its bottom. */
export function parallelogram(size: Vec2Like, skew: FloatLike): Shape {
  checkCount("sdf.parallelogram(size, skew)", arguments);
  const { x, y } = asSizes("parallelogram: size", size).mul(0.5);
  const slide = asFloat("parallelogram: skew", skew).mul(0.5);
  const corners = closed([
    [x.add(slide).neg(), y.neg()],
    [x.sub(slide), y.neg()],
    [x.add(slide), y],
    [slide.sub(x), y],
  ]);
  return new Shape((p) => outlineDistance(p, corners));
}
