import { type Bool, type Float, float, loop, minus, type Vec3, vec3 } from "../language/index.js";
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
      const field = distance(point.add(way.mul(reach)).named("beside")).named("field");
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

export const OCCLUSION_SAMPLES = 5;

/** From 1 in the open to 0 in a crevice, by how far the field falls short along the normal. It looks as far as `reach`. */
export function opennessAt({ distance }: Scene, { point, isHit }: Spot, gradient: Vec3, reach: Float): Float {
  const slope = gradient.length().max(1e-9).named("slope");
  const { shortfall } = loop(
    OCCLUSION_SAMPLES,
    { shortfall: 0 },
    ({ shortfall }, turn) => {
      const share = turn
        .add(1)
        .mul(1 / OCCLUSION_SAMPLES)
        .named("share");
      const height = share.mul(share).mul(reach).named("height");
      const field = distance(point.add(gradient.div(slope).mul(height)).named("above"));
      return { shortfall: shortfall.add(minus(1, field.div(height.mul(slope.min(1)))).clamp(0, 1)) };
    },
    { until: () => isHit.not() },
  );
  return minus(1, shortfall.mul(1 / OCCLUSION_SAMPLES)).named("openness");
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
export function visibilityAt(scene: Scene, { point, isHit, pixel }: Spot, normal: Vec3, beam: Beam): Float {
  const { toLight, softness, steps, size, far } = beam;
  const origin = point.add(normal.mul(pixel.mul(2))).named("origin");
  // A penumbra reaches past the solid's own box.
  const end = scene.spanOf({ origin, direction: toLight }, size.mul(softness).mul(3)).leaves.min(far).named("end");
  const isLit = isHit.and(normal.dot(toLight).greaterThan(0)).named("isLit");
  const { clearance } = loop(
    steps,
    { travelled: pixel, clearance: float(isLit) },
    ({ travelled, clearance }, turn) => {
      const gap = scene.distance(origin.add(toLight.mul(travelled)).named("point")).named("gap");
      const penumbra = travelled.mul(softness).add(pixel).named("penumbra");
      const share = gap.div(penumbra).named("share");
      // Long strides would miss the closest pass by turns, and leave bands.
      const stride = gap.mul(share.mul(0.4).clamp(0.4, 1).min(scene.pace.mul(2))).named("stride");
      const least = penumbra
        .mul(0.1)
        .add(
          turn
            .mul(turn)
            .mul(turn)
            .mul(size.mul(0.1 / steps ** 3)),
        )
        .named("least");
      return { travelled: travelled.add(stride.max(least)), clearance: clearance.min(share) };
    },
    { until: ({ travelled, clearance }) => clearance.lessThan(0.01).or(travelled.greaterThan(end)) },
  );
  return clearance.smoothstep(0.01, 1).named("visibility");
}
