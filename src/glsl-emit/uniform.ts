import type { ParamOptions } from "../dsl/ir/parts.js";
import type { Type } from "../dsl/ir/types.js";
import type { Image } from "../runtime/image.js";

/** A uniform that a shader declares. */
export interface Uniform extends ParamOptions {
  /** Its name in the shader. */
  readonly name: string;
  /** Its GLSL type. */
  readonly type: Type | "int" | "sampler2D";
  /** What to set it to when there is nothing better. A sampler has none. */
  readonly default?: number | boolean | readonly number[];
  /** What it holds. The one that holds `"zero"` must stay 0. */
  readonly holds: "resolution" | "time" | "timeRest" | "mouse" | "param" | "texture" | "textureSize" | "zero";
  /** The name that a param was given, which need not be valid GLSL. */
  readonly param?: string;
  /** The name that a texture was given. */
  readonly texture?: string;
}

/** The image that holds a shader's tables, when they are too long for its text. Load it as you would any texture. */
export interface DataTexture {
  /** The name of its sampler in the shader. */
  readonly name: string;
  /** Its `texture` in the list of uniforms. */
  readonly texture: string;
  readonly image: Image;
}

/** Whether a host's editor can offer a colour picker for it. */
export const isColour = ({ colour, type }: Uniform): boolean => Boolean(colour) && (type === "vec3" || type === "vec4");

/** The ends of a slider, if a host's editor can offer one. */
export const sliderEnds = ({ type, min, max }: Uniform): number[] | undefined =>
  type === "float" && min !== undefined && max !== undefined ? [min, max] : undefined;
