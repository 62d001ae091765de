import {
  type Float,
  type FloatLike,
  greatestOf,
  indices,
  libraryFn,
  type Vec3,
  type Vec3Like,
  vec2,
  vec3,
} from "../../language/index.js";
import { folded } from "../sdf/primitive.js";
import { type Body, solid } from "./primitive.js";
import type { Solid } from "./solid.js";

// A symmetric polyhedron is folded until only one triangle of its surface can be the nearest.

const edgeGap = /* @__PURE__ */ libraryFn(
  {
    name: "edgeGap",
    noun: "gap",
    role: "primitive",
    comment: "The squared distance to an edge that starts at the origin.",
  },
  ["vec3 p", "vec3 edge"],
  (p, edge) => {
    const share = p
      .dot(edge.div(edge.dot(edge)))
      .clamp(0, 1)
      .named("share");
    const gap = p.sub(edge.mul(share)).named("gap");
    return gap.dot(gap);
  },
);

/** The distance to a triangle, the height above its plane on the side from which it runs counter-clockwise, and the distance to its edges. */
function toTriangle(p: Vec3, corners: readonly Vec3[]): [gap: Float, height: Float, toEdges: Float] {
  const edges = corners.map((corner, at) => corners[(at + 1) % 3].sub(corner).named("edge"));
  const offsets = corners.map((corner) => p.sub(corner).named("offset"));
  const normal = edges[0].cross(edges[1]).normalize().named("normal");
  const height = offsets[0].dot(normal).named("height");
  const [isOver, toEdges] = [
    edges
      .map((edge, at) => offsets[at].dot(normal.cross(edge)))
      .reduce((a, b) => a.min(b))
      .greaterThan(0)
      .named("isOver"),
    edges
      .map((edge, at) => edgeGap(offsets[at], edge))
      .reduce((a, b) => a.min(b))
      .sqrt()
      .named("toEdges"),
  ];
  return [isOver.select(height.abs(), toEdges).named("gap"), height, toEdges];
}

const extentOf =
  (corners: readonly Vec3[]) =>
  (u: Vec3): Float =>
    greatestOf(vec3(corners.map((corner) => u.dot(corner))));

/** A solid of which this triangle is all the surface that its folds leave in view. */
const faced = (corners: readonly Vec3[]): Body => ({
  distance(p) {
    const [gap, height] = toTriangle(p, corners);
    return height.lessThan(0).select(height, gap);
  },
  extent: extentOf(corners),
});

/** Everything within half of `thickness` of a triangle. */
export const triangle: (a: Vec3Like, b: Vec3Like, c: Vec3Like, thickness: FloatLike) => Solid = /* @__PURE__ */ solid(
  "triangle",
  { a: "point3", b: "point3", c: "point3", thickness: "size" },
  ({ a, b, c, thickness }) => ({
    distance(p) {
      const [gap, , toEdges] = toTriangle(p, [a, b, c]);
      // A sliver's plane is lost in rounding, but no point of it is further from an edge than this.
      const perimeter = b.distance(a).add(c.distance(b)).add(a.distance(c));
      const inradius = b.sub(a).cross(c.sub(b)).length().div(perimeter).named("inradius");
      return gap.clamp(toEdges.sub(inradius), toEdges).sub(thickness.mul(0.5));
    },
    extent: (u) => extentOf([a, b, c])(u).add(thickness.mul(0.5)),
  }),
);

/** A pyramid on a square of this width, centred on the middle of its height. */
export const pyramid: (width: FloatLike, height: FloatLike) => Solid = /* @__PURE__ */ solid(
  "pyramid",
  { width: "size", height: "size" },
  ({ width, height }) => {
    const { x, y } = vec2(width, height).mul(0.5).named("halfSize");
    const side = [vec3(x, y.neg(), x), vec3(x, y.neg(), 0), vec3(0, y, 0)].map((corner) => corner.named("corner"));
    function fold(p: Vec3): Vec3 {
      const plan = p.xz.abs().named("plan");
      return vec3(plan.x.max(plan.y), p.y, plan.x.min(plan.y));
    }
    function distance(q: Vec3): Float {
      const [gap, above] = toTriangle(q, side);
      const below = y.neg().sub(q.y).named("below");
      const toBase = vec3(q.xz.sub(x).max(0), below).length().named("toBase");
      return above.max(below).lessThan(0).select(above.max(below), gap.min(toBase));
    }
    return folded(fold, { distance, extent: extentOf(side) });
  },
);

/** An octahedron with its corners on the axes, at this radius. */
export const octahedron: (radius: FloatLike) => Solid = /* @__PURE__ */ solid(
  "octahedron",
  { radius: "size" },
  ({ radius }) => folded((p: Vec3) => p.abs(), faced([vec3(radius, 0, 0), vec3(0, radius, 0), vec3(0, 0, radius)])),
);

const GOLDEN = (1 + Math.sqrt(5)) / 2;

/** The third mirror of the icosahedron's kaleidoscope. The other two are the planes x = 0 and y = 0. */
const MIRROR = [-0.5, -GOLDEN / 2, (GOLDEN - 1) / 2] as const;

const foldIcosahedral = /* @__PURE__ */ libraryFn(
  {
    name: "foldIcosahedral",
    noun: "q",
    role: "function",
    comment: "Reflects a point into one of an icosahedron's 120 like parts.",
  },
  ["vec3 p"],
  (p) =>
    indices(3).reduce((q) => {
      const turned = q.sub(vec3(MIRROR).mul(q.dot(MIRROR).min(0).mul(2))).named("turned");
      return vec3(turned.xy.abs(), turned.z).named("q");
    }, p.abs().named("q")),
);

/** The axes through the corners of that part, about which it repeats two, five and three times. */
const AXES = [
  [0, 0, 1],
  [GOLDEN - 1, 0, 1],
  [0, 2 - GOLDEN, 1],
] as const;

/** The polyhedron with a corner on one of those axes, and a face across another. */
function icosahedral(radius: Float, corner: number, face: number): Body {
  const alongFace = (axis: readonly number[]): number => axis.reduce((sum, lane, at) => sum + lane * AXES[face][at], 0);
  const level = alongFace(AXES[corner]) / Math.sqrt(AXES[corner].reduce((sum: number, lane) => sum + lane * lane, 0));
  return folded(foldIcosahedral, faced(AXES.map((axis) => vec3(axis).mul(radius.mul(level / alongFace(axis))))));
}

/** An icosahedron with its corners at this radius. */
export const icosahedron: (radius: FloatLike) => Solid = /* @__PURE__ */ solid(
  "icosahedron",
  { radius: "size" },
  ({ radius }) => icosahedral(radius, 1, 2),
);

/** A dodecahedron with its corners at this radius. */
export const dodecahedron: (radius: FloatLike) => Solid = /* @__PURE__ */ solid(
  "dodecahedron",
  { radius: "size" },
  ({ radius }) => icosahedral(radius, 2, 1),
);
