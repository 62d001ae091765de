import type { Precision } from "../dsl/passes/lower.js";
import { checkChoice } from "../dsl/validate/check.js";
import { atom, type Code, literal } from "./code.js";
import { FLOAT_HELPERS, type Helpers, INTEGER_HELPERS } from "./helpers.js";

/** What differs between versions of the language. */
export interface Dialect {
  /** Exact precision needs integers and bit casts. */
  readonly hasIntegers: boolean;
  readonly helpers: Helpers;
  /** The type that holds a word of the hash. */
  readonly wordType: string;
  word(value: number): Code;
  /** The GLSL for a texture's size. Where there is none, a uniform holds it. */
  readonly sizeOf?: (sampler: string) => string;
  /** The GLSL for the texel at whole coordinates. */
  fetch(sampler: string, at: string, size: () => string): string;
}

export const ES_300: Dialect = {
  hasIntegers: true,
  helpers: INTEGER_HELPERS,
  wordType: "uint",
  word: (value) => atom(`${value}u`),
  sizeOf: (sampler) => `vec2(textureSize(${sampler}, 0))`,
  fetch: (sampler, at) => `texelFetch(${sampler}, ivec2(${at}), 0)`,
};

export const ES_100: Dialect = {
  hasIntegers: false,
  helpers: FLOAT_HELPERS,
  wordType: "vec2",
  word: (value) => literal("vec2", [value & 4095, value >> 12]),
  fetch: (sampler, at, size) => `texture2D(${sampler}, (${at} + 0.5) / ${size()})`,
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
