import { asSize, asSizes, checkCount, type FloatLike, type Sizes, type Vec2Like, vec2 } from "../../language/index.js";
import { bulgeOf, foldX, outlineDistance } from "./outline.js";
import { Shape } from "./shape.js";

/** A heart of this width: a square on its corner, with two half circles on top. */
export function heart(width: FloatLike): Shape {
  checkCount("sdf.heart(width)", arguments);
  const diagonal = asSize("heart: width", width).mul(Math.SQRT2 - 1);
  const drop = diagonal.mul((Math.SQRT2 - 1) / 4);
  const corners = [
    [0, diagonal.add(drop).neg()],
    [diagonal, drop.neg(), 1],
    [0, diagonal.sub(drop)],
  ] as const;
  return new Shape((p) => outlineDistance(foldX(p), corners));
}

function plus(caller: string, size: FloatLike, width: FloatLike): Shape {
  const reach = asSize(`${caller}: size`, size).mul(0.5);
  const half = asSize(`${caller}: width`, width).mul(0.5).min(reach);
  return new Shape((p) => {
    const { x, y } = p.abs();
    return outlineDistance(vec2(x.max(y), x.min(y)), [
      [reach, 0],
      [reach, half],
      [half, half],
    ]);
  });
}

/** A plus sign: two bars `size` long and `width` wide. */
export function cross(size: FloatLike, width: FloatLike): Shape {
  checkCount("sdf.cross(size, width)", arguments);
  return plus("cross", size, width);
}

/** An X: two diagonal bars `size` long and `width` wide. */
export function x(size: FloatLike, width: FloatLike): Shape {
  checkCount("sdf.x(size, width)", arguments);
  return plus("x", size, width).rotate(Math.PI / 4);
}

/** A chevron that points up and fills a box of [width, height]. `thickness` is measured upwards. */
export function chevron(size: Vec2Like, thickness: FloatLike): Shape {
  checkCount("sdf.chevron(size, thickness)", arguments);
  const { x: side, y: top } = asSizes("chevron: size", size).mul(0.5);
  const depth = asSize("chevron: thickness", thickness).min(top.mul(2));
  return new Shape((p) =>
    outlineDistance(foldX(p), [
      [0, top.sub(depth)],
      [side, top.neg()],
      [side, depth.sub(top)],
      [0, top],
    ]),
  );
}

/** A shield with a flat top, whose sides curve to a point. It is at least as tall as those curves. */
export function shield(...size: Sizes): Shape {
  const half = asSizes("shield: size", size).mul(0.5);
  const rise = half.x.mul(Math.sqrt(3));
  const top = half.y.max(rise.mul(0.5));
  return new Shape((p) =>
    outlineDistance(foldX(p), [
      [0, top.neg(), bulgeOf(Math.PI / 3)],
      [half.x, rise.sub(top)],
      [half.x, top],
      [0, top],
    ]),
  );
}
