import type { InputName } from "../dsl/ir/parts.js";
import type { Given } from "../dsl/passes/coordinates.js";
import type { Dialect } from "./dialects.js";
import type { Naming } from "./names.js";
import type { Layout, Uniform } from "./uniform.js";

/** How a host's textures are laid out. */
export interface Sampler {
  /** The host's own name for it. Left out, the shader declares a uniform. */
  readonly name?: string;
  /** GLSL for the image's size, where that is not the texture's. */
  readonly size?: string;
  /** The first row is the image's top. OpenGL's own custom is the bottom. */
  readonly isTopFirst?: boolean;
  readonly isPremultiplied?: boolean;
  /** It can be read only in the entry function. */
  readonly isLocal?: boolean;
}

/** What the code around a program supplies. */
export interface Host extends Given, Naming {
  readonly dialect: Dialect;
  /** Code for the inputs that the host has, which may follow from the resolution's. Any other becomes a uniform. */
  readonly inputs: Partial<Record<InputName, string | ((resolution: string) => string)>>;
  /** The struct that holds all uniforms but the textures, and what starts the name of each member. */
  readonly block?: { readonly variable: string; readonly prefix: string };
  /** Where the uniforms and textures go, if the shader says so itself. */
  readonly layOut?: (uniforms: readonly Uniform[]) => Layout;
  /** Its textures are arguments of the entry, so each function hands on those that are read below it. */
  readonly passesTextures?: boolean;
  /** Its own clock can be read in any function. */
  readonly hasGlobalTime?: boolean;
  /** Nothing sets a size uniform unless the user does, so one that is zero stands for its default. */
  readonly guessesSizes?: boolean;
  /** Describes a texture, given its place among the picture's. The main one is named "main", or is the only one. */
  readonly sampler?: (name: string, index: number, isMain: boolean) => Sampler;
  /** GLSL for a param's value, where the host holds it in another type. */
  readonly readParam?: (uniform: Uniform) => string;
}
