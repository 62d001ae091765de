import {
  asColour,
  asSize,
  type ColourLike,
  checkOptions,
  type FloatLike,
  type Vec3,
  vec3,
} from "../../language/index.js";
import type { Coat } from "../sdf/tree.js";

/** How a surface takes the light. */
export interface Finish {
  /** From 0, a mirror's sharp highlight, to 1, chalk; 0.4 by default. */
  readonly roughness?: FloatLike;
  /** From 0, the default, to 1, a metal that reflects in its own colour. */
  readonly metalness?: FloatLike;
  /** How much of its colour it gives out by itself; 0 by default. */
  readonly glow?: FloatLike;
}

export const FINISH_OPTIONS = ["roughness", "metalness", "glow"] as const;

/** A colour, or a function from a point of a solid to one. */
export type SolidPaint = ColourLike | ((p: Vec3) => ColourLike);

export function toCoat(caller: string, paint: SolidPaint, options: Finish): (p: Vec3) => Coat {
  const given = checkOptions(caller, options, FINISH_OPTIONS);
  const read = (name: keyof Finish, usual = 0) => asSize(`${caller}: ${name}`, given[name] ?? usual);
  const finish = vec3(read("roughness", 0.4).min(1), read("metalness").min(1), read("glow"));
  const coatOf = (colour: unknown): Coat => ({ colour: asColour(`${caller}: the colour`, colour), finish });
  if (typeof paint === "function") return (p) => coatOf(paint(p));
  const coat = coatOf(paint);
  return () => coat;
}
