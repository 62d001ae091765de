import { type Bool, type Float, float, loop, minus, type Vec3, vec3 } from "../language/index.js";
import { FAR } from "../library/sdf/edges.js";
import { daringAt } from "./march.js";
import type { Scene } from "./scene.js";

// What is measured of the field around a hit. Each is a loop, so that a shader holds the solid once for it, and none runs
// for a ray that has missed.

/** A point that a ray has hit. */
export interface Spot {
  readonly point: Vec3;
  readonly isHit: Bool;
  /** The width of a pixel there. */
  readonly pixel: Float;
}

/** The field's gradient, from samples this far to each side, and how far the surface strays from a plane, as a share of that. */
export function slopeAt({ distance }: Scene, { point, isHit }: Spot, reach: Float): { gradient: Vec3; bend: Float } {
  const { rise, sum } = loop(
    6,
    { rise: vec3(0), sum: 0, way: vec3(1, 0, 0) },
    ({ rise, sum, way }) => {
      const field = distance(point.add(way.clamp(-1, 1).mul(reach)).named("beside")).named("field");
      // After six such turns it has been each way along each axis.
      return { rise: rise.add(way.mul(field)), sum: sum.add(field), way: way.zxy.neg() };
    },
    { until: () => isHit.not() },
  );
  return {
    gradient: rise.div(reach.mul(2)).named("gradient"),
    bend: sum.abs().div(rise.length().max(1e-20)).named("bend"),
  };
}

const OCCLUSION_SAMPLES = 5;

/** How far a surface is out in the open. */
export interface Openness {
  /** From 1 in the open to 0 in a crevice. */
  readonly share: Float;
  /** The radius of an empty ball that rests on it. */
  readonly room: Float;
}

/** Measures how far the field falls short along the normal, from `reach` down to where it no longer does. */
export function opennessAt({ distance }: Scene, { point, isHit }: Spot, gradient: Vec3, reach: Float): Openness {
  const slope = gradient.length().clamp(1e-3, 1e3).named("slope");
  const upwards = gradient.div(slope).clamp(-1, 1).named("upwards");
  const { shortfall, room } = loop(
    OCCLUSION_SAMPLES,
    { shortfall: 0, room: 0, isOpen: isHit.not() },
    ({ shortfall }, turn) => {
      const level = minus(1, turn.mul(1 / OCCLUSION_SAMPLES).min(0.8)).named("level");
      const height = level.mul(level).mul(reach).named("height");
      const field = distance(point.add(upwards.mul(height)).named("above")).named("field");
      const short = minus(0.99, field.div(height.mul(slope.min(1))))
        .clamp(0, 1)
        .named("shortBy");
      const isOpen = short.equal(0).named("isOpen");
      return { shortfall: shortfall.add(short), room: isOpen.select(height, 0), isOpen };
    },
    { until: ({ isOpen }) => isOpen },
  );
  return {
    share: minus(1, shortfall.mul(1 / OCCLUSION_SAMPLES))
      .max(0)
      .named("openness"),
    room,
  };
}

/** A light, as a shadow's ray sees it. */
export interface Beam {
  readonly toLight: Vec3;
  /** The tangent of the angle that the light spans. */
  readonly softness: Float;
  readonly steps: number;
  /** The size of the things around. */
  readonly size: Float;
  readonly far: Float;
}

/** From 1 in the light to 0 in shadow, by how closely a ray to the light passes anything. The method is Inigo Quilez's. */
export function visibilityAt(
  scene: Scene,
  { point, isHit, pixel }: Spot,
  normal: Vec3,
  room: Float,
  beam: Beam,
): Float {
  const { toLight, softness, steps, size, far } = beam;
  const origin = point.add(normal.mul(pixel.mul(2))).named("origin");
  // A penumbra reaches past the solid's own box.
  const end = scene.spanOf({ origin, direction: toLight }, size.mul(softness).mul(3)).leaves.min(far).named("end");
  const incidence = normal.dot(toLight).named("incidence");
  const isLit = isHit.and(incidence.greaterThan(0)).named("isLit");
  // It starts well along its way through the empty ball.
  const start = incidence.sub(softness).mul(room).mul(scene.pace).max(pixel).named("start");
  const { clearance } = loop(
    steps,
    { travelled: start, clearance: float(isLit), isOver: isLit.not() },
    ({ travelled, clearance }, turn) => {
      const along = travelled.clamp(0, FAR).named("along");
      const gap = scene.distance(origin.add(toLight.mul(along)).named("point")).named("gap");
      const penumbra = along.mul(softness).add(pixel).named("penumbra");
      const share = gap.div(penumbra).clamp(0, 4).named("share");
      // Long strides would miss the closest pass by turns, and leave bands.
      const stride = gap.mul(share.mul(0.4).clamp(0.4, 1).min(scene.pace.mul(2))).named("stride");
      const least = penumbra.mul(0.1).add(daringAt(turn, steps).mul(size)).named("least");
      const next = along.add(stride.max(least)).named("next");
      return {
        travelled: next,
        clearance: clearance.min(share),
        isOver: share.lessThan(0.01).or(next.greaterThan(end)),
      };
    },
    { until: ({ isOver }) => isOver },
  );
  return clearance.smoothstep(0.01, 1).named("visibility");
}
