import {
  asSize,
  checkOptions,
  cornerDistance,
  type Float,
  type FloatLike,
  type Point,
  type Vec2,
  type Vec3,
  vec2,
  vec3,
} from "../../language/index.js";
import type { Reach } from "../sdf/reach.js";
import { SAME, step } from "../sdf/steps.js";
import type { ShapeTree } from "../sdf/tree.js";

// The steps between the plane and space.

/** How the edges of an extrusion's two faces are finished: at most one way, which stops at half the depth. */
export interface ExtrudeOptions {
  /** Rounds them off with this radius. By a sharper corner of the shape, the distance is a bound. */
  readonly bevel?: FloatLike;
  /** Cuts them off at 45°, this far along each side. The distance is a bound. */
  readonly chamfer?: FloatLike;
}

/** The trees of solids type their points as those of shapes do. */
export const inSpace = (p: Point): Vec3 => p as never;

/** A point's distance from the y axis, and its height. */
export const aboutY = (p: Vec3): Vec2 => vec2(p.xz.length(), p.y);

/** The distance to a slab of a shape, from the distance to that shape and the height above the slab's middle. */
export const slabDistance = (across: Float, height: Float, half: Float, radius: FloatLike = 0): Float =>
  cornerDistance(vec2(across, height.abs().sub(half)).add(radius).named("past")).sub(radius);

export function extruded(part: ShapeTree, depth: Float, options: ExtrudeOptions): ShapeTree {
  const { bevel, chamfer } = checkOptions("extrude", options, ["bevel", "chamfer"]);
  if (bevel !== undefined && chamfer !== undefined)
    throw new TypeError("extrude: got both bevel and chamfer. Choose one.");
  const half = depth.mul(0.5).named("halfDepth");
  const [radius, cut] = Object.entries({ bevel, chamfer }).map(([name, size = 0]) =>
    asSize(`extrude: ${name}`, size).min(half),
  );
  function distance(across: Float, z: Float): Float {
    const slab = slabDistance(across, z, half, radius);
    return chamfer === undefined ? slab : slab.max(across.add(z.abs()).sub(half).add(cut).mul(Math.SQRT1_2));
  }
  function reach({ x, y }: Reach, { xy, z }: Vec3): Reach {
    return vec3(x.mul(xy.length()).add(z.abs().mul(half)), y.max(1), 0);
  }
  return step("extruded", part, {
    partType: "vec2",
    keepsLines: false,
    distance: { move: (p) => p.xy, combine: ([d], p) => distance(d, inSpace(p).z) },
    reach: {
      move: (direction) => direction.xy.normalize(),
      combine: ([inner], direction) => reach(inner, inSpace(direction)),
    },
  });
}

const REVOLVE = { combine: <V>([inner]: readonly V[]): V => inner, move: (p: Point): Point => aboutY(inSpace(p)) };

export const revolved = (part: ShapeTree): ShapeTree =>
  step("revolved", part, { partType: "vec2", keepsLines: false, distance: REVOLVE, reach: REVOLVE });

/** The nearest point of the solid may lie off the plane, so the field is no steeper than a distance, but may be less so. */
export const sliced = (part: ShapeTree, z: Float): ShapeTree =>
  step("sliced", part, {
    partType: "vec3",
    keepsLines: false,
    isWarped: true,
    isStretched: true,
    distance: { ...SAME, move: (p) => vec3(p, z) as never },
    reach: { ...SAME, move: (direction) => vec3(direction, 0) as never },
  });
