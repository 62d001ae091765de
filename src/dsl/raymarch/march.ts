import {
  type Bool,
  type Float,
  float,
  greatestOf,
  leastOf,
  libraryFn,
  loop,
  minus,
  type Vec3,
} from "../language/index.js";
import { FAR } from "../library/sdf/edges.js";
import type { Ray } from "../picture/layers/camera.js";
import { reciprocalOf } from "../picture/layers/forms.js";
import { inFunction } from "./routine.js";

// John Hart's sphere tracing, with strides that are longer than the distance as in Keinert and others' "Enhanced Sphere
// Tracing". A stride stands only if the empty balls at its two ends overlap, and is otherwise taken again, shorter.

/** The part of a ray that lies in a box. If there is none, it leaves before it enters. */
export const crossing = /* @__PURE__ */ libraryFn(
  { name: "crossBox", role: "function", comment: "Where a ray enters and leaves a box." },
  ["vec3 origin", "vec3 direction", "vec3 low", "vec3 high"],
  (origin, direction, low, high) => {
    const perUnit = reciprocalOf(direction);
    const [toLow, toHigh] = [
      low.sub(origin).mul(perUnit).named("toLow"),
      high.sub(origin).mul(perUnit).named("toHigh"),
    ];
    return {
      enters: greatestOf(toLow.min(toHigh).named("near")).max(0),
      leaves: leastOf(toLow.max(toHigh).named("far")),
    };
  },
);

/** How far a ray can safely step from a point, this far along it. It is negative inside. */
export type Room = (p: Vec3, travelled: Float) => Float;

/** Part of a ray, whose direction is a unit vector. */
export type Segment = Readonly<Record<keyof Ray, Vec3> & Record<"from" | "to", Float>>;

/** How a ray is marched. Each function is given the distance along it. */
export interface Course {
  readonly steps: number;
  /** A surface that is nearer than this is hit. */
  tolerance(travelled: Float): Float;
  /** Anything that is smaller than this is too small to see. */
  pixel(travelled: Float): Float;
  /** The size of the things around, of which a ray that is running out of steps may miss a share. */
  size(travelled: Float): Float;
  /** The least rate at which the field is trusted to go on falling, over the last gap. */
  readonly shallowest: number;
}

/** Where a march ended. */
export type Ending = {
  readonly travelled: Float;
  /** It met a surface, or ran out of steps close to one. */
  readonly isHit: Bool;
  /** It did not run out of steps. */
  readonly isOver: Bool;
  /** How fast the field was falling there, from 0 to 1. */
  readonly approach: Float;
  /** It passed within a pixel of a surface, and went on. */
  readonly isGrazing: Bool;
};

/** The share of the things around that a ray may step over unseen by its last turn. One that runs along a face would never end otherwise. */
const DARING = 0.1;

/** A field that falls at the same rate twice, to within this, is taken to be that of a flat surface. */
const STEADY = 0.004;

/** How many pixels a ray may leap to one. */
const LEAP = 4;

/** The share for one turn, which is nothing for the first quarter of them. */
export function daringAt(turn: Float, turns: number): Float {
  const late = turn
    .mul(4 / 3 / turns)
    .sub(1 / 3)
    .max(0)
    .named("late");
  return late.mul(late).mul(DARING).named("daring");
}

/** Follows a ray until it meets the surface of a field that is no steeper than a distance. */
export const march = (field: Room, segment: Segment, course: Course): Ending =>
  inFunction(
    "march",
    "Sphere tracing. A long stride stands only if the empty balls at its ends overlap.",
    segment,
    (own) => marched(field, own, course),
  );

function marched(field: Room, { origin, direction, from, to }: Segment, course: Course): Ending {
  const { steps, tolerance, pixel, size, shallowest } = course;
  const start = {
    travelled: from,
    gap: float(FAR),
    stride: 0,
    leeway: 0,
    leap: 0,
    approach: 1,
    isGrazing: false,
    isOver: from.greaterThan(to),
  };
  const end = loop(
    steps,
    start,
    ({ travelled, gap, stride, leeway, leap, approach, isGrazing }, turn) => {
      // The clamp shows that nothing can overflow, which saves a shader its guards.
      const reached = travelled.add(stride).clamp(0, FAR).named("reached");
      const next = field(origin.add(direction.mul(reached)).named("point"), reached).named("next");
      const [close, unseen] = [tolerance(reached).named("close"), pixel(reached).named("unseen")];
      const isThere = next.lessThan(close).named("isThere");
      // The balls must overlap with room to spare, or a wall with no thickness could lie between them.
      const beyond = isThere.select(leap, next.sub(close).add(leeway)).named("beyond");
      const isSound = stride.lessThanEqual(gap.add(beyond)).and(next.greaterThan(close.neg())).named("isSound");
      const stands = isSound.or(stride.lessThanEqual(close)).named("stands");

      const falling = gap
        .sub(next)
        .div(stride.max(close.mul(0.25)))
        .clamp(Math.min(shallowest, 1e-3), 1)
        .named("falling");
      const slant = minus(1, falling).pow(2).named("slant");
      const risk = daringAt(turn, steps).mul(size(reached)).named("risk");
      const relaxed = next.mul(0.9).sub(close).max(0).add(risk).mul(slant).add(next).named("relaxed");
      // Over the last few pixels to a flat surface, it makes straight for where that should be.
      const ahead = next.div(falling).named("ahead");
      const isFinal = falling
        .sub(approach)
        .abs()
        .lessThan(STEADY)
        .and(ahead.lessThan(unseen.mul(LEAP)))
        .named("isFinal");
      const onwards = isFinal.select(ahead, relaxed.min(ahead)).named("onwards");
      return {
        isGrazing: isGrazing.or(gap.lessThanEqual(next.min(unseen))),
        travelled: stands.select(reached, travelled),
        stride: stands.select(onwards, gap.min(stride.mul(0.5)).named("shorter")),
        gap: stands.select(next, gap),
        leeway: risk.mul(slant),
        leap: isFinal.select(ahead, 0),
        approach: falling,
        isOver: stands.and(isThere.or(reached.greaterThan(to))),
      };
    },
    { until: ({ isOver }) => isOver },
  );
  const close = tolerance(end.travelled).named("close");
  // The last gap, at the rate that the field was falling, is all but the whole of what is left.
  const rest = end.gap.clamp(close.neg(), close).div(end.approach.max(shallowest)).named("rest");
  return {
    travelled: end.travelled.add(end.isOver.select(rest, 0)).clamp(0, FAR).named("travelled"),
    isHit: end.travelled
      .lessThanEqual(to)
      .and(end.isOver.or(end.gap.lessThan(size(end.travelled).mul(DARING))))
      .named("isHit"),
    isOver: end.isOver,
    approach: end.approach,
    isGrazing: end.isGrazing,
  };
}
