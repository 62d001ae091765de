import { type Handle, inputNode, makeNode, type Node } from "../ir/node.js";
import type { OperationName } from "../ir/signatures.js";
import { allSwizzles, componentNodes, swizzleNode } from "../ir/swizzles.js";
import { isVector, type MatrixType, type NumericType, type Type } from "../ir/types.js";
import { type NoMore, refuseExtra } from "../validate/arity.js";
import { checkFunction, checkName, DESCRIPTION } from "../validate/check.js";
import { adviseOnMissingCall, adviseOnShapeMethods } from "../validate/mistakes.js";
import { type Choice, type Chosen, chosen, type HoldsWhole } from "./choice.js";
import { constructNode, toColourNode, toNode, toTypedNode } from "./coerce.js";
import type {
  BoolLike,
  ColourLike,
  Factor,
  FloatLike,
  Like,
  MatrixOf,
  Operand,
  PictureLike,
  Product,
  TypeOf,
  Value,
  Vec3Like,
  Wider,
} from "./likes.js";
import { operationNode } from "./operate.js";
import { type Clip, Picture } from "./picture.js";

type Picks<L extends string> = { readonly [K in L]: Float } & { readonly [K in `${L}${L}`]: Vec2 } & {
  readonly [K in `${L}${L}${L}`]: Vec3;
} & { readonly [K in `${L}${L}${L}${L}`]: Vec4 };

type Lanes = readonly Float[];

/**
 * TypeScript unpacks by index only what has an array's keys. Going by index leaves a value that is unpacked from
 * `Past` the end unusable.
 */
type Unpacks<Past extends number> = { readonly 0: Float } & { readonly [K in Past]: unknown } & {
  readonly [K in Extract<keyof Lanes, PropertyKey>]: K extends number | "length" | "toString" | typeof Symbol.iterator
    ? Lanes[K]
    : never;
};

interface Swizzles {
  float: unknown;
  bool: unknown;
  mat2: unknown;
  mat3: unknown;
  vec2: Picks<"x" | "y"> & Picks<"r" | "g"> & Unpacks<2 | 3 | 4>;
  vec3: Picks<"x" | "y" | "z"> & Picks<"r" | "g" | "b"> & Unpacks<3 | 4>;
  vec4: Picks<"x" | "y" | "z" | "w"> & Picks<"r" | "g" | "b" | "a"> & Unpacks<4>;
}

/** An expression of GLSL type `T`: its methods, and for a vector its swizzles (`.x`, `.yx`, `.rgb`). A vector unpacks like an array. */
export type Expr<T extends Type> = Expression<T> & Swizzles[T];
/** A float expression. */
export type Float = Expression<"float">;
/** A bool expression. */
export type Bool = Expression<"bool">;
/** A vec2 expression. */
export type Vec2 = Expr<"vec2">;
/** A vec3 expression. */
export type Vec3 = Expr<"vec3">;
/** A vec4 expression. */
export type Vec4 = Expr<"vec4">;
/** A mat2 expression. */
export type Mat2 = Expression<"mat2">;
/** A mat3 expression. */
export type Mat3 = Expression<"mat3">;

/** A colour, or a function that gives one for each point. */
export type Paint = ColourLike | ((p: Vec2) => ColourLike);

type Numbers = Handle<NumericType>;
type Algebraic = Handle<NumericType | MatrixType>;

/** Wraps a node. The caller's signature states the type, which the node's maker has checked. */
export const wrap = <E = Float>(node: Node): E => new Expression(node) as E;

export const operate = <E = Float>(name: OperationName, ...values: unknown[]): E => wrap(operationNode(name, values));

/** The colour of a paint at a point, with its alpha scaled by `coverage`. */
export function paintAt(caller: string, paint: Paint, p: Vec2, coverage: Float): Vec4 {
  const colour = wrap<Vec4>(toColourNode(`${caller}: the colour`, typeof paint === "function" ? paint(p) : paint));
  return wrap(constructNode("vec4", [colour.rgb.node, colour.a.mul(coverage).node]));
}

/**
 * An immutable, typed expression. Each method makes a new one, and means the same as the function of its name,
 * with the receiver as the value worked on.
 */
export class Expression<T extends Type> implements Handle<T> {
  constructor(
    /** @internal */
    readonly node: Node,
  ) {}

  static {
    adviseOnShapeMethods(Expression.prototype);
    adviseOnMissingCall(Expression.prototype.length, "length");
    for (const [name, lanes] of allSwizzles()) {
      Object.defineProperty(Expression.prototype, name, {
        get(this: Handle): Float {
          return wrap(swizzleNode(this.node, lanes, name));
        },
        set(): never {
          throw new TypeError(
            `An expression never changes, so .${name} cannot be set. Build a new one, as in vec3(v.x, 1, v.z).`,
          );
        },
      });
    }
    Object.defineProperty(Expression.prototype, Symbol.iterator, {
      get(this: Handle): (() => Iterator<Float>) | undefined {
        return isVector(this.type)
          ? () =>
              componentNodes(this.node)
                .map(wrap<Float>)
                .values()
          : undefined;
      },
    });
  }

  get type(): T {
    return this.node.type as T;
  }

  get [DESCRIPTION](): string {
    return `a ${this.type} expression`;
  }

  /** JavaScript's operators would quietly give NaN or a string, so they throw. */
  [Symbol.toPrimitive](hint: string): string {
    if (hint === "string") return `[${this.type} expression]`;
    throw new TypeError(
      `A ${this.type} expression is not a number: write x.mul(2) for x * 2, and likewise .add, .sub, .div, .neg and .lessThan. evaluate(x) gives its value.`,
    );
  }

  /** Passes this to a function, to keep a chain flowing: `uv.pipe(tile, 5)`. */
  pipe<Args extends unknown[], R>(f: (value: this, ...args: Args) => R, ...args: Args): R {
    return checkFunction("pipe: the argument", f)(this, ...args);
  }
  /** The same value, held in a variable of this name in the exported GLSL. */
  named(name: string, ...extra: NoMore): Expr<T> {
    refuseExtra("named", extra);
    checkName("named: the name", name);
    return wrap(this.node.kind === "constant" ? this.node : makeNode("label", this.type, [this.node], name));
  }

  /** Paints a mask: the colour where this is 1, and transparent where it is 0. A function is given `position`. */
  fill(this: Handle<"float">, paint: Paint, ...extra: NoMore): Vec4 {
    refuseExtra("fill", extra);
    const mask = wrap(toTypedNode("fill: the mask", this, "float"));
    return paintAt("fill", paint, wrap(inputNode("position")), mask);
  }
  /** This picture on top of another: source-over in encoded sRGB, as on a canvas. */
  over(this: Handle<"float" | "vec3" | "vec4">, below: PictureLike, ...extra: NoMore): Vec4 {
    refuseExtra("over", extra);
    const layers = [toColourNode("over: the top", this), toColourNode("over: the picture below", below)];
    return operate("over", ...layers.map(wrap));
  }
  /** Fades this picture: its alpha times `share`, which is clamped to 0..1. What overlaps within it fades as one. */
  opacity(this: Handle<"float" | "vec3" | "vec4">, share: FloatLike, ...extra: NoMore): Vec4 {
    refuseExtra("opacity", extra);
    const kept = wrap(toTypedNode("opacity: the share", share, "float")).clamp(0, 1);
    const colour = wrap<Vec4>(toColourNode("opacity: the picture", this));
    return wrap(constructNode("vec4", [colour.rgb.node, colour.a.clamp(0, 1).mul(kept).node]));
  }

  /** Shows this picture only within a shape or a mask, with a soft edge. The pixels outside are dropped. */
  clip(this: Handle<"float" | "vec3" | "vec4">, to: Clip, ...extra: NoMore): Picture {
    refuseExtra("clip", extra);
    const given = typeof to === "object" && to && "mask" in to ? to.mask() : to;
    const share = toNode("clip: the shape or mask", given).type === "bool" ? operate("select", given, 1, 0) : given;
    const cover = wrap(toTypedNode("clip: the shape or mask", share, "float")).clamp(0, 1);
    return new Picture(paintAt("clip", this as ColourLike, wrap(inputNode("position")), cover), cover.greaterThan(0));
  }

  /** `this + b`. */
  add<const B extends Operand<T>>(this: Algebraic, b: B, ...extra: NoMore): Expr<Wider<T, B>> {
    return operate("add", this, b, ...extra);
  }
  /** `this - b`. */
  sub<const B extends Operand<T>>(this: Algebraic, b: B, ...extra: NoMore): Expr<Wider<T, B>> {
    return operate("sub", this, b, ...extra);
  }
  /** `this * b`: componentwise, or the matrix product where one side is a matrix. */
  mul<const B extends Factor<T>>(this: Algebraic, b: B, ...extra: NoMore): Expr<Product<T, B>> {
    return operate("mul", this, b, ...extra);
  }
  /** `this / b`. Dividing by zero gives a huge value with the sign of this, and 0 / 0 is 0. */
  div<const B extends Operand<T>>(this: Algebraic, b: B, ...extra: NoMore): Expr<Wider<T, B>> {
    return operate("div", this, b, ...extra);
  }
  /** The smaller of this and `b`. */
  min<const B extends Operand<T>>(this: Numbers, b: B, ...extra: NoMore): Expr<Wider<T, B>> {
    return operate("min", this, b, ...extra);
  }
  /** The larger of this and `b`. */
  max<const B extends Operand<T>>(this: Numbers, b: B, ...extra: NoMore): Expr<Wider<T, B>> {
    return operate("max", this, b, ...extra);
  }
  /** `-this`. */
  neg(this: Algebraic, ...extra: NoMore): Expr<T> {
    return operate("neg", this, ...extra);
  }
  /** The magnitude. */
  abs(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("abs", this, ...extra);
  }
  /** -1, 0 or 1. */
  sign(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("sign", this, ...extra);
  }
  /** Rounds down. */
  floor(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("floor", this, ...extra);
  }
  /** Rounds up. */
  ceil(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("ceil", this, ...extra);
  }
  /** Rounds towards zero. */
  trunc(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("trunc", this, ...extra);
  }
  /** Rounds to the nearest whole number, halves upwards. */
  round(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("round", this, ...extra);
  }
  /** Rounds to the nearest whole number, halves to the even one. */
  roundEven(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("roundEven", this, ...extra);
  }
  /** The part above the floor. Always below 1. */
  fract(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("fract", this, ...extra);
  }
  /** The square root; 0 for a negative number. */
  sqrt(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("sqrt", this, ...extra);
  }
  /** One over the square root; huge for 0 or less. */
  inversesqrt(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("inversesqrt", this, ...extra);
  }
  /** e to this power. */
  exp(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("exp", this, ...extra);
  }
  /** 2 to this power. */
  exp2(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("exp2", this, ...extra);
  }
  /** The natural logarithm; hugely negative for 0 or less. */
  log(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("log", this, ...extra);
  }
  /** The base-2 logarithm; hugely negative for 0 or less. */
  log2(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("log2", this, ...extra);
  }
  /** Turns degrees into radians. */
  radians(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("radians", this, ...extra);
  }
  /** Turns radians into degrees. */
  degrees(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("degrees", this, ...extra);
  }
  /** The sine of an angle in radians. */
  sin(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("sin", this, ...extra);
  }
  /** The cosine of an angle in radians. */
  cos(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("cos", this, ...extra);
  }
  /** The tangent of an angle in radians. */
  tan(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("tan", this, ...extra);
  }
  /** The arc sine, of the value clamped to -1..1. */
  asin(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("asin", this, ...extra);
  }
  /** The arc cosine, of the value clamped to -1..1. */
  acos(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("acos", this, ...extra);
  }
  /** The hyperbolic sine. */
  sinh(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("sinh", this, ...extra);
  }
  /** The hyperbolic cosine. */
  cosh(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("cosh", this, ...extra);
  }
  /** The hyperbolic tangent. */
  tanh(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("tanh", this, ...extra);
  }
  /** The inverse hyperbolic sine. */
  asinh(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("asinh", this, ...extra);
  }
  /** The inverse hyperbolic cosine; 0 below 1. */
  acosh(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("acosh", this, ...extra);
  }
  /** The inverse hyperbolic tangent; huge from ±1 outwards. */
  atanh(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("atanh", this, ...extra);
  }
  /** The same direction at length 1. Zero stays zero. */
  normalize(this: Numbers, ...extra: NoMore): Expr<T> {
    return operate("normalize", this, ...extra);
  }
  /** The angle of the point (`x`, this) in -π..π, or with no `x` the arc tangent. */
  atan<const B extends Operand<T> = number>(this: Numbers, x?: B, ...extra: NoMore): Expr<Wider<T, B>> {
    return operate("atan", this, x ?? 1, ...extra);
  }
  /** This to the power `y`. A negative base works with a whole `y`, and gives 0 with any other. */
  pow<const B extends Operand<T>>(this: Numbers, y: B, ...extra: NoMore): Expr<Wider<T, B>> {
    return operate("pow", this, y, ...extra);
  }
  /** The remainder, with the sign of `y`. Always short of `y`. */
  mod<const B extends Operand<T>>(this: Numbers, y: B, ...extra: NoMore): Expr<Wider<T, B>> {
    return operate("mod", this, y, ...extra);
  }
  /** 0 below `edge`, and 1 from it on. */
  step<const B extends Operand<T>>(this: Numbers, edge: B, ...extra: NoMore): Expr<Wider<T, B>> {
    return operate("step", edge, this, ...extra);
  }
  /** Eases from 0 at `edge0` to 1 at `edge1`. The edges may be in either order, or equal. */
  smoothstep<const B extends Operand<T>, const C extends Operand<Wider<T, B>>>(
    this: Numbers,
    edge0: B,
    edge1: C,
    ...extra: NoMore
  ): Expr<Wider<Wider<T, B>, C>> {
    return operate("smoothstep", edge0, edge1, this, ...extra);
  }
  /** Keeps this within `low`..`high`. */
  clamp<const B extends Operand<T>, const C extends Operand<Wider<T, B>>>(
    this: Numbers,
    low: B,
    high: C,
    ...extra: NoMore
  ): Expr<Wider<Wider<T, B>, C>> {
    return operate("clamp", this, low, high, ...extra);
  }
  /** This where `t` is 0 and `b` where it is 1, in a straight line. */
  mix<const B extends Operand<T>, const C extends Operand<Wider<T, B>>>(
    this: Numbers,
    b: B,
    t: C,
    ...extra: NoMore
  ): Expr<Wider<Wider<T, B>, C>> {
    return operate("mix", this, b, t, ...extra);
  }
  /** The Euclidean length. */
  length(this: Numbers, ...extra: NoMore): Float {
    return operate("length", this, ...extra);
  }
  /** The distance to `b`. */
  distance(this: Numbers, b: Like<T>, ...extra: NoMore): Float {
    return operate("distance", this, b, ...extra);
  }
  /** The dot product. */
  dot(this: Numbers, b: Like<T>, ...extra: NoMore): Float {
    return operate("dot", this, b, ...extra);
  }
  /** The cross product. */
  cross(this: Handle<"vec3">, b: Vec3Like, ...extra: NoMore): Vec3 {
    return operate("cross", this, b, ...extra);
  }
  /** This normal if `reference` faces against `incident`, and its opposite if not. */
  faceforward(this: Numbers, incident: Like<T>, reference: Like<T>, ...extra: NoMore): Expr<T> {
    return operate("faceforward", this, incident, reference, ...extra);
  }
  /** This direction after a bounce off a surface with a unit `normal`. */
  reflect(this: Numbers, normal: Like<T>, ...extra: NoMore): Expr<T> {
    return operate("reflect", this, normal, ...extra);
  }
  /** This unit direction bent by the index ratio `eta`; zero on total reflection. */
  refract(this: Numbers, normal: Like<T>, eta: FloatLike, ...extra: NoMore): Expr<T> {
    return operate("refract", this, normal, eta, ...extra);
  }
  /** This column times the row `b`. */
  outerProduct(this: Handle<"vec2" | "vec3">, b: Like<T>, ...extra: NoMore): Expr<MatrixOf<T>> {
    return operate("outerProduct", this, b, ...extra);
  }
  /** Multiplies two matrices component by component. */
  matrixCompMult(this: Handle<MatrixType>, b: Handle<T>, ...extra: NoMore): Expr<T> {
    return operate("matrixCompMult", this, b, ...extra);
  }
  /** Swaps rows and columns. */
  transpose(this: Handle<MatrixType>, ...extra: NoMore): Expr<T> {
    return operate("transpose", this, ...extra);
  }
  /** The determinant. */
  determinant(this: Handle<MatrixType>, ...extra: NoMore): Float {
    return operate("determinant", this, ...extra);
  }
  /** The inverse matrix; huge if there is none. */
  inverse(this: Handle<MatrixType>, ...extra: NoMore): Expr<T> {
    return operate("inverse", this, ...extra);
  }
  /** `this < b`. */
  lessThan(this: Handle<"float">, b: FloatLike, ...extra: NoMore): Bool {
    return operate("lessThan", this, b, ...extra);
  }
  /** `this <= b`. */
  lessThanEqual(this: Handle<"float">, b: FloatLike, ...extra: NoMore): Bool {
    return operate("lessThanEqual", this, b, ...extra);
  }
  /** `this > b`. */
  greaterThan(this: Handle<"float">, b: FloatLike, ...extra: NoMore): Bool {
    return operate("greaterThan", this, b, ...extra);
  }
  /** `this >= b`. */
  greaterThanEqual(this: Handle<"float">, b: FloatLike, ...extra: NoMore): Bool {
    return operate("greaterThanEqual", this, b, ...extra);
  }
  /** True if every component equals that of `b`. */
  equal(b: Like<T>, ...extra: NoMore): Bool {
    return operate("equal", this, b, ...extra);
  }
  /** True if any component differs from that of `b`. */
  notEqual(b: Like<T>, ...extra: NoMore): Bool {
    return operate("notEqual", this, b, ...extra);
  }
  /** `this && b`. */
  and(this: Handle<"bool">, b: BoolLike, ...extra: NoMore): Bool {
    return operate("and", this, b, ...extra);
  }
  /** `this || b`. */
  or(this: Handle<"bool">, b: BoolLike, ...extra: NoMore): Bool {
    return operate("or", this, b, ...extra);
  }
  /** `!this`. */
  not(this: Handle<"bool">, ...extra: NoMore): Bool {
    return operate("not", this, ...extra);
  }
  /** `this ? a : b`, for values, shapes or pictures. */
  select<const A extends Value, const B extends Operand<TypeOf<A>>>(
    this: Handle<"bool">,
    a: A,
    b: B,
  ): Expr<Wider<TypeOf<A>, B>>;
  select<const A extends Choice, const B extends Choice>(
    this: Handle<"bool">,
    a: A,
    b: B & HoldsWhole<A | B>,
  ): Chosen<A | B>;
  select(this: Handle<"bool">, a: ColourLike, b: ColourLike): Vec4;
  select(a: unknown, b: unknown, ...extra: NoMore): unknown {
    return chosen("select", [a, b], (values) => operate("select", this, ...values, ...extra));
  }
}
