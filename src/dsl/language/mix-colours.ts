import { vec4 } from "../expression/constructors.js";
import type { Float, Vec4 } from "../expression/expr.js";

/** The colour of a pixel of which `share` is the `other` colour. Each counts by its alpha, and a share of 0 changes no bit. */
export function mixColours(own: Vec4, other: Vec4, share: Float): Vec4 {
  const alpha = own.a.add(other.a.sub(own.a).mul(share)).named("alpha");
  return vec4(own.rgb.mix(other.rgb, other.a.mul(share).div(alpha.max(1e-12))), alpha);
}
