import { indices } from "../../collections.js";
import { vec4 } from "../expression/constructors.js";
import { type Float, operate, type Vec2, type Vec4 } from "../expression/expr.js";
import { minus } from "../expression/lanes.js";
import { blockOf, type FormatConstant, type Packing } from "../ir/packing.js";
import { SUM_LIMIT, toFinite } from "../semantics/finite.js";

// What lowering makes of a texture's reads, once its format is known.

type Format = Readonly<Record<FormatConstant["name"], number>>;

/** Transparent texels keep a trace of weight, so that where all four are, their colour survives. */
const BYTES: Format = { scale: /* @__PURE__ */ toFinite(1 / 255), least: 0, most: 1, gain: 1, trace: 2 ** -10 };

/** Gain and trace add up to exactly 1, so an opaque texel keeps its floats. */
const FLOATS: Format = { scale: 1, least: -SUM_LIMIT, most: SUM_LIMIT, gain: 1 - 2 ** -20, trace: 2 ** -20 };

/** The value of a constant for a texture with this packing, or with none. */
export function formatConstant(name: FormatConstant["name"], packing?: Packing): number {
  if (!packing) return BYTES[name];
  if (packing.isUnit && (name === "least" || name === "most")) return BYTES[name];
  return (packing.hasAlpha ? FLOATS : { ...FLOATS, gain: 0, trace: 1 })[name];
}

/** The float in a texel. Every step but the last is on whole numbers below 2^24, and that is by a power of two. */
function floatIn(texel: Vec4, isExact: boolean): Float {
  // A native shader's bytes are only near to whole numbers.
  const bytes = isExact ? texel : texel.add(0.5).floor();
  const isNegative = bytes.b.step(128);
  // Zero alone has no leading 1, and no exponent.
  const high = bytes.b.add(bytes.a.min(1).sub(isNegative).mul(128));
  const digits = high.mul(256).add(bytes.g).mul(256).add(bytes.r);
  // No finite value is outside these ends, but an interval over all bytes would be.
  const exponent = bytes.a.sub(150).clamp(-126, 77);
  // GLSL ES 1.00 cannot make a float from its bits.
  const unit: Float = isExact ? operate("powerOfTwo", exponent) : exponent.exp2();
  return digits.mul(minus(1, isNegative.mul(2))).mul(unit);
}

/** The floats of one pixel as RGBA, given a way to fetch the bytes of a texel. */
export function unpackedPixel(packing: Packing, at: Vec2, fetch: (texel: Vec2) => Vec4, isExact: boolean): Vec4 {
  const [across, down] = blockOf(packing);
  const corner = at.mul([across, down]);
  const [x, y, z, w] = indices(packing.channels).map((channel) =>
    floatIn(fetch(corner.add([channel & 1, down - 1 - (channel >> 1)])), isExact),
  );
  return y ? vec4(x, y, z ?? 0, w ?? 1) : vec4(x, x, x, 1);
}

/** The size in pixels, given that in texels. */
export const unpackedSize = (packing: Packing, size: Vec2): Vec2 => size.mul(blockOf(packing).map((side) => 1 / side));
