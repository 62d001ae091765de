import { checkChoice, checkOptions, checkWhole } from "../../dsl/check.js";
import type { Blend } from "../../dsl/layers/layers.js";
import type { Comparison, Stencil, StencilOperation } from "../../dsl/layers/stencil.js";
import type { Alpha } from "../../dsl/output.js";

/** How the host is to draw the shader, for the targets whose file says so. */
export interface RenderState {
  /** `"alpha"` by default. */
  readonly blend?: Blend;
  /** The faces that are not drawn; `"none"` by default. */
  readonly cull?: "none" | "front" | "back";
  /** By default that of the host's own sprites. */
  readonly depthTest?: Comparison;
  /** False by default. */
  readonly depthWrite?: boolean;
  /** True by default. */
  readonly colourWrite?: boolean;
  /** As for a layer, with a plain number for `ref`. */
  readonly stencil?: Stencil & { readonly ref?: number };
}

/** A checked state, with the defaults that all hosts share. */
export interface State extends Required<Omit<RenderState, "depthTest" | "stencil">> {
  readonly depthTest?: Comparison;
  readonly stencil?: Required<Stencil>;
}

/** A host's words for the comparisons, and for the stencil operations, come in these orders. */
const COMPARISONS: readonly Comparison[] = [
  "never",
  "less",
  "equal",
  "lequal",
  "greater",
  "notequal",
  "gequal",
  "always",
];
const OPERATIONS: readonly StencilOperation[] = [
  "keep",
  "zero",
  "replace",
  "increment",
  "decrement",
  "invert",
  "increment wrap",
  "decrement wrap",
];

export const comparisonIn = (words: string, name: Comparison): string => words.split(" ")[COMPARISONS.indexOf(name)];
export const operationIn = (words: string, name: StencilOperation): string =>
  words.split(" ")[OPERATIONS.indexOf(name)];

/** The source and destination factors of each blend mode, for a premultiplied colour. */
const FACTORS = {
  alpha: ["One", "OneMinusSrcAlpha"],
  add: ["One", "One"],
  multiply: ["DstColor", "OneMinusSrcAlpha"],
  screen: ["One", "OneMinusSrcColor"],
  none: ["One", "Zero"],
} satisfies Record<Blend, string[]>;

export const STATE_KEYS = ["blend", "cull", "depthTest", "depthWrite", "colourWrite", "stencil"] as const;

/** These modes use both blend factors already, so the shader has to apply alpha. */
export const needsPremultiplied = (blend: Blend): boolean => blend === "multiply" || blend === "screen";

/** The blend factors for colour, and then for alpha. */
export function blendFactors(blend: Blend, alpha: Alpha): string[] {
  const [source, destination] = FACTORS[blend];
  const isScaled = alpha === "straight" && blend !== "none";
  return [isScaled ? "SrcAlpha" : source, destination, "One", destination.replace("Color", "Alpha")];
}

function checkStencil(subject: string, stencil: NonNullable<RenderState["stencil"]>): State["stencil"] {
  const full = { func: "always", ref: 0, readMask: 255, writeMask: 255, fail: "keep", depthFail: "keep", pass: "keep" };
  const given = checkOptions(subject, stencil, Object.keys(full) as (keyof Stencil)[]);
  const checked = Object.entries(full).map(([key, usual]) => {
    const [name, value] = [`${subject}.${key}`, given[key as keyof Stencil] ?? usual];
    if (typeof usual === "number") return [key, checkWhole(name, value, 0, 255)];
    return [key, checkChoice<string>(name, value, key === "func" ? COMPARISONS : OPERATIONS)];
  });
  return Object.fromEntries(checked);
}

export function checkState(subject: string, state: RenderState): State {
  const { blend, cull, depthTest, depthWrite, colourWrite, stencil } = checkOptions(subject, state, STATE_KEYS);
  return {
    blend: checkChoice(`${subject}.blend`, blend ?? "alpha", Object.keys(FACTORS) as Blend[]),
    cull: checkChoice(`${subject}.cull`, cull ?? "none", ["none", "front", "back"]),
    depthTest: depthTest && checkChoice(`${subject}.depthTest`, depthTest, COMPARISONS),
    depthWrite: checkChoice(`${subject}.depthWrite`, depthWrite ?? false, [true, false]),
    colourWrite: checkChoice(`${subject}.colourWrite`, colourWrite ?? true, [true, false]),
    stencil: stencil && checkStencil(`${subject}.stencil`, stencil),
  };
}
