import { vec4 } from "../expression/constructors.js";
import type { Float, Vec4 } from "../expression/expr.js";
import { minus } from "../expression/lanes.js";
import type { Builtin } from "./define.js";

/** Source-over with straight alpha, arranged so that an opaque picture below leaves only a `mix`. */
function over(upper: Float, lower: Float): Vec4 {
  const [top, below] = [vec4(upper), vec4(lower)];
  const [cover, backing] = [top.a.clamp(0, 1), below.a.clamp(0, 1)];
  const alpha = backing
    .add(cover.mul(minus(1, backing)))
    .min(1)
    .named("alpha");
  const share = cover.div(alpha.max(2 ** -100)).min(1);
  return vec4(below.rgb.clamp(0, 1).mix(top.rgb.clamp(0, 1), share).clamp(0, 1).named("colour"), alpha);
}

function premultiply(straight: Float): Vec4 {
  const colour = vec4(straight);
  const { kind, args } = straight.node;
  const isOpaque = kind === "construct" && args.at(-1)?.bounds?.[0] === 1;
  const opacity = colour.a.clamp(0, 1);
  return isOpaque ? colour : vec4(colour.rgb.min(1).mul(opacity), opacity);
}

/** Colours with alpha. */
export const COMPOSITING = {
  over: { exact: over },
  premultiply: { exact: premultiply },
} satisfies Record<string, Builtin>;
