import { toNode } from "../../expression/coerce.js";
import { bool, float, vec2, vec3 } from "../../expression/constructors.js";
import type { Bool, Float, Vec2, Vec3 } from "../../expression/expr.js";
import type { FloatLike, PictureLike, Vec3Like } from "../../expression/likes.js";
import { Picture } from "../../expression/picture.js";
import { asSize, asVec3, refuseNegatives } from "../../language/arguments.js";
import { pixelSize } from "../../language/gradient.js";
import { rotate2d } from "../../language/idioms.js";
import { Texture } from "../../language/texture.js";
import { checkChoice, checkOptions } from "../../validate/check.js";
import { toPicture } from "../discard.js";
import { CULLS, type Cull } from "../fixed-function.js";
import { framed, reframe } from "../reframe.js";
import { type Camera, viewRay } from "./camera.js";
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

/** A solid about the origin. */
interface Form {
  /** About how wide a picture is when it is wrapped around it. */
  readonly span: Float;
  /** Where a ray enters and leaves, in multiples of its direction. It misses if it would leave first. */
  cross(origin: Vec3, direction: Vec3): { readonly enters: Float; readonly leaves: Float; readonly hits: Bool };
  at(point: Vec3): { readonly normal: Vec3; readonly uv: Vec2 };
}

/** Each turns a vector backwards about one axis. */
const UNTURNS = [
  (v: Vec3, angle: Float): Vec3 => vec3(v.x, rotate2d(v.yz, angle)),
  (v: Vec3, angle: Float): Vec3 => vec3(rotate2d(v.zx, angle), v.y).yzx,
  (v: Vec3, angle: Float): Vec3 => vec3(rotate2d(v.xy, angle), v.z),
];

function solid(caller: string, form: Form, material: Material, options: SolidOptions): Layer {
  const { camera = {}, centre = [0, 0, 0], rotation = [0, 0, 0], cull = "back", ...state } = options;
  const [eye, ray, spread] = viewRay(caller, camera);
  const { x, y, z } = asVec3(`${caller}: rotation`, rotation);
  const toObject = (v: Vec3): Vec3 => UNTURNS.reduceRight((turned, unturn, axis) => unturn(turned, [x, y, z][axis]), v);
  const toWorld = (v: Vec3): Vec3 => UNTURNS.reduce((turned, unturn, axis) => unturn(turned, [x, y, z][axis].neg()), v);
  const [origin, direction] = [
    toObject(eye.sub(asVec3(`${caller}: centre`, centre))).named("origin"),
    toObject(ray).named("direction"),
  ];
  const { enters, leaves, hits } = form.cross(origin, direction);

  function side(distance: Float, isFront: boolean): Layer {
    const depth = distance.named("depth");
    const object = origin.add(direction.mul(depth)).named("hit");
    const { normal, uv } = form.at(object);
    const [subject, frontFacing] = [`${caller}: the material`, bool(isFront)];
    const surface =
      typeof material === "function"
        ? toPicture(
            subject,
            material({ uv, object, world: eye.add(ray.mul(depth)), normal: toWorld(normal), frontFacing, depth }),
          )
        : reframe(toPicture(subject, material instanceof Texture ? material.sample() : material), {
            uv,
            frontFacing,
            resolution: vec2(form.span.div(depth.mul(spread).mul(pixelSize()))),
          });
    const { colour, keep } = framed(surface);
    return { picture: new Picture(colour, hits.and(depth.greaterThan(0)).and(keep)), depth };
  }

  checkChoice(`${caller}: cull`, cull, CULLS);
  if (cull === "front") return { ...state, ...side(leaves, false) };
  return { ...state, ...side(enters, true), ...(cull === "none" && { back: side(leaves, false) }) };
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
  const r = asSize("sphere: radius", radius);
  const form: Form = {
    span: r.mul(Math.PI),
    cross(origin, direction) {
      // Measuring from the ray's nearest point keeps the digits of a small, distant sphere.
      const scale = float(1).div(direction.dot(direction)).named("scale");
      const middle = origin.dot(direction).neg().mul(scale).named("middle");
      const nearest = origin.add(direction.mul(middle)).named("nearest");
      const square = r.mul(r).sub(nearest.dot(nearest)).mul(scale).named("chord");
      return {
        enters: middle.sub(square.sqrt()),
        leaves: middle.add(square.sqrt()),
        hits: square.greaterThan(0).named("hits"),
      };
    },
    at(point) {
      const normal = point.div(r.max(1e-9)).named("normal");
      return {
        normal,
        uv: vec2(normal.x.atan(normal.z).mul(0.5), normal.y.asin())
          .mul(1 / Math.PI)
          .add(0.5),
      };
    },
  };
  return solid("sphere", form, material, rest);
}

/** A cube or a box under a camera, as a layer. Seen from outside, each side's uv is upright, and the top's v runs to -z. */
export function cube(material: Material, options: CubeOptions = {}): Layer {
  const { size = 1, ...rest } = checkOptions("cube", options, ["size", ...SOLID_OPTIONS]);
  refuseNegatives("cube: size", size);
  const half = asVec3("cube: size", toNode("cube: size", size).type === "float" ? vec3(size) : size)
    .max(1e-9)
    .mul(0.5);
  const form: Form = {
    span: half.x.mul(2),
    cross(origin, direction) {
      const pace = direction.step(0).mul(2).sub(1).div(direction.abs().max(1e-12)).named("pace");
      const [middle, reach] = [origin.mul(pace).neg(), half.mul(pace.abs())];
      const [near, far] = [middle.sub(reach).named("near"), middle.add(reach).named("far")];
      const [enters, leaves] = [near.x.max(near.y).max(near.z), far.x.min(far.y).min(far.z)];
      return { enters, leaves, hits: enters.lessThan(leaves) };
    },
    at(point) {
      const unit = point.div(half).named("unit");
      const [reach, sign] = [unit.abs().named("reach"), unit.sign().named("side")];
      const [isX, isY] = [
        reach.x.greaterThan(reach.y.max(reach.z)).named("facesX"),
        reach.y.greaterThan(reach.z).named("facesY"),
      ];
      const face = isX.select(
        vec2(unit.z.mul(sign.x).neg(), unit.y),
        isY.select(vec2(unit.x, unit.z.mul(sign.y).neg()), vec2(unit.x.mul(sign.z), unit.y)),
      );
      return {
        normal: sign.mul(isX.select(vec3(1, 0, 0), isY.select(vec3(0, 1, 0), vec3(0, 0, 1)))),
        uv: face.mul(0.5).add(0.5).named("faceUV"),
      };
    },
  };
  return solid("cube", form, material, rest);
}
