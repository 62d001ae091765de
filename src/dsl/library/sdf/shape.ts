import {
  adviseOn,
  asFloat,
  asSize,
  asVec2,
  DESCRIPTION,
  directionAt,
  type Float,
  type FloatLike,
  type NoMore,
  operate,
  type Paint,
  paintAt,
  position,
  refuseExtra,
  type Vec2,
  type Vec2Like,
  type Vec4,
  vec2,
} from "../../language/index.js";
// biome-ignore lint/suspicious/noImportCycles: shapes and solids turn into each other, in methods only
import { Solid } from "../sdf3/solid.js";
import { type ExtrudeOptions, extruded, revolved } from "../sdf3/sweeps.js";
import { distanceOf } from "./expand.js";
import { Field, normalOf, pointTypeOf, type Space } from "./field.js";
import { asLines, fillCover, glowCover, type ShadowOptions, shadowCover, strokeCover } from "./paint.js";
import { banded, elongated, turned } from "./steps.js";

export const PLANE: Space<Shape> = {
  type: "vec2",
  module: "sdf",
  noun: "shape",
  example: "sdf.circle(1)",
  make: (tree) => new Shape(tree),
};

export const isShape = (value: unknown): value is Shape => pointTypeOf(value) === "vec2";

const ONLY_PATHS = "sdf.path() and text() make those, and only translate, rotate and an even scale keep them so.";

function refusePen(caller: string, extra: readonly unknown[]): void {
  if (Object.keys(Object(extra[0])).some((key) => key === "cap" || key === "join"))
    throw new TypeError(`${caller}: caps and joins are for paths. ${ONLY_PATHS}`);
  refuseExtra(caller, extra);
}

/** An immutable 2D shape, as a signed distance that is negative inside. Each method makes a new one. */
export class Shape extends Field<Shape, "vec2"> {
  static {
    adviseOn(
      Shape.prototype,
      ["over", "clip", "opacity"],
      "is for pictures. Paint the shape first, with .fill(colour).",
    );
    adviseOn(Shape.prototype, ["paint"], "is for solids. Use .fill(colour), or .extrude(depth) first.");
    adviseOn(Shape.prototype, ["trim", "dash"], `is for paths. ${ONLY_PATHS}`);
  }

  get [DESCRIPTION](): string {
    return "a shape (paint it with .fill(colour), or measure it with .distance())";
  }

  /** @internal */
  get space(): Space<Shape> {
    return PLANE;
  }

  /** The signed distance from a point, by default `position`. */
  distance(p: Vec2Like = position, ...extra: NoMore): Float {
    refuseExtra("distance", extra);
    return distanceOf(this.tree, asVec2("distance: p", p));
  }

  /** The unit direction in which the distance grows: outwards, at the edge. */
  normal(p: Vec2Like = position, ...extra: NoMore): Vec2 {
    refuseExtra("normal", extra);
    return normalOf(this.tree, asVec2("normal: p", p));
  }

  /** Turns it counter-clockwise about the origin, by an angle in radians. */
  rotate(angle: FloatLike, ...extra: NoMore): Shape {
    refuseExtra("rotate", extra);
    const turn = directionAt(asFloat("rotate: the angle", angle));
    return new Shape(turned(this.tree, turn));
  }

  /** Adds its mirror image in the line through the origin at this angle to the x axis. */
  mirror(angle: FloatLike, ...extra: NoMore): Shape {
    refuseExtra("mirror", extra);
    const turn = directionAt(asFloat("mirror: the angle", angle).mul(2));
    return this.mirrored((p) => operate<Vec2>("rotate", p, turn).mul([1, -1]));
  }

  /** Cuts it along both axes, pulls the parts this far apart, and bridges the gaps. */
  elongate(x: FloatLike, y: FloatLike = 0, ...extra: NoMore): Shape {
    refuseExtra("elongate", extra);
    return new Shape(elongated(this.tree, vec2(asSize("elongate: x", x), asSize("elongate: y", y)).mul(0.5)));
  }

  /** A band of this width, centred on the edge. */
  outline(width: FloatLike, ...extra: NoMore): Shape {
    refusePen("outline", extra);
    return new Shape(banded("outlined", asLines(this.tree), asSize("outline: the width", width)));
  }

  /** A solid of this depth, centred along z, with the shape as its face. */
  extrude(depth: FloatLike, options: ExtrudeOptions = {}): Solid {
    return new Solid(extruded(this.tree, asSize("extrude: the depth", depth), options));
  }

  /** The solid that its right half sweeps out as it turns about the y axis. The distance is true if the shape is symmetric about that axis, or clear of it. */
  revolve(...extra: NoMore): Solid {
    refuseExtra("revolve", extra);
    return new Solid(revolved(this.tree));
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
