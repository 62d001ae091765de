import type { NodeType, Type } from "../dsl/ir/types.js";
import { HUGE, SMALLEST_NORMAL, SUM_LIMIT, TINY } from "../dsl/semantics/finite.js";
import type { Dialect } from "./dialects.js";
import { floatText } from "./numbers.js";
import type { Language } from "./printer.js";

/** What the text of a helper is written with. */
export interface Words {
  /** The helper's own name. */
  readonly self: string;
  /** The type that it is for, in the shader's language. */
  readonly type: string;
  readonly ownType: Type;
  readonly language: Language;
  /** The two bit casts, around a float and around an int. */
  bits(float: string): string;
  fromBits(int: string): string;
  /** The name of another helper, which the shader then holds too. */
  use(name: HelperName, type?: NodeType): string;
  /** The name of the uniform behind every fence. */
  zero(): string;
}

export type Helper = (words: Words) => string;

const constantOf =
  (value: number, comment: string): Helper =>
  ({ self, language }) =>
    `${language.constant(self, language.type("float"), floatText(value))} // ${comment}`;

/** Numbers that go by a name. */
export const NAMED_NUMBERS: ReadonlyMap<number, HelperName> = new Map([
  [HUGE, "huge"],
  [SUM_LIMIT, "hugeSum"],
  [Math.sqrt(HUGE), "hugeFactor"],
  [Math.fround(1 / 255), "level"],
]);

const COMMON = {
  huge: constantOf(HUGE, "2^100: products stop here, short of infinity."),
  hugeSum: constantOf(SUM_LIMIT, "2^126: sums stop here."),
  hugeFactor: constantOf(Math.sqrt(HUGE), "2^50: what is multiplied inside a built-in stops here."),
  level: constantOf(Math.fround(1 / 255), "1 / 255"),
  saturate: ({ self, use }) => `#define ${self}(x) clamp(x, -${use("huge")}, ${use("huge")})`,
  straight({ self, language }) {
    const vec4 = language.type("vec4");
    return `${vec4} ${self}(${vec4} c) {
  ${vec4} divided = ${vec4}(min(c.rgb / max(c.a, 1e-6), 1.0), c.a);
  return c.a > 0.0 ? divided : c;
}`;
  },
} satisfies Record<string, Helper>;

/**
 * 2^25 times a remainder over a 24-bit mantissa, to within 7.2%: 1.464 - m / 2 is that near to 1 / m in 1..2. It brings a
 * guess that is 6.9 ulp off to within half of one. GLSL allows a quotient 2.5, and a root 6.5.
 */
export const overMantissa = (remainder: string, mantissa: string): string =>
  `(${remainder} >> 10) * (5997 - (${mantissa} >> 12))`;

/** The least magnitude that `flush` keeps. */
export const LEAST_KEPT = TINY * (1 + 2 ** -23);

/** What is said above a helper, in any language. */
export const COMMENTS = {
  f: "// Adding a zero that the driver cannot see to a value's bits stops it from fusing or regrouping arithmetic.",
  argument: "// A value from outside, kept apart from the caller's arithmetic, and neither infinite nor subnormal.",
  div: "// The IEEE quotient. The driver's is a guess, which the remainder of the 24-bit mantissas corrects.",
  sqrt: "// The IEEE square root, likewise from a guess and the remainder of the mantissa.",
  stir: "// One round of the hash: h * (2h + 1) + key in 24 bits, with the 12-bit halves swapped.",
};

// No helper branches, since any may be called in a loop.
const EXACT = {
  // XOR would not do: a driver drops x + 0 and x * 1, and then cancels the two fences that this leaves side by side.
  // Nor would OR, which Godot refuses between a vector and an int.
  f: ({ self, bits, fromBits, zero }) => `${COMMENTS.f}
#define ${self}(x) ${fromBits(`${bits("x")} + ${zero()}`)}`,
  flush: ({ self, type, language }) =>
    `${type} ${self}(${type} x) { return x * step(${language.float(LEAST_KEPT)}, abs(x)); } // 0 up to 2^-103.`,
  argument({ self, type, language, use }) {
    const limit = use("hugeSum");
    return `${COMMENTS.argument}
${type} ${self}(${type} x) {
  x = clamp(${use("f")}(x), -${limit}, ${limit});
  return ${use("f")}(x * step(${language.float(SMALLEST_NORMAL)}, abs(x)));
}`;
  },
  // The remainder of the mantissas is small, so 32-bit integers hold it exactly even though its terms wrap.
  div: ({ self, bits, fromBits }) => `${COMMENTS.div}
float ${self}(float a, float b) {
  int x = ${bits("a")}, y = ${bits("b")};
  int n = x & 0x7fffff | 0x800000, d = y & 0x7fffff | 0x800000, shift = int(n < d);
  n <<= shift;
  int q = ${bits("float(n) / float(d)")} - (126 << 23);
  int rest = int((uint(n) << 23u) - uint(q) * uint(d)), steps = ${overMantissa("rest", "d")} >> 25;
  q += steps + int(2 * (rest - steps * d) > d);
  int e = clamp((x >> 23 & 255) - (y >> 23 & 255) - shift + 126 + 512 * int(b == 0.0), 0, 228);
  int size = min((e << 23) + q, 227 << 23), isKept = int(a != 0.0) & int(size > ${Math.log2(TINY) + 127} << 23);
  return ${fromBits("(size | int((a < 0.0) != (b < 0.0)) << 31) & -isKept")};
}`,
  sqrt: ({ self, bits, fromBits }) => `${COMMENTS.sqrt}
float ${self}(float a) {
  int x = ${bits("a")}, e = (x >> 1) + (125 << 22) & 255 << 23;
  uint n = uint(x) << uint(24 - (x >> 23 & 1));
  int q = ${bits("sqrt(abs(a))")} - e;
  q += ${overMantissa("int(n - uint(q) * uint(q))", "q")} >> 26;
  q += int(int(n - uint(q) * uint(q)) > q);
  return ${fromBits("e + q & -int(x > 0x7fffff)")};
}`,
  powerOfTwo: ({ self, fromBits }) =>
    `float ${self}(float n) { return ${fromBits("int(n) + 127 << 23")}; } // By its exponent's bits.`,
} satisfies Record<string, Helper>;

const ON_INTEGERS = {
  exponent: ({ self, bits }) => `float ${self}(float x) { return float((${bits("x")} >> 23 & 255) - 127); }`,
  mantissa: ({ self, bits, fromBits }) =>
    `float ${self}(float x) { return ${fromBits(`${bits("x")} & 0x7fffff | 127 << 23`)}; } // In 1..2.`,
  word: ({ self }) => `uint ${self}(float x) { return uint(int(x) & 0xffffff); } // Its low 24 bits.`,
  stir: ({ self }) => `${COMMENTS.stir}
uint ${self}(uint h, uint key) {
  h = h * (h + h + 1u) + key;
  return (h & 4095u) << 12u | h >> 12u & 4095u;
}`,
  unit: ({ self, language }) =>
    `float ${self}(uint h) { return float(int(h)) * ${language.float(2 ** -24)}; } // h / 2^24`,
} satisfies Record<string, Helper>;

/** A word is a vec2 of its low and high 12 bits, whose products a float holds exactly. */
const ON_FLOATS: Record<keyof typeof ON_INTEGERS, Helper> = {
  exponent: ({ self }) => `float ${self}(float x) {
  float e = floor(log2(max(abs(x), 1e-37)) + 0.5);
  return e - float(abs(x) < exp2(e));
}`,
  mantissa: ({ self, use }) => `float ${self}(float x) { return abs(x) * exp2(-${use("exponent")}(x)); }`,
  word: ({ self }) => `// The low 24 bits of a whole number, as two halves of 12.
vec2 ${self}(float x) { return fract(vec2(x, floor(x / 4096.0)) / 4096.0) * 4096.0; }`,
  stir: ({ self }) => `${COMMENTS.stir}
vec2 ${self}(vec2 h, vec2 key) {
  vec2 products = h.x * h / 4096.0, below = fract(products) * 4096.0;
  float low = (2.0 * below.x + h.x + key.x) / 4096.0;
  float high = (2.0 * floor(products.x) + 4.0 * below.y + h.y + key.y + floor(low)) / 4096.0;
  return fract(vec2(high, low)) * 4096.0;
}`,
  unit: ({ self }) => `float ${self}(vec2 h) { return (h.y + h.x / 4096.0) / 4096.0; }`,
};

/** The name of a piece of text that a shader holds only if it uses it, as `iso_` and this. */
export type HelperName =
  | "huge"
  | "hugeSum"
  | "hugeFactor"
  | "level"
  | "saturate"
  | "straight"
  | "mod"
  | "f"
  | "flush"
  | "argument"
  | "div"
  | "sqrt"
  | "powerOfTwo"
  | "exponent"
  | "mantissa"
  | "word"
  | "stir"
  | "unit";

export const helperFor = ({ hasIntegers, helpers }: Dialect, name: HelperName): Helper =>
  ({ ...COMMON, ...EXACT, ...(hasIntegers ? ON_INTEGERS : ON_FLOATS), ...helpers })[name] as Helper;
