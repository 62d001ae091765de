import type { NodeType } from "./node.js";

/**
 * An operation's argument types, then its result type. `T` is one type chosen by the caller, and `S` is that
 * type or a float. `T` is a float or a vector, unless the operation is in `WIDER_TYPES`.
 */
export type Signature = readonly (NodeType | "T" | "S")[];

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
  matTimesVec: ["mat2", "vec2", "vec2"],
  vecTimesMat: ["vec2", "mat2", "vec2"],
  matTimesMat: ["mat2", "mat2", "mat2"],
  matrixCompMult: ["mat2", "mat2", "mat2"],
  outerProduct: ["vec2", "vec2", "mat2"],
  transpose: ["mat2", "mat2"],
  determinant: ["mat2", "float"],
  inverse: ["mat2", "mat2"],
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

/** What else `T` may be, for the operations that take more than floats and vectors. */
export const WIDER_TYPES: Partial<Record<OperationName, readonly NodeType[]>> = {
  add: ["mat2"],
  sub: ["mat2"],
  mul: ["mat2"],
  div: ["mat2"],
  neg: ["mat2"],
  select: ["mat2", "bool"],
  equal: ["mat2", "bool"],
  notEqual: ["mat2", "bool"],
};
