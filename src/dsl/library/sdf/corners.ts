import { type Float, minus, postOrder, slopes, type Vec2, vec2 } from "../../language/index.js";
import { distanceOf } from "./expand.js";
import { makeTree, nodesOf, rebuilt, type ShapeTree } from "./tree.js";

// Outside a corner that `intersect` or `subtract` made, the field is the distance to the nearer edge carried straight on.
// A glow of that grows a horn. So the point steps onto that edge, and adds how far along it the shape still is.

/** Corners that are sharper than this sine count as this sharp. */
const LEAST_SINE = 0.25;

/** The field if every cut were at a right angle. It has no jumps, and is seldom too small. */
function squared(tree: ShapeTree): ShapeTree {
  const squares = new Map<ShapeTree, ShapeTree>();
  for (const node of postOrder([tree], ({ crop, parts }) => (crop ? parts : []))) {
    const combine = ([a, b]: readonly Float[]): Float => {
      const pair = vec2(a, node.crop === "removes" ? b.neg() : b).named("pair");
      return pair.max(0).length().add(pair.x.max(pair.y).min(0));
    };
    const parts = node.parts.map((part) => squares.get(part) ?? part);
    if (node.crop) squares.set(node, makeTree({ ...node, word: "squared", parts, distance: { combine } }));
  }
  return squares.get(tree) as ShapeTree;
}

function aroundCorners(tree: ShapeTree, p: Vec2): Float {
  const field = distanceOf(tree, p).named("field");
  const slope = slopes(field, p).named("slope");
  const onEdge = p.sub(slope.mul(field.div(slope.dot(slope).max(1e-9)))).named("onEdge");
  const beyond = distanceOf(tree, onEdge).named("beyond");
  const cosine = slope.normalize().dot(slopes(beyond, onEdge).normalize()).named("cosine");
  const sineSquared = minus(1, cosine.min(0).pow(2)).max(LEAST_SINE ** 2);
  const outside = vec2(field, beyond.max(0).div(sineSquared.sqrt())).length().named("outside");
  // Inside what was removed, the nearest edge can jump from a wall that is there to one that is not.
  const hasHole = postOrder([tree], ({ crop, parts }) => (crop ? parts : [])).some(({ crop }) => crop === "removes");
  return field.greaterThan(0).select(hasHole ? outside.min(distanceOf(squared(tree), p)) : outside, field);
}

/** The same shape, with a field that is rounded outside the corners of its outermost cuts, as a true distance is. */
export function withTrueCorners(tree: ShapeTree): ShapeTree {
  if (!nodesOf(tree).some(({ crop }) => crop)) return tree;
  return rebuilt(tree, (node) =>
    node.crop
      ? makeTree({
          ...node,
          form: "field",
          word: "cornered",
          parts: [],
          distance: { combine: (_, p) => aroundCorners(node, p) },
        })
      : undefined,
  );
}
