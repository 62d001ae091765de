import { LAP, LAP_TURNS } from "../dsl/builtins/trigonometry.js";
import { type NodeType, SIZES } from "../dsl/ir/node.js";
import { TINY } from "../dsl/semantics/finite.js";
import { floatLiteral } from "./code.js";

/** The uniform behind every fence. It must be 0, which it is until someone sets it. */
export const ZERO_UNIFORM = "iso_zero";

/** GLSL that a shader holds only if it uses it. A helper may use those before it, each as `iso_` and its key. */
export type Helpers = Readonly<Record<string, string>>;

// Division and square root take the driver's answer as a guess. The remainder of the mantissas is small, so 32-bit
// integers hold it exactly even though its terms wrap, and it tells how far the guess is from the IEEE result.
// No helper branches, since any may be called in a loop.
const EXACT: Helpers = {
  // XOR would not do: a driver drops x + 0 and x * 1, and then cancels the two fences that this leaves side by side.
  // Nor would OR, which Godot refuses between a vector and an int.
  f: `// Adding a zero that the driver cannot see to a value's bits stops it from fusing or regrouping arithmetic.
#define iso_f(x) intBitsToFloat(floatBitsToInt(x) + ${ZERO_UNIFORM})`,
  flush: `#define iso_flush(x) (x * step(${floatLiteral(TINY * (1 + 2 ** -23)).text}, abs(x)))`,
  div: `float iso_div(float a, float b) {
  int x = floatBitsToInt(a), y = floatBitsToInt(b);
  int n = x & 0x7fffff | 0x800000, d = y & 0x7fffff | 0x800000, shift = int(n < d);
  n <<= shift;
  float scale = 1.0 / float(d);
  int q = int(float(n) * scale * 8388608.0);
  int rest = int((uint(n) << 23u) - uint(q) * uint(d));
  int steps = int(floor(float(rest) * scale));
  q += steps + int(2 * (rest - steps * d) > d);
  int e = clamp((x >> 23 & 255) - (y >> 23 & 255) - shift + 126 + 512 * int(b == 0.0), 0, 228);
  int size = min((e << 23) + q, 227 << 23), isKept = int(a != 0.0) & int(size > ${Math.log2(TINY) + 127} << 23);
  return intBitsToFloat((size | int((a < 0.0) != (b < 0.0)) << 31) & -isKept);
}`,
  sqrt: `float iso_sqrt(float a) {
  int x = floatBitsToInt(a);
  uint n = uint(x) << uint(24 - (x >> 23 & 1));
  float scaled = intBitsToFloat((~x & 0x800000 | x & 0x7fffff) + (173 << 23)), scale = inversesqrt(scaled);
  int q = int(scaled * scale) - 16;
  q += int(float(int(n - uint(q) * uint(q))) * scale * 0.5);
  q += int(int(n - uint(q) * uint(q)) > q);
  return intBitsToFloat(((x >> 1) + (125 << 22) & 255 << 23) + q & -int(a > 0.0));
}`,
};

const straight = `vec4 iso_straight(vec4 c) {
  vec4 divided = vec4(min(c.rgb / max(c.a, 1e-6), 1.0), c.a);
  return c.a > 0.0 ? divided : c;
}`;

const unwind = `// The same direction, as an angle that sin and cos can take.
float iso_unwind(float angle) {
  float laps = floor(angle / ${LAP}.0 + 0.5);
  return angle - laps * ${LAP}.0 + fract(laps * ${floatLiteral(Math.fround(LAP_TURNS)).text}) * 6.2831855;
}`;

/** For languages with integers and bit casts. */
export const INTEGER_HELPERS: Helpers = {
  ...EXACT,
  straight,
  unwind,
  exponent: "float iso_exponent(float x) { return float((floatBitsToInt(x) >> 23 & 255) - 127); }",
  mantissa: "float iso_mantissa(float x) { return intBitsToFloat(floatBitsToInt(x) & 0x7fffff | 127 << 23); }",
  powerOfTwo: "float iso_powerOfTwo(float n) { return intBitsToFloat(int(n) + 127 << 23); }",
  word: "uint iso_word(float x) { return uint(int(x) & 0xffffff); }",
  stir: `uint iso_stir(uint h, uint key) {
  h = h * (h + h + 1u) + key;
  return (h & 4095u) << 12u | h >> 12u & 4095u;
}`,
  unit: "float iso_unit(uint h) { return float(int(h)) * 5.9604645e-8; }",
};

/** For GLSL ES 1.00. A word is a vec2 of its low and high 12 bits, whose products a float holds exactly. */
export const FLOAT_HELPERS: Helpers = {
  straight,
  unwind,
  exponent: `float iso_exponent(float x) {
  float e = floor(log2(max(abs(x), 1e-37)) + 0.5);
  return e - float(abs(x) < exp2(e));
}`,
  mantissa: "float iso_mantissa(float x) { return abs(x) * exp2(-iso_exponent(x)); }",
  word: "vec2 iso_word(float x) { return fract(vec2(x, floor(x / 4096.0)) / 4096.0) * 4096.0; }",
  stir: `vec2 iso_stir(vec2 h, vec2 key) {
  vec2 products = h.x * h / 4096.0, below = fract(products) * 4096.0;
  float low = (2.0 * below.x + h.x + key.x) / 4096.0;
  float high = (2.0 * floor(products.x) + 4.0 * below.y + h.y + key.y + floor(low)) / 4096.0;
  return fract(vec2(high, low)) * 4096.0;
}`,
  unit: "float iso_unit(vec2 h) { return (h.y + h.x / 4096.0) / 4096.0; }",
};

/** The form of a scalar helper that takes vectors. Not every host has overloads, so its name ends in the size. */
export function vectorHelper(name: string, type: NodeType, arity: number): string {
  const params = ["a", "b"].slice(0, arity);
  const lanes = [..."xyzw".slice(0, SIZES[type])].map(
    (lane) => `${name}(${params.map((param) => `${param}.${lane}`).join(", ")})`,
  );
  return `${type} ${name}${SIZES[type]}(${params.map((param) => `${type} ${param}`).join(", ")}) { return ${type}(${lanes.join(", ")}); }`;
}
