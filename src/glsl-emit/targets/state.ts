import {
  BLENDS,
  type Blend,
  COMPARISONS,
  type Comparison,
  CULLS,
  type Cull,
  checkByte,
  checkStencil,
  type FullStencil,
  type Stencil,
} from "../../dsl/picture/fixed-function.js";
import type { Alpha } from "../../dsl/picture/output.js";
import { checkChoice, checkOptions } from "../../dsl/validate/check.js";

/** How the host is to draw the shader, for the targets whose file says so. */
export interface RenderState {
  /** `"alpha"` by default. */
  readonly blend?: Blend;
  /** The faces that are not drawn; `"none"` by default. */
  readonly cull?: Cull;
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
  readonly stencil?: FullStencil<number>;
}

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

export function checkState(subject: string, state: RenderState): State {
  const { blend, cull, depthTest, depthWrite, colourWrite, stencil } = checkOptions(subject, state, STATE_KEYS);
  return {
    blend: checkChoice(`${subject}.blend`, blend ?? "alpha", BLENDS),
    cull: checkChoice(`${subject}.cull`, cull ?? "none", CULLS),
    depthTest: depthTest && checkChoice(`${subject}.depthTest`, depthTest, COMPARISONS),
    depthWrite: checkChoice(`${subject}.depthWrite`, depthWrite ?? false, [true, false]),
    colourWrite: checkChoice(`${subject}.colourWrite`, colourWrite ?? true, [true, false]),
    stencil: stencil && checkStencil(`${subject}.stencil`, stencil, checkByte),
  };
}
