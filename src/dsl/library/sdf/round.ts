import {
  asFloat,
  asSize,
  asSizes,
  checkCount,
  type Float,
  type FloatLike,
  float,
  minus,
  type Sizes,
  type Vec2,
  vec2,
} from "../../language/index.js";
import { bulgeOf, FAR, foldX, inFrame, outlineDistance, segmentDistance } from "./outline.js";
import { Shape } from "./shape.js";

/** A disc about the origin. */
export function circle(radius: FloatLike): Shape {
  checkCount("sdf.circle(radius)", arguments);
  const r = asSize("circle: radius", radius);
  return new Shape((p) => p.length().sub(r));
}

/** A circular band, centred on a circle of this radius. */
export function ring(radius: FloatLike, width: FloatLike): Shape {
  checkCount("sdf.ring(radius, width)", arguments);
  const [inner, outer] = rims("ring", radius, width);
  return new Shape((p) => bandDistance(p, inner, outer));
}

function rims(caller: string, radius: FloatLike, width: FloatLike): [inner: Float, outer: Float] {
  const [r, half] = [asSize(`${caller}: radius`, radius), asSize(`${caller}: width`, width).mul(0.5)];
  return [r.sub(half).max(0), r.add(half)];
}

/** With no hole there is no inner edge. */
function bandDistance(p: Vec2, inner: Float, outer: Float): Float {
  const reach = p.length();
  return reach.sub(outer).max(inner.greaterThan(0).select(inner.sub(reach), -FAR));
}

/** Half of an aperture that opens about +y, and the direction of its right side. */
function opening(caller: string, aperture: FloatLike): [half: Float, side: Vec2] {
  const half = asSize(`${caller}: aperture`, aperture).mul(0.5).min(Math.PI);
  return [half, vec2(half.sin(), half.cos())];
}

function sector(caller: string, inner: Float, outer: Float, aperture: FloatLike): Shape {
  const [half, side] = opening(caller, aperture);
  return new Shape((p) => {
    const q = foldX(p);
    const [band, cut] = [bandDistance(p, inner, outer), segmentDistance(q, side.mul(inner), side.mul(outer))];
    return half.equal(Math.PI).select(band, inFrame(q, side).y.greaterThan(0).select(band.max(cut.neg()), cut));
  });
}

/** A slice of a disc that opens upwards. The aperture is its whole angle. */
export function pie(radius: FloatLike, aperture: FloatLike): Shape {
  checkCount("sdf.pie(radius, aperture)", arguments);
  return sector("pie", float(0), asSize("pie: radius", radius), aperture);
}

/** Part of a ring, centred on the top, with flat ends. The aperture is its whole angle. */
export function ringSector(radius: FloatLike, aperture: FloatLike, width: FloatLike): Shape {
  checkCount("sdf.ringSector(radius, aperture, width)", arguments);
  return sector("ringSector", ...rims("ringSector", radius, width), aperture);
}

/** Part of a circle, centred on the top, with round ends. The aperture is its whole angle. */
export function arc(radius: FloatLike, aperture: FloatLike, width: FloatLike = 0): Shape {
  checkCount("sdf.arc(radius, aperture, width)", arguments);
  const [r, [half, side]] = [asSize("arc: radius", radius), opening("arc", aperture)];
  const halfWidth = asSize("arc: width", width).mul(0.5);
  return new Shape((p) => {
    const q = foldX(p);
    const isWithin = inFrame(q, side).y.greaterThan(0).or(half.equal(Math.PI));
    return isWithin.select(p.length().sub(r).abs(), q.distance(side.mul(r))).sub(halfWidth);
  });
}

/** A `ringSector` that runs on in straight legs, which stop where they would cross. */
export function horseshoe(radius: FloatLike, aperture: FloatLike, width: FloatLike, legs: FloatLike): Shape {
  checkCount("sdf.horseshoe(radius, aperture, width, legs)", arguments);
  const [[inner, outer], [half, side]] = [rims("horseshoe", radius, width), opening("horseshoe", aperture)];
  const onward = vec2(side.y, side.x.neg());
  const room = side.y.lessThan(0).select(inner.mul(side.x).div(side.y.neg()).max(0), FAR);
  const leg = onward.mul(asSize("horseshoe: legs", legs).min(room));
  const [outside, inside] = [side.mul(outer), side.mul(inner)];
  const [outerTip, innerTip] = [outside.add(leg), inside.add(leg)];
  const corners = [
    [0, inner, bulgeOf(half).neg()],
    [inside.x, inside.y],
    [innerTip.x, innerTip.y],
    [outerTip.x, outerTip.y],
    [outside.x, outside.y, bulgeOf(half)],
    [0, outer],
  ] as const;
  return new Shape((p) =>
    half.equal(Math.PI).select(bandDistance(p, inner, outer), outlineDistance(foldX(p), corners)),
  );
}

/** The part of a disc above the height `y`. */
export function cutDisc(radius: FloatLike, y: FloatLike): Shape {
  checkCount("sdf.cutDisc(radius, y)", arguments);
  const r = asSize("cutDisc: radius", radius);
  const level = asFloat("cutDisc: y", y).clamp(r.neg(), r);
  const half = r.sub(level).mul(r.add(level)).sqrt();
  return new Shape((p) =>
    outlineDistance(foldX(p), [
      [0, level],
      [half, level, bulgeOf(half.atan(level))],
      [0, r],
    ]),
  );
}

/** A disc, less a second disc whose centre is `offset` to the right. */
export function moon(radius: FloatLike, biteRadius: FloatLike, offset: FloatLike): Shape {
  checkCount("sdf.moon(radius, biteRadius, offset)", arguments);
  const [r, bite, shift] = [
    asSize("moon: radius", radius),
    asSize("moon: biteRadius", biteRadius),
    asSize("moon: offset", offset),
  ];
  const tipX = r.sub(bite).mul(r.add(bite)).add(shift.mul(shift)).div(shift.mul(2)).clamp(-FAR, FAR);
  const tip = vec2(tipX, r.sub(tipX).mul(r.add(tipX)).sqrt());
  return new Shape((p) => {
    const fromBite = p.sub([shift, 0]);
    const [reach, biteReach] = [p.length(), fromBite.length()];
    // Each circle counts where its nearest point survives, and the tips count if the circles cross.
    const toRim = p.x
      .mul(r)
      .lessThanEqual(tipX.mul(reach))
      .and(tipX.greaterThanEqual(r.neg()))
      .select(reach.sub(r).abs(), FAR);
    const bites = bite.greaterThan(shift.sub(r).max(0)).and(tipX.greaterThanEqual(r.neg()));
    const toBite = fromBite.x
      .mul(bite)
      .lessThanEqual(tipX.sub(shift).mul(biteReach))
      .and(bites)
      .select(biteReach.sub(bite).abs(), FAR);
    const toTip = tipX.abs().lessThanEqual(r).select(vec2(p.x, p.y.abs()).distance(tip), FAR);
    const nearest = toRim.min(toBite).min(toTip);
    return reach.lessThan(r).and(biteReach.greaterThanEqual(bite)).select(nearest.neg(), nearest);
  });
}

/** A lens of two arcs, pointed at the ends of its longer side. */
export function vesica(...size: Sizes): Shape {
  const { x, y } = asSizes("vesica: size", size).mul(0.5);
  const [long, short] = [x.max(y), x.min(y)];
  return new Shape((p) =>
    outlineDistance(foldX(x.greaterThan(y).select(p.yx, p)), [
      [0, long.neg(), short.div(long)],
      [0, long],
    ]),
  );
}

/** An egg of four arcs, narrow end up. It is at least as tall as it is wide. */
export function egg(...size: Sizes): Shape {
  const { x: width, y: height } = asSizes("egg: size", size);
  const [r, extra] = [width.mul(0.5), height.sub(width).max(0)];
  const taper = r.mul(extra).div(r.mul(0.75).add(extra));
  const [top, rise] = [r.sub(taper), extra.add(taper)];
  // The side is the arc that is tangent to the round bottom at its widest, and to the small circle on top.
  const turn = taper.atan(rise).mul(2);
  const centre = extra.mul(-0.5);
  const corners = [
    [0, centre.sub(r), bulgeOf(Math.PI / 2)],
    [r, centre, bulgeOf(turn)],
    [top.mul(turn.cos()), centre.add(rise).add(top.mul(turn.sin())), bulgeOf(minus(Math.PI / 2, turn))],
    [0, centre.add(rise).add(top)],
  ] as const;
  return new Shape((p) => outlineDistance(foldX(p), corners));
}

/** A box with a half circle for its top. It is at least as tall as that half circle. */
export function arch(...size: Sizes): Shape {
  const half = asSizes("arch: size", size).mul(0.5);
  const [r, top] = [half.x, half.y.max(half.x.mul(0.5))];
  return new Shape((p) =>
    outlineDistance(foldX(p), [
      [0, top.neg()],
      [r, top.neg()],
      [r, top.sub(r), bulgeOf(Math.PI / 2)],
      [0, top],
    ]),
  );
}
