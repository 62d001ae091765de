import {
  adviseOn,
  asCount,
  asFloat,
  asPoint,
  asSize,
  asSizes,
  CHOOSE,
  type Choosable,
  type Chooser,
  checkFunction,
  checkName,
  type Expr,
  type Float,
  type FloatLike,
  type ImageOptions,
  type Like,
  lanesOf,
  type NoMore,
  numbersIn,
  type Point,
  type PointType,
  refuseExtra,
  reject,
  slopes,
  toNode,
  variesByPixel,
} from "../../language/index.js";
import { bent } from "./bend.js";
import { fitted, measured, type ShapeBounds } from "./bounds.js";
import { distanceOf } from "./expand.js";
import { type JoinOptions, toJoin } from "./joins.js";
import { alongAxes, axesOf, endless, further, nearer, type Reach } from "./reach.js";
import { displaced, named, reoriented, reshaped, scaled, translated, warped } from "./steps.js";
import { type Minimum, makeTree, type ShapeTree, type Traits } from "./tree.js";

/** The plane or space, and the shapes or solids that live in it. */
export interface Space<F = unknown> {
  readonly type: PointType;
  /** What holds its primitives: "sdf" or "sdf3". */
  readonly module: string;
  readonly noun: string;
  readonly example: string;
  make(tree: ShapeTree): F;
}

/** The type of the points of a shape or a solid. It goes by form, as a user's file may import another copy of the library. */
export const pointTypeOf = (value: unknown): PointType | undefined =>
  (value as Partial<Field<never, never>>)?.space?.type;

/** Checks that an argument lives in a space, and gives its tree. */
export const treeIn = ({ type, noun, example }: Space, subject: string, value: unknown): ShapeTree =>
  pointTypeOf(value) === type
    ? (value as Field<never, never>).tree
    : reject(subject, `a ${noun}, such as ${example}`, value);

/** One argument for each axis. */
export type PerAxis<T, V = FloatLike> = T extends "vec2" ? [x: V, y: V] : [x: V, y: V, z: V];

/** Right on an edge, a distance that is the root of a square has no slope. That is taken the first of these ways that leads off it. */
const NUDGES = [
  [2.4, 1.7, 1.3],
  [-1.9, 2.2, 0.8],
];

/** The unit direction in which a shape's distance grows. */
export function normalOf(tree: ShapeTree, point: Point): Point {
  const nudge = point
    .abs()
    .dot(alongAxes(point.type, () => 1e-6))
    .add(1e-7)
    .named("nudge");
  const probe = NUDGES.reduce((soFar: Point, way) => {
    const isOnEdge = distanceOf(tree, soFar).abs().lessThan(nudge.mul(0.25));
    return isOnEdge.select(point.add(nudge.mul(alongAxes(point.type, (axis) => way[axis]))), soFar).named("probe");
  }, point);
  return slopes(distanceOf(tree, probe), probe).normalize();
}

/** What shapes and solids share: an immutable signed distance that is negative inside. Each method makes a new one. */
export abstract class Field<Self, T extends PointType> implements Choosable<Self> {
  constructor(
    /** @internal */
    readonly tree: ShapeTree,
  ) {}

  static {
    adviseOn(
      Field.prototype,
      ["repeat"],
      "is not a method. Use sdf.repeat(spacing, shape) or sdf3.repeat(spacing, solid).",
    );
  }

  /** @internal */
  abstract get space(): Space<Self>;

  /** @internal */
  [CHOOSE](caller: string, items: readonly unknown[], choose: Chooser): Self {
    const { space } = this;
    const parts = items.map((item) => treeIn(space, `${caller}: beside a ${space.noun}, each choice`, item));
    // A mistake in the condition is to be reported now, from the line that has it.
    choose(parts.map(() => 0));
    const rule = { combine: choose as never };
    return space.make(
      makeTree({ form: "join", word: "chosen", logic: "choice", parts, keepsLines: true, distance: rule, reach: rule }),
    );
  }

  /** A box that holds it, at the given time and params. It may be larger than it need be. */
  bounds(options: Partial<ImageOptions> = {}): ShapeBounds<PerAxis<T, number>> {
    return measured(this.tree, this.space.type, options) as never;
  }

  /** The same, as a function of this name in an export. */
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
  translate(...by: PerAxis<T> | [offset: Like<T>]): Self {
    const offset = asPoint("translate: the offset", this.oneOrEach("translate", by), this.space.type);
    return this.space.make(translated(this.tree, offset.named("offset")));
  }

  /** Scales it about the origin, by one factor or one for each axis. A negative factor flips it, and one that varies stays at least 1e-6 in size. */
  scale(...by: PerAxis<T> | [factor: FloatLike | Like<T>]): Self {
    const [subject, given] = ["scale: the factor", this.oneOrEach("scale", by)];
    const isEven = toNode(subject, given).type === "float";
    const factors = isEven ? asFloat(subject, given) : asPoint(subject, given, this.space.type);
    return this.space.make(scaled(this.tree, factors, numbersIn(factors)?.includes(0) === false));
  }

  /** Centres its `bounds` on the origin, and scales it evenly to just fit a box with these sides, or with one for all. */
  fit(...size: PerAxis<T> | [size: FloatLike | Like<T>]): Self {
    const sides = asSizes("fit: the size", this.oneOrEach("fit", size), this.space.type);
    return this.space.make(fitted(this.tree, sides));
  }

  /** Adds its mirror image, left for right. */
  mirrorX(...extra: NoMore): Self {
    refuseExtra("mirrorX", extra);
    return this.mirroredAlong(0);
  }

  /** Adds its mirror image, top for bottom. */
  mirrorY(...extra: NoMore): Self {
    refuseExtra("mirrorY", extra);
    return this.mirroredAlong(1);
  }

  /** Bends the x axis into a circle of radius 1 / curvature. A positive curvature curls the ends up. */
  bend(curvature: FloatLike, ...extra: NoMore): Self {
    refuseExtra("bend", extra);
    return this.space.make(bent(this.tree, asFloat("bend: the curvature", curvature), this.space.type));
  }

  /** Shows at each point what it has at the point that `move` returns. */
  warp(move: (p: Expr<T>) => Like<T>, ...extra: NoMore): Self {
    refuseExtra("warp", extra);
    checkFunction("warp: the argument", move);
    return this.space.make(warped("warped", this.tree, (p) => asPoint("warp: the result", move(p as never), p.type)));
  }

  /** Pushes the edge outwards by an amount that varies from point to point. */
  displace(amount: FloatLike | ((p: Expr<T>) => FloatLike), ...extra: NoMore): Self {
    refuseExtra("displace", extra);
    const subject = "displace: the amount";
    const fixed = typeof amount === "function" ? undefined : asFloat(subject, amount);
    const amountAt = (p: Point): Float => fixed ?? asFloat(subject, (amount as (p: unknown) => unknown)(p));
    return this.space.make(displaced(this.tree, amountAt, fixed !== undefined && !variesByPixel(fixed)));
  }

  /** What is in either. */
  union(other: Self, join?: JoinOptions): Self {
    const { min, reach, isSoft } = toJoin("union", join);
    return this.joined("union", "joined", other, min, reach, { logic: "union", isSoft, keepsLines: !isSoft });
  }

  /** What is in both. */
  intersect(other: Self, join?: JoinOptions): Self {
    const { max, isSoft } = toJoin("intersect", join);
    return this.joined("intersect", "cropped", other, max, nearer, {
      isSoft,
      logic: "intersection",
      isCornered: this.isCornered(isSoft),
    });
  }

  /** What is in this but not the other. */
  subtract(other: Self, join?: JoinOptions): Self {
    const { max, isSoft } = toJoin("subtract", join);
    return this.joined(
      "subtract",
      "cut",
      other,
      (a, b) => max(a, b.neg()),
      (first) => first,
      { isSoft, logic: "difference", isCornered: this.isCornered(isSoft) },
    );
  }

  /** What is in one but not both. */
  xor(other: Self, join?: JoinOptions): Self {
    const { max, isSoft } = toJoin("xor", join);
    return this.joined("xor", "exclusive", other, (a, b) => max(a.min(b), a.max(b).neg()), further, { isSoft });
  }

  /** This where `t` is 0, the other where it is 1, and a blend between. */
  morph(other: Self, t: FloatLike, ...extra: NoMore): Self {
    refuseExtra("morph", extra);
    const share = asFloat("morph: t", t);
    const reach = (a: Reach, b: Reach): Reach => share.clamp(0, 1).equal(share).select(further(a, b), endless());
    return this.joined("morph", "morphed", other, (a, b) => a.mix(b, share), reach, { isWarped: true });
  }

  /** Grows it by a distance, which rounds its corners. A negative distance shrinks it. */
  offset(distance: FloatLike, ...extra: NoMore): Self {
    refuseExtra("offset", extra);
    const amount = asFloat("offset: the distance", distance);
    return this.space.make(reshaped("grown", this.tree, (d) => d.sub(amount), amount));
  }

  /** Bands of this width with equal gaps, from the edge inwards. */
  onion(width: FloatLike, layers: FloatLike = 3, ...extra: NoMore): Self {
    refuseExtra("onion", extra);
    const [size, count] = [asSize("onion: the width", width), asCount("onion: layers", layers, 1)];
    const [pitch, half] = [size.mul(2), size.mul(0.5)];
    const layerAt = (d: Float): Float => d.neg().div(pitch).round().clamp(0, count.sub(1)).named("layer");
    return this.space.make(reshaped("layered", this.tree, (d) => d.add(layerAt(d).mul(pitch)).abs().sub(half), half));
  }

  /** Swaps inside and outside. */
  invert(...extra: NoMore): Self {
    refuseExtra("invert", extra);
    return this.space.make(reshaped("inverted", this.tree, (d) => d.neg()));
  }

  protected mirrored(reflect: (p: Point) => Point): Self {
    const image = this.space.make(reoriented("flipped", this.tree, reflect));
    return this.joined("mirror", "mirrored", image, (a, b) => a.min(b), further, { keepsLines: true });
  }

  protected mirroredAlong(axis: number): Self {
    return this.mirrored((p) =>
      alongAxes(p.type, (each) => (each === axis ? lanesOf(p)[each].neg() : lanesOf(p)[each])),
    );
  }

  /** The one argument of a method, or its arguments for each axis as a vector. */
  private oneOrEach(caller: string, given: readonly unknown[]): unknown {
    refuseExtra(caller, given.slice(axesOf(this.space.type).length));
    return given.length === 1 ? given[0] : given;
  }

  /** Only a sharp cut in the plane has corners that a glow can round. */
  private isCornered(isSoft: boolean): boolean {
    return !isSoft && this.space.type === "vec2";
  }

  private joined(
    caller: string,
    word: string,
    other: unknown,
    distance: Minimum,
    reach: (a: Reach, b: Reach) => Reach,
    traits: Traits,
  ): Self {
    const { space, tree } = this;
    return space.make(
      makeTree({
        form: "join",
        word,
        parts: [tree, treeIn(space, `${caller}: the other ${space.noun}`, other)],
        distance: { combine: ([a, b]) => distance(a, b) },
        reach: { combine: ([a, b]) => reach(a, b) },
        ...traits,
      }),
    );
  }
}
