import { traceFunction } from "../ir/body.js";
import { type Bool, type Float, float, foldedIfConstant, greatestOf, type Vec3, wrap } from "../language/index.js";
import { boxOf } from "../library/sdf/bounds.js";
import { distanceOf } from "../library/sdf/expand.js";
import { HORIZON } from "../library/sdf/reach.js";
import type { ShapeTree } from "../library/sdf/tree.js";
import { inSpace } from "../library/sdf3/sweeps.js";
import { type Cost, costOf } from "../passes/cost.js";
import type { Ray } from "../picture/layers/camera.js";
import { crossing } from "./march.js";
import { steepnessOf } from "./steepness.js";

/** A solid, made ready for rays. */
export interface Scene {
  distance(p: Vec3): Float;
  /** The share of the distance that a ray can safely step. */
  readonly pace: Float;
  /** That of one distance. */
  readonly cost: Cost;
  /** It has no end in some direction. */
  readonly isEndless: Bool;
  /** Where a ray enters and leaves its box, grown by a margin. */
  spanOf(ray: Ray, margin: Float): { enters: Float; leaves: Float };
}

export function sceneOf(tree: ShapeTree): Scene {
  const distance = (p: Vec3): Float => distanceOf(tree, p as never);
  // As a function, it leaves out what is the same for every point.
  const routine = traceFunction([{ name: "p", type: "vec3" }], ([p]) => ({
    name: "distance",
    role: "function",
    results: [distance(wrap(p)).node],
  }));
  const [low, high] = boxOf(tree, "vec3").map((corner) => inSpace(corner).clamp(-HORIZON, HORIZON));
  return {
    distance,
    pace: foldedIfConstant(float(1).div(steepnessOf(tree))).named("pace"),
    cost: costOf(routine),
    isEndless: greatestOf(high.max(low.neg())).greaterThanEqual(HORIZON).named("isEndless"),
    spanOf: ({ origin, direction }, margin) =>
      crossing(origin, direction, low.sub(margin).named("low"), high.add(margin).named("high")),
  };
}
