import { type Choice, type Chosen, chosen, type HoldsWhole } from "../expression/choice.js";
import { type Bool, type Expr, type Float, operate, type Vec3, type Vec4 } from "../expression/expr.js";
import type {
  BoolLike,
  ColourLike,
  Factor,
  FloatLike,
  Like,
  MatrixOf,
  Numeric,
  Operand,
  Product,
  TypeOf,
  Value,
  Vec2Like,
  Vec3Like,
  Wider,
} from "../expression/likes.js";
import type { Handle } from "../ir/node.js";
import type { MatrixType } from "../ir/types.js";
import { type NoMore, refuseExtra } from "../validate/arity.js";

type Algebraic = Numeric | Handle<MatrixType>;
type Unary<Domain = Numeric> = <const A extends Domain>(x: A) => Expr<TypeOf<A>>;
type Binary<Domain = Numeric> = <const A extends Domain, const B extends Operand<TypeOf<A>>>(
  a: A,
  b: B,
) => Expr<Wider<TypeOf<A>, B>>;
type Ternary = <
  const A extends Numeric,
  const B extends Operand<TypeOf<A>>,
  const C extends Operand<Wider<TypeOf<A>, B>>,
>(
  a: A,
  b: B,
  c: C,
) => Expr<Wider<Wider<TypeOf<A>, B>, C>>;
type Measure = <const A extends Numeric>(a: A, b: Like<TypeOf<A>>) => Float;
type Comparison = (a: FloatLike, b: FloatLike) => Bool;
type Equality = <const A extends Value>(a: A, b: Like<TypeOf<A>>) => Bool;

/** `a + b`. */
export const add: Binary<Algebraic> = (...args) => operate("add", ...args);
/** `a - b`. */
export const sub: Binary<Algebraic> = (...args) => operate("sub", ...args);
/** `a * b`: componentwise, or the matrix product where one side is a matrix. */
export const mul: <const A extends Algebraic, const B extends Factor<TypeOf<A>>>(
  a: A,
  b: B,
) => Expr<Product<TypeOf<A>, B>> = (...args) => operate("mul", ...args);
/** `a / b`. Dividing by zero gives a huge value with the sign of `a`, and 0 / 0 is 0. */
export const div: Binary<Algebraic> = (...args) => operate("div", ...args);
/** `-x`. */
export const neg: Unary<Algebraic> = (...args) => operate("neg", ...args);
/** The smaller of two values. */
export const min: Binary = (...args) => operate("min", ...args);
/** The larger of two values. */
export const max: Binary = (...args) => operate("max", ...args);
/** The magnitude. */
export const abs: Unary = (...args) => operate("abs", ...args);
/** -1, 0 or 1. */
export const sign: Unary = (...args) => operate("sign", ...args);
/** Rounds down. */
export const floor: Unary = (...args) => operate("floor", ...args);
/** Rounds up. */
export const ceil: Unary = (...args) => operate("ceil", ...args);
/** Rounds towards zero. */
export const trunc: Unary = (...args) => operate("trunc", ...args);
/** Rounds to the nearest whole number, halves upwards. */
export const round: Unary = (...args) => operate("round", ...args);
/** Rounds to the nearest whole number, halves to the even one. */
export const roundEven: Unary = (...args) => operate("roundEven", ...args);
/** The part above the floor. Always below 1. */
export const fract: Unary = (...args) => operate("fract", ...args);
/** The square root; 0 for a negative number. */
export const sqrt: Unary = (...args) => operate("sqrt", ...args);
/** One over the square root; huge for 0 or less. */
export const inversesqrt: Unary = (...args) => operate("inversesqrt", ...args);
/** e to the power `x`. */
export const exp: Unary = (...args) => operate("exp", ...args);
/** 2 to the power `x`. */
export const exp2: Unary = (...args) => operate("exp2", ...args);
/** The natural logarithm; hugely negative for 0 or less. */
export const log: Unary = (...args) => operate("log", ...args);
/** The base-2 logarithm; hugely negative for 0 or less. */
export const log2: Unary = (...args) => operate("log2", ...args);
/** Turns degrees into radians. */
export const radians: Unary = (...args) => operate("radians", ...args);
/** Turns radians into degrees. */
export const degrees: Unary = (...args) => operate("degrees", ...args);
/** The sine of an angle in radians. */
export const sin: Unary = (...args) => operate("sin", ...args);
/** The cosine of an angle in radians. */
export const cos: Unary = (...args) => operate("cos", ...args);
/** The tangent of an angle in radians. */
export const tan: Unary = (...args) => operate("tan", ...args);
/** The arc sine, of the value clamped to -1..1. */
export const asin: Unary = (...args) => operate("asin", ...args);
/** The arc cosine, of the value clamped to -1..1. */
export const acos: Unary = (...args) => operate("acos", ...args);
/** The hyperbolic sine. */
export const sinh: Unary = (...args) => operate("sinh", ...args);
/** The hyperbolic cosine. */
export const cosh: Unary = (...args) => operate("cosh", ...args);
/** The hyperbolic tangent. */
export const tanh: Unary = (...args) => operate("tanh", ...args);
/** The inverse hyperbolic sine. */
export const asinh: Unary = (...args) => operate("asinh", ...args);
/** The inverse hyperbolic cosine; 0 below 1. */
export const acosh: Unary = (...args) => operate("acosh", ...args);
/** The inverse hyperbolic tangent; huge from ±1 outwards. */
export const atanh: Unary = (...args) => operate("atanh", ...args);
/** The same direction at length 1. Zero stays zero. */
export const normalize: Unary = (...args) => operate("normalize", ...args);
/** The angle of the point (`x`, `y`) in -π..π, and 0 at the origin. With no `x`, the arc tangent of `y`. */
export function atan<const A extends Numeric, const B extends Operand<TypeOf<A>> = number>(
  y: A,
  x?: B,
  ...extra: NoMore
): Expr<Wider<TypeOf<A>, B>> {
  refuseExtra("atan", extra);
  return operate("atan", y, x ?? 1);
}
/** `pow(x, y)`: `x` to the power `y`. A negative `x` works with a whole `y`, and gives 0 with any other. */
export const pow: Binary = (...args) => operate("pow", ...args);
/** `mod(x, y)`: the remainder, with the sign of `y`. Always short of `y`, and 0 if `y` is. */
export const mod: Binary = (...args) => operate("mod", ...args);
/** `step(edge, x)`: 0 below `edge`, and 1 from it on. */
export const step: Binary = (...args) => operate("step", ...args);
/** `smoothstep(edge0, edge1, x)`: eases from 0 at `edge0` to 1 at `edge1`, which may be in either order, or equal. */
export const smoothstep: Ternary = (...args) => operate("smoothstep", ...args);
/** `clamp(x, low, high)`: keeps `x` within `low`..`high`. If they cross, `high` wins. */
export const clamp: Ternary = (...args) => operate("clamp", ...args);
/** `mix(a, b, t)`: `a` where `t` is 0 and `b` where it is 1, in a straight line. */
export const mix: Ternary = (...args) => operate("mix", ...args);
/** The Euclidean length. */
export const length: (x: Numeric) => Float = (...args) => operate("length", ...args);
/** The distance between two points. */
export const distance: Measure = (...args) => operate("distance", ...args);
/** The dot product. */
export const dot: Measure = (...args) => operate("dot", ...args);
/** The cross product. */
export const cross: (a: Vec3Like, b: Vec3Like) => Vec3 = (...args) => operate("cross", ...args);
/** `normal` if `reference` faces against `incident`, and its opposite if not. */
export const faceforward: <const A extends Numeric>(
  normal: A,
  incident: Like<TypeOf<A>>,
  reference: Like<TypeOf<A>>,
) => Expr<TypeOf<A>> = (...args) => operate("faceforward", ...args);
/** A direction after a bounce off a surface with a unit `normal`. */
export const reflect: <const A extends Numeric>(incident: A, normal: Like<TypeOf<A>>) => Expr<TypeOf<A>> = (...args) =>
  operate("reflect", ...args);
/** A unit direction bent by the index ratio `eta`; zero on total reflection. */
export const refract: <const A extends Numeric>(
  incident: A,
  normal: Like<TypeOf<A>>,
  eta: FloatLike,
) => Expr<TypeOf<A>> = (...args) => operate("refract", ...args);
/** A column times a row. */
export const outerProduct: <const A extends Vec2Like | Exclude<Vec3Like, string>>(
  column: A,
  row: Like<TypeOf<A>>,
) => Expr<MatrixOf<TypeOf<A>>> = (...args) => operate("outerProduct", ...args);
/** Multiplies two matrices component by component. */
export const matrixCompMult: <T extends MatrixType>(a: Handle<T>, b: Handle<NoInfer<T>>) => Expr<T> = (...args) =>
  operate("matrixCompMult", ...args);
/** Swaps rows and columns. */
export const transpose: <T extends MatrixType>(m: Handle<T>) => Expr<T> = (...args) => operate("transpose", ...args);
/** The determinant. */
export const determinant: (m: Handle<MatrixType>) => Float = (...args) => operate("determinant", ...args);
/** The inverse matrix; huge if there is none. */
export const inverse: <T extends MatrixType>(m: Handle<T>) => Expr<T> = (...args) => operate("inverse", ...args);
/** `a < b`. */
export const lessThan: Comparison = (...args) => operate("lessThan", ...args);
/** `a <= b`. */
export const lessThanEqual: Comparison = (...args) => operate("lessThanEqual", ...args);
/** `a > b`. */
export const greaterThan: Comparison = (...args) => operate("greaterThan", ...args);
/** `a >= b`. */
export const greaterThanEqual: Comparison = (...args) => operate("greaterThanEqual", ...args);
/** True if every component is the same. */
export const equal: Equality = (...args) => operate("equal", ...args);
/** True if any component differs. */
export const notEqual: Equality = (...args) => operate("notEqual", ...args);
/** `a && b`. */
export const and: (a: BoolLike, b: BoolLike) => Bool = (...args) => operate("and", ...args);
/** `a || b`. */
export const or: (a: BoolLike, b: BoolLike) => Bool = (...args) => operate("or", ...args);
/** `!a`. */
export const not: (a: BoolLike) => Bool = (...args) => operate("not", ...args);
/** `condition ? a : b`, for values, shapes or pictures. */
export function select<const A extends Value, const B extends Operand<TypeOf<A>>>(
  condition: BoolLike,
  a: A,
  b: B,
): Expr<Wider<TypeOf<A>, B>>;
export function select<const A extends Choice, const B extends Choice>(
  condition: BoolLike,
  a: A,
  b: B & HoldsWhole<A | B>,
): Chosen<A | B>;
export function select(condition: BoolLike, a: ColourLike, b: ColourLike): Vec4;
export function select(condition: BoolLike, a: unknown, b: unknown, ...extra: NoMore): unknown {
  return chosen("select", [a, b], (values) => operate("select", condition, ...values, ...extra));
}
