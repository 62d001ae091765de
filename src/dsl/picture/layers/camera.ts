import { vec3 } from "../../expression/constructors.js";
import type { Float, Vec3 } from "../../expression/expr.js";
import { position } from "../../expression/inputs.js";
import type { FloatLike, Vec3Like } from "../../expression/likes.js";
import { asFloat, asVec3 } from "../../language/arguments.js";
import { checkOptions, reject } from "../../validate/check.js";

/** A perspective camera, in a right-handed world. */
export interface Camera {
  /** Where it is; (0, 0, 4) by default. */
  readonly eye?: Vec3Like;
  /** What it looks at; the origin by default. */
  readonly target?: Vec3Like;
  /** +y by default. */
  readonly up?: Vec3Like;
  /** The angle across the image's short side, in radians; π/4 by default. */
  readonly fov?: FloatLike;
}

/** The pixel's ray, scaled so that it gains one unit of depth, and the tangent of half the field of view. */
export function viewRay(caller: string, camera: Camera): [eye: Vec3, direction: Vec3, spread: Float] {
  const {
    eye = [0, 0, 4],
    target = [0, 0, 0],
    up = [0, 1, 0],
    fov = Math.PI / 4,
  } = checkOptions(`${caller}: camera`, camera, ["eye", "target", "up", "fov"]);
  if (typeof fov === "number" && !(fov > 0 && fov < Math.PI))
    reject(`${caller}: camera.fov`, "between 0 and π radians", fov);
  const from = asVec3(`${caller}: camera.eye`, eye);
  const forward = asVec3(`${caller}: camera.target`, target).sub(from).normalize();
  const side = forward.cross(asVec3(`${caller}: camera.up`, up));
  // Looking straight along `up` leaves the roll open, so any sideways direction will do.
  const spare = forward.x
    .abs()
    .lessThan(0.9)
    .select(vec3(1, 0, 0), vec3(0, 0, -1));
  const right = side
    .dot(side)
    .greaterThan(1e-12)
    .select(side, spare.sub(forward.mul(spare.dot(forward))))
    .normalize();
  const spread = asFloat(`${caller}: camera.fov`, fov).mul(0.5).tan();
  const { x, y } = position.mul(spread).named("onFilm");
  const across = forward.add(right.mul(x)).named("ray");
  return [from, across.add(right.cross(forward).mul(y)).named("ray"), spread];
}
