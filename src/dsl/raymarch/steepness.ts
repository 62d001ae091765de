import {
  boundsEverywhere,
  type Float,
  float,
  foldedIfConstant,
  type Handle,
  lanesOf,
  type Point,
  type PointType,
  samplesInUse,
  slopes,
  type Vec3,
  vec3,
} from "../language/index.js";
import { alongAxes } from "../library/sdf/reach.js";
import { nodesOf, type ShapeTree } from "../library/sdf/tree.js";
import { survey } from "../passes/survey.js";
import { extentOf } from "./extent.js";

// How many times steeper than a distance a field can be: its Lipschitz constant. A march divides by it.

/** What is taken for code that cannot be measured: that which reads a texture, or differs from cell to cell. */
const ASSUMED = 3;

/** Samples miss the very steepest places. */
const MARGIN = 1.25;

/** Only a field that tears or folds is steeper, and no pace would mend that. */
const STEEPEST = 16;

const isOfFrame = ({ node }: Handle): boolean => node.scopes.every((scope) => scope === "frame");

/** The most that some slope comes to around a node, over the first minute and the ranges of the params. */
function sampled(node: ShapeTree, type: PointType, slopeAt: (p: Point) => Float): number {
  const { centre, radius } = type === "vec3" ? extentOf(node) : { centre: vec3(0), radius: float(1) };
  let readsTexture = false;
  function build(sample: Vec3): Float {
    const inBall = lanesOf(centre.add(sample.mul(2).sub(1).mul(radius)));
    const slope = slopeAt(alongAxes(type, (axis) => inBall[axis]).named("p"));
    readsTexture = survey([slope.node]).textures.size > 0;
    return slope;
  }
  const samples = samplesInUse(build, true, 16).flat();
  return samples.length === 0 || readsTexture ? ASSUMED : MARGIN * Math.max(...samples);
}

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
    return inner.mul(Math.max(sampled(node, type, stretchAt), 1));
  }
  // What it adds to its parts, which is all of a custom field.
  const zeros = node.parts.map(() => float(0));
  const added = sampled(node, type, (p) => slopes(combine(zeros, p, undefined as never), p).length());
  return node.parts.length > 0 ? inner.add(added) : float(Math.max(added, 1));
}

/** The type of the point at which each node is asked. */
function typesIn(tree: ShapeTree): Map<ShapeTree, PointType> {
  const types = new Map<ShapeTree, PointType>([[tree, "vec3"]]);
  for (const node of nodesOf(tree).reverse()) {
    const { parts, contents, partType = types.get(node) as PointType } = node;
    for (const part of contents ? [contents()] : parts) types.set(part, partType);
  }
  return types;
}

/** It is the number 1 for a solid that has no warp. */
export function steepnessOf(tree: ShapeTree): Float {
  const types = typesIn(tree);
  const steepness = new Map<ShapeTree, Float>();
  const one = float(1);
  for (const node of nodesOf(tree)) {
    const parts = new Set((node.contents ? [node.contents()] : node.parts).map((part) => steepness.get(part) as Float));
    const inner = parts.size > 0 ? [...parts].reduce((a, b) => a.max(b)) : one;
    steepness.set(
      node,
      node.isWarped && !node.isStretched ? warpedSteepness(node, types.get(node) as PointType, inner) : inner,
    );
  }
  return foldedIfConstant((steepness.get(tree) as Float).min(STEEPEST)).named("steepness");
}
