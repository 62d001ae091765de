import { bool } from "../expression/constructors.js";
import { type Bool, type Float, float, HUGE, pixelSize, type Vec2, type Vec4, vec4 } from "../language/index.js";
import type { View } from "../picture/layers/camera.js";
import { sphereUV } from "../picture/layers/forms.js";
import { shadowStepsFor } from "./budget.js";
import type { Extent } from "./extent.js";
import type { Lamp } from "./lighting.js";
import { march } from "./march.js";
import type { Shading } from "./material.js";
import { hasPaintEdge, opennessAt, slopeAt, sunlightAt } from "./probes.js";
import type { Scene } from "./scene.js";

/** All that is the same for every ray of a picture. */
export interface Setting {
  readonly scene: Scene;
  readonly view: View;
  readonly extent: Extent;
  readonly lamp: Lamp;
  readonly shading: Shading;
  readonly steps: number;
  readonly far: Float;
}

/** What one ray sees. */
export interface Sample {
  readonly colour: Vec4;
  readonly isHit: Bool;
  readonly depth: Float;
  /** No outline or crease is near, so the rest of the pixel is like it. */
  readonly isPlain: Bool;
  /** Its normal was taken across a crease, so its colour is not to be trusted. */
  readonly isBlurred: Bool;
}

/** A hit is within a tenth of a pixel, but in a small image no rougher than in one of about this many. */
const USUAL_PIXEL = 2 / 512;

/** As a share of the distance from the origin, what float32's rounding would swamp. */
const ROUNDING = 2e-6;

/** A surface that bends more than this within a pixel has a crease. */
const CREASE = 0.12;

/** Follows the ray through a point, in the units of `position`. */
export function sampleAt({ scene, view, extent, lamp, shading, steps, far }: Setting, p: Vec2, isFirst: Bool): Sample {
  const { origin, direction: sight } = view.rayThrough(p);
  const direction = sight.normalize().named("direction");
  const remoteness = view.eye.length().add(view.eye.distance(extent.centre).min(far)).named("remoteness");
  const rounding = remoteness.mul(ROUNDING).add(1e-12).named("rounding");
  /** A length on the screen as one in the world, with what does not change along the ray worked out before it. */
  function widthOf(onScreen: Float, name: string): (travelled: Float) => Float {
    const atEye = view.unitAt(float(0));
    const spread = view.unitAt(float(1)).sub(atEye).mul(onScreen).named(`${name}Spread`);
    const least = atEye.mul(onScreen).add(rounding).named(`${name}AtEye`);
    return (travelled) => travelled.mul(spread).add(least);
  }
  const pixelAt = widthOf(pixelSize(), "pixel");
  const sizeAt = (travelled: Float): Float => travelled.mul(0.25).max(extent.radius);

  const margin = pixelAt(view.eye.distance(extent.centre).add(extent.radius)).mul(2).named("margin");
  const { enters, leaves } = scene.spanOf({ origin, direction }, margin);
  const horizon = scene.isEndless.select(far, HUGE).named("horizon");
  const { travelled, isHit, approach, isGrazing } = march(
    (point) => scene.distance(point).mul(scene.pace),
    { origin, direction, from: enters, to: leaves.min(horizon) },
    {
      steps,
      tolerance: widthOf(pixelSize().min(USUAL_PIXEL).mul(0.1).mul(scene.pace), "close"),
      pixel: widthOf(pixelSize().mul(scene.pace), "pixel"),
      size: sizeAt,
      shallowest: 0.05,
    },
  );

  const world = origin.add(direction.mul(travelled)).named("world");
  const spot = { point: world, isHit };
  const pixel = pixelAt(travelled).max(rounding.mul(10)).named("footprint");
  // The first ray looks for a crease anywhere in its pixel, which is longer on a slanting surface.
  const slanted = scene.pace.mul(0.6).div(approach.max(0.05)).clamp(0.6, 4).named("slanted");
  // The others measure from just in front of the surface, since a wall may be thinner than their reach.
  const probe = { point: world.sub(direction.mul(pixel.mul(isFirst.select(0, 0.3)))).named("probe"), isHit };
  const { gradient, bend } = slopeAt(scene, probe, pixel.mul(isFirst.select(slanted, 0.05)).named("reach"));
  const normal = gradient.sub(direction.mul(1e-6)).named("outwards").normalize().named("normal");
  const { openness, room } = opennessAt(scene, spot, gradient, extent.radius.mul(0.45));
  const beam = { ...lamp, steps: shadowStepsFor(steps), size: extent.radius, far: horizon };
  const sunlight = sunlightAt(scene, { ...spot, normal, room, pixel }, beam);
  const depth = travelled.div(sight.length()).named("depth");
  const surface = {
    world,
    normal,
    depth,
    object: world,
    uv: sphereUV(world.sub(extent.centre).normalize()),
    frontFacing: bool(true),
    toEye: direction.neg(),
    toLight: lamp.toLight,
    shadow: float(1).mix(sunlight, lamp.shadow).named("shadow"),
    occlusion: float(1).mix(openness, lamp.occlusion).named("occlusion"),
  };
  const { colour, keep } = shading.colourOf(surface, lamp);
  const facing = normal.dot(direction).named("facing");
  const isCreased = isHit.and(bend.greaterThan(facing.mul(facing).clamp(0.02, CREASE))).named("isCreased");
  const isStreaked =
    shading.paintwork.isPatterned &&
    hasPaintEdge(shading.paintwork, view, p, { point: world, isHit: isHit.and(isFirst) }, normal);
  const fade = scene.isEndless.select(travelled.div(far).smoothstep(1, 0.5), 1).named("fade");
  return {
    colour: vec4(colour.rgb, colour.a.min(1).mul(fade)),
    isHit: isHit.and(keep),
    depth,
    isBlurred: isFirst.and(isCreased),
    isPlain: isGrazing.or(isCreased).or(isStreaked).not(),
  };
}
