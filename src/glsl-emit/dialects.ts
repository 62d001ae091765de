import type { Precision } from "../dsl/passes/lower.js";
import { checkChoice } from "../dsl/validate/check.js";
import { GLSL } from "./glsl.js";
import type { Helper, HelperName } from "./helpers.js";
import type { Language } from "./printer.js";
import { type Code, type CodeType, call, constant, global, hostCode, infix, literal } from "./syntax.js";

/** What differs between versions of the language. */
export interface Dialect {
  /** Exact precision needs integers and bit casts. */
  readonly hasIntegers: boolean;
  readonly language: Language;
  /** No translator on the way to the driver prints its literals again with fewer digits. */
  readonly keepsDigits?: boolean;
  /** Those helpers that it does not write as C would. */
  readonly helpers?: Readonly<Partial<Record<HelperName, Helper>>>;
  /** The type that holds a word of the hash. */
  readonly wordType: CodeType;
  word(value: number): Code;
  /** The GLSL for a texture's size. Where there is none, a uniform holds it. */
  readonly sizeOf?: (sampler: string) => string;
  /** The code for the texel at whole coordinates. */
  fetch(sampler: string, at: Code, size: () => Code): Code;
}

export const ES_300: Dialect = {
  hasIntegers: true,
  language: GLSL,
  wordType: "uint",
  word: (value) => literal("uint", value),
  sizeOf: (sampler) => `vec2(textureSize(${sampler}, 0))`,
  fetch: (sampler, at) => hostCode((texel) => `texelFetch(${sampler}, ivec2(${texel}), 0)`, at),
};

/** Reads a texel by sampling at its centre. */
export const fetchByCentre =
  (sample: string): Dialect["fetch"] =>
  (sampler, at, size) =>
    call(sample, [global(sampler), infix("/", infix("+", at, literal("float", 0.5)), size())]);

export const ES_100: Dialect = {
  hasIntegers: false,
  language: GLSL,
  wordType: "vec2",
  word: (value) => constant("vec2", [value & 4095, value >> 12]),
  fetch: fetchByCentre("texture2D"),
};

/** Refuses a precision that is misspelt, or that the dialect cannot have. */
export function checkPrecision(caller: string, dialect: Dialect, wanted: unknown, host = "webgl1"): Precision {
  const precision = checkChoice(`${caller}: precision`, wanted, ["exact", "native"]);
  if (precision === "exact" && !dialect.hasIntegers) {
    const fix = 'Use WebGL2 (the target "webgl2"), or precision: "native".';
    throw new Error(`${caller}: exact precision needs integers, which GLSL ES 1.00 ("${host}") lacks. ${fix}`);
  }
  return precision;
}
