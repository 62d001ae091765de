import {
  adviseOn,
  asCount,
  asFloat,
  asSize,
  asSizes,
  asVec2,
  CHOOSE,
  type Choosable,
  type Chooser,
  checkFunction,
  checkName,
  DESCRIPTION,
  directionAt,
  type Float,
  type FloatLike,
  type ImageOptions,
  type NoMore,
  numbersIn,
  operate,
  type Paint,
  paintAt,
  position,
  refuseExtra,
  reject,
  type Sizes,
  slopes,
  toNode,
  type Vec2,
  type Vec2Like,
  type Vec4,
  variesByPixel,
  vec2,
} from "../../language/index.js";
import { bent } from "./bend.js";
import { fitted, measured, type ShapeBounds } from "./bounds.js";
import { distanceOf } from "./expand.js";
import { type JoinOptions, toJoin } from "./joins.js";
import { asLines, fillCover, glowCover, type ShadowOptions, shadowCover, strokeCover } from "./paint.js";
import { endless, further, nearer, type Reach } from "./reach.js";
import { displaced, elongated, flipped, named, reshaped, scaled, translated, turned, warped } from "./steps.js";
import { makeTree, type ShapeTree, type Traits } from "./tree.js";

export const isShape = (value: unknown): value is Shape => (value as Shape | undefined)?.tree?.form !== undefined;

export const asShape = (subject: string, value: unknown): Shape =>
  isShape(value) ? value : reject(subject, "a shape, such as sdf.circle(1)", value);

const ONLY_PATHS = "sdf.path() and text() make those, and only translate, rotate and an even scale keep them so.";

function refusePen(caller: string, extra: readonly unknown[]): void {
  if (Object.keys(Object(extra[0])).some((key) => key === "cap" || key === "join"))
    throw new TypeError(`${caller}: caps and joins are for paths. ${ONLY_PATHS}`);
  refuseExtra(caller, extra);
}

function joined(
  caller: string,
  word: string,
  shapes: readonly [Shape, Shape],
  distance: (a: Float, b: Float) => Float,
  reach: (a: Reach, b: Reach) => Reach,
  traits: Traits = {},
): Shape {
  const parts = shapes.map((shape) => asShape(`${caller}: the other shape`, shape).tree);
  return new Shape(
    makeTree({
      form: "join",
      word,
      parts,
      distance: { combine: ([a, b]) => distance(a, b) },
      reach: { combine: ([a, b]) => reach(a, b) },
      ...traits,
    }),
  );
}

const mirrored = (shape: Shape, reflect: (p: Vec2) => Vec2): Shape =>
  joined("mirror", "mirrored", [shape, new Shape(flipped(shape.tree, reflect))], (a, b) => a.min(b), further, {
    keepsLines: true,
  });

/** An immutable 2D shape, as a signed distance that is negative inside. Each method makes a new one. */
export class Shape implements Choosable<Shape> {
  constructor(
    /** @internal */
    readonly tree: ShapeTree,
  ) {}

  static {
    adviseOn(
      Shape.prototype,
      ["over", "clip", "opacity"],
      "is for pictures. Paint the shape first, with .fill(colour).",
    );
    adviseOn(Shape.prototype, ["trim", "dash"], `is for paths. ${ONLY_PATHS}`);
  }

  get [DESCRIPTION](): string {
    return "a shape (paint it with .fill(colour), or measure it with .distance())";
  }

  /** @internal */
  [CHOOSE](caller: string, items: readonly unknown[], choose: Chooser): Shape {
    const parts = items.map((item) => asShape(`${caller}: beside a shape, each choice`, item).tree);
    // A mistake in the condition is to be reported now, from the line that has it.
    choose(parts.map(() => 0));
    const rule = { combine: choose as never };
    return new Shape(makeTree({ form: "join", word: "chosen", parts, keepsLines: true, distance: rule, reach: rule }));
  }

  /** The signed distance from a point, by default `position`. */
  distance(p: Vec2Like = position, ...extra: NoMore): Float {
    refuseExtra("distance", extra);
    return distanceOf(this.tree, asVec2("distance: p", p));
  }

  /** The unit direction in which the distance grows: outwards, at the edge. */
  normal(p: Vec2Like = position, ...extra: NoMore): Vec2 {
    refuseExtra("normal", extra);
    const point = asVec2("normal: p", p);
    // Right on an edge, a distance that is the root of a square has no slope.
    const nudge = point.abs().dot([1e-6, 1e-6]).add(1e-7).named("nudge");
    const isOnEdge = this.distance(point).abs().lessThan(nudge.mul(0.25));
    const probe = isOnEdge.select(point.add(nudge.mul([2.4, 1.7])), point).named("probe");
    return slopes(this.distance(probe), probe).normalize();
  }

  /** A box that holds it, at the given time and params. It may be larger than it need be. */
  bounds(options: Partial<ImageOptions> = {}): ShapeBounds {
    return measured(this.tree, options);
  }

  /** The same shape, as a function of this name in an export. */
  named(name: string, ...extra: NoMore): this {
    refuseExtra("named", extra);
    const tree = named(this.tree, checkName("named: the name", name));
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, { tree });
  }

  /** Passes this to a function, to keep a chain flowing. */
  pipe<Args extends unknown[], R>(f: (shape: this, ...args: Args) => R, ...args: Args): R {
    return checkFunction("pipe: the argument", f)(this, ...args);
  }

  /** Moves it. */
  translate(...by: [x: FloatLike, y: FloatLike] | [offset: Vec2Like]): Shape {
    refuseExtra("translate", by.slice(2));
    return new Shape(translated(this.tree, asVec2("translate: the offset", by.length === 1 ? by[0] : by)));
  }

  /** Turns it counter-clockwise about the origin, by an angle in radians. */
  rotate(angle: FloatLike, ...extra: NoMore): Shape {
    refuseExtra("rotate", extra);
    const turn = directionAt(asFloat("rotate: the angle", angle));
    return new Shape(turned(this.tree, turn));
  }

  /** Scales it about the origin, by one factor or one for each axis. A negative factor flips it, and one that varies stays at least 1e-6 in size. */
  scale(...by: [x: FloatLike, y: FloatLike] | [factor: FloatLike | Vec2Like]): Shape {
    refuseExtra("scale", by.slice(2));
    const [subject, given] = ["scale: the factor", by.length === 1 ? by[0] : by];
    const factors = (toNode(subject, given).type === "float" ? asFloat : asVec2)(subject, given);
    return new Shape(scaled(this.tree, factors, numbersIn(factors)?.includes(0) === false));
  }

  /** Centres its `bounds` on the origin, and scales it evenly to just fit a box of [width, height], or a square. */
  fit(...size: Sizes): Shape {
    refuseExtra("fit", size.slice(2));
    return new Shape(fitted(this.tree, asSizes("fit: the size", size)));
  }

  /** Adds its mirror image, left for right. */
  mirrorX(...extra: NoMore): Shape {
    refuseExtra("mirrorX", extra);
    return mirrored(this, (p) => vec2(p.x.neg(), p.y));
  }

  /** Adds its mirror image, top for bottom. */
  mirrorY(...extra: NoMore): Shape {
    refuseExtra("mirrorY", extra);
    return mirrored(this, (p) => vec2(p.x, p.y.neg()));
  }

  /** Adds its mirror image in the line through the origin at this angle to the x axis. */
  mirror(angle: FloatLike, ...extra: NoMore): Shape {
    refuseExtra("mirror", extra);
    const turn = directionAt(asFloat("mirror: the angle", angle).mul(2));
    return mirrored(this, (p) => operate<Vec2>("rotate", p, turn).mul([1, -1]));
  }

  /** Cuts it along both axes, pulls the parts this far apart, and bridges the gaps. */
  elongate(x: FloatLike, y: FloatLike = 0, ...extra: NoMore): Shape {
    refuseExtra("elongate", extra);
    return new Shape(elongated(this.tree, vec2(asSize("elongate: x", x), asSize("elongate: y", y)).mul(0.5)));
  }

  /** Bends the x axis into a circle of radius 1 / curvature. A positive curvature curls the ends up. */
  bend(curvature: FloatLike, ...extra: NoMore): Shape {
    refuseExtra("bend", extra);
    return new Shape(bent(this.tree, asFloat("bend: the curvature", curvature)));
  }

  /** Shows at each point what the shape has at the point that `move` returns. */
  warp(move: (p: Vec2) => Vec2Like, ...extra: NoMore): Shape {
    refuseExtra("warp", extra);
    checkFunction("warp: the argument", move);
    return new Shape(warped("warped", this.tree, (p) => asVec2("warp: the result", move(p))));
  }

  /** Pushes the edge outwards by an amount that varies from point to point. */
  displace(amount: FloatLike | ((p: Vec2) => FloatLike), ...extra: NoMore): Shape {
    refuseExtra("displace", extra);
    const amountAt = (p: Vec2): Float =>
      asFloat("displace: the amount", typeof amount === "function" ? amount(p) : amount);
    return new Shape(
      displaced(this.tree, amountAt, typeof amount !== "function" && !variesByPixel(amountAt(position))),
    );
  }

  /** What is in either shape. */
  union(other: Shape, join?: JoinOptions): Shape {
    const { min, reach, isSoft } = toJoin("union", join);
    return joined("union", "joined", [this, other], min, reach, { isSoft, keepsLines: !isSoft });
  }

  /** What is in both shapes. */
  intersect(other: Shape, join?: JoinOptions): Shape {
    const { max, isSoft } = toJoin("intersect", join);
    return joined("intersect", "cropped", [this, other], max, nearer, { isSoft, crop: isSoft ? undefined : "keeps" });
  }

  /** What is in this shape but not the other. */
  subtract(other: Shape, join?: JoinOptions): Shape {
    const { max, isSoft } = toJoin("subtract", join);
    return joined(
      "subtract",
      "cut",
      [this, other],
      (a, b) => max(a, b.neg()),
      (first) => first,
      { isSoft, crop: isSoft ? undefined : "removes" },
    );
  }

  /** What is in one shape but not both. */
  xor(other: Shape, join?: JoinOptions): Shape {
    const { max, isSoft } = toJoin("xor", join);
    return joined("xor", "exclusive", [this, other], (a, b) => max(a.min(b), a.max(b).neg()), further, { isSoft });
  }

  /** This shape where `t` is 0, the other where it is 1, and a blend between. */
  morph(other: Shape, t: FloatLike, ...extra: NoMore): Shape {
    refuseExtra("morph", extra);
    const share = asFloat("morph: t", t);
    const reach = (a: Reach, b: Reach): Reach => share.clamp(0, 1).equal(share).select(further(a, b), endless());
    return joined("morph", "morphed", [this, other], (a, b) => a.mix(b, share), reach, { isWarped: true });
  }

  /** Grows it by a distance, which rounds its corners. A negative distance shrinks it. */
  offset(distance: FloatLike, ...extra: NoMore): Shape {
    refuseExtra("offset", extra);
    const amount = asFloat("offset: the distance", distance);
    return new Shape(reshaped("grown", this.tree, (d) => d.sub(amount), amount));
  }

  /** A band of this width, centred on the edge. */
  outline(width: FloatLike, ...extra: NoMore): Shape {
    refusePen("outline", extra);
    const half = asSize("outline: the width", width).mul(0.5);
    return new Shape(reshaped("outlined", asLines(this.tree), (d) => d.abs().sub(half), half));
  }

  /** Bands of this width with equal gaps, from the edge inwards. */
  onion(width: FloatLike, layers: FloatLike = 3, ...extra: NoMore): Shape {
    refuseExtra("onion", extra);
    const [size, count] = [asSize("onion: the width", width), asCount("onion: layers", layers, 1)];
    const [pitch, half] = [size.mul(2), size.mul(0.5)];
    const layerAt = (d: Float): Float => d.neg().div(pitch).round().clamp(0, count.sub(1)).named("layer");
    return new Shape(reshaped("layered", this.tree, (d) => d.add(layerAt(d).mul(pitch)).abs().sub(half), half));
  }

  /** Swaps inside and outside. */
  invert(...extra: NoMore): Shape {
    refuseExtra("invert", extra);
    return new Shape(reshaped("inverted", this.tree, (d) => d.neg()));
  }

  /** 1 inside and 0 outside, antialiased over one pixel. */
  mask(...extra: NoMore): Float {
    refuseExtra("mask", extra);
    return fillCover(this.tree);
  }

  /** Paints the inside. A function is given `position`. */
  fill(paint: Paint, ...extra: NoMore): Vec4 {
    refuseExtra("fill", extra);
    return paintAt("fill", paint, position, this.mask());
  }

  /** Paints a line centred on the edge, 0.02 wide by default. */
  stroke(paint: Paint, width: FloatLike = 0.02, ...extra: NoMore): Vec4 {
    refusePen("stroke", extra);
    return paintAt("stroke", paint, position, strokeCover(this.tree, asSize("stroke: the width", width)));
  }

  /** Paints only a soft shadow, to go under the shape. */
  shadow(paint: Paint = "#0006", options: ShadowOptions = {}): Vec4 {
    return paintAt("shadow", paint, position, shadowCover(this.tree, options));
  }

  /** Paints the inside, and a light that fades to nothing `radius` from the edge. */
  glow(paint: Paint, radius: FloatLike = 0.2, ...extra: NoMore): Vec4 {
    refuseExtra("glow", extra);
    return paintAt("glow", paint, position, glowCover(this.tree, asSize("glow: the radius", radius)));
  }
}
