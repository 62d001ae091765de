import {
  adviseOn,
  asFloat,
  asSize,
  asVec3,
  DESCRIPTION,
  directionAt,
  type Float,
  type FloatLike,
  type NoMore,
  refuseExtra,
  unturn,
  type Vec3,
  type Vec3Like,
  vec3,
} from "../../language/index.js";
import { distanceOf } from "../sdf/expand.js";
import { Field, normalOf, pointTypeOf, type Space } from "../sdf/field.js";
// biome-ignore lint/suspicious/noImportCycles: shapes and solids turn into each other, in methods only
import { Shape } from "../sdf/shape.js";
import { banded, elongated, reoriented, SAME, step } from "../sdf/steps.js";
import { type Finish, type SolidPaint, toCoat } from "./coat.js";
import { asDirection, inSpace, moveOf, toPoint } from "./points.js";
import { sliced } from "./sweeps.js";
import { twisted, unturnAbout } from "./turns.js";

export const SPACE: Space<Solid> = {
  type: "vec3",
  module: "sdf3",
  noun: "solid",
  example: "sdf3.sphere(1) or shape.extrude(0.2)",
  make: (tree) => new Solid(tree),
};

export const isSolid = (value: unknown): value is Solid => pointTypeOf(value) === "vec3";

/** An immutable 3D solid, as a signed distance that is negative inside. Each method makes a new one. */
export class Solid extends Field<Solid, "vec3"> {
  static {
    adviseOn(
      Solid.prototype,
      ["fill", "stroke", "outline", "over"],
      "is not for solids. Colour one with .paint(colour) and draw it with raymarch(solid), or take a .slice().",
    );
  }

  get [DESCRIPTION](): string {
    return 'a solid (draw it with raymarch(solid), or export fn("f", ["vec3 p"], (p) => solid.distance(p)))';
  }

  /** @internal */
  get space(): Space<Solid> {
    return SPACE;
  }

  /** The signed distance from a point. */
  distance(p: Vec3Like, ...extra: NoMore): Float {
    refuseExtra("distance", extra);
    return distanceOf(this.tree, toPoint(asVec3("distance: p", p)));
  }

  /** The unit direction in which the distance grows: outwards, at the surface. */
  normal(p: Vec3Like, ...extra: NoMore): Vec3 {
    refuseExtra("normal", extra);
    return inSpace(normalOf(this.tree, toPoint(asVec3("normal: p", p))));
  }

  /** Turns it about the x axis, counter-clockwise as seen from +x, by an angle in radians. */
  rotateX(angle: FloatLike, ...extra: NoMore): Solid {
    return this.turned("rotateX", 0, angle, extra);
  }

  /** Turns it about the y axis, counter-clockwise as seen from +y, by an angle in radians. */
  rotateY(angle: FloatLike, ...extra: NoMore): Solid {
    return this.turned("rotateY", 1, angle, extra);
  }

  /** Turns it about the z axis, counter-clockwise as seen from +z, by an angle in radians. */
  rotateZ(angle: FloatLike, ...extra: NoMore): Solid {
    return this.turned("rotateZ", 2, angle, extra);
  }

  /** Turns it about an axis through the origin, counter-clockwise as seen from its tip. By default that is z, as for a shape. */
  rotate(angle: FloatLike, axis?: Vec3Like, ...extra: NoMore): Solid {
    if (axis === undefined) return this.turned("rotate", 2, angle, extra);
    refuseExtra("rotate", extra);
    const [about, turn] = [asDirection("rotate: the axis", axis), directionAt(asFloat("rotate: the angle", angle))];
    return new Solid(
      reoriented(
        "turned",
        this.tree,
        moveOf((p) => unturnAbout(about, turn, p)),
      ),
    );
  }

  /** Adds its mirror image, front for back. */
  mirrorZ(...extra: NoMore): Solid {
    refuseExtra("mirrorZ", extra);
    return this.mirroredAlong(2);
  }

  /** Adds its mirror image in the plane through the origin with this normal. */
  mirror(normal: Vec3Like, ...extra: NoMore): Solid {
    refuseExtra("mirror", extra);
    const facing = asDirection("mirror: the normal", normal);
    return this.mirrored((p) => p.reflect(toPoint(facing)));
  }

  /** Cuts it across each axis, pulls the parts this far apart, and bridges the gaps. */
  elongate(x: FloatLike, y: FloatLike = 0, z: FloatLike = 0, ...extra: NoMore): Solid {
    refuseExtra("elongate", extra);
    const gaps = Object.entries({ x, y, z }).map(([axis, gap]) => asSize(`elongate: ${axis}`, gap));
    return new Solid(elongated(this.tree, toPoint(vec3(gaps).mul(0.5))));
  }

  /** Turns it about the y axis by this many radians for each unit of height. */
  twist(rate: FloatLike, ...extra: NoMore): Solid {
    refuseExtra("twist", extra);
    return new Solid(twisted(this.tree, asFloat("twist: the rate", rate)));
  }

  /** Hollows it out, leaving a wall of this thickness that is centred on the surface. */
  shell(thickness: FloatLike, ...extra: NoMore): Solid {
    refuseExtra("shell", extra);
    return new Solid(banded("hollow", this.tree, asSize("shell: the thickness", thickness)));
  }

  /** Colours whatever in it has no paint yet. A function is given the point, and its pattern moves with the solid. */
  paint(colour: SolidPaint, options: Finish = {}): Solid {
    const coat = toCoat("paint", colour, options) as never;
    return new Solid(step("painted", this.tree, { distance: SAME, reach: SAME, coat }));
  }

  /** The shape that it has in the plane at this z, by default 0. */
  slice(z: FloatLike = 0, ...extra: NoMore): Shape {
    refuseExtra("slice", extra);
    return new Shape(sliced(this.tree, asFloat("slice: z", z)));
  }

  private turned(caller: string, axis: number, angle: FloatLike, extra: NoMore): Solid {
    refuseExtra(caller, extra);
    const turn = directionAt(asFloat(`${caller}: the angle`, angle));
    return new Solid(
      reoriented(
        "turned",
        this.tree,
        moveOf((p) => unturn(axis, p, turn)),
      ),
    );
  }
}
