import {
  type Bool,
  type Float,
  float,
  loop,
  minus,
  pixelSize,
  type Vec2,
  type Vec3,
  vec2,
  vec3,
} from "../language/index.js";
import { FAR } from "../library/sdf/edges.js";
import type { View } from "../picture/layers/camera.js";
import { daringAt } from "./march.js";
import type { Paintwork } from "./paint.js";
import { inFunction } from "./routine.js";
import type { Scene } from "./scene.js";

// What is measured of the field around a hit. Each is a loop, so that a shader holds the solid once for it, and none runs
// for a ray that has missed.

const [SLOPE_SAMPLES, OCCLUSION_SAMPLES, CORNERS] = [6, 5, 4];

/** The distances that the probes of fixed length take, with one more to leave each loop. */
export const PROBE_SAMPLES = SLOPE_SAMPLES + OCCLUSION_SAMPLES + CORNERS + 3;

/** A point that a ray may have hit. */
export type Spot = { readonly point: Vec3; readonly isHit: Bool };

/** A length that is known to be neither zero nor huge, which saves a shader its guards. */
const held = (length: Float): Float => length.clamp(1e-12, FAR);

/** The field's gradient, from samples this far to each side, and how far the surface strays from a plane, as a share of that. */
export const slopeAt = ({ distance }: Scene, spot: Spot, reach: Float): { gradient: Vec3; bend: Float } =>
  inFunction(
    "slopeAt",
    "Central differences. Their sum is zero on a plane.",
    { ...spot, reach },
    ({ point, isHit, reach }) => {
      const { rise, sum } = loop(
        SLOPE_SAMPLES,
        { rise: vec3(0), sum: 0, way: vec3(1, 0, 0), isOver: isHit.not() },
        ({ rise, sum, way }, turn) => {
          const field = distance(point.add(way.clamp(-1, 1).mul(reach)).named("beside")).named("field");
          // After six such turns it has been each way along each axis.
          return {
            rise: rise.add(way.mul(field)),
            sum: sum.add(field),
            way: way.zxy.neg(),
            isOver: turn.equal(SLOPE_SAMPLES - 1),
          };
        },
        { until: ({ isOver }) => isOver },
      );
      const gradient = rise.div(held(reach).mul(2)).clamp(-1e6, 1e6).named("gradient");
      return { gradient, bend: sum.abs().div(held(gradient.length().mul(reach).mul(2))) };
    },
  );

/**
 * How far a surface is out in the open, from 0 in a crevice to 1, and the radius of an empty ball that rests on it. It looks
 * along the normal, from `reach` down to where the ball is empty, as all the lower ones then are.
 */
export const opennessAt = (
  { distance, isBound }: Scene,
  spot: Spot,
  gradient: Vec3,
  reach: Float,
): { openness: Float; room: Float } =>
  inFunction(
    "opennessAt",
    "Ambient occlusion, and the radius of an empty ball on the surface.",
    { ...spot, gradient },
    ({ point, isHit, gradient }) => {
      const slope = gradient.length().max(1e-3).named("slope");
      const upwards = gradient.div(slope).clamp(-1, 1).named("upwards");
      const { shortfall, room } = loop(
        OCCLUSION_SAMPLES,
        { shortfall: 0, room: 0, isOpen: isHit.not() },
        ({ shortfall }, turn) => {
          const level = minus(1, turn.mul(1 / OCCLUSION_SAMPLES)).named("level");
          const height = level.mul(level).mul(reach).named("height");
          const field = distance(point.add(upwards.mul(height)).named("above")).named("field");
          const shortBy = minus(0.99, field.div(held(height.mul(slope.min(1)))))
            .clamp(0, 1)
            .named("shortBy");
          const isClear = field.greaterThanEqual(height.mul(0.99)).and(isBound).named("isClear");
          return { shortfall: shortfall.add(shortBy), room: isClear.select(height, 0), isOpen: isClear };
        },
        { until: ({ isOpen }) => isOpen },
      );
      return { openness: minus(1, shortfall.mul(1 / OCCLUSION_SAMPLES)), room };
    },
  );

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

/** A spot with its normal, the radius of an empty ball on it, and the width of a pixel there. */
type Foot = Spot & { readonly normal: Vec3; readonly room: Float; readonly pixel: Float };

/** From 1 in the light to 0 in shadow, by how closely a ray to the light passes anything. The method is Inigo Quilez's. */
export const sunlightAt = (scene: Scene, foot: Foot, { toLight, softness, steps, size, far }: Beam): Float =>
  inFunction(
    "sunlightAt",
    "A soft shadow, from how closely the ray to the light passes anything.",
    foot,
    ({ point, isHit, normal, room, pixel }) => {
      const origin = point.add(normal.mul(pixel.mul(1.25))).named("origin");
      // A penumbra reaches past the solid's own box.
      const end = scene
        .spanOf({ origin, direction: toLight }, size.mul(softness).mul(2.5))
        .leaves.min(far)
        .named("end");
      const incidence = normal.dot(toLight).named("incidence");
      const isLit = isHit.and(incidence.greaterThan(0)).named("isLit");
      // It starts well along its way through the empty ball.
      const start = incidence.sub(softness).mul(room.mul(1.4)).mul(scene.pace).max(pixel).named("start");
      const least = held(pixel).named("narrowest");
      const { clearance } = loop(
        steps,
        { travelled: start, clearance: float(isLit), isOver: isLit.not() },
        ({ travelled, clearance }, turn) => {
          const along = travelled.clamp(0, FAR).named("along");
          const { gap, room: longest } = scene.clearance(origin.add(toLight.mul(along)).named("onRay"), along);
          const penumbra = along.mul(softness).add(least).named("penumbra");
          const share = gap.div(penumbra).clamp(0, 4).named("share");
          // Long strides would miss the closest pass by turns, and leave bands.
          const stride = gap.mul(share.mul(0.3).clamp(0.25, 1)).min(longest).named("stride");
          const shortest = penumbra.mul(0.1).add(daringAt(turn, steps).mul(size)).named("shortest");
          const next = along.add(stride.max(shortest)).named("next");
          return {
            travelled: next,
            clearance: clearance.min(share),
            isOver: share.lessThan(0.01).or(next.greaterThan(end)),
          };
        },
        { until: ({ isOver }) => isOver },
      );
      return clearance.smoothstep(0.01, 1);
    },
  ).named("sunlight");

/** Paint that differs by more than this within a pixel has an edge there. */
const PAINT_EDGE = 0.08;

/** Whether the paint is much different where the rays through a pixel's corners meet the plane of its hit. */
export const hasPaintEdge = ({ at }: Paintwork, view: View, onScreen: Vec2, spot: Spot, normal: Vec3): Bool =>
  inFunction(
    "hasPaintEdge",
    "Compares the paint at the corners of a pixel.",
    { ...spot, normal, onScreen },
    ({ point, isHit, normal, onScreen }) => {
      const own = at(point).colour.named("own");
      return loop(
        CORNERS,
        { corner: vec2(0.5), differs: false },
        ({ corner }) => {
          const { origin, direction } = view.rayThrough(onScreen.add(corner.mul(pixelSize())).named("beside"));
          const along = point.sub(origin).dot(normal).div(direction.dot(normal).min(-1e-3)).named("along");
          const other = at(origin.add(direction.mul(along)).named("onPlane")).colour.named("other");
          return { corner: vec2(corner.y.neg(), corner.x), differs: other.distance(own).greaterThan(PAINT_EDGE) };
        },
        { until: ({ differs }) => differs.or(isHit.not()) },
      ).differs;
    },
  );
