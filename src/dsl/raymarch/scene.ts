import { traceFunction } from "../ir/body.js";
import {
  type Bool,
  type Float,
  float,
  foldedIfConstant,
  greatestOf,
  once,
  type Vec3,
  wrap,
} from "../language/index.js";
import { boxOf } from "../library/sdf/bounds.js";
import { distanceOf } from "../library/sdf/expand.js";
import { HORIZON } from "../library/sdf/reach.js";
import { nodesOf, type ShapeTree } from "../library/sdf/tree.js";
import { inSpace, toPoint } from "../library/sdf3/points.js";
import { type Cost, costOf } from "../passes/cost.js";
import type { Ray } from "../picture/layers/camera.js";
import { type Extent, extentOf } from "./extent.js";
import { crossing } from "./march.js";
import { isSampled, steepnessOf } from "./steepness.js";
import { isStretch, unstretched } from "./stretches.js";

/** A solid, made ready for rays. */
export interface Scene {
  /** How far a ray can safely step from a point, this far along it. */
  room(p: Vec3, travelled: Float): Float;
  /** The share of the field that is safe to step. */
  readonly pace: Float;
  /** What the tolerance of a hit is multiplied by, since `room` may be less than the distance. */
  readonly strictness: Float;
  /** As near to the true distance as can be told, which shadows and normals need. It may be too large. */
  distance(p: Vec3): Float;
  /** The `distance` and the room, for a shadow's ray. */
  clearance(p: Vec3, travelled: Float): Record<"gap" | "room", Float>;
  /** The `distance` is never too large, so the ball of that radius is empty. */
  readonly isBound: boolean;
  extent(): Extent;
  /** The size of the things around, this far along a ray. */
  sizeAt(travelled: Float): Float;
  /** The cost of one distance. */
  readonly cost: Cost;
  /** It has no end in some direction. */
  readonly isEndless: Bool;
  /** Where a ray enters and leaves its box, grown by a margin. */
  spanOf(ray: Ray, margin: Float): { enters: Float; leaves: Float };
}

/** Samples may miss a lone peak, so a ray through a sampled warp goes no further at once than this share of the things around. */
const MOST_ROOM = 1 / 12;

/** A stretched solid's field may be this share of the distance, and its outline is still true. */
const GENTLEST = 1 / 8;

function costOfField(field: (p: Vec3) => Float): Cost {
  // As a function, it leaves out what is the same for every point.
  const heading = { name: "field", role: "function" } as const;
  return costOf(
    traceFunction([{ name: "p", type: "vec3" }], ([p]) => ({ ...heading, results: [field(wrap(p)).node] })),
  );
}

export function sceneOf(tree: ShapeTree, steepness = steepnessOf(tree)): Scene {
  const nodes = nodesOf(tree);
  const [isStretched, isGuessed] = [nodes.some(isStretch), nodes.some(isSampled)];
  const evened = isStretched ? unstretched(tree) : tree;
  const distance = (p: Vec3): Float => distanceOf(evened, toPoint(p));
  const pace = foldedIfConstant(float(1).div(steepness)).named("pace");
  const extent = once(() => extentOf(tree));
  const sizeAt = (travelled: Float): Float => travelled.mul(0.25).max(extent().radius);
  const [low, high] = boxOf(tree, "vec3").map((corner) => inSpace(corner).clamp(-HORIZON, HORIZON).named("corner"));
  const held = (room: Float, travelled: Float): Float =>
    isGuessed ? room.min(sizeAt(travelled).mul(MOST_ROOM)) : room;
  const room = (p: Vec3, travelled: Float): Float => held(distanceOf(tree, toPoint(p)).mul(pace), travelled);
  function clearance(p: Vec3, travelled: Float) {
    const gap = distance(p).named("gap");
    // A shadow's ray need only come near to what it misses, so it can go at twice the pace.
    return { gap, room: isStretched ? room(p, travelled) : held(gap.mul(pace), travelled).mul(2) };
  }
  return {
    room,
    clearance,
    pace,
    strictness: nodes.some((node) => node.isGentle) ? foldedIfConstant(pace.mul(GENTLEST)) : pace,
    distance,
    isBound: !nodes.some((node) => node.isWarped),
    extent,
    sizeAt,
    cost: costOfField((p) => (isStretched ? distance(p).add(distanceOf(tree, toPoint(p))) : distance(p))),
    isEndless: greatestOf(high.max(low.neg()).named("furthest")).greaterThanEqual(HORIZON).named("isEndless"),
    spanOf: ({ origin, direction }, margin) =>
      crossing(origin, direction, low.sub(margin).named("low"), high.add(margin).named("high")),
  };
}
