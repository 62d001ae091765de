import { type Bool, type Float, float, HUGE, pixelSize, type Vec2, type Vec3 } from "../language/index.js";
import type { View } from "../picture/layers/camera.js";
import { march } from "./march.js";
import type { Scene } from "./scene.js";

/** A solid under a camera. */
export interface Sight {
  readonly scene: Scene;
  readonly view: View;
  readonly steps: number;
  readonly far: Float;
}

/** Where a camera's ray ended. */
export interface Hit extends Readonly<Record<"point" | "direction", Vec3>> {
  readonly isHit: Bool;
  readonly isGrazing: Bool;
  readonly travelled: Float;
  readonly depth: Float;
  /** The width of a pixel there. */
  readonly pixel: Float;
  /** Roughly the cosine between the ray and the surface's normal. */
  readonly facing: Float;
  /** How far any ray goes. */
  readonly horizon: Float;
}

/** A hit is within a tenth of a pixel, and in a small image of one that is this wide. */
const WIDEST_PIXEL = 2 / 512;

/** As a share of the distance from the origin, what float32's rounding would swamp. */
const ROUNDING = 2e-6;

const SHALLOWEST = 0.05;

/** Follows the ray through a point, in the units of `position`. */
export function hitAt({ scene, view, steps, far }: Sight, onScreen: Vec2): Hit {
  const { origin, direction: sight } = view.rayThrough(onScreen);
  const [direction, { centre, radius }] = [sight.normalize().named("direction"), scene.extent()];
  const remoteness = view.eye.length().add(view.eye.distance(centre).min(far)).named("remoteness");
  const rounding = remoteness.mul(ROUNDING).add(1e-12).named("rounding");
  /** A length on the screen as one in the world, with what does not change along the ray worked out before it. */
  function widthOf(length: Float, name: string): (travelled: Float) => Float {
    const atEye = view.unitAt(float(0));
    const spread = view.unitAt(float(1)).sub(atEye).mul(length).named(`${name}Spread`);
    const least = atEye.mul(length).add(rounding).named(`${name}AtEye`);
    return (travelled) => travelled.mul(spread).add(least);
  }
  const pixelAt = widthOf(pixelSize(), "pixel");

  // A ray that passes just outside the box may still share its pixel with an outline.
  const margin = pixelAt(view.eye.distance(centre).add(radius)).mul(2).named("margin");
  const { enters, leaves } = scene.spanOf({ origin, direction }, margin);
  const horizon = scene.isEndless.select(far, HUGE).named("horizon");
  const { travelled, isHit, approach, isGrazing } = march(
    scene.room,
    { origin, direction, from: enters, to: leaves.min(horizon) },
    {
      steps,
      tolerance: widthOf(pixelSize().min(WIDEST_PIXEL).mul(0.1).mul(scene.strictness), "close"),
      pixel: widthOf(pixelSize().mul(0.8).mul(scene.pace), "graze"),
      size: scene.sizeAt,
      shallowest: SHALLOWEST,
    },
  );
  return {
    point: origin.add(direction.mul(travelled)).named("world"),
    direction,
    isHit,
    isGrazing,
    travelled,
    depth: travelled.div(sight.length()).named("depth"),
    pixel: pixelAt(travelled).max(rounding.mul(10)).named("footprint"),
    facing: approach.max(SHALLOWEST).div(scene.pace),
    horizon,
  };
}
