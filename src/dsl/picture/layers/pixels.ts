import { camelCase } from "../../../words.js";
import type { Bool, Float, Vec3 } from "../../expression/expr.js";
import { minus } from "../../expression/lanes.js";
import type { Handle } from "../../ir/node.js";

/** A premultiplied colour. Its parts are kept apart so that an alpha which is always 1 folds away. */
export interface Light {
  readonly rgb: Vec3;
  readonly a: Float;
}

/** The buffers at one pixel. */
export interface Pixel extends Light {
  readonly isDrawn: Bool;
  readonly depth: Float;
  readonly stencil: Float;
}

/** A pixel in two parts, either side of the last outline that crossed it. A later layer can be behind one and not the other. */
export interface Split {
  readonly inner: Pixel;
  readonly outer: Pixel;
  /** How much of the pixel the inner part is. */
  readonly share: Float;
}

function either(name: string, condition: Bool, a: Pixel, b: Pixel): Pixel {
  const fields = Object.keys(a) as (keyof Pixel)[];
  const choose = (field: keyof Pixel): Handle =>
    a[field] === b[field]
      ? a[field]
      : condition.select(a[field] as Float, b[field] as Float).named(camelCase(name, field));
  return Object.fromEntries(fields.map((field) => [field, choose(field)])) as unknown as Pixel;
}

/** The mean of the colours, with the depth and stencil of the larger part. */
export function merged({ inner, outer, share }: Split): Pixel {
  if (inner === outer) return inner;
  const rest = minus(1, share).named("outerShare");
  return {
    ...either("larger", share.lessThan(0.5), outer, inner),
    rgb: inner.rgb.add(outer.rgb.sub(inner.rgb).mul(rest)).named("light"),
    a: inner.a.add(outer.a.sub(inner.a).mul(rest)),
    isDrawn: inner.isDrawn.or(outer.isDrawn),
  };
}

/** Draws a layer on both parts. Where its own outline crosses the pixel, that splits it anew. */
export function drawSplit(split: Split, drawOn: (below: Pixel) => Pixel, given?: Float): Split {
  if (!given) {
    const inner = drawOn(split.inner);
    return { ...split, inner, outer: split.outer === split.inner ? inner : drawOn(split.outer) };
  }
  const cover = given.clamp(0, 1);
  const [isTouched, isPartial] = [cover.greaterThan(0).named("isTouched"), cover.lessThan(1).named("isPartial")];
  const isCrossed = isTouched.and(isPartial).named("isCrossed");
  const whole = merged(split);
  const [inner, outer] = (["inner", "outer"] as const).map((part) => either(part, isCrossed, whole, split[part]));
  return {
    inner: either("inner", isTouched, drawOn(inner), inner),
    outer: either("outer", isPartial, outer, drawOn(outer)),
    share: isCrossed.select(cover, split.share).named("share"),
  };
}
