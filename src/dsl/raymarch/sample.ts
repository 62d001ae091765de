import { bool } from "../expression/constructors.js";
import { type Bool, type Float, float, type Vec2, type Vec4, vec4 } from "../language/index.js";
import { sphereUV } from "../picture/layers/forms.js";
import { shadowStepsFor } from "./budget.js";
import { type Hit, hitAt, type Sight } from "./hit.js";
import type { Lamp } from "./lighting.js";
import type { Shading } from "./material.js";
import { hasPaintEdge, opennessAt, slopeAt, sunlightAt } from "./probes.js";
import type { Scene } from "./scene.js";

/** All that is the same for every ray of a picture. */
export interface Setting extends Sight {
  readonly lamp: Lamp;
  readonly shading: Shading;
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

/** A surface that bends more than this within a pixel has a crease. */
const CREASE = 0.12;

/** How far occlusion looks, as a share of the solid's radius. */
const OCCLUSION_REACH = 0.45;

/** The surface's gradient and normal, and whether it has a crease or an outline within the pixel. */
function shapeAt(scene: Scene, { point, direction, isHit, pixel, facing }: Hit, isFirst: Bool) {
  // The first ray looks all over its pixel, which is longer on a slanting surface. The others measure finely, and from
  // just in front of the surface, since a wall may be thinner than that.
  const slanted = float(0.6).div(facing).clamp(0.6, 4).named("slanted");
  const probe = point.sub(direction.mul(pixel.mul(isFirst.select(0, 0.3)))).named("probe");
  const { gradient, bend } = slopeAt(
    scene,
    { point: probe, isHit },
    pixel.mul(isFirst.select(slanted, 0.05)).named("reach"),
  );
  const normal = gradient.sub(direction.mul(1e-6)).named("outwards").normalize().named("normal");
  const cosine = normal.dot(direction).named("cosine");
  return {
    gradient,
    normal,
    isCreased: isHit.and(bend.greaterThan(cosine.mul(cosine).clamp(0.02, CREASE))).named("isCreased"),
  };
}

/** What the ray through a point sees, in the units of `position`. */
export function sampleAt(setting: Setting, onScreen: Vec2, isFirst: Bool): Sample {
  const { scene, view, lamp, shading, steps, far } = setting;
  const [hit, { centre, radius }] = [hitAt(setting, onScreen), scene.extent()];
  const { point, isHit, depth, pixel } = hit;
  const { gradient, normal, isCreased } = shapeAt(scene, hit, isFirst);
  const { openness, room } = opennessAt(scene, { point, isHit }, gradient, radius.mul(OCCLUSION_REACH));
  const beam = { ...lamp, steps: shadowStepsFor(steps), size: radius, far: hit.horizon };
  const sunlight = sunlightAt(scene, { point, isHit, normal, room, pixel }, beam);
  const surface = {
    world: point,
    object: point,
    normal,
    depth,
    uv: sphereUV(point.sub(centre).normalize()),
    frontFacing: bool(true),
    toEye: hit.direction.neg(),
    toLight: lamp.toLight,
    shadow: float(1).mix(sunlight, lamp.shadow).named("shadow"),
    occlusion: float(1).mix(openness, lamp.occlusion).named("occlusion"),
  };
  const { paintwork } = shading;
  const coat = paintwork.at(point);
  const { colour, keep } = shading.colourOf(surface, coat, lamp);
  const isSeamed = isHit.and(coat.lead.lessThan(pixel.mul(0.7))).named("isSeamed");
  const isStreaked =
    paintwork.isPatterned && hasPaintEdge(paintwork, view, onScreen, { point, isHit: isHit.and(isFirst) }, normal);
  const fade = scene.isEndless.select(hit.travelled.div(far).smoothstep(1, 0.5), 1).named("fade");
  return {
    colour: vec4(colour.rgb, colour.a.min(1).mul(fade)),
    isHit: isHit.and(keep),
    depth,
    isBlurred: isFirst.and(isCreased),
    isPlain: hit.isGrazing.or(isCreased).or(isSeamed).or(isStreaked).not(),
  };
}
