import {
  type Bool,
  type Float,
  type FloatLike,
  float,
  minus,
  type Sizes,
  type Vec2,
  vec2,
} from "../../language/index.js";
import { bulgeOf, FAR, inFrame, outline, segmentDistance } from "./edges.js";
import { folded, foldX, type Geometry, primitive, truePrimitive } from "./primitive.js";
import type { Shape } from "./shape.js";

/** A disc about the origin. */
export const circle: (radius: FloatLike) => Shape = /* @__PURE__ */ primitive(
  "circle",
  { radius: "size" },
  ({ radius }) => ({ distance: (p) => p.length().sub(radius), extent: () => radius }),
);

function rims(radius: Float, width: Float): [inner: Float, outer: Float] {
  const half = width.mul(0.5).named("halfWidth");
  return [radius.sub(half).max(0).named("inner"), radius.add(half).named("outer")];
}

/** With no hole there is no inner edge. */
function band(inner: Float, outer: Float): Geometry {
  function distance(p: Vec2): Float {
    const reach = p.length().named("reach");
    return reach
      .sub(outer)
      .max(inner.greaterThan(0).select(inner.sub(reach), -FAR))
      .named("band");
  }
  return { distance, extent: () => outer };
}

/** A circular band, centred on a circle of this radius. */
export const ring: (radius: FloatLike, width: FloatLike) => Shape = /* @__PURE__ */ primitive(
  "ring",
  { radius: "size", width: "size" },
  ({ radius, width }) => band(...rims(radius, width)),
);

/** An aperture that opens about +y: half of its angle, the direction of its right side, and whether it is a whole turn. */
function opening(aperture: Float): { half: Float; side: Vec2; isWhole: Bool } {
  const half = aperture.mul(0.5).min(Math.PI).named("halfAngle");
  return { half, side: vec2(half.sin(), half.cos()).named("side"), isWhole: half.equal(Math.PI) };
}

function sector(inner: Float, outer: Float, aperture: Float): Geometry {
  const { side, isWhole } = opening(aperture);
  const isWithin = (q: Vec2): Bool => inFrame(q, side).y.greaterThan(0).named("isWithin");
  return folded(foldX, {
    distance(q) {
      const [ring, cut] = [
        band(inner, outer).distance(q),
        segmentDistance(q, side.mul(inner), side.mul(outer)).named("cut"),
      ];
      return isWhole.select(ring, isWithin(q).select(ring.max(cut.neg()), cut));
    },
    extent: (u) => isWhole.or(isWithin(u)).select(outer, u.dot(side).mul(outer).max(u.dot(side).mul(inner))),
  });
}

/** A slice of a disc that opens upwards. The aperture is its whole angle. */
export const pie: (radius: FloatLike, aperture: FloatLike) => Shape = /* @__PURE__ */ primitive(
  "pie",
  { radius: "size", aperture: "size" },
  ({ radius, aperture }) => sector(float(0), radius, aperture),
);

/** Part of a ring, centred on the top, with flat ends. The aperture is its whole angle. */
export const ringSector: (radius: FloatLike, aperture: FloatLike, width: FloatLike) => Shape =
  /* @__PURE__ */ primitive(
    "ringSector",
    { radius: "size", aperture: "size", width: "size" },
    ({ radius, aperture, width }) => sector(...rims(radius, width), aperture),
  );

/** Part of a circle, centred on the top, with round ends. The aperture is its whole angle. */
export const arc: (radius: FloatLike, aperture: FloatLike, width?: FloatLike) => Shape = /* @__PURE__ */ primitive(
  "arc",
  { radius: "size", aperture: "size", width: "size" },
  ({ radius, aperture, width }) => {
    const { side, isWhole } = opening(aperture);
    const [end, halfWidth] = [side.mul(radius), width.mul(0.5)];
    const isWithin = (q: Vec2): Bool => inFrame(q, side).y.greaterThan(0).or(isWhole).named("isWithin");
    return folded(foldX, {
      distance: (q) => isWithin(q).select(q.length().sub(radius).abs(), q.distance(end)).sub(halfWidth),
      extent: (u) => isWithin(u).select(radius, u.dot(end)).add(halfWidth),
    });
  },
  { width: () => 0 },
);

/** A `ringSector` that runs on in straight legs, which stop where they would cross. */
export const horseshoe: (radius: FloatLike, aperture: FloatLike, width: FloatLike, legs: FloatLike) => Shape =
  /* @__PURE__ */ truePrimitive(
    "horseshoe",
    { radius: "size", aperture: "size", width: "size", legs: "size" },
    ({ radius, aperture, width, legs }) => {
      const [[inner, outer], { half, side, isWhole }] = [rims(radius, width), opening(aperture)];
      const room = side.y.lessThan(0).select(inner.mul(side.x).div(side.y.neg()).max(0), FAR).named("room");
      const leg = vec2(side.y, side.x.neg()).mul(legs.min(room)).named("leg");
      const [outside, inside] = [side.mul(outer).named("outside"), side.mul(inner).named("inside")];
      const [outerTip, innerTip] = [outside.add(leg).named("outerTip"), inside.add(leg).named("innerTip")];
      const open = folded(
        foldX,
        outline([
          [0, inner, bulgeOf(half).neg()],
          [inside.x, inside.y],
          [innerTip.x, innerTip.y],
          [outerTip.x, outerTip.y],
          [outside.x, outside.y, bulgeOf(half)],
          [0, outer],
        ]),
      );
      return { ...open, distance: (p) => isWhole.select(band(inner, outer).distance(p), open.distance(p)) };
    },
  );

/** The part of a disc above the height `y`. */
export const cutDisc: (radius: FloatLike, y: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "cutDisc",
  { radius: "size", y: "float" },
  ({ radius, y }) => {
    const level = y.clamp(radius.neg(), radius).named("level");
    const half = radius.sub(level).mul(radius.add(level)).sqrt().named("halfChord");
    return folded(
      foldX,
      outline([
        [0, level],
        [half, level, bulgeOf(half.atan(level))],
        [0, radius],
      ]),
    );
  },
);

/** A disc, less a second disc whose centre is `offset` to the right. */
export const moon: (radius: FloatLike, biteRadius: FloatLike, offset: FloatLike) => Shape = /* @__PURE__ */ primitive(
  "moon",
  { radius: "size", biteRadius: "size", offset: "size" },
  ({ radius, biteRadius, offset }) => {
    const [r, bite] = [radius, biteRadius];
    const tipX = r.sub(bite).mul(r.add(bite)).add(offset.mul(offset)).div(offset.mul(2)).clamp(-FAR, FAR).named("tipX");
    const tip = vec2(tipX, r.sub(tipX).mul(r.add(tipX)).sqrt()).named("tip");
    const [survives, crosses] = [tipX.greaterThanEqual(r.neg()).named("survives"), tipX.abs().lessThanEqual(r)];
    return folded((p) => vec2(p.x, p.y.abs()), {
      distance(p) {
        const fromBite = p.sub([offset, 0]).named("fromBite");
        const [reach, biteReach] = [p.length().named("reach"), fromBite.length().named("biteReach")];
        // Each circle counts where its nearest point survives, and the tips count if the circles cross.
        const facesRim = p.x.mul(r).lessThanEqual(tipX.mul(reach)).and(survives);
        const bites = bite.greaterThan(offset.sub(r).max(0)).and(survives).named("bites");
        const facesBite = fromBite.x
          .mul(bite)
          .lessThanEqual(tipX.sub(offset).mul(biteReach))
          .and(bites)
          .named("facesBite");
        const toRim = facesRim.select(reach.sub(r).abs(), FAR).named("toRim");
        const toBite = facesBite.select(biteReach.sub(bite).abs(), FAR).named("toBite");
        const nearest = toRim
          .min(toBite)
          .min(crosses.select(p.distance(tip), FAR))
          .named("nearest");
        return reach.lessThan(r).and(biteReach.greaterThanEqual(bite)).select(nearest.neg(), nearest);
      },
      extent: (u) => crosses.and(u.x.mul(r).greaterThan(tipX)).select(u.dot(tip), r),
    });
  },
);

/** A lens of two arcs, pointed at the ends of its longer side. */
export const vesica: (...size: Sizes) => Shape = /* @__PURE__ */ truePrimitive(
  "vesica",
  { size: "sizes" },
  ({ size }) => {
    const { x, y } = size.mul(0.5).named("halfSize");
    const [long, short] = [x.max(y).named("halfLength"), x.min(y)];
    const upright = (p: Vec2): Vec2 => foldX(x.greaterThan(y).select(p.yx, p).named("upright"));
    return folded(
      upright,
      outline([
        [0, long.neg(), short.div(long)],
        [0, long],
      ]),
    );
  },
);

/** An egg of four arcs, narrow end up. It is at least as tall as it is wide. */
export const egg: (...size: Sizes) => Shape = /* @__PURE__ */ truePrimitive("egg", { size: "sizes" }, ({ size }) => {
  const [r, extra] = [size.x.mul(0.5).named("radius"), size.y.sub(size.x).max(0).named("extra")];
  const taper = r.mul(extra).div(r.mul(0.75).add(extra)).named("taper");
  const [top, rise] = [r.sub(taper).named("top"), extra.add(taper).named("rise")];
  // The side is the arc that is tangent to the round bottom at its widest, and to the small circle on top.
  const turn = taper.atan(rise).mul(2).named("turn");
  const centre = extra.mul(-0.5).named("centre");
  return folded(
    foldX,
    outline([
      [0, centre.sub(r), bulgeOf(Math.PI / 2)],
      [r, centre, bulgeOf(turn)],
      [top.mul(turn.cos()), centre.add(rise).add(top.mul(turn.sin())), bulgeOf(minus(Math.PI / 2, turn))],
      [0, centre.add(rise).add(top)],
    ]),
  );
});

/** A box with a half circle for its top. It is at least as tall as that half circle. */
export const arch: (...size: Sizes) => Shape = /* @__PURE__ */ truePrimitive("arch", { size: "sizes" }, ({ size }) => {
  const { x, y } = size.mul(0.5).named("halfSize");
  const top = y.max(x.mul(0.5)).named("top");
  return folded(
    foldX,
    outline([
      [0, top.neg()],
      [x, top.neg()],
      [x, top.sub(x), bulgeOf(Math.PI / 2)],
      [0, top],
    ]),
  );
});
