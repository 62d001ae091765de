import type { Comparison, FullStencil, StencilOperation } from "../../dsl/picture/fixed-function.js";
import { block } from "../lines.js";
import { blendFactors } from "./state.js";
import type { Parts } from "./target.js";

const COMPARISONS: Readonly<Record<Comparison, string>> = {
  never: "Never",
  less: "Less",
  equal: "Equal",
  lequal: "LEqual",
  greater: "Greater",
  notequal: "NotEqual",
  gequal: "GEqual",
  always: "Always",
};

const OPERATIONS: Readonly<Record<StencilOperation, string>> = {
  keep: "Keep",
  zero: "Zero",
  replace: "Replace",
  increment: "IncrSat",
  decrement: "DecrSat",
  invert: "Invert",
  "increment wrap": "IncrWrap",
  "decrement wrap": "DecrWrap",
};

/** What a `Mask` sets on a material, by stencil command. The defaults always pass and change nothing. */
const MASK_STENCIL = {
  Ref: ["_Stencil", 0],
  ReadMask: ["_StencilReadMask", 255],
  WriteMask: ["_StencilWriteMask", 255],
  Comp: ["_StencilComp", 8],
  Pass: ["_StencilOp", 0],
} as const;

/** Only a canvas sets the global of this name, so a mesh needs a default: 4 is LEqual. */
const DEPTH_TEST = '[Enum(UnityEngine.Rendering.CompareFunction)] unity_GUIZTestMode ("Depth test", Float) = 4';

const hidden = (name: string, initial: number): string => `[HideInInspector] ${name} ("${name}", Float) = ${initial}`;

const ownStencil = (stencil: FullStencil<number>): string[] => [
  `Ref ${stencil.ref}`,
  `ReadMask ${stencil.readMask}`,
  `WriteMask ${stencil.writeMask}`,
  `Comp ${COMPARISONS[stencil.func]}`,
  `Fail ${OPERATIONS[stencil.fail]}`,
  `ZFail ${OPERATIONS[stencil.depthFail]}`,
  `Pass ${OPERATIONS[stencil.pass]}`,
];

/** The properties that `passState` reads. A `Mask` passes over a material that lacks any of its six. */
export const stateProperties = ({ state }: Parts): string[] => [
  ...(state.depthTest ? [] : [DEPTH_TEST]),
  ...(state.stencil ? [] : Object.values(MASK_STENCIL).map(([name, initial]) => hidden(name, initial))),
  hidden("_ColorMask", 15),
];

/** A pass's commands. What the user chose is a constant, since a material's saved value would beat a new default. */
export function passState({ state, alpha }: Parts): string[] {
  const { blend, cull, depthTest, depthWrite, colourWrite, stencil } = state;
  const [source, destination, ...forAlpha] = blendFactors(blend, alpha);
  const maskStencil = Object.entries(MASK_STENCIL).map(([command, [name]]) => `${command} [${name}]`);
  return [
    blend === "none" ? "Blend Off" : `Blend ${source} ${destination}, ${forAlpha.join(" ")}`,
    `Cull ${{ none: "Off", front: "Front", back: "Back" }[cull]}`,
    `ZTest ${depthTest ? COMPARISONS[depthTest] : "[unity_GUIZTestMode]"}`,
    `ZWrite ${depthWrite ? "On" : "Off"}`,
    `ColorMask ${colourWrite ? "[_ColorMask]" : 0}`,
    block("Stencil", stencil ? ownStencil(stencil) : maskStencil),
  ];
}
