import { type NodeType, TYPES } from "./types.js";

/** A type that the caller chooses: `T`; `S`, that or a float; `M`, a matrix; and `V`, a column of that matrix. */
type OpenSlot = "T" | "S" | "M" | "V";

/** An operation's argument types, then its result type. */
export type Signature = readonly (NodeType | OpenSlot)[];

export const isOpenSlot = (slot: Signature[number]): slot is OpenSlot => !(slot in TYPES);

const UNARY: Signature = ["T", "T"];
const BINARY: Signature = ["S", "S", "T"];
const TERNARY: Signature = ["S", "S", "S", "T"];
const MEASURE: Signature = ["T", "T", "float"];
const COMPARISON: Signature = ["float", "float", "bool"];
const EQUALITY: Signature = ["T", "T", "bool"];
const LOGIC: Signature = ["bool", "bool", "bool"];
const SCALAR: Signature = ["float", "float"];

/** The operations that every back end implements. */
export const PRIMITIVE_SIGNATURES = {
  add: BINARY,
  sub: BINARY,
  mul: BINARY,
  quotient: BINARY,
  root: UNARY,
  neg: UNARY,
  abs: UNARY,
  floor: UNARY,
  min: BINARY,
  max: BINARY,
  step: BINARY,
  lessThan: COMPARISON,
  lessThanEqual: COMPARISON,
  same: COMPARISON,
  and: LOGIC,
  or: LOGIC,
  not: ["bool", "bool"],
  select: ["bool", "S", "S", "T"],
  exponent: SCALAR,
  mantissa: SCALAR,
  powerOfTwo: SCALAR,
  word: ["float", "word"],
  stir: ["word", "word", "word"],
  unit: ["word", "float"],
} satisfies Record<string, Signature>;

/** The operations that are defined in terms of others. */
const BUILTIN_SIGNATURES = {
  div: BINARY,
  sqrt: UNARY,
  inversesqrt: UNARY,
  sign: UNARY,
  ceil: UNARY,
  trunc: UNARY,
  round: UNARY,
  roundEven: UNARY,
  fract: UNARY,
  mod: BINARY,
  clamp: TERNARY,
  mix: TERNARY,
  smoothstep: TERNARY,
  greaterThan: COMPARISON,
  greaterThanEqual: COMPARISON,
  equal: EQUALITY,
  notEqual: EQUALITY,
  radians: UNARY,
  degrees: UNARY,
  sin: UNARY,
  hashSine: SCALAR,
  cos: UNARY,
  tan: UNARY,
  asin: UNARY,
  acos: UNARY,
  atan: BINARY,
  exp: UNARY,
  exp2: UNARY,
  log: UNARY,
  log2: UNARY,
  pow: BINARY,
  sinh: UNARY,
  cosh: UNARY,
  tanh: UNARY,
  asinh: UNARY,
  acosh: UNARY,
  atanh: UNARY,
  dot: MEASURE,
  length: ["T", "float"],
  distance: MEASURE,
  normalize: UNARY,
  cross: ["vec3", "vec3", "vec3"],
  faceforward: ["T", "T", "T", "T"],
  reflect: ["T", "T", "T"],
  refract: ["T", "T", "float", "T"],
  matTimesVec: ["M", "V", "V"],
  vecTimesMat: ["V", "M", "V"],
  matTimesMat: ["M", "M", "M"],
  matrixCompMult: ["M", "M", "M"],
  outerProduct: ["V", "V", "M"],
  transpose: ["M", "M"],
  determinant: ["M", "float"],
  inverse: ["M", "M"],
  direction: ["float", "vec2"],
  rotate: ["vec2", "vec2", "vec2"],
  premultiply: ["vec4", "vec4"],
  over: ["vec4", "vec4", "vec4"],
} satisfies Record<string, Signature>;

export type PrimitiveName = keyof typeof PRIMITIVE_SIGNATURES;
export type BuiltinName = keyof typeof BUILTIN_SIGNATURES;
export type OperationName = PrimitiveName | BuiltinName;

export const signatureOf = (name: OperationName): Signature =>
  PRIMITIVE_SIGNATURES[name as PrimitiveName] ?? BUILTIN_SIGNATURES[name as BuiltinName];

/** Whether each component of the result comes from the same component of the arguments alone. */
export const isComponentwise = (name: OperationName): boolean =>
  name !== "normalize" && [UNARY, BINARY, TERNARY].includes(signatureOf(name));
