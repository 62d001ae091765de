import type { FloatLike } from "../expression/likes.js";
import { checkChoice, checkOptions, checkWhole } from "../validate/check.js";

// The words for a GPU's fixed-function state. Layers act them out, and some targets write them into their file.

export const BLENDS = ["alpha", "add", "multiply", "screen", "none"] as const;
export const CULLS = ["none", "front", "back"] as const;
export const COMPARISONS = ["never", "less", "equal", "lequal", "greater", "notequal", "gequal", "always"] as const;
const OPERATIONS = [
  "keep",
  "zero",
  "replace",
  "increment",
  "decrement",
  "invert",
  "increment wrap",
  "decrement wrap",
] as const;

/** How a layer's colour meets what is already there. `"none"` replaces it, alpha included. */
export type Blend = (typeof BLENDS)[number];

/** The side of a solid or a mesh that is not drawn. */
export type Cull = (typeof CULLS)[number];

/** How a layer's value must compare with the stored one, spelt as in regl. */
export type Comparison = (typeof COMPARISONS)[number];

/** What happens to the stored stencil value, spelt as in regl. */
export type StencilOperation = (typeof OPERATIONS)[number];

/** An 8-bit stencil test, as in OpenGL. */
export interface Stencil {
  /** The layer is drawn where `ref & readMask` compares like this with `stored & readMask`; `"always"` by default. */
  readonly func?: Comparison;
  /** From 0 (default) to 255. */
  readonly ref?: FloatLike;
  /** The bits that are compared; 255 by default. */
  readonly readMask?: number;
  /** The bits that may change; 255 by default. */
  readonly writeMask?: number;
  /** Where the stencil test fails; `"keep"` by default. */
  readonly fail?: StencilOperation;
  /** Where it passes but the depth test fails; `"keep"` by default. */
  readonly depthFail?: StencilOperation;
  /** Where both pass; `"keep"` by default. */
  readonly pass?: StencilOperation;
}

/** A stencil with nothing left out. */
export type FullStencil<Ref> = Required<Omit<Stencil, "ref">> & { readonly ref: Ref };

export const checkByte = (subject: string, value: unknown): number => checkWhole(subject, value, 0, 255);

/** Checks a stencil and fills in its defaults. What `ref` may be is up to the caller. */
export function checkStencil<Ref>(
  subject: string,
  stencil: Stencil,
  checkRef: (subject: string, ref: unknown) => Ref,
): FullStencil<Ref> {
  const known = ["func", "ref", "readMask", "writeMask", "fail", "depthFail", "pass"] as const;
  const { func = "always", ref = 0, readMask = 255, writeMask = 255 } = checkOptions(subject, stencil, known);
  const operation = (when: "fail" | "depthFail" | "pass"): StencilOperation =>
    checkChoice(`${subject}.${when}`, stencil[when] ?? "keep", OPERATIONS);
  return {
    func: checkChoice(`${subject}.func`, func, COMPARISONS),
    ref: checkRef(`${subject}.ref`, ref),
    readMask: checkByte(`${subject}.readMask`, readMask),
    writeMask: checkByte(`${subject}.writeMask`, writeMask),
    fail: operation("fail"),
    depthFail: operation("depthFail"),
    pass: operation("pass"),
  };
}
