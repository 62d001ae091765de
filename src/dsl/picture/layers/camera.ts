import { vec3 } from "../../expression/constructors.js";
import { type Float, type Vec2, type Vec3, wrap } from "../../expression/expr.js";
import type { FloatLike, Vec3Like } from "../../expression/likes.js";
import { makeNode } from "../../ir/node.js";
import { asFloat, asSize, asVec3 } from "../../language/arguments.js";
import { checkOptions, reject } from "../../validate/check.js";

/** A camera, in a right-handed world. */
export interface Camera {
  /** Where it is; (0, 0, 4) by default. */
  readonly eye?: Vec3Like;
  /** What it looks at; the origin by default. */
  readonly target?: Vec3Like;
  /** +y by default. */
  readonly up?: Vec3Like;
  /** The angle across the image's short side, in radians; π/4 by default. */
  readonly fov?: FloatLike;
  /** Makes its rays parallel. A length is what the image's short side spans, and `true` keeps the size that things have at the target. */
  readonly orthographic?: boolean | FloatLike;
}

/** A half line. A camera's direction is scaled so that it gains one unit of depth. */
export interface Ray {
  readonly origin: Vec3;
  readonly direction: Vec3;
}

/** What a camera sees. */
export interface View extends Readonly<Record<"eye" | "target" | "forward" | "right" | "up", Vec3>> {
  /** The ray through a point, in the units of `position`. */
  rayThrough(p: Vec2): Ray;
  /** The length that one unit of `position` spans at a depth. */
  unitAt(depth: Float): Float;
}

export function asFov(subject: string, fov: unknown): Float {
  if (typeof fov === "number" && !(fov > 0 && fov < Math.PI)) reject(subject, "between 0 and π radians", fov);
  return asFloat(subject, fov);
}

/** A unit vector at right angles to a line of sight and to `up`. Looking along `up` leaves the roll open, so any will do. */
export function rightOf(forward: Vec3, up: Vec3): Vec3 {
  const side = forward.cross(up);
  const spare = forward.x
    .abs()
    .lessThan(0.9)
    .select(vec3(1, 0, 0), vec3(0, 0, -1));
  return side
    .dot(side)
    .greaterThan(1e-12)
    .select(side, spare.sub(forward.mul(spare.dot(forward))))
    .normalize();
}

export function viewOf(caller: string, camera: Camera): View {
  const subject = `${caller}: camera`;
  const { fov = Math.PI / 4, orthographic = false } = checkOptions(subject, camera, [
    "eye",
    "target",
    "up",
    "fov",
    "orthographic",
  ]);
  const given = [
    asVec3(`${subject}.eye`, camera.eye ?? [0, 0, 4]).node,
    asVec3(`${subject}.target`, camera.target ?? [0, 0, 0]).node,
    asVec3(`${subject}.up`, camera.up ?? [0, 1, 0]).node,
  ];
  // As values of the frame, the ends stay outside every body, where `orbit` can find them.
  const [eye, target] = (["eye", "target"] as const).map((end, at) =>
    wrap<Vec3>(makeNode("viewpoint", "vec3", [given[at], ...given], end, ["frame"])),
  );
  const forward = target.sub(eye).normalize();
  const right = rightOf(forward, wrap(given[2]));
  const axes = { eye, target, forward, right, up: right.cross(forward) };
  const spread = asFov(`${subject}.fov`, fov).mul(0.5).tan();
  function across(centre: Vec3, p: Vec2, unit: Float): Vec3 {
    const { x, y } = p.mul(unit).named("onFilm");
    return centre.add(right.mul(x)).named("ray").add(axes.up.mul(y)).named("ray");
  }
  if (orthographic === false)
    return {
      ...axes,
      rayThrough: (p) => ({ origin: eye, direction: across(forward, p, spread) }),
      unitAt: (depth) => depth.mul(spread),
    };
  if (orthographic === 0) reject(`${subject}.orthographic`, "true, false or a length above 0", orthographic);
  const unit =
    orthographic === true ? eye.distance(target).mul(spread) : asSize(`${subject}.orthographic`, orthographic).mul(0.5);
  return { ...axes, rayThrough: (p) => ({ origin: across(eye, p, unit), direction: forward }), unitAt: () => unit };
}
