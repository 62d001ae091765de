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
  /** In WGSL, the byte of the uniform buffer at which it starts. A bool is stored as a float, 0 or 1. */
  readonly offset?: number;
}

/** A resource that a WGSL shader declares. */
export interface Binding {
  readonly group: number;
  readonly binding: number;
  /** Its name in the shader. */
  readonly name: string;
  /** The buffer of all uniforms, or a `texture_2d<f32>`, which needs no sampler. */
  readonly holds: "uniforms" | "texture";
  /** The name that a texture was given. */
  readonly texture?: string;
}

/** What a WGSL shader is to be given. */
export interface Layout {
  readonly uniforms: readonly Uniform[];
  readonly bindings: readonly Binding[];
  /** The size of the uniform buffer; 0 if there is none. */
  readonly uniformBytes: number;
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
