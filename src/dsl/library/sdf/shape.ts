import {
  adviseOn,
  asCount,
  asFloat,
  asPair,
  asSize,
  asVec2,
  checkFunction,
  checkOptions,
  DESCRIPTION,
  type Float,
  type FloatLike,
  limitMethods,
  minus,
  type Paint,
  paintAt,
  painted,
  pixelSize,
  position,
  reject,
  rotate2d,
  slopes,
  steepness,
  toNode,
  unitInPixels,
  type Vec2,
  type Vec2Like,
  type Vec4,
  vec2,
} from "../../language/index.js";
import { composed, type Field } from "./field.js";
import { type JoinOptions, toJoin } from "./joins.js";

/** How a shadow falls. */
export interface ShadowOptions {
  /** (0.02, -0.03) by default. */
  readonly offset?: Vec2Like;
  /** How far the edge fades on each side; 0.05 by default. */
  readonly blur?: FloatLike;
}

export const asShape = (subject: string, value: unknown): Shape =>
  typeof (value as Shape | undefined)?.field === "function"
    ? (value as Shape)
    : reject(subject, "a shape, such as sdf.circle(1)", value);

/** An immutable 2D shape, as a signed distance that is negative inside. Each method makes a new one. */
export class Shape {
  constructor(
    /** Builds the distance. Its form may change in any release: use `distance`. */
    readonly field: Field,
  ) {}

  static {
    const pairs = ["translate", "scale", "elongate", "onion", "stroke", "shadow", "glow", "reshaped"];
    limitMethods(Shape.prototype, {
      ...Object.fromEntries(pairs.map((name) => [name, 2])),
      distance: 1,
      normal: 1,
      pipe: Infinity,
    });
    adviseOn(Shape.prototype, ["over", "clip"], "is for pictures. Paint the shape first, with .fill(colour).");
  }

  get [DESCRIPTION](): string {
    return "a shape (paint it with .fill(colour), or measure it with .distance())";
  }

  /** The signed distance from a point, by default `position`. */
  distance(p: Vec2Like = position): Float {
    return this.field(asVec2("distance: p", p), { warped: false });
  }

  /** The unit direction in which the distance grows: outwards, at the edge. */
  normal(p: Vec2Like = position): Vec2 {
    const point = asVec2("normal: p", p);
    // Right on an edge, a distance that is the root of a square has no slope.
    const nudge = point.abs().dot([1e-6, 1e-6]).add(1e-7);
    const isOnEdge = this.distance(point).abs().lessThan(nudge.mul(0.25));
    const probe = isOnEdge.select(point.add(nudge.mul([2.4, 1.7])), point).named("probe");
    return slopes(this.distance(probe), probe).normalize();
  }

  /** Passes this to a function, to keep a chain flowing. */
  pipe<Args extends unknown[], R>(f: (shape: this, ...args: Args) => R, ...args: Args): R {
    return checkFunction("pipe: the argument", f)(this, ...args);
  }

  /** Moves it. */
  translate(...by: [x: FloatLike, y: FloatLike] | [offset: Vec2Like]): Shape {
    const offset = asVec2("translate: the offset", by.length === 1 ? by[0] : by);
    return this.seenFrom((p) => p.sub(offset));
  }

  /** Turns it counter-clockwise about the origin, by an angle in radians. */
  rotate(angle: FloatLike): Shape {
    const turn = asFloat("rotate: the angle", angle);
    return this.seenFrom((p) => rotate2d(p, turn));
  }

  /** Scales it about the origin, by one factor or one for each axis. A negative factor flips it. */
  scale(...by: [x: FloatLike, y: FloatLike] | [factor: FloatLike | Vec2Like]): Shape {
    const given = by.length === 1 ? by[0] : by;
    const factors = asPair("scale: the factor", given);
    const isEven = toNode("scale", given).type === "float";
    // A factor of zero would leave no distance at all.
    const sizes = factors.abs().max(1e-6);
    const shrink = factors.step(0).mul(2).sub(1).div(sizes);
    return this.seenFrom((p) => p.mul(shrink)).reshaped((d) => d.mul(sizes.x.min(sizes.y)), !isEven);
  }

  /** Adds its mirror image, left for right. */
  mirrorX(): Shape {
    return this.union(this.seenFrom((p) => vec2(p.x.neg(), p.y)));
  }

  /** Adds its mirror image, top for bottom. */
  mirrorY(): Shape {
    return this.union(this.seenFrom((p) => vec2(p.x, p.y.neg())));
  }

  /** Adds its mirror image in the line through the origin at this angle to the x axis. */
  mirror(angle: FloatLike): Shape {
    const turn = asFloat("mirror: the angle", angle).mul(2);
    return this.union(this.seenFrom((p) => rotate2d(p, turn).mul([1, -1])));
  }

  /** Cuts it along both axes, pulls the parts this far apart, and bridges the gaps. */
  elongate(x: FloatLike, y: FloatLike = 0): Shape {
    const half = vec2(asSize("elongate: x", x), asSize("elongate: y", y)).mul(0.5);
    return this.seenFrom((p) => p.sub(p.clamp(half.neg(), half)));
  }

  /** Bends the x axis into a circle of radius 1 / curvature. A positive curvature curls the ends up. */
  bend(curvature: FloatLike): Shape {
    const k = asFloat("bend: the curvature", curvature);
    return this.warp((p) => {
      const spoke = vec2(k.mul(p.x), minus(1, k.mul(p.y)));
      const along = k.abs().lessThan(1e-6).select(p.x, spoke.x.atan(spoke.y).div(k));
      return vec2(
        along,
        p.y
          .mul(2)
          .sub(k.mul(p.dot(p)))
          .div(spoke.length().add(1)),
      );
    });
  }

  /** Shows at each point what the shape has at the point that `move` returns. */
  warp(move: (p: Vec2) => Vec2Like): Shape {
    checkFunction("warp: the argument", move);
    return this.seenFrom((p) => asVec2("warp: the result", move(p))).reshaped((d) => d, true);
  }

  /** Pushes the edge outwards by an amount that varies from point to point. */
  displace(amount: FloatLike | ((p: Vec2) => FloatLike)): Shape {
    const amountAt = (p: Vec2): Float =>
      asFloat("displace: the amount", typeof amount === "function" ? amount(p) : amount);
    return this.reshaped((d, p) => d.sub(amountAt(p)), true);
  }

  /** What is in either shape. */
  union(other: Shape, join?: JoinOptions): Shape {
    return this.combined("union", other, toJoin("union", join));
  }

  /** What is in both shapes. */
  intersect(other: Shape, join?: JoinOptions): Shape {
    const unite = toJoin("intersect", join);
    return this.combined("intersect", other, (a, b) => unite(a.neg(), b.neg()).neg());
  }

  /** What is in this shape but not the other. */
  subtract(other: Shape, join?: JoinOptions): Shape {
    const unite = toJoin("subtract", join);
    return this.combined("subtract", other, (a, b) => unite(a.neg(), b).neg());
  }

  /** What is in one shape but not both. */
  xor(other: Shape, join?: JoinOptions): Shape {
    const unite = toJoin("xor", join);
    return this.combined("xor", other, (a, b) => unite(a.min(b).neg(), a.max(b)).neg());
  }

  /** This shape where `t` is 0, the other where it is 1, and a blend between. */
  morph(other: Shape, t: FloatLike): Shape {
    const share = asFloat("morph: t", t);
    return this.combined("morph", other, (a, b) => a.mix(b, share)).reshaped((d) => d, true);
  }

  /** Grows it by a distance, which rounds its corners. A negative distance shrinks it. */
  offset(distance: FloatLike): Shape {
    const amount = asFloat("offset: the distance", distance);
    return this.reshaped((d) => d.sub(amount));
  }

  /** A band of this width, centred on the edge. */
  outline(width: FloatLike): Shape {
    const half = asSize("outline: the width", width).mul(0.5);
    return this.reshaped((d) => d.abs().sub(half));
  }

  /** Bands of this width with equal gaps, from the edge inwards. */
  onion(width: FloatLike, layers: FloatLike = 3): Shape {
    const [size, last] = [asSize("onion: the width", width), asCount("onion: layers", layers, 1).sub(1)];
    const pitch = size.mul(2);
    return this.reshaped((d) => d.add(d.neg().div(pitch).round().clamp(0, last).mul(pitch)).abs().sub(size.mul(0.5)));
  }

  /** Swaps inside and outside. */
  invert(): Shape {
    return this.reshaped((d) => d.neg());
  }

  /** 1 inside and 0 outside, antialiased over one pixel. */
  mask(): Float {
    const [distance, coverage] = this.edge();
    return coverage(distance).named("cover");
  }

  /** Paints the inside. A function is given `position`. */
  fill(paint: Paint): Vec4 {
    return paintAt("fill", paint, position, this.mask());
  }

  /** Paints a line centred on the edge, 0.02 wide by default. */
  stroke(paint: Paint, width: FloatLike = 0.02): Vec4 {
    const [distance, coverage] = this.edge();
    const [reach, half] = [distance.abs(), asSize("stroke: the width", width).mul(0.5)];
    // Taking away the far side makes a line that is thinner than a pixel fainter, rather than wider.
    return paintAt("stroke", paint, position, coverage(reach.sub(half)).sub(coverage(reach.add(half))));
  }

  /** Paints only a soft shadow, to go under the shape. */
  shadow(paint: Paint = "#0006", options: ShadowOptions = {}): Vec4 {
    const { offset = [0.02, -0.03], blur = 0.05 } = checkOptions("shadow", options, ["offset", "blur"]);
    const reach = asSize("shadow: blur", blur).max(pixelSize().mul(0.75));
    const distance = this.distance(position.sub(asVec2("shadow: offset", offset)));
    return paintAt("shadow", paint, position, distance.div(reach).smoothstep(1, -1));
  }

  /** Paints the inside, and a light that fades to nothing `radius` from the edge. */
  glow(paint: Paint, radius: FloatLike = 0.2): Vec4 {
    const reach = asSize("glow: the radius", radius).max(pixelSize());
    return paintAt("glow", paint, position, minus(1, this.distance().div(reach)).clamp(0, 1).pow(3));
  }

  /** The field at `position`, and the share of a pixel that lies inside an edge, given the field's value past that edge. */
  private edge(): [distance: Float, coverage: (past: Float) => Float] {
    const notes = { warped: false };
    const distance = painted(this.field(position, notes).named("shape"));
    const pixels = notes.warped ? unitInPixels().div(steepness(distance).max(1e-9)) : unitInPixels();
    return [distance, (past) => minus(0.5, past.mul(pixels)).clamp(0, 1)];
  }

  private seenFrom(move: (p: Vec2) => Vec2): Shape {
    const { field } = this;
    return new Shape(
      composed(function* (p) {
        return yield [field, move(p)];
      }),
    );
  }

  private reshaped(change: (distance: Float, p: Vec2) => Float, warps = false): Shape {
    const { field } = this;
    return new Shape(
      composed(function* (p, notes) {
        notes.warped ||= warps;
        return change(yield [field, p], p);
      }),
    );
  }

  private combined(caller: string, other: Shape, join: (a: Float, b: Float) => Float): Shape {
    const [first, second] = [this.field, asShape(`${caller}: the other shape`, other).field];
    return new Shape(
      composed(function* (p) {
        return join(yield [first, p], yield [second, p]);
      }),
    );
  }
}
