import { type AnyFn, isFn } from "../dsl/expression/fn.js";
import type { PictureLike } from "../dsl/expression/likes.js";
import type { Precision } from "../dsl/passes/lower.js";
import { toPicture } from "../dsl/picture/discard.js";
import { type Alpha, toFragment, withAlpha } from "../dsl/picture/output.js";
import { checkChoice, checkFunction, checkName, checkOptions, reject } from "../dsl/validate/check.js";
import { type FrameOptions, resolveParams } from "../runtime/frame.js";
import { checkPrecision } from "./dialects.js";
import { Names } from "./names.js";
import { writeProgram } from "./shader-writer.js";
import { functionsText, functionTarget } from "./targets/function.js";
import { TARGETS, type TargetName, targetNamed } from "./targets/index.js";
import { checkState, needsPremultiplied, type RenderState, STATE_KEYS } from "./targets/state.js";
import { type Target, unsupported, usualPrecision } from "./targets/target.js";
import { entryNames, writeFns } from "./typed-functions.js";
import type { DataTexture, Uniform } from "./uniform.js";

/** How to write a shader. */
export interface CompileOptions {
  /** The host that will run it; `"webgl2"` by default. */
  readonly target?: TargetName;
  /** `"exact"` by default for `"webgl2"` and `"function"`, and `"native"` for the rest. */
  readonly precision?: Precision;
  /** By default what the host expects. `"straight"` gives the bytes of `render`. */
  readonly alpha?: Alpha;
  /** Blending, culling, depth and stencil, for the targets whose file holds them. */
  readonly state?: RenderState;
  /** For `"function"`: the entry's name, which starts every other global name too; `"picture"` by default. For a `fn`: what starts those, by default its name. */
  readonly prefix?: string;
  /** For `"function"` or a `fn`: the GLSL ES version of the shader that it goes into; 300 by default. */
  readonly version?: 100 | 300;
  /** The shader's name in a host that lists them, as Unity does. */
  readonly name?: string;
}

/** How to write a shader that needs no param set. */
export interface GLSLOptions extends CompileOptions {
  /** Values for the params, by name. Those left out keep their defaults. */
  readonly params?: FrameOptions["params"];
  /** Is given the texture for tables that are too long for the text. Without it, those are an error. */
  readonly onData?: (data: DataTexture) => void;
}

/** A shader with its params as uniforms. */
export interface Compiled {
  /** Empty where the host has its own, or where `fragment` is a file with both stages. */
  readonly vertex: string;
  readonly fragment: string;
  /** Every uniform that is yours to set. */
  readonly uniforms: readonly Uniform[];
  /** The texture to load, if its tables are too long for the text. */
  readonly data?: DataTexture;
}

const OPTIONS = ["target", "precision", "alpha", "state", "prefix", "version", "name"] as const;

const isPrefix = (stem: string): boolean =>
  stem.length <= 32 &&
  new Names().claim(stem) === stem &&
  !/^(iso|gl|webgl|fragCoord|resolution|time|mouse)$/i.test(stem);

function checkPrefix(caller: string, prefix: unknown): string {
  const stem = checkName(`${caller}: prefix`, prefix).replace(/_$/, "");
  return isPrefix(stem)
    ? stem
    : reject(`${caller}: prefix`, 'a short name that GLSL allows and does not use, such as "face"', prefix);
}

function chooseTarget(caller: string, { target = "webgl2", prefix, version, state }: CompileOptions): Target {
  checkChoice(`${caller}: target`, target, TARGETS);
  if (target !== "function" && (prefix ?? version) !== undefined)
    throw unsupported(target, prefix === undefined ? "a version" : "a prefix", 'Use "function".');
  const stem = prefix === undefined ? "picture" : checkPrefix(caller, prefix);
  const chosen = targetNamed(target, stem, checkChoice(`${caller}: version`, version ?? 300, [100, 300] as const));
  const usual = checkState(caller, {});
  const lost = STATE_KEYS.find((key) => (state?.[key] ?? usual[key]) !== usual[key] && !chosen.carries?.includes(key));
  if (lost) throw unsupported(target, `state.${lost}`, 'Set it in the host, or use "unity" or "cocos-creator".');
  return chosen;
}

/** What can be exported: a picture, a `fn`, or a list of `fn`s. */
export type Exportable = PictureLike | AnyFn | readonly AnyFn[];

const dataOf = ({ data }: Pick<Compiled, "data">): Pick<Compiled, "data"> => (data ? { data } : {});

function emitFns(caller: string, fns: readonly AnyFn[], options: GLSLOptions, areConstants: boolean): Compiled {
  const { target = "function", prefix, version = 300, params, onData, ...rest } = options;
  const [stray] = Object.entries(rest).find(([key, value]) => key !== "precision" && value !== undefined) ?? [];
  if (target !== "function" || stray)
    throw new TypeError(
      `${caller}: a fn is written alone, as GLSL for any shader, so it takes no ${stray ?? "target"}.`,
    );
  const [first] = entryNames(caller, fns);
  const stem = checkPrefix(caller, prefix ?? (isPrefix(first) ? first : `${first.slice(0, 30)}Fn`));
  const host = { ...functionTarget(stem, checkChoice(`${caller}: version`, version, [100, 300] as const)), inputs: {} };
  const precision = checkPrecision(caller, host.dialect, options.precision ?? usualPrecision(host), "version 100");
  const written = writeFns(caller, fns, host, {
    precision,
    areConstants,
    allowsData: !areConstants || onData !== undefined,
    params: (needs) => resolveParams(caller, needs, params),
  });
  return { vertex: "", fragment: functionsText(version, written), uniforms: written.uniforms, ...dataOf(written) };
}

function emit(caller: string, source: Exportable, options: GLSLOptions, wantsConstants: boolean): Compiled {
  const items: readonly unknown[] = Array.isArray(source) ? source : [source];
  if (items.some(isFn)) {
    const fns = items.map((item) => (isFn(item) ? item : reject(`${caller}: each item`, "the result of fn()", item)));
    return emitFns(caller, [...new Set(fns)], options, wantsConstants);
  }
  if (typeof source === "function") reject(`${caller}: the source`, "a picture, or the result of fn()", source);
  const state = checkState(`${caller}: state`, options.state ?? {});
  const target = chooseTarget(caller, options);
  const precision = checkPrecision(caller, target.dialect, options.precision ?? usualPrecision(target), options.target);
  const alphas: Alpha[] = needsPremultiplied(state.blend) ? ["premultiplied"] : ["straight", "premultiplied"];
  const alpha = checkChoice(`${caller}: alpha`, options.alpha ?? (alphas[1] ? target.alpha : alphas[0]), alphas);
  const name = new Names().claim(checkName(`${caller}: name`, options.name ?? "picture"));
  const { colour, keep } = toPicture(`${caller}: the picture`, source);
  const output = target.returnsFloats ? withAlpha(colour, alpha) : toFragment(colour, alpha, precision);
  const program = writeProgram([keep.not().node, output.node], target, {
    precision,
    params: (needs) => resolveParams(caller, needs, options.params),
    areConstants: wantsConstants && !target.hasProperties,
    allowsData: !wantsConstants || options.onData !== undefined,
  });
  const [dropped, fragment] = program.results;
  return {
    vertex: target.vertex ?? "",
    fragment: target.write({ ...program, dropped, colour: fragment, alpha, state, name }),
    uniforms: program.uniforms,
    ...dataOf(program),
  };
}

/**
 * A picture as a shader that runs as pasted, or a `fn` or a list of them as those functions alone. Params are named
 * constants, or properties where the host's file has those.
 */
export function toGLSL(source: Exportable, options: GLSLOptions = {}): string {
  const { onData } = checkOptions("toGLSL", options, [...OPTIONS, "params", "onData"]);
  if (onData !== undefined) checkFunction("toGLSL: onData", onData);
  const { fragment, data } = emit("toGLSL", source, options, true);
  if (data) onData?.(data);
  return fragment;
}

/** Like `toGLSL`, but with params as uniforms. It also gives any vertex shader, and a list of the uniforms to set. */
export const compile = (source: Exportable, options: CompileOptions = {}): Compiled =>
  emit("compile", source, checkOptions("compile", options, OPTIONS), false);
