import { type Float, type FloatLike, minus, type Vec2, vec2 } from "../../language/index.js";
import { inFrame } from "./edges.js";
import type { Geometry } from "./primitive.js";

// Shapes about an axis of some length. They see a point as its distance along that axis, and away from it.

export const toSpan = (q: Vec2, length: FloatLike): Float => vec2(q.x.sub(q.x.clamp(0, length)), q.y).length();

export const thickened =
  (radius: FloatLike) =>
  (length: Float): Geometry => ({
    distance: (q) => toSpan(q, length).sub(radius),
    extent: (u) => u.x.max(0).mul(length).add(radius),
  });

export const hullOfDiscs =
  (first: Float, second: Float) =>
  (length: Float): Geometry => ({
    distance(q) {
      const lean = first.sub(second).div(length).clamp(-1, 1).named("lean");
      const upright = minus(1, lean.mul(lean)).sqrt().named("upright");
      const side = inFrame(q, vec2(upright, lean.neg()));
      const discs = q
        .length()
        .sub(first)
        .min(q.sub([length, 0]).length().sub(second))
        .named("discs");
      const along = side.x.named("along");
      return along
        .greaterThan(0)
        .and(along.lessThan(length.mul(upright)))
        .select(side.y.sub(first), discs);
    },
    extent: (u) => first.max(u.x.mul(length).add(second)),
  });
