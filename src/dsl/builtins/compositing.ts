import { vec4 } from "../expression/constructors.js";
import type { Float, Vec3, Vec4 } from "../expression/expr.js";
import { define } from "../expression/fn.js";
import { minus } from "../expression/lanes.js";
import type { Handle } from "../ir/node.js";
import type { Bounds } from "../ir/parts.js";
import { type Builtin, boundsOf, constantsOf } from "./define.js";

const UNIT: Bounds = [0, 1];

/** Source-over with straight alpha, for channels within 0..1. An opaque picture below leaves only a `mix`. */
function composite(top: Vec4, below: Vec4): Vec4 {
  const alpha = below.a
    .add(top.a.mul(minus(1, below.a)))
    .min(1)
    .named("alpha");
  const share = top.a
    .div(alpha.max(2 ** -100))
    .min(1)
    .named("share");
  return vec4(below.rgb.mix(top.rgb, share).clamp(0, 1).named("rgb"), alpha);
}

const overAny = define<[Vec4, Vec4], Vec4>(
  { name: "over", role: "function", comment: "Source-over, with straight alpha." },
  ["top", "below"].map((name) => ({ name, type: "vec4", bounds: UNIT })),
  composite,
);

const blend = define<[Vec3, Vec3, Float], Vec3>(
  { name: "blend", role: "function" },
  [
    { name: "below", type: "vec3", bounds: UNIT },
    { name: "top", type: "vec3", bounds: UNIT },
    { name: "cover", type: "float", bounds: UNIT },
  ],
  (below: Vec3, top: Vec3, cover: Float) => below.mix(top, cover).clamp(0, 1),
);

function clamped(colour: Float): Vec4 {
  const [[least, most], rgba] = [boundsOf(colour), colour as Handle as Vec4];
  return least >= 0 && most <= 1 ? rgba : vec4(rgba.rgb.clamp(0, 1), rgba.a.clamp(0, 1));
}

function over(upper: Float, lower: Float, hasMix: boolean): Vec4 {
  const [top, below] = [clamped(upper), clamped(lower)];
  const [cover, backing] = [constantsOf(upper)[3], constantsOf(lower)[3]];
  if (cover !== undefined) return composite(top, below);
  if (backing !== 1) return overAny(top, below).named("colour");
  return hasMix ? composite(top, below) : vec4(blend(below.rgb, top.rgb, top.a).named("rgb"), 1);
}

function premultiply(straight: Float): Vec4 {
  const colour = vec4(straight);
  const opacity = colour.a.clamp(0, 1);
  return constantsOf(straight)[3] === 1 ? colour : vec4(colour.rgb.min(1).mul(opacity), opacity);
}

/** Colours with alpha. */
export const COMPOSITING = {
  over: { exact: (top, below) => over(top, below, false), native: (top, below) => over(top, below, true) },
  premultiply: { exact: premultiply },
} satisfies Record<string, Builtin>;
