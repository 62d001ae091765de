import {
  type Float,
  type FloatLike,
  fn,
  HUGE,
  loop,
  minus,
  type Sizes,
  type Vec2,
  type Vec2Like,
  vec2,
  withSignOf,
} from "../../language/index.js";
import { folded, foldX, primitive, truePrimitive } from "./primitive.js";
import type { Shape } from "./shape.js";

// The closed forms for these lose their digits near circles and straight lines. Newton's method does not, and each
// starts on the side of its root from which it cannot overshoot.

/**
 * For semi-axes 1 and `minor`. David Eberly's equation for the nearest point is |(x / (s + c), minor·y / s)| = 1, and
 * the reciprocal of its left side is nearly linear in s.
 */
const unitEllipse = /* @__PURE__ */ fn("unitEllipse", ["vec2 p", "float minor"], (p, minor) => {
  const q = p.abs().max(1e-7).named("q");
  const shift = vec2(minus(1, minor.mul(minor)), 0).named("shift");
  const scaled = q.mul([1, minor]).named("scaled");
  const { s } = loop(6, { s: scaled.y.max(scaled.x.sub(shift.x)) }, ({ s }) => {
    const inverse = vec2(1).div(shift.add(s)).named("scale");
    const unit = scaled.mul(inverse).named("unit");
    const square = unit.dot(unit).named("square");
    return { s: s.add(square.sqrt().sub(1).mul(square).div(unit.mul(unit).dot(inverse))).max(scaled.y) };
  });
  // The distance to the tangent line hardly depends on the last digits of its direction.
  const normal = q.div(shift.add(s)).normalize().named("normal");
  return q.dot(normal).sub(normal.mul([1, minor]).length());
});

/** An ellipse with the semi-axes [rx, ry]. */
export const ellipse: (...radii: Sizes) => Shape = /* @__PURE__ */ truePrimitive(
  "ellipse",
  { radii: "sizes" },
  ({ radii }) => {
    const { x, y } = radii;
    const major = x.max(y).max(1e-7).named("major");
    return {
      distance: (p) => unitEllipse(x.lessThan(y).select(p.yx, p).div(major), x.min(y).div(major).max(1e-6)).mul(major),
      extent: (u) => u.mul(radii).length(),
    };
  },
);

function parabolaDistance(p: Vec2, k: Float): Float {
  const [cubic, linear] = [k.mul(k).mul(2).named("cubic"), minus(1, k.mul(p.y).mul(2)).named("linear")];
  // The nearest point is no further off than the vertex, which bounds its x and its height.
  const reach = p.length().named("reach");
  const bound = p.x
    .add(reach)
    .min(p.y.add(reach).div(k.max(1e-12)).sqrt().add(p.x.mul(1e-3)))
    .named("bound");
  const { t } = loop(9, { t: bound }, ({ t }) => {
    const bend = cubic.mul(t).mul(t).named("bend");
    return { t: bend.mul(t).mul(2).add(p.x).div(bend.mul(3).add(linear).max(1e-12)).min(bound) };
  });
  return withSignOf(k.mul(p.x).mul(p.x).sub(p.y), p.distance([t, k.mul(t).mul(t)]).named("gap"));
}

/** Everything above the endless curve y = k·x². */
export const parabola: (k: FloatLike) => Shape = /* @__PURE__ */ primitive("parabola", { k: "size" }, ({ k }) =>
  folded(foldX, {
    distance: (p) => parabolaDistance(p, k),
    extent: ({ x, y }) => y.lessThan(0).select(x.mul(x).div(k.mul(y).mul(-4)), HUGE),
  }),
);

/** For the curve 2t·lead + t²·bend, with t from 0 to 1. */
function bezierDistance(p: Vec2, lead: Vec2, bend: Vec2): Float {
  const vertex = lead.dot(bend).neg().div(bend.dot(bend)).clamp(0, 1).named("vertex");
  const offsetAt = (t: Float): Vec2 => lead.mul(2).add(bend.mul(t)).mul(t).sub(p).named("offset");
  const improve = (t: Float): Float => {
    const [offset, tangent] = [offsetAt(t), lead.add(bend.mul(t)).named("tangent")];
    return t.sub(offset.dot(tangent).div(tangent.dot(tangent).mul(2).add(offset.dot(bend)).max(1e-20)));
  };
  // The squared distance has at most one minimum on each side of the curve's vertex.
  const ends = loop(12, { early: 0, late: 1 }, ({ early, late }) => ({
    early: improve(early).clamp(0, vertex),
    late: improve(late).clamp(vertex, 1),
  }));
  const [first, second] = [offsetAt(ends.early), offsetAt(ends.late)];
  return first.dot(first).min(second.dot(second)).sqrt();
}

/** The quadratic Bézier curve from `a` to `b`. It has no inside: stroke it, or `offset` it. */
export const bezier: (a: Vec2Like, control: Vec2Like, b: Vec2Like) => Shape = /* @__PURE__ */ primitive(
  "bezier",
  { a: "point", control: "point", b: "point" },
  ({ a, control, b }) => {
    const lead = control.sub(a).named("lead");
    const bend = b.sub(control).sub(lead).named("bend");
    return {
      distance: (p) => bezierDistance(p.sub(a).named("q"), lead, bend),
      extent(u) {
        const [rise, turn] = [u.dot(lead), u.dot(bend)];
        const peak = rise.div(turn).neg().clamp(0, 1);
        return u
          .dot(a)
          .add(rise.mul(2).add(turn.mul(peak)).mul(peak).max(0))
          .max(u.dot(b));
      },
    };
  },
);
