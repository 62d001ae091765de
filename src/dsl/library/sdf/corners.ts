import { type Float, libraryFn, minus, type Vec2, vec2, vec3 } from "../../language/index.js";
import { distanceOf } from "./expand.js";
import { makeTree, nodesOf, rebuilt, type ShapeTree } from "./tree.js";

// Outside a corner that `intersect` or `subtract` made, the field is the distance to an edge carried straight on, and a
// glow of that grows a horn. The angle between the two edges gives the distance to the corner itself.

/** A longer run of cuts has only its corners with the first shape rounded. */
const MOST_PAIRED = 4;

/** The cosine between the edges' normals at a corner of 60°. A sharper one counts as that. */
const SHARPEST = -0.5;

const aroundCorner = /* @__PURE__ */ libraryFn(
  {
    name: "aroundCorner",
    noun: "field",
    role: "function",
    comment: "The distance to a wedge, from each edge's and its slope.",
  },
  ["vec3 a", "vec3 b"],
  (a, b) => {
    const [far, near] = [a.x.max(b.x).named("far"), a.x.min(b.x).named("near")];
    const apart = a.yz.sub(b.yz).named("apart");
    const cosine = minus(1, apart.dot(apart).mul(0.5)).max(SHARPEST).named("cosine");
    // Beside a sharp corner only one edge is outside, and curved edges make that a poor guide, so nothing is added there.
    const along = near
      .sub(cosine.mul(cosine.lessThan(0).select(near, far)))
      .max(0)
      .named("along");
    const square = far.mul(far).add(along.mul(along).div(minus(1, cosine.mul(cosine)).max(1e-4)));
    return far.greaterThan(0).select(square.sqrt(), far);
  },
);

type Field = (p: Vec2) => Float;

const greater =
  (a: Field, b: Field): Field =>
  (p) =>
    a(p).max(b(p));

function roundedCut(tree: ShapeTree, p: Vec2): Float {
  const cutters: Field[] = [];
  let first = tree;
  for (; first.isCornered; [first] = first.parts) {
    const { logic, parts } = first;
    cutters.push((q) => distanceOf(parts[1], q).mul(logic === "difference" ? -1 : 1));
  }
  const base: Field = (q) => distanceOf(first, q);
  const others =
    cutters.length < MOST_PAIRED
      ? cutters.reverse()
      : [(q: Vec2) => cutters.map((cutter) => cutter(q)).reduce((a, b) => a.max(b))];
  // A true slope jumps wherever the nearest edge changes. A difference over a step that grows with the distance does not.
  const step = distanceOf(tree, p).max(0).mul(0.5).add(1e-4).named("step");
  const riseOf = (field: Field, way: Vec2): Float => field(p.add(way)).sub(field(p.sub(way)));
  const slopeOf = (field: Field): Vec2 =>
    vec2(riseOf(field, vec2(step, 0)), riseOf(field, vec2(0, step)))
      .div(step.mul(2))
      .named("slope");
  let [soFar, distance] = [base, base(p)];
  for (const other of others) {
    distance = aroundCorner(vec3(distance, slopeOf(soFar)), vec3(other(p), slopeOf(other)));
    soFar = greater(soFar, other);
  }
  return distance;
}

/** The same shape, with a field that is rounded outside the corners of its outermost cuts, as a true distance is. */
export function withTrueCorners(tree: ShapeTree): ShapeTree {
  if (!nodesOf(tree).some(({ isCornered }) => isCornered)) return tree;
  return rebuilt(tree, (node) => {
    if (!node.isCornered) return undefined;
    return makeTree({
      form: "field",
      word: "cornered",
      parts: [],
      reach: node.reach,
      distance: { combine: (_, p) => roundedCut(node, p) },
    });
  });
}
