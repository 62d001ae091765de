import {
  boundsEverywhere,
  type Float,
  float,
  foldedIfConstant,
  greatestOf,
  type Handle,
  lanesOf,
  type Point,
  type PointType,
  samplesInUse,
  slopes,
  type Vec3,
  vec3,
} from "../language/index.js";
import { boxOf } from "../library/sdf/bounds.js";
import { alongAxes, HORIZON } from "../library/sdf/reach.js";
import { childrenOf, nodesOf, type ShapeTree } from "../library/sdf/tree.js";
import { survey } from "../passes/survey.js";
import { extentOf } from "./extent.js";

// How many times steeper than a distance a field can be: its Lipschitz constant. A march divides by it.

/** What is taken for code that cannot be measured: that which reads a texture, or differs from cell to cell. */
const ASSUMED = 3;

/** Samples miss the very steepest places. */
const MARGIN = 1.25;

/** Only a field that tears or folds is steeper, and no pace would mend that. */
const MOST_STEEPNESS = 16;

const isOfFrame = ({ node }: Handle): boolean => node.scopes.every((scope) => scope === "frame");

/** A warp of something with no end is sampled out to 2 to this power times the usual distance. */
const OCTAVES = 5;

/** The most that some slope comes to around a node, over the first minute and the ranges of the params. */
function steepestNear(node: ShapeTree, type: PointType, slopeAt: (p: Point) => Float): number {
  const { centre, radius } = type === "vec3" ? extentOf(node) : { centre: vec3(0), radius: float(1) };
  const isEndless =
    node.parts.length > 0
      ? greatestOf(boxOf(node.parts[0], type).reduce((low, high) => high.sub(low))).step(HORIZON)
      : float(0);
  let readsTexture = false;
  function build(sample: Vec3): Float {
    const spread = sample.dot([5, 7, 11]).fract().mul(isEndless.mul(OCTAVES)).exp2();
    const inBall = lanesOf(centre.add(sample.mul(2).sub(1).mul(radius.mul(spread))));
    const slope = slopeAt(alongAxes(type, (axis) => inBall[axis]).named("p"));
    readsTexture = survey([slope.node]).textures.size > 0;
    return slope;
  }
  const samples = samplesInUse(build, true, 16).flat();
  return samples.length === 0 || readsTexture ? ASSUMED : MARGIN * Math.max(...samples);
}

/** Whether a node's slope comes from the user's code, and so has to be sampled. */
export const isSampled = ({ isWarped, isGentle, steepening }: ShapeTree): boolean =>
  Boolean(isWarped && !isGentle && !steepening);

function warpedSteepness(node: ShapeTree, type: PointType, inner: Float): Float {
  const { move, combine } = node.distance;
  if (node.steepening) {
    const own = node.steepening();
    return inner.mul(isOfFrame(own) ? own : boundsEverywhere(() => own)[1]);
  }
  if (move) {
    const stretchAt = (p: Point): Float =>
      lanesOf(move(p, undefined as never))
        .map((lane) => slopes(lane, p).length())
        .reduce((a, b) => a.max(b));
    return inner.mul(Math.max(steepestNear(node, type, stretchAt), 1));
  }
  // What it adds to its parts, which is all of a custom field.
  const zeros = node.parts.map(() => float(0));
  const added = steepestNear(node, type, (p) => slopes(combine(zeros, p, undefined as never), p).length());
  return node.parts.length > 0 ? inner.add(added) : float(Math.max(added, 1));
}

/** The type of the point at which each node is asked. */
function typesIn(tree: ShapeTree): Map<ShapeTree, PointType> {
  const types = new Map<ShapeTree, PointType>([[tree, "vec3"]]);
  for (const node of nodesOf(tree).reverse()) {
    const { partType = types.get(node) as PointType } = node;
    for (const part of childrenOf(node)) types.set(part, partType);
  }
  return types;
}

/** It is the number 1 for a solid that has no warp. */
export function steepnessOf(tree: ShapeTree): Float {
  const types = typesIn(tree);
  const steepness = new Map<ShapeTree, Float>();
  const one = float(1);
  for (const node of nodesOf(tree)) {
    const parts = new Set(childrenOf(node).map((part) => steepness.get(part) as Float));
    const inner = parts.size > 0 ? [...parts].reduce((a, b) => a.max(b)) : one;
    steepness.set(
      node,
      node.isWarped && !node.isGentle ? warpedSteepness(node, types.get(node) as PointType, inner) : inner,
    );
  }
  return foldedIfConstant((steepness.get(tree) as Float).min(MOST_STEEPNESS)).named("steepness");
}
