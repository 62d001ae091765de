import {
  asColour,
  asSize,
  type ColourLike,
  checkOptions,
  type Float,
  type FloatLike,
  float,
  greatestOf,
  helperHeading,
  libraryFn,
  minus,
  type Vec3,
  type Vec3Like,
  vec3,
} from "../language/index.js";
import { linearToSrgb, srgbToLinear } from "../library/colour/spaces.js";
import type { Coat } from "../library/sdf/tree.js";
import { asDirection } from "../library/sdf3/points.js";
import type { View } from "../picture/layers/camera.js";
import { isRecord } from "../validate/check.js";
import { inFunction } from "./routine.js";

// A distant light and a studio's sky. The highlight is Walter and others' GGX, with Schlick's Fresnel term.

/** A distant light, and the sky. */
export interface Light {
  /** The way to the light. By default it is above the camera's left shoulder, and moves with it. */
  readonly direction?: Vec3Like;
  /** A warm white by default. */
  readonly colour?: ColourLike;
  /** The light's strength; 1 by default. */
  readonly intensity?: FloatLike;
  /** The sky's strength; 1 by default. */
  readonly ambient?: FloatLike;
  /** How fast a shadow's edge widens with distance; 0.15 by default, and 0 for a hard one. */
  readonly softness?: FloatLike;
  /** How dark the shadows are; 1 by default. The number 0 saves working them out. */
  readonly shadow?: FloatLike;
  /** The same for the ambient occlusion, which darkens crevices. */
  readonly occlusion?: FloatLike;
}

/** A light, with its defaults filled in. Its colour is linear, and holds its intensity. */
export type Lamp = Readonly<
  Record<"toLight" | "colour", Vec3> & Record<"ambient" | "softness" | "shadow" | "occlusion", Float>
>;

const OPTIONS = ["direction", "colour", "intensity", "ambient", "softness", "shadow", "occlusion"] as const;

export function toLamp(given: Light | Vec3Like, { right, up, forward }: View): Lamp {
  const light: Light = isRecord(given)
    ? checkOptions("raymarch: light", given as Light, OPTIONS)
    : { direction: given as Vec3Like };
  const size = (name: (typeof OPTIONS)[number], usual = 1): Float =>
    asSize(`raymarch: light.${name}`, light[name] ?? usual);
  const overShoulder = (): Vec3 => up.mul(0.6).sub(right.mul(0.55)).sub(forward.mul(0.58)).normalize();
  return {
    toLight: (light.direction === undefined
      ? overShoulder()
      : asDirection("raymarch: light.direction", light.direction)
    ).named("toLight"),
    colour: srgbToLinear(asColour("raymarch: light.colour", light.colour ?? "#fff6ea").rgb)
      .mul(size("intensity"))
      .named("lamp"),
    ambient: size("ambient"),
    softness: size("softness", 0.15),
    shadow: size("shadow").min(1),
    occlusion: size("occlusion").min(1),
  };
}

const sky = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helperHeading(
    "sky",
    "skyLight",
    "The light from a direction at this height, as a surface of some roughness gathers it.",
  ),
  ["float height", "float roughness"],
  (height, roughness) => {
    const blur = roughness.mul(roughness).mul(1.1).add(0.04).named("blur");
    const above = vec3(1.15, 1.08, 1)
      .mix([0.42, 0.48, 0.6], height.abs().max(roughness).min(1).named("lift"))
      .named("above");
    const below = vec3(0.13, 0.11, 0.1)
      .mix([0.9, 0.8, 0.7], height.abs().mul(minus(1, roughness)).named("drop"))
      .named("below");
    return below.mix(above, height.div(blur).smoothstep(-1, 1).named("skyward"));
  },
);

const fresnel = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helperHeading(
    "fresnel",
    "reflectance",
    "The share that a surface reflects, which grows towards its rim.",
  ),
  ["vec3 headOn", "float atRim", "float cosine"],
  (headOn, atRim, cosine) => headOn.add(headOn.max(atRim).sub(headOn).mul(minus(1, cosine).named("slant").pow(5))),
);

const highlight = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helperHeading("highlight", "gleam", "The share of a light that a rough mirror sends to the eye."),
  ["vec3 normal", "vec3 toEye", "vec3 toLight", "vec3 mirror", "float roughness"],
  (normal, toEye, toLight, mirror, roughness) => {
    const halfway = toEye.add(toLight).normalize().named("halfway");
    const [aligned, turn] = [normal.dot(halfway).named("aligned"), halfway.dot(toLight).clamp(0.1, 1).named("turn")];
    const width = roughness.mul(roughness).add(0.02).pow(2).named("width");
    const spread = minus(1, aligned.mul(aligned).min(1).mul(minus(1, width))).named("spread");
    return fresnel(mirror, 1, turn).mul(width.div(spread.mul(turn).mul(2).pow(2)));
  },
);

const rollOff = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helperHeading(
    "rollOff",
    "light",
    "Eases bright light into 0..1 and towards white, and leaves the rest as it is.",
  ),
  ["vec3 light"],
  (light) => {
    const peak = greatestOf(light).max(0.75).named("peak");
    const eased = minus(1, float(0.0625).div(peak.sub(0.5))).named("eased");
    const lost = peak.sub(eased).named("lost");
    return light.mul(eased.div(peak)).mix(eased, lost.div(lost.add(5)));
  },
);

/** What lighting needs to know of a point. */
export type Exposure = Readonly<Record<"normal" | "toEye", Vec3> & Record<"shadow" | "occlusion", Float>>;

type Lighting = Exposure & Readonly<Record<"colour" | "finish", Vec3>>;

function shaded({ colour, finish, normal, toEye, shadow, occlusion }: Lighting, lamp: Lamp): Vec3 {
  const [roughness, metalness, glow] = [finish.x.named("roughness"), finish.y.named("metalness"), finish.z];
  const base = srgbToLinear(colour).named("base");
  const [matte, mirror] = [
    base.mul(minus(1, metalness)).named("matte"),
    vec3(0.04).mix(base, metalness).named("mirror"),
  ];
  const direct = lamp.colour.mul(normal.dot(lamp.toLight).max(0).mul(shadow).mul(0.85)).named("direct");
  const fromLamp = matte
    .add(highlight(normal, toEye, lamp.toLight, mirror, roughness))
    .mul(direct)
    .named("fromLamp");
  const facing = normal.dot(toEye).clamp(0, 1).named("facing");
  const mirrored = sky(normal.y.mul(facing).mul(2).sub(toEye.y), roughness).named("mirrored");
  const reflected = mirrored.mul(fresnel(mirror, minus(1, roughness), facing)).named("reflected");
  const fromSky = matte
    .mul(sky(normal.y, 1))
    .mul(0.65)
    .add(reflected)
    .mul(occlusion.mul(0.85).add(0.15).mul(lamp.ambient))
    .named("fromSky");
  return linearToSrgb(rollOff(fromLamp.add(fromSky).add(base.mul(glow))));
}

/** The colour of a surface, in sRGB. */
export const lit = ({ colour, finish }: Coat, { normal, toEye, shadow, occlusion }: Exposure, lamp: Lamp): Vec3 =>
  inFunction(
    "shade",
    "The finish is the roughness, the metalness and the glow.",
    { colour: colour.rgb, finish, normal, toEye, shadow, occlusion },
    (own) => shaded(own, lamp),
  ).named("lit");
