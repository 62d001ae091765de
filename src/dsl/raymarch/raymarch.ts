import { Picture } from "../expression/picture.js";
import {
  asSize,
  checkOptions,
  checkWhole,
  type Float,
  type FloatLike,
  float,
  numbersIn,
  pixelSize,
  position,
  refine,
  type Vec3Like,
  vec2,
  vec4,
} from "../language/index.js";
import { FAR } from "../library/sdf/edges.js";
import { treeIn } from "../library/sdf/field.js";
import { type Solid, SPACE } from "../library/sdf3/solid.js";
import { sectioned } from "../passes/painted.js";
import { type Camera, viewOf } from "../picture/layers/camera.js";
import { type Layer, type LayerState, STATE_OPTIONS } from "../picture/layers/layers.js";
import { framed } from "../picture/reframe.js";
import { effortFor } from "./budget.js";
import { framing } from "./framing.js";
import { type Light, toLamp } from "./lighting.js";
import { type MarchedMaterial, toShading } from "./material.js";
import { type Setting, sampleAt } from "./sample.js";
import { sceneOf } from "./scene.js";

/** How a solid is seen and lit, and how it is drawn as a layer. */
export interface RaymarchOptions extends LayerState {
  /** That of `sphere` and `cube`. By default it is `cameraFor(solid)`. */
  readonly camera?: Camera;
  /** The paint for parts that have none, or a function that colours each point itself. */
  readonly material?: MarchedMaterial;
  /** A light, or only the way to it. */
  readonly light?: Light | Vec3Like;
  /** The rays for a pixel on an outline or a crease; 5 by default, and fewer if the limits need that. Any other pixel takes one. */
  readonly samples?: number;
  /** The most steps that a ray takes; by default 128, or 256 for a warped solid, and fewer if the limits need that. */
  readonly steps?: number;
  /** How many times steeper than a distance its field can be. By default that is worked out; raise it if a warp leaves holes. */
  readonly steepness?: FloatLike;
  /** The distance at which a solid with no end has faded away. */
  readonly far?: FloatLike;
}

/** A ray-marched solid: a picture with soft outlines, and a layer with a depth. */
export class Raymarched extends Picture implements Layer {
  constructor(
    /** Its colour, without the share that it covers. */
    readonly picture: Picture,
    /** The distance from the camera along its line of sight. */
    readonly depth: Float,
    /** The share of the pixel that it covers. */
    readonly cover: Float,
  ) {
    super(vec4(picture.colour.rgb, picture.colour.a.mul(cover)), picture.keep);
    // So that a copy by spreading is a plain layer.
    for (const key of ["colour", "keep"]) Object.defineProperty(this, key, { enumerable: false });
  }
}

const MOST_SAMPLES = 64;

const MOST_STEPS = 4096;

/** The sums over a pixel's rays, the first of which goes through its centre and says whether it needs the rest. */
function summed(setting: Setting, samples: number) {
  // A lattice with a point in each row and each column of the pixel.
  const latticeStep = [1 / samples, samples === 5 ? 0.4 : 0.382] as const;
  const start = { light: vec4(0), alpha: float(0), hits: float(0), rays: float(0), depth: float(FAR) };
  return refine(samples, start, (soFar, index) => {
    const offset = vec2(index).mul(latticeStep).add(0.5).fract().sub(0.5).named("offset");
    const isFirst = index.equal(0).named("isFirst");
    const { colour, isHit, depth, isPlain, isBlurred } = sampleAt(
      setting,
      position.add(offset.mul(pixelSize())).named("onScreen"),
      isFirst,
    );
    const { rgb, a } = colour.clamp(0, 1).named("colour");
    const alpha = isHit.select(a, 0).named("opacity");
    return {
      light: soFar.light.add(vec4(rgb, 1).mul(alpha.mul(isBlurred.select(2 ** -10, 1)).named("weight"))),
      alpha: soFar.alpha.add(alpha),
      hits: soFar.hits.add(float(isHit)),
      rays: soFar.rays.add(1),
      depth: isHit.and(soFar.hits.equal(0)).select(depth, soFar.depth),
      isDone: isFirst.and(isPlain),
    };
  });
}

/**
 * Draws a solid, framed and lit, with soft shadows, ambient occlusion and antialiased outlines. The result is a picture,
 * and also a layer with a depth.
 *
 * @example
 * export default raymarch(sdf3.box(1, 0.1).subtract(sdf3.sphere(0.62), { smooth: 0.05 }).paint("tomato")).over("#123");
 */
export function raymarch(solid: Solid, options: RaymarchOptions = {}): Raymarched {
  const tree = treeIn(SPACE, "raymarch: the first argument", solid);
  const {
    camera,
    material = {},
    light = {},
    samples,
    steps,
    far,
    steepness,
    ...state
  } = checkOptions("raymarch", options, [
    "camera",
    "material",
    "light",
    "samples",
    "steps",
    "far",
    "steepness",
    ...STATE_OPTIONS,
  ]);
  if (samples !== undefined) checkWhole("raymarch: samples", samples, 1, MOST_SAMPLES);
  if (steps !== undefined) checkWhole("raymarch: steps", steps, 1, MOST_STEPS);
  const scene = sceneOf(tree, steepness === undefined ? undefined : asSize("raymarch: steepness", steepness).max(1));
  const extent = scene.extent();
  const view = viewOf("raymarch", camera === undefined ? framing(extent, {}) : camera);
  const toTarget = view.eye.distance(view.target).named("toTarget");
  const effort = effortFor(
    scene.cost,
    { samples: 5, steps: numbersIn(scene.strictness)?.[0] === 1 ? 128 : 256 },
    { samples, steps },
  );
  const setting: Setting = {
    scene,
    view,
    lamp: toLamp(light, view),
    shading: toShading(tree, material),
    steps: effort.steps,
    far: far === undefined ? toTarget.mul(6).add(extent.radius.mul(20)).named("far") : asSize("raymarch: far", far),
  };
  const { light: sum, alpha, hits, rays, depth } = summed(setting, effort.samples);
  const surface = framed(
    new Picture(vec4(sum.rgb.div(sum.a.max(1e-20)), alpha.div(hits.max(1))), hits.greaterThan(0).named("isHit")),
  );
  const { origin, direction } = view.rayThrough(position);
  const section = solid.distance(origin.add(direction.mul(toTarget))).div(view.unitAt(toTarget));
  const picture = new Picture(sectioned(surface.colour, section), surface.keep);
  return Object.assign(new Raymarched(picture, depth, hits.div(rays).named("cover")), state);
}
