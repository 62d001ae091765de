import { block } from "../lines.js";
import { WEBGPU } from "../wgsl/dialect.js";
import { KEYWORDS } from "../wgsl/keywords.js";
import { blockNames, declareResources, layOut, type Slots } from "../wgsl/layout.js";
import { type FnTarget, type Parts, paragraphs, type Target } from "./target.js";

/** What all hosts of WGSL have in common. */
export const WGSL_HOST = {
  dialect: WEBGPU,
  keywords: KEYWORDS,
  extension: "wgsl",
  sampler: () => ({ isTopFirst: true }),
} as const;

/** One triangle that covers the viewport, from three vertices and no buffer. */
export const FULL_SCREEN = block(
  "@vertex\nfn vertexMain(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f",
  ["return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);"],
);

/** The statements of an entry function, up to its last. */
export const leadUp = ({ statements, dropped }: Pick<Parts, "statements" | "dropped">, drop = "discard"): string[] => [
  ...statements,
  ...(dropped === "false" ? [] : [`if ${dropped} { ${drop}; }`]),
];

/** A whole module, with both stages. */
export function wgsl(group = 0): Target & { readonly slots: Slots } {
  const slots = { group, variable: "u", struct: "Uniforms" };
  return {
    ...WGSL_HOST,
    slots,
    point: "pixel",
    inputs: { pixel: (resolution) => `vec2f(place.x, ${resolution}.y - place.y)` },
    block: { variable: slots.variable, prefix: "" },
    taken: [slots.variable, slots.struct, "place", "vertexMain", "fragmentMain"],
    alpha: "premultiplied",
    promisesBytes: true,
    layOut: (uniforms) => layOut(uniforms, slots),
    write: (parts) =>
      paragraphs(
        ...declareResources(parts, slots),
        ...parts.definitions,
        FULL_SCREEN,
        block("@fragment\nfn fragmentMain(@builtin(position) place: vec4f) -> @location(0) vec4f", [
          ...leadUp(parts),
          `return ${parts.colour};`,
        ]),
      ),
  };
}

/** Only functions, for any stage. Their resources are in a group apart from the usual one, which is left to the caller. */
export function wgslFunctions(prefix: string, entries: readonly string[], group = 1): FnTarget {
  const unused = (name: string): string => (entries.includes(name) ? unused(`${name}2`) : name);
  const { variable, struct } = blockNames(prefix);
  const slots = { group, variable: unused(variable), struct: unused(struct) };
  return {
    ...WGSL_HOST,
    point: "fragCoord",
    inputs: {},
    block: { variable: slots.variable, prefix: "" },
    prefix: `${prefix}_`,
    taken: [slots.variable, slots.struct],
    layOut: (uniforms) => layOut(uniforms, slots),
    writeFns: (declared) => paragraphs(...declareResources(declared, slots), ...declared.definitions),
  };
}
