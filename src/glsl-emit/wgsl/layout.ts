import { laneCount } from "../../dsl/ir/types.js";
import { block } from "../lines.js";
import type { Declarations } from "../shader-writer.js";
import type { Binding, Layout, Uniform } from "../uniform.js";
import { TEXTURE_TYPE, WGSL } from "./language.js";

/** Where a shader's resources go, and what its block of uniforms is called. */
export interface Slots {
  readonly group: number;
  readonly variable: string;
  readonly struct: string;
}

/** What the block is called in text that goes into someone else's shader. */
export const blockNames = (prefix: string): Omit<Slots, "group"> => ({
  variable: `${prefix}_u`,
  struct: `${prefix}_Uniforms`,
});

export const isMember = ({ holds }: Uniform): boolean => holds !== "texture";

/** A buffer cannot hold a bool, so that is a float. */
export const typeOf = ({ type }: Uniform): string =>
  type === "sampler2D" ? TEXTURE_TYPE : WGSL.type(type === "bool" ? "float" : type);

export const structOf = (name: string, uniforms: readonly Uniform[]): string =>
  block(
    `struct ${name}`,
    uniforms.filter(isMember).map((member) => `${member.name}: ${typeOf(member)},`),
  );

const roundedUp = (bytes: number, step: number): number => Math.ceil(bytes / step) * step;

/** Gives each member its offset by WGSL's rules, in which a vec3 is aligned as a vec4 is, and each resource its binding. */
export function layOut(given: readonly Uniform[], { group, variable }: Slots): Layout {
  let end = 0;
  const uniforms = given.map((uniform) => {
    if (uniform.type === "sampler2D") return uniform;
    const size = 4 * (uniform.type === "int" ? 1 : laneCount(uniform.type));
    const offset = roundedUp(end, size === 12 ? 16 : size);
    end = offset + size;
    return { ...uniform, offset };
  });
  const textures = given.flatMap(({ name, holds, texture }) => (holds === "texture" ? { name, holds, texture } : []));
  const resources = [...(end > 0 ? [{ name: variable, holds: "uniforms" } as const] : []), ...textures];
  const bindings = resources.map((resource, binding): Binding => ({ group, binding, ...resource }));
  return { uniforms, bindings, uniformBytes: roundedUp(end, 16) };
}

/** The struct of a shader's uniforms, and a line for each binding. Its host must have laid them out. */
export function declareResources({ uniforms, layout }: Declarations, slots: Slots): string[] {
  const lines = (layout as Layout).bindings.map(({ group, binding, name, holds }) => {
    const variable = holds === "texture" ? `var ${name}: ${TEXTURE_TYPE}` : `var<uniform> ${name}: ${slots.struct}`;
    return `@group(${group}) @binding(${binding}) ${variable};`;
  });
  return [uniforms.some(isMember) ? structOf(slots.struct, uniforms) : "", lines.join("\n")];
}
