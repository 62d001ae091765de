import { type Float, float, fn, type Vec3 } from "../language/index.js";
import type { ShapeTree } from "../library/sdf/tree.js";
import { affordable } from "./budget.js";
import { march } from "./march.js";
import { sceneOf } from "./scene.js";

const MOST_STEPS = 1024;

/** As a share of the distance from the origin. */
const TOLERANCE = 1e-6;

/** A function that gives how far a ray goes before it meets a solid, or -1 if that is not within `far`. */
export function raycastOf(tree: ShapeTree) {
  const scene = sceneOf(tree);
  return fn("raycast", ["vec3 origin", "vec3 towards", "float far"], (origin, towards, far) => {
    const ray = { origin, direction: towards.normalize() };
    const tolerance = (travelled: Float): Float => travelled.add(origin.length()).mul(TOLERANCE);
    const { enters, leaves } = scene.spanOf(
      ray,
      scene.spanOf(ray, float(0)).enters.min(far).pipe(tolerance).mul(8).add(1e-9),
    );
    const { travelled, isHit } = march(
      (p: Vec3) => scene.distance(p).mul(scene.pace),
      { ...ray, from: enters, to: leaves.min(far) },
      {
        steps: Math.max(Math.min(Math.floor(affordable(scene.cost)), MOST_STEPS), 1),
        tolerance: (along) => tolerance(along).add(1e-12),
        pixel: tolerance,
        size: (along) => along.sub(enters).add(tolerance(along).mul(100)),
      },
    );
    return isHit.select(travelled, -1);
  });
}
