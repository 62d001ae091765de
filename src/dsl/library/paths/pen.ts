import { type Bool, boxDistance, type Float, libraryFn, type Vec2, vec2 } from "../../language/index.js";
import { FAR } from "../sdf/edges.js";

// The distance to the mark that a pen leaves along a stretch of one arc, with SVG's caps and joins.

export const CAPS = ["round", "butt", "square"] as const;
export const JOINS = ["round", "miter", "bevel"] as const;

/** How a line ends, and turns its corners. */
export interface PenOptions {
  /** `"round"` by default. */
  readonly cap?: (typeof CAPS)[number];
  /** `"round"` by default. */
  readonly join?: (typeof JOINS)[number];
  /** A mitre that would be longer than this many widths is bevelled; 4 by default. */
  readonly miterLimit?: number;
}

export interface Pen extends Required<PenOptions> {
  readonly halfWidth: Float;
}

/** A point, seen from the nearest place on the stretch. */
export interface Sighting {
  /** How far ahead of that place it is, and how far to the left. */
  readonly local: Vec2;
  /** How far past the nearer end of the whole line it is, along that. Negative if it is beside the line. */
  readonly pastEnd: Float;
  readonly isBeside: Bool;
  /** If it is not beside the stretch, whether the line ends there. */
  readonly isAtEnd: Bool;
  /** Whether the place is the arc's own end, and the direction in which the next arc leaves that. */
  readonly isAtJoin: Bool;
  readonly turn: Vec2;
}

/** A corner with a cosine above this is no corner. */
const SMOOTH = 0.99999;

/** A join reaches this far into the next arc, so that rounding leaves no crack. */
const OVERLAP = 1e-5;

const pointedJoin = /* @__PURE__ */ libraryFn(
  {
    name: "pointedJoin",
    noun: "join",
    role: "function",
    comment: "A mitre, or past the limit a bevel, for p in its wedge.",
  },
  ["vec2 p", "vec2 turn", "float halfWidth", "float limit"],
  (p, turn, half, limit) => {
    // Mirrored so that the line turns right, and then folded across the corner's middle.
    const [cosine, sine] = vec2(turn.x, turn.x.neg()).add(1).mul(0.5).sqrt();
    const outer = vec2(p.x, turn.y.greaterThan(0).select(p.y.neg(), p.y)).named("outer");
    const folded = vec2(outer.dot([cosine, sine.neg()]).abs(), outer.dot([sine, cosine])).named("folded");
    const corner = vec2(sine, cosine).mul(half).named("corner");
    const tip = vec2(0, cosine.mul(limit).greaterThanEqual(1).select(half.div(cosine), corner.y)).named("tip");
    const [run, offset] = [corner.sub(tip).named("run"), folded.sub(tip).named("offset")];
    const gap = offset
      .sub(run.mul(offset.dot(run).div(run.dot(run)).clamp(0, 1)))
      .length()
      .named("gap");
    return run.x.mul(offset.y).lessThan(run.y.mul(offset.x)).select(gap.neg(), gap);
  },
);

export function markDistance({ cap, join, miterLimit, halfWidth }: Pen, seen: Sighting): Float {
  const { local, pastEnd, isBeside, isAtEnd, isAtJoin, turn } = seen;
  const round = local.length().sub(halfWidth).named("roundMark");
  if (cap === "round" && join === "round") return round;
  const side = local.y.abs().sub(halfWidth).named("side");
  const lead = cap === "square" ? halfWidth : 0;
  const cutAt = (reach: Float | number): Float => boxDistance(local, vec2(reach, halfWidth));
  /** Inside, a flat cap may be nearer than the side, though it is on another arc. */
  const capped = (distance: Float): Float => (cap === "round" ? distance : distance.max(pastEnd.sub(lead).min(0)));
  const pointed = pointedJoin(local, turn, halfWidth, join === "miter" ? miterLimit : 0);
  const corner = turn.x.greaterThan(SMOOTH).select(capped(round), join === "round" ? round : pointed);
  const isInWedge = isAtJoin.and(local.dot(turn).lessThan(OVERLAP)).named("isInWedge");
  const atJoint = cutAt(0)
    .min(isInWedge.select(corner.named("corner"), FAR))
    .named("atJoint");
  const atEnd = cap === "round" ? round : cutAt(lead);
  return isBeside.select(capped(side), isAtEnd.select(atEnd.named("atEnd"), atJoint));
}

/** How many half widths from the line a mark can reach. */
export const reachOfPen = ({ cap, join, miterLimit }: Required<PenOptions>): number =>
  Math.max(join === "miter" ? miterLimit : 1, cap === "square" ? Math.SQRT2 : 1);
