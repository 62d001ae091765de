import { toNode } from "../../expression/coerce.js";
import { bool, vec2, vec3 } from "../../expression/constructors.js";
import type { Bool, Float, Vec2, Vec3 } from "../../expression/expr.js";
import { position } from "../../expression/inputs.js";
import { minus } from "../../expression/lanes.js";
import type { FloatLike, PictureLike, Vec3Like } from "../../expression/likes.js";
import { Picture } from "../../expression/picture.js";
import { asSize, asVec3, refuseNegatives } from "../../language/arguments.js";
import { pixelSize, steepness } from "../../language/gradient.js";
import { directionAt, unturn } from "../../language/idioms.js";
import { mixColours } from "../../language/mix-colours.js";
import { Texture } from "../../language/texture.js";
import { checkChoice, checkOptions } from "../../validate/check.js";
import { toPicture } from "../discard.js";
import { CULLS, type Cull } from "../fixed-function.js";
import { framed, reframe } from "../reframe.js";
import { type Camera, viewOf } from "./camera.js";
import { boxForm, type Form, type Spot, sphereForm } from "./forms.js";
import { type Layer, type LayerState, STATE_OPTIONS } from "./layers.js";

/** The point of a solid that a pixel sees. */
export interface Surface {
  /** Longitude and latitude on a sphere, and 0..1 across each face of a cube. */
  readonly uv: Vec2;
  /** The point before the solid is turned and moved. */
  readonly object: Vec3;
  /** The point in the world. */
  readonly world: Vec3;
  /** The outward unit normal in the world, on both sides. */
  readonly normal: Vec3;
  /** True on the outside. */
  readonly frontFacing: Bool;
  /** The distance from the camera along its line of sight. */
  readonly depth: Float;
}

/** A function of the surface, or a picture or a texture to wrap around the solid by its uv. */
export type Material = PictureLike | Texture | ((surface: Surface) => PictureLike);

/** Where a solid is, and how it is drawn. */
export interface SolidOptions extends LayerState {
  /** Give every solid of a scene the same one. */
  readonly camera?: Camera;
  /** The origin by default. */
  readonly centre?: Vec3Like;
  /** Radians about the x, then the y, then the z axis. */
  readonly rotation?: Vec3Like;
  /** The side that is not drawn; `"back"` by default. */
  readonly cull?: Cull;
}

/** Options for `sphere`. */
export interface SphereOptions extends SolidOptions {
  /** 1 by default. */
  readonly radius?: FloatLike;
}

/** Options for `cube`. */
export interface CubeOptions extends SolidOptions {
  /** The length of an edge, or [width, height, depth]; 1 by default. */
  readonly size?: FloatLike | Vec3Like;
}

function solid(caller: string, form: Form, material: Material, options: SolidOptions): Layer {
  const { camera = {}, centre = [0, 0, 0], rotation = [0, 0, 0], cull = "back", ...state } = options;
  const view = viewOf(caller, camera);
  const { origin: eye, direction: ray } = view.rayThrough(position);
  const angles = [...asVec3(`${caller}: rotation`, rotation)];
  const toObject = (v: Vec3): Vec3 =>
    angles.reduceRight((turned, angle, axis) => unturn(axis, turned, directionAt(angle)), v);
  const toWorld = (v: Vec3): Vec3 =>
    angles.reduce((turned, angle, axis) => unturn(axis, turned, directionAt(angle.neg())), v);
  const [origin, direction] = [
    toObject(eye.sub(asVec3(`${caller}: centre`, centre))).named("origin"),
    toObject(ray).named("direction"),
  ];
  const { enters, leaves, inset } = form.cross(origin, direction);
  const middle = origin.dot(direction).neg().div(direction.dot(direction));
  const pixelAt = (depth: Float): Float => view.unitAt(depth).mul(pixelSize());
  const rimPixel = pixelAt(enters.clamp(middle.sub(form.radius), middle.add(form.radius)))
    .max(1e-12)
    .named("rimPixel");
  const cover = inset.div(rimPixel).add(0.5).min(form.span.div(rimPixel)).clamp(0, 1).named("cover");

  function side(distance: Float, isFront: boolean): Layer {
    const depth = distance.named("depth");
    const object = origin.add(direction.mul(depth)).named("hit");
    const [subject, frontFacing] = [`${caller}: the material`, bool(isFront)];
    const shade = ({ normal, uv }: Spot): Picture =>
      typeof material === "function"
        ? toPicture(
            subject,
            material({ uv, object, world: eye.add(ray.mul(depth)), normal: toWorld(normal), frontFacing, depth }),
          )
        : reframe(toPicture(subject, material instanceof Texture ? material.sample() : material), {
            uv,
            frontFacing,
            resolution: vec2(form.span.div(pixelAt(depth))),
          });
    let surface = shade(form.at(object));
    const next = form.beside?.(object);
    if (next) {
      const other = shade(next);
      const isSeen = next.normal.dot(direction).lessThan(0).equal(isFront).and(other.keep);
      const pixels = next.toEdge.div(steepness(next.toEdge).mul(pixelSize())).named("toEdge");
      const share = isSeen.select(minus(0.5, pixels).clamp(0, 0.5), 0).named("nextFace");
      surface = new Picture(mixColours(surface.colour, other.colour, share), surface.keep);
    }
    const { colour, keep } = framed(surface);
    return {
      picture: new Picture(colour, cover.greaterThan(0).and(depth.greaterThan(0)).and(keep).named("isHit")),
      depth,
    };
  }

  checkChoice(`${caller}: cull`, cull, CULLS);
  if (cull === "front") return { ...state, cover, ...side(leaves, false) };
  return { ...state, cover, ...side(enters, true), ...(cull === "none" && { back: side(leaves, false) }) };
}

const SOLID_OPTIONS = ["camera", "centre", "rotation", "cull", ...STATE_OPTIONS] as const;

/**
 * A sphere under a camera, as a layer. Its u runs eastwards from -z, with 0.5 towards +z, and its v from pole to pole.
 *
 * @example
 * layers(["#123", sphere(({ normal }) => normal.mul(0.5).add(0.5))]);
 */
export function sphere(material: Material, options: SphereOptions = {}): Layer {
  const { radius = 1, ...rest } = checkOptions("sphere", options, ["radius", ...SOLID_OPTIONS]);
  return solid("sphere", sphereForm(asSize("sphere: radius", radius)), material, rest);
}

/** A cube or a box under a camera, as a layer. Seen from outside, each side's uv is upright, and the top's v runs to -z. */
export function cube(material: Material, options: CubeOptions = {}): Layer {
  const { size = 1, ...rest } = checkOptions("cube", options, ["size", ...SOLID_OPTIONS]);
  refuseNegatives("cube: size", size);
  const half = asVec3("cube: size", toNode("cube: size", size).type === "float" ? vec3(size) : size)
    .max(1e-9)
    .mul(0.5);
  return solid("cube", boxForm(half), material, rest);
}
