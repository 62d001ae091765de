import {
  asSize,
  checkOptions,
  cornerDistance,
  type Float,
  type FloatLike,
  foldedIfConstant,
  once,
  type Point,
  slopes,
  type Vec2,
  type Vec3,
  vec2,
  vec3,
} from "../../language/index.js";
import { distanceOf, reachOf } from "../sdf/expand.js";
import type { Reach } from "../sdf/reach.js";
import { SAME, step } from "../sdf/steps.js";
import { makeTree, type ShapeTree } from "../sdf/tree.js";
import { inSpace, toPoint } from "./points.js";

// The steps between the plane and space.

/** How the edges of an extrusion's two faces are finished: at most one way, which stops at half the depth. */
export interface ExtrudeOptions {
  /** Rounds them off with this radius. By a sharper corner of the shape, the distance is a bound. */
  readonly bevel?: FloatLike;
  /** Cuts them off at 45°, this far along each side. The distance is a bound. */
  readonly chamfer?: FloatLike;
}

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

const REVOLVE = { ...SAME, move: (p: Point): Point => aboutY(inSpace(p)) };

export const revolved = (part: ShapeTree): ShapeTree =>
  step("revolved", part, { partType: "vec2", keepsLines: false, distance: REVOLVE, reach: REVOLVE });

/** A field that is no steeper than a distance, over its own slope: to first order, the true distance. */
const withTrueSlope = (tree: ShapeTree): ShapeTree =>
  makeTree({
    form: "field",
    word: "evened",
    parts: [],
    reach: { combine: (_, direction) => reachOf(tree, direction) },
    distance: {
      combine(_, p) {
        const field = distanceOf(tree, p).named("field");
        return field.div(slopes(field, p).length().max(1e-2).named("slope"));
      },
    },
  });

/** The nearest point of the solid may lie off the plane, so the field may be less steep than a distance. */
export function sliced(part: ShapeTree, z: Float): ShapeTree {
  // On a face, the whole slice would be edge. So the plane is moved by next to nothing, towards the solid's middle.
  const [back, front] = [-1, 1].map((way) => reachOf(part, toPoint(vec3(0, 0, way))).x);
  const inwards = foldedIfConstant(
    front
      .sub(back)
      .mul(0.5)
      .step(z)
      .mul(2e-6)
      .sub(1e-6)
      .mul(z.abs().add(front.add(back).clamp(0, 1))),
  );
  const level = z.add(inwards).named("level");
  const slice: ShapeTree = step("sliced", part, {
    partType: "vec3",
    keepsLines: false,
    lines: once(() => withTrueSlope(slice)),
    isWarped: true,
    isGentle: true,
    distance: { ...SAME, move: (p) => toPoint(vec3(p, level)) },
    reach: { ...SAME, move: (direction) => toPoint(vec3(direction, 0)) },
  });
  return slice;
}
