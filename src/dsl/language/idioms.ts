import { toNode } from "../expression/coerce.js";
import { float, vec3 } from "../expression/constructors.js";
import { type Expr, type Float, operate, type Vec2, type Vec3, wrap } from "../expression/expr.js";
import type { FloatLike, Numeric, Operand, TypeOf, Vec2Like, Wider } from "../expression/likes.js";
import { type NoMore, refuseExtra } from "../validate/arity.js";
import { reject } from "../validate/check.js";
import { asFloat, asVec2 } from "./arguments.js";

/** 1 where `start <= v < end`, and 0 elsewhere. */
export function band(v: FloatLike, start: FloatLike, end: FloatLike, ...extra: NoMore): Float {
  refuseExtra("band", extra);
  const value = asFloat("band: v", v);
  return float(value.greaterThanEqual(asFloat("band: start", start)).and(value.lessThan(asFloat("band: end", end))));
}

/** 1 inside the rectangle, and 0 outside. It holds its left and bottom edges, but not the other two. */
export function rect(
  p: Vec2Like,
  left: FloatLike,
  bottom: FloatLike,
  right: FloatLike,
  top: FloatLike,
  ...extra: NoMore
): Float {
  refuseExtra("rect", extra);
  const { x, y } = asVec2("rect: p", p);
  const across = band(x, asFloat("rect: left", left), asFloat("rect: right", right)).named("inX");
  const up = band(y, asFloat("rect: bottom", bottom), asFloat("rect: top", top)).named("inY");
  return across.mul(up).named("rect");
}

/** 1 inside `radius - blur`, 0 from `radius` on, and a smoothstep between. */
export function circle(p: Vec2Like, centre: Vec2Like, radius: FloatLike, blur: FloatLike = 0, ...extra: NoMore): Float {
  refuseExtra("circle", extra);
  const edge = asFloat("circle: radius", radius);
  const reach = asVec2("circle: p", p).sub(asVec2("circle: centre", centre)).named("fromCentre").length();
  const outside = reach.smoothstep(edge.sub(asFloat("circle: blur", blur).max(0)), edge);
  return float(1).sub(outside).named("disc");
}

/** The two ends of a range. */
export type Ends<V = FloatLike> = readonly [V, V] | (readonly V[] & { readonly 0?: never });

function ends(subject: string, range: unknown): [Float, Float] {
  if (!Array.isArray(range) || range.length !== 2) reject(subject, "an array of its two ends", range);
  return range as [Float, Float];
}

/** Maps the range `from` onto the range `to`, which is 0..1 by default. It does not clamp. */
export function remap<const V extends Numeric, const To extends Operand<TypeOf<V>> = number>(
  v: V,
  from: Ends<FloatLike | NoInfer<V>>,
  to?: Ends<To>,
  ...extra: NoMore
): Expr<Wider<TypeOf<V>, To>> {
  refuseExtra("remap", extra);
  const [a, b] = ends("remap: from", from);
  const [c, d] = ends("remap: to", to ?? [0, 1]);
  const share = operate("sub", v, a).div(operate("sub", b, a));
  return operate("add", share.mul(operate("sub", d, c)), c);
}

/** The unit vector at an angle to the x axis. At a constant quarter turn it is exact. */
export const directionAt = (angle: Float): Vec2 => operate("direction", angle);

/** Turns the point clockwise, so that what is drawn with it turns counter-clockwise by `angle` radians. */
export function rotate2d(p: Vec2Like, angle: FloatLike, ...extra: NoMore): Vec2 {
  refuseExtra("rotate2d", extra);
  return operate<Vec2>("rotate", asVec2("rotate2d: p", p), directionAt(asFloat("rotate2d: angle", angle))).named(
    "turned",
  );
}

/** Turns a vector backwards about the x, y or z axis, through the angle whose cosine and sine it is given. */
export function unturn(axis: number, v: Vec3, cosSin: Vec2): Vec3 {
  const turned = operate<Vec2>("rotate", [v.yz, v.zx, v.xy][axis], cosSin).named("turned");
  return [vec3(v.x, turned), vec3(turned.y, v.y, turned.x), vec3(turned, v.z)][axis];
}

type Tiling = <const P extends Numeric, const N extends Operand<TypeOf<P>>>(
  p: P,
  count: N,
) => Expr<Wider<TypeOf<P>, N>>;

function scaled(caller: string, args: readonly unknown[]): Float {
  refuseExtra(caller, args.slice(2));
  return wrap(toNode(`${caller}: p`, args[0])).mul(wrap(toNode(`${caller}: count`, args[1])));
}

/** The point within its tile, 0..1, when 0..1 is cut into `count` tiles. */
export const tile: Tiling = (...args) => scaled("tile", args).fract().named("local") as never;

/** The whole-number index of the point's tile, when 0..1 is cut into `count` tiles. */
export const tileIndex: Tiling = (...args) => scaled("tileIndex", args).floor().named("cell") as never;

/** The point's direction from the origin, in -π..π, counter-clockwise from the x axis. */
export function angle(p: Vec2Like, ...extra: NoMore): Float {
  refuseExtra("angle", extra);
  const { x, y } = asVec2("angle: p", p);
  return y.atan(x).named("angle");
}
