import {
  boxDistance,
  type Float,
  type FloatLike,
  float,
  HUGE,
  type Sizes,
  type Vec2,
  type Vec2Like,
  vec2,
} from "../../language/index.js";
import { FAR, heading, inFrame, outline, segmentDistance } from "./edges.js";
import { folded, type Geometry, primitive, truePrimitive } from "./primitive.js";
import { hullOfDiscs, thickened, toSpan } from "./profiles.js";
import type { Shape } from "./shape.js";

/** A shape that is symmetric about the line from `a` to `b`. `local` sees points as (along, away) from `a`. */
function between(a: Vec2, b: Vec2, local: (length: Float) => Geometry): Geometry {
  const { xy: direction, z: length } = heading(a, b).named("axis");
  function fold(v: Vec2): Vec2 {
    const { x, y } = inFrame(v, direction);
    return vec2(x, y.abs());
  }
  const { distance, extent } = folded(fold, local(length));
  return { distance: (p) => distance(p.sub(a).named("offset")), extent: (u) => u.dot(a).add(extent(u)) };
}

/** The straight line from `a` to `b`. It has no inside: stroke it, or `offset` it. */
export const segment: (a: Vec2Like, b: Vec2Like) => Shape = /* @__PURE__ */ primitive(
  "segment",
  { a: "point", b: "point" },
  ({ a, b }) => between(a, b, thickened(0)),
);

/** The endless line through `a` and `b`. It has no inside. */
export const line: (a: Vec2Like, b: Vec2Like) => Shape = /* @__PURE__ */ primitive(
  "line",
  { a: "point", b: "point" },
  ({ a, b }) => between(a, b, () => ({ distance: (q) => q.y, extent: (u) => u.x.equal(0).select(0, HUGE) })),
);

/** The line that starts at `a` and runs on through `b`. It has no inside. */
export const ray: (a: Vec2Like, b: Vec2Like) => Shape = /* @__PURE__ */ primitive(
  "ray",
  { a: "point", b: "point" },
  ({ a, b }) =>
    between(a, b, () => ({ distance: (q) => toSpan(q, FAR), extent: (u) => u.x.greaterThan(0).select(HUGE, 0) })),
);

/** Everything within `radius` of the segment from `a` to `b`. */
export const capsule: (a: Vec2Like, b: Vec2Like, radius: FloatLike) => Shape = /* @__PURE__ */ primitive(
  "capsule",
  { a: "point", b: "point", radius: "size" },
  ({ a, b, radius }) => between(a, b, thickened(radius)),
);

/** The hull of a disc at `a` and a disc at `b`. */
export const unevenCapsule: (a: Vec2Like, b: Vec2Like, radiusA: FloatLike, radiusB: FloatLike) => Shape =
  /* @__PURE__ */ primitive(
    "unevenCapsule",
    { a: "point", b: "point", radiusA: "size", radiusB: "size" },
    ({ a, b, radiusA, radiusB }) => between(a, b, hullOfDiscs(radiusA, radiusB)),
  );

/** A drop with its point up: the hull of a disc and a point. It is at least as tall as it is wide. */
export const droplet: (...size: Sizes) => Shape = /* @__PURE__ */ primitive(
  "droplet",
  { size: "sizes" },
  ({ size }) => {
    const { x, y } = size.mul(0.5).named("halfSize");
    const top = y.max(x).named("top");
    return between(vec2(0, x.sub(top)), vec2(0, top), hullOfDiscs(x, float(0)));
  },
);

/** A box whose centre line runs from `a` to `b`. */
export const orientedBox: (a: Vec2Like, b: Vec2Like, width: FloatLike) => Shape = /* @__PURE__ */ primitive(
  "orientedBox",
  { a: "point", b: "point", width: "size" },
  ({ a, b, width }) =>
    between(a, b, (length) => {
      const half = vec2(length, width).mul(0.5).named("halfSize");
      return { distance: (q) => boxDistance(q.sub([half.x, 0]), half), extent: (u) => u.max(0).dot([length, half.y]) };
    }),
);

/** An arrow from `a` to its tip at `b`. The head is three times the shaft's width each way, unless given as [length, width]. */
export const arrow: (a: Vec2Like, b: Vec2Like, width: FloatLike, head?: Vec2Like) => Shape =
  /* @__PURE__ */ truePrimitive(
    "arrow",
    { a: "point", b: "point", width: "size", head: "sizes" },
    ({ a, b, width, head }) =>
      between(a, b, (length) => {
        const shaft = width.mul(0.5).named("shaft");
        const [neck, barb] = [length.sub(head.x).max(0).named("neck"), head.y.mul(0.5).max(shaft).named("barb")];
        return outline([
          [0, 0],
          [0, shaft],
          [neck, shaft],
          [neck, barb],
          [length, 0],
        ]);
      }),
    { head: ({ width }) => width.mul(3) },
  );

/** Everything behind a line that faces `normal`, at `offset` from the origin. By default, all below the x axis. */
export const halfPlane: (normal?: Vec2Like, offset?: FloatLike) => Shape = /* @__PURE__ */ primitive(
  "halfPlane",
  { normal: "point", offset: "float" },
  ({ normal, offset }) => {
    const outward = heading(vec2(0), normal).xy;
    return {
      distance: (p) => p.dot(outward).sub(offset),
      extent(u) {
        const { x, y } = inFrame(u, outward);
        return x.greaterThan(0).and(y.equal(0)).select(offset, HUGE);
      },
    };
  },
  { normal: () => [0, 1], offset: () => 0 },
);

/** An endless zigzag along the x axis, with a peak at x = 0. It has no inside. */
export const zigzag: (wavelength: FloatLike, amplitude: FloatLike) => Shape = /* @__PURE__ */ primitive(
  "zigzag",
  { wavelength: "size", amplitude: "size" },
  ({ wavelength, amplitude }) => {
    const half = wavelength.mul(0.5).named("halfWave");
    const fold = (p: Vec2): Vec2 => vec2(p.x.add(half).mod(wavelength).sub(half).abs(), p.y).named("q");
    return {
      distance: (p) => segmentDistance(fold(p), vec2(0, amplitude), vec2(half, amplitude.neg())),
      extent: (u) => u.x.equal(0).select(amplitude, HUGE),
    };
  },
);
