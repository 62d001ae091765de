import {
  asFloat,
  asSize,
  asSizes,
  asVec2,
  boxDistance,
  checkCount,
  type Float,
  type FloatLike,
  minus,
  type Sizes,
  type Vec2,
  type Vec2Like,
  vec2,
} from "../../language/index.js";
import { FAR, heading, inFrame, outlineDistance, segmentDistance } from "./outline.js";
import { Shape } from "./shape.js";

/** A shape that is symmetric about the line from `a` to `b`. `field` gets the point as (along, away) from `a`. */
function between(caller: string, a: Vec2Like, b: Vec2Like, field: (q: Vec2, length: Float) => Float): Shape {
  const start = asVec2(`${caller}: a`, a);
  const [direction, length] = heading(start, asVec2(`${caller}: b`, b));
  return new Shape((p) => {
    const { x, y } = inFrame(p.sub(start), direction);
    return field(vec2(x, y.abs()), length);
  });
}

const toSpan = (q: Vec2, length: FloatLike): Float => vec2(q.x.sub(q.x.clamp(0, length)), q.y).length();

/** The straight line from `a` to `b`. It has no inside: stroke it, or `offset` it. */
export function segment(a: Vec2Like, b: Vec2Like): Shape {
  checkCount("sdf.segment(a, b)", arguments);
  return between("segment", a, b, toSpan);
}

/** The endless line through `a` and `b`. It has no inside. */
export function line(a: Vec2Like, b: Vec2Like): Shape {
  checkCount("sdf.line(a, b)", arguments);
  return between("line", a, b, (q) => q.y);
}

/** The line that starts at `a` and runs on through `b`. It has no inside. */
export function ray(a: Vec2Like, b: Vec2Like): Shape {
  checkCount("sdf.ray(a, b)", arguments);
  return between("ray", a, b, (q) => toSpan(q, FAR));
}

/** Everything within `radius` of the segment from `a` to `b`. */
export function capsule(a: Vec2Like, b: Vec2Like, radius: FloatLike): Shape {
  checkCount("sdf.capsule(a, b, radius)", arguments);
  const r = asSize("capsule: radius", radius);
  return between("capsule", a, b, (q, length) => toSpan(q, length).sub(r));
}

/** The hull of a disc at `a` and a disc at `b`. */
export function unevenCapsule(a: Vec2Like, b: Vec2Like, radiusA: FloatLike, radiusB: FloatLike): Shape {
  checkCount("sdf.unevenCapsule(a, b, radiusA, radiusB)", arguments);
  const [first, second] = [asSize("unevenCapsule: radiusA", radiusA), asSize("unevenCapsule: radiusB", radiusB)];
  return between("unevenCapsule", a, b, (q, length) => {
    const lean = first.sub(second).div(length).clamp(-1, 1);
    const upright = minus(1, lean.mul(lean)).sqrt();
    const side = inFrame(q, vec2(upright, lean.neg()));
    const discs = q
      .length()
      .sub(first)
      .min(q.sub([length, 0]).length().sub(second));
    return side.x
      .greaterThan(0)
      .and(side.x.lessThan(length.mul(upright)))
      .select(side.y.sub(first), discs);
  });
}

/** A drop with its point up: the hull of a disc and a point. It is at least as tall as it is wide. */
export function droplet(...size: Sizes): Shape {
  const half = asSizes("droplet: size", size).mul(0.5);
  const top = half.y.max(half.x);
  return unevenCapsule([0, half.x.sub(top)], [0, top], half.x, 0);
}

/** A box whose centre line runs from `a` to `b`. */
export function orientedBox(a: Vec2Like, b: Vec2Like, width: FloatLike): Shape {
  checkCount("sdf.orientedBox(a, b, width)", arguments);
  const halfWidth = asSize("orientedBox: width", width).mul(0.5);
  return between("orientedBox", a, b, (q, length) =>
    boxDistance(q.sub([length.mul(0.5), 0]), [length.mul(0.5), halfWidth]),
  );
}

/** An arrow from `a` to its tip at `b`. The head is three times the shaft's width each way, unless given as [length, width]. */
export function arrow(a: Vec2Like, b: Vec2Like, width: FloatLike, head?: Vec2Like): Shape {
  checkCount("sdf.arrow(a, b, width, head)", arguments);
  const shaft = asSize("arrow: width", width).mul(0.5);
  const headSize = asSizes("arrow: head", head ?? shaft.mul(6));
  const barb = headSize.y.mul(0.5).max(shaft);
  return between("arrow", a, b, (q, length) => {
    const neck = length.sub(headSize.x).max(0);
    return outlineDistance(q, [
      [0, 0],
      [0, shaft],
      [neck, shaft],
      [neck, barb],
      [length, 0],
    ]);
  });
}

/** Everything behind a line that faces `normal`, at `offset` from the origin. By default, all below the x axis. */
export function halfPlane(normal: Vec2Like = [0, 1], offset: FloatLike = 0): Shape {
  checkCount("sdf.halfPlane(normal, offset)", arguments);
  const [outward] = heading(vec2(0), asVec2("halfPlane: normal", normal));
  const reach = asFloat("halfPlane: offset", offset);
  return new Shape((p) => p.dot(outward).sub(reach));
}

/** An endless zigzag along the x axis, with a peak at x = 0. It has no inside. */
export function zigzag(wavelength: FloatLike, amplitude: FloatLike): Shape {
  checkCount("sdf.zigzag(wavelength, amplitude)", arguments);
  const [period, height] = [asSize("zigzag: wavelength", wavelength), asSize("zigzag: amplitude", amplitude)];
  const half = period.mul(0.5);
  return new Shape((p) =>
    segmentDistance(vec2(p.x.add(half).mod(period).sub(half).abs(), p.y), vec2(0, height), vec2(half, height.neg())),
  );
}
