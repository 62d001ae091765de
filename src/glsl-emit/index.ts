import { type AnyFn, isFn } from "../dsl/expression/fn.js";
import type { PictureLike } from "../dsl/expression/likes.js";
import type { Precision } from "../dsl/passes/lower.js";
import { toPicture } from "../dsl/picture/discard.js";
import { type Alpha, toFragment, withAlpha } from "../dsl/picture/output.js";
import { checkChoice, checkFunction, checkName, checkOptions, checkWhole, reject } from "../dsl/validate/check.js";
import { type FrameOptions, resolveParams } from "../runtime/frame.js";
import { checkPrecision } from "./dialects.js";
import { Names } from "./names.js";
import { type Declarations, writeProgram } from "./shader-writer.js";
import { functionTarget } from "./targets/function.js";
import { TARGETS, type TargetName, targetInfo, targetNamed, type Variant } from "./targets/index.js";
import { checkState, needsPremultiplied, type RenderState, STATE_KEYS } from "./targets/state.js";
import { type FnTarget, type Target, unsupported, usualPrecision } from "./targets/target.js";
import { tsl } from "./targets/tsl.js";
import { wgslFunctions } from "./targets/wgsl.js";
import { entryNames, writeFns } from "./typed-functions.js";
import type { DataTexture, Layout, Uniform } from "./uniform.js";

/** How to write a shader. */
export interface CompileOptions {
  /** The host that will run it; `"webgl2"` by default. */
  readonly target?: TargetName;
  /** `"exact"` by default for `"webgl2"`, `"wgsl"`, `"function"` and any `fn`, and `"native"` for the rest. */
  readonly precision?: Precision;
  /** By default what the host expects. `"straight"` gives the bytes of `render`. */
  readonly alpha?: Alpha;
  /** Blending, culling, depth and stencil, for the targets whose file holds them. */
  readonly state?: RenderState;
  /** For `"wgsl"`: the bind group of its uniforms and textures. By default 0 for a picture, and 1 for a `fn`. */
  readonly group?: number;
  /** For `"function"` and `"tsl"`: the entry's name, which starts every other global name too; `"picture"` by default. For a `fn`: what starts those, by default its name. */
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
export interface Compiled extends Partial<Layout> {
  /** Empty where the host has its own, or where `fragment` is a file with both stages. */
  readonly vertex: string;
  readonly fragment: string;
  /** Every uniform that is yours to set. */
  readonly uniforms: readonly Uniform[];
  /** The texture to load, if its tables are too long for the text. */
  readonly data?: DataTexture;
}

const OPTIONS = ["target", "precision", "alpha", "state", "prefix", "version", "group", "name"] as const;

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

/** The targets that each of these options is for. */
const OWNERS: Readonly<Record<keyof Variant, readonly TargetName[]>> = {
  prefix: ["function", "tsl"],
  version: ["function"],
  group: ["wgsl"],
};

function checkVariant(caller: string, target: TargetName, options: CompileOptions): Variant {
  for (const [key, owners] of Object.entries(OWNERS)) {
    if (options[key as keyof Variant] === undefined || owners.includes(target)) continue;
    // GLSL is no use to someone who is writing WGSL.
    const other = owners.find((owner) => targetInfo(owner).isWGSL || !targetInfo(target).isWGSL);
    throw unsupported(target, `a ${key}`, other ? `Use "${other}", or leave it out.` : "Leave it out.");
  }
  const { prefix, version, group } = options;
  return {
    prefix: prefix === undefined ? prefix : checkPrefix(caller, prefix),
    version: version === undefined ? version : checkChoice(`${caller}: version`, version, [100, 300] as const),
    group: group === undefined ? group : checkWhole(`${caller}: group`, group, 0, 3),
  };
}

function chooseTarget(caller: string, options: CompileOptions): Target {
  const { target = "webgl2", state } = options;
  const chosen = targetNamed(checkChoice(`${caller}: target`, target, TARGETS), checkVariant(caller, target, options));
  const usual = checkState(caller, {});
  const lost = STATE_KEYS.find((key) => (state?.[key] ?? usual[key]) !== usual[key] && !chosen.carries?.includes(key));
  if (lost) throw unsupported(target, `state.${lost}`, 'Set it in the host, or use "unity" or "cocos-creator".');
  return chosen;
}

/** What can be exported: a picture, a `fn`, or a list of `fn`s. */
export type Exportable = PictureLike | AnyFn | readonly AnyFn[];

const resourcesOf = ({ uniforms, layout, data }: Declarations) => ({ uniforms, ...layout, ...(data && { data }) });

type FnHost = (prefix: string, variant: Variant, entries: readonly string[]) => FnTarget;

const FN_TARGETS: Readonly<Partial<Record<TargetName, FnHost>>> = {
  function: (prefix, { version = 300 }) => functionTarget(prefix, version),
  wgsl: (prefix, { group }, entries) => wgslFunctions(prefix, entries, group),
  tsl,
};

function emitFns(caller: string, fns: readonly AnyFn[], options: GLSLOptions, areConstants: boolean): Compiled {
  const { target = "function", prefix, version, group, params, onData, ...rest } = options;
  const [stray] = Object.entries(rest).find(([key, value]) => key !== "precision" && value !== undefined) ?? [];
  if (stray) throw new TypeError(`${caller}: a fn is written alone, for any shader, so it takes no ${stray}.`);
  const hostFor = Object.hasOwn(FN_TARGETS, target) && FN_TARGETS[target];
  if (!hostFor)
    throw new TypeError(`${caller}: a fn is written alone, for any shader, so it takes no target but "wgsl" or "tsl".`);
  const entries = entryNames(caller, fns, targetNamed(target));
  const [first] = entries;
  const stem = checkPrefix(caller, prefix ?? (isPrefix(first) ? first : `${first.slice(0, 30)}Fn`));
  const host = hostFor(stem, checkVariant(caller, target, { version, group }), entries);
  const usual = usualPrecision({ ...host, promisesBytes: true });
  const precision = checkPrecision(caller, host.dialect, options.precision ?? usual, "version 100");
  const written = writeFns(caller, fns, host, {
    precision,
    areConstants,
    allowsData: !areConstants || onData !== undefined,
    params: (needs) => resolveParams(caller, needs, params),
  });
  return { vertex: "", fragment: host.writeFns(written, fns), ...resourcesOf(written) };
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
    ...resourcesOf(program),
  };
}

const TEXT_OPTIONS = [...OPTIONS, "params", "onData"] as const;

function toText(caller: string, source: Exportable, options: GLSLOptions): string {
  const { onData } = checkOptions(caller, options, TEXT_OPTIONS);
  if (onData !== undefined) checkFunction(`${caller}: onData`, onData);
  const { fragment, data } = emit(caller, source, options, true);
  if (data) onData?.(data);
  return fragment;
}

/**
 * A picture as a shader that runs as pasted, or a `fn` or a list of them as those functions alone. Params are named
 * constants, or properties where the host's file has those.
 */
export const toGLSL = (source: Exportable, options: GLSLOptions = {}): string => toText("toGLSL", source, options);

/** How to write WGSL that needs no param set. */
export interface WGSLOptions extends Omit<GLSLOptions, "target" | "version" | "state"> {
  /** A whole module or bare functions (default), a node for three.js, or a filter for PixiJS. */
  readonly target?: "wgsl" | "tsl" | "pixi" | "pixi-wgsl";
}

/**
 * Like `toGLSL`, for WebGPU. A picture is a whole module with the entries `vertexMain` and `fragmentMain`, and a `fn` or a
 * list of them is those functions alone. `compile` with the same target lists the bindings.
 */
export function toWGSL(source: Exportable, options: WGSLOptions = {}): string {
  const { target = "wgsl" } = checkOptions<GLSLOptions>("toWGSL", options, TEXT_OPTIONS);
  checkChoice("toWGSL: target", target, ["wgsl", "tsl", "pixi", "pixi-wgsl"]);
  return toText("toWGSL", source, { ...options, target: target === "pixi" ? "pixi-wgsl" : target });
}

/** Like `toGLSL`, but with params as uniforms. It also gives any vertex shader, a list of the uniforms to set, and for WGSL their layout and the bindings. */
export const compile = (source: Exportable, options: CompileOptions = {}): Compiled =>
  emit("compile", source, checkOptions("compile", options, OPTIONS), false);
