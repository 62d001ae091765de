import type { AnyFn } from "../../dsl/expression/fn.js";
import type { Precision } from "../../dsl/passes/lower.js";
import type { Alpha } from "../../dsl/picture/output.js";
import type { Host } from "../host.js";
import { block } from "../lines.js";
import type { Declarations, Written } from "../shader-writer.js";
import type { Uniform } from "../uniform.js";
import type { State } from "./state.js";

/** A picture's program, for a target to wrap. */
export interface Parts extends Written {
  /** GLSL for whether the pixel is dropped, and for its colour. */
  readonly dropped: string;
  readonly colour: string;
  readonly alpha: Alpha;
  readonly state: State;
  /** An identifier for the whole. */
  readonly name: string;
}

/** A host for functions that have no pixel. */
export interface FnTarget extends Host {
  /** The name that the function is written under, if not its own. */
  readonly entry?: string;
  writeFns(declarations: Declarations, fns: readonly AnyFn[]): string;
}

/** A host for shaders: what it supplies, and how its file is laid out. */
export interface Target extends Host {
  /** What the host expects a shader to write, unless the blend mode needs another. */
  readonly alpha: Alpha;
  /** It is given the CPU's very coordinates and promises the CPU's results, so it is exact by default. */
  readonly promisesBytes?: boolean;
  /** Its result goes on to other code, so it is neither clamped nor rounded to bytes. */
  readonly returnsFloats?: boolean;
  /** The parts of the render state that its file can hold. */
  readonly carries?: readonly (keyof State)[];
  /** Its file gives uniforms their defaults, so params run as pasted without being constants. */
  readonly hasProperties?: boolean;
  /** That of its file, if not "frag". */
  readonly extension?: string;
  /** A vertex shader to go with it, unless the host or the file has its own. */
  readonly vertex?: string;
  write(parts: Parts): string;
}

export const usualPrecision = ({ promisesBytes, dialect }: Pick<Target, "promisesBytes" | "dialect">): Precision =>
  promisesBytes && dialect.hasIntegers ? "exact" : "native";

export const HIGH_PRECISION = "precision highp float;\nprecision highp int;";

/** For hosts that hand the same text to desktop OpenGL, which may not know the word. */
export const HIGH_PRECISION_IF_ES = "#ifdef GL_ES\nprecision highp float;\n#endif";

export const paragraphs = (...texts: readonly string[]): string => `${texts.filter(Boolean).join("\n\n")}\n`;

/** A sampler is lowp unless it is declared otherwise, and that is too coarse for an exact shader. */
export function declareUniforms(uniforms: readonly Uniform[]): string {
  const sampler = uniforms.some(({ holds }) => holds === "zero") ? "highp sampler2D" : "sampler2D";
  return uniforms.map(({ type, name }) => `uniform ${type === "sampler2D" ? sampler : type} ${name};`).join("\n");
}

/** The statements of the entry function, up to its last. */
export const leadUp = ({ statements, dropped }: Pick<Parts, "statements" | "dropped">, drop = "discard"): string[] => [
  ...statements,
  ...(dropped === "false" ? [] : [`if (${dropped}) ${drop};`]),
];

/** A fragment shader whose `main` finishes with `ending`. */
export const withMain = (header: string, parts: Written & Pick<Parts, "dropped">, ...ending: string[]): string =>
  paragraphs(
    header,
    declareUniforms(parts.uniforms),
    ...parts.definitions,
    block("void main()", [...leadUp(parts), ...ending]),
  );

/** The colour times a host's tint, which has straight alpha. */
export const tinted = ({ colour, alpha }: Parts, tint: string, vec4 = "vec4"): string =>
  `${colour} * ${alpha === "straight" ? tint : `${vec4}(${tint}.rgb * ${tint}.a, ${tint}.a)`}`;

/** A vertex shader from its declarations and the statements of its `main`. */
export const vertexShader = (declarations: string, ...statements: string[]): string =>
  paragraphs(declarations, block("void main()", statements));

export const flippedY = (uv: string): string => `vec2(${uv}.x, 1.0 - ${uv}.y)`;

/** The error for something that a target cannot express. */
export const unsupported = (target: string, feature: string, instead: string): Error =>
  new Error(`The target "${target}" cannot express ${feature}. ${instead}`);
