import { toNode } from "../expression/coerce.js";
import { vec4 } from "../expression/constructors.js";
import { type Float, operate, type Vec4, wrap } from "../expression/expr.js";
import { isPicture } from "../expression/picture.js";
import type { Handle } from "../ir/node.js";
import type { Precision } from "../passes/lower.js";

/** Whether colour is stored as it is (`"straight"`) or already multiplied by alpha (`"premultiplied"`). */
export type Alpha = "straight" | "premultiplied";

const quantised = <E extends Float | Vec4>(value: E): E => (value as Float).clamp(0, 1).mul(255).add(0.5).floor() as E;

/** A colour as four whole numbers from 0 to 255. A driver may round either way, so the shader rounds for it. */
export function toBytes(colour: Vec4, alpha: Alpha = "straight"): Vec4 {
  const bytes = quantised(colour).named("bytes");
  if (alpha === "straight") return bytes;
  const opacity = quantised(colour.a)
    .mul(1 / 255)
    .named("opacity");
  return opacity
    .lessThan(1)
    .select(vec4(bytes.rgb.mul(opacity).add(0.5).floor(), bytes.a).named("premultiplied"), bytes);
}

/** A colour with one kind of alpha, not rounded. */
export const withAlpha = (colour: Vec4, alpha: Alpha): Vec4 =>
  alpha === "straight" ? colour : operate("premultiply", colour);

/** What a fragment shader writes for a colour. It is clamped, as a host may tint it, or blend it into an HDR target. */
export const toFragment = (colour: Vec4, alpha: Alpha, precision: Precision): Vec4 =>
  precision === "exact"
    ? toBytes(colour, alpha).mul(1 / 255)
    : withAlpha(vec4(colour.rgb.clamp(0, 1), colour.a.clamp(0, 1)), alpha);

/** The numbers that `bake` and `evaluate` give for a value: a picture as RGBA, and a bool as 0 or 1. */
export function toRaw(caller: string, value: unknown): Handle {
  if (isPicture(value)) return value.flattened;
  const expr: Float = wrap(toNode(`${caller}: the first argument`, value));
  if (expr.node.type === "mat2") return vec4(expr);
  return expr.node.type === "bool" ? operate("select", expr, 1, 0) : expr;
}
