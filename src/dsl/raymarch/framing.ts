import { asFloat, asSize, checkChoice, checkOptions, directionAt, type FloatLike, vec3 } from "../language/index.js";
import { treeIn } from "../library/sdf/field.js";
import { type Solid, SPACE } from "../library/sdf3/solid.js";
import { asFov, type Camera } from "../picture/layers/camera.js";
import { type Extent, extentOf } from "./extent.js";

/** Where `cameraFor` looks from. */
export interface FramingOptions {
  /** Radians round from +z towards +x; 0.5 by default. */
  readonly azimuth?: FloatLike;
  /** Radians above the horizon; 0.4 by default. */
  readonly elevation?: FloatLike;
  /** How many times larger it makes the solid; 1 by default. */
  readonly zoom?: FloatLike;
  /** The angle across the image's short side at no zoom; 0.6 by default. */
  readonly fov?: FloatLike;
  /** Whether its rays are parallel. */
  readonly orthographic?: boolean;
}

/** An extent may fall short of a corner by this much. */
const MARGIN = 1.13;

export function framing({ centre, radius }: Extent, options: FramingOptions): Camera {
  const {
    azimuth = 0.5,
    elevation = 0.4,
    zoom = 1,
    fov = 0.6,
    orthographic = false,
  } = checkOptions("cameraFor", options, ["azimuth", "elevation", "zoom", "fov", "orthographic"]);
  const round = directionAt(asFloat("cameraFor: azimuth", azimuth));
  const rise = directionAt(asFloat("cameraFor: elevation", elevation));
  const [half, closer] = [asFov("cameraFor: fov", fov).mul(0.5), asSize("cameraFor: zoom", zoom).max(1e-3)];
  const reach = radius.mul(MARGIN);
  const isParallel = checkChoice("cameraFor: orthographic", orthographic, [true, false]);
  // Parallel rays start all across the image, and the lowest must still be above a floor.
  const overFloor = isParallel ? reach.div(closer).mul(2).div(rise.y.abs().max(0.02)) : 0;
  return {
    eye: centre
      .add(vec3(round.y.mul(rise.x), rise.y, round.x.mul(rise.x)).mul(reach.div(half.sin()).max(overFloor)))
      .named("eye"),
    target: centre,
    fov: half.tan().div(closer).atan().mul(2),
    orthographic: isParallel && reach.mul(2).div(closer),
  };
}

/**
 * A camera that shows the whole of a solid, leaving out floors and other parts with no end. It holds still while the solid
 * moves, and is the one that `raymarch` uses by default.
 *
 * @example
 * const ring = sdf3.torus(1, 0.3);
 * export default raymarch(ring, { camera: cameraFor(ring, { azimuth: time }) });
 */
export const cameraFor = (solid: Solid, options: FramingOptions = {}): Camera =>
  framing(extentOf(treeIn(SPACE, "cameraFor: the first argument", solid)), options);
