import type { AnyFn } from "../expression/fn.js";
import { type Float, float, fn } from "../language/index.js";
import type { ShapeTree } from "../library/sdf/tree.js";
import { affordable } from "./budget.js";
import { march } from "./march.js";
import { sceneOf } from "./scene.js";

const MOST_STEPS = 1024;

/** As a share of the distance from the origin. */
const TOLERANCE = 1e-6;

/**
 * A function that marches one leg of a ray, between two distances along it. It gives how far it came, and whether it hit or
 * is over. A `daring` leg takes ever longer strides.
 */
export function legOf(tree: ShapeTree): AnyFn {
  const scene = sceneOf(tree);
  return fn(
    "raycast",
    ["vec3 origin", "vec3 direction", "float from", "float to", "float daring"],
    (origin, direction, from, to, daring) => {
      const tolerance = (along: Float): Float => along.add(origin.length()).mul(TOLERANCE).add(1e-12);
      const margin = tolerance(scene.spanOf({ origin, direction }, float(0)).enters.min(to))
        .mul(8)
        .add(1e-9);
      const { enters, leaves } = scene.spanOf({ origin, direction }, margin);
      const { travelled, isHit, isOver } = march(
        (p, along) => scene.room(p, along.sub(enters)),
        { origin, direction, from: enters.max(from), to: leaves.min(to) },
        {
          steps: Math.max(Math.min(Math.floor(affordable(scene.cost)), MOST_STEPS), 1),
          tolerance,
          pixel: tolerance,
          size: (along) => along.sub(enters).mul(daring),
          shallowest: 1e-4,
        },
      );
      return { travelled, isHit: isHit.and(isOver), isOver };
    },
  );
}
