import { cached, once } from "../collections.js";
import { bool } from "../dsl/expression/constructors.js";
import { type Float, wrap } from "../dsl/expression/expr.js";
import { type AnyFn, DEFINITION } from "../dsl/expression/fn.js";
import { Body } from "../dsl/ir/body.js";
import type { Program } from "../dsl/ir/lowered.js";
import { callNodes, type Node } from "../dsl/ir/node.js";
import { laneCount } from "../dsl/ir/types.js";
import type { PointInput } from "../dsl/passes/coordinates.js";
import { type Lowering, lower } from "../dsl/passes/lower.js";
import { type Needs, survey } from "../dsl/passes/survey.js";
import { toPicture } from "../dsl/picture/discard.js";
import { toBytes, toRaw } from "../dsl/picture/output.js";
import { surveyFns } from "../runtime/fn-calls.js";
import { type ImageOptions, resolveFrame, resolveTextures } from "../runtime/frame.js";
import { checkTexture, keyOfFormats } from "../runtime/texture.js";
import { type Drawing, mayCompile } from "./draw.js";
import { toTape } from "./flatten.js";
import type { CpuFrame } from "./interpreter.js";
import { censusOf } from "./sparse/census.js";
import { isCrowded } from "./sparse/crowded.js";
import { toKernelTape } from "./sparse/kernel-tape.js";
import type { Tape } from "./tape.js";

/**
 * A program, made ready for the CPU in each way when that is first wanted. Each way takes the frame that is to be drawn,
 * and is shared by all whose textures have the same formats.
 */
export interface Prepared {
  readonly needs: Needs;
  /** How many numbers it gives. */
  readonly channels: number;
  program(frame: CpuFrame): Program;
  /** With every call written out. */
  tape(frame: CpuFrame): Tape;
  /** The quickest to draw here. */
  drawing(frame: CpuFrame): Drawing;
}

function formsOf(program: Program) {
  const tape = once(() => toTape(program));
  const drawing = once(() => {
    const [census, whole] = censusOf(program);
    return (isCrowded(whole) && mayCompile() && toKernelTape(program, census)) || tape();
  });
  return { program, tape, drawing };
}

function preparedOf(needs: Needs, roots: readonly Node[], settings: Lowering): Prepared {
  const variants = new Map<string, ReturnType<typeof formsOf>>();
  const formsFor = ({ textures }: CpuFrame) =>
    cached(variants, keyOfFormats(textures), () =>
      formsOf(lower(roots, "exact", { ...settings, packingOf: (name) => textures.get(name)?.packing })),
    );
  return {
    needs,
    channels: roots.reduce((sum, { type }) => sum + laneCount(type), 0),
    program: (frame) => formsFor(frame).program,
    tape: (frame) => formsFor(frame).tape(),
    drawing: (frame) => formsFor(frame).drawing(),
  };
}

/** Tapes live as long as the expression that they came from, one for each use. */
const prepared = new WeakMap<object, Map<string, Prepared>>();

function prepare(source: unknown, output: string, point: PointInput, root: () => Node): Prepared {
  const uses = cached(prepared, Array.isArray(source) ? {} : Object(source), () => new Map());
  return cached(uses, `${output} ${point}`, () => {
    const roots = [root()];
    return preparedOf(survey(roots), roots, { point });
  });
}

/** The tape for a picture's bytes. */
export const prepareBytes = (caller: string, picture: unknown): Prepared =>
  prepare(picture, "bytes", "pixel", () => toBytes(toPicture(`${caller}: the picture`, picture).flattened).node);

/** The tape for a value's floats. */
export const prepareRaw = (caller: string, value: unknown, point: PointInput): Prepared =>
  prepare(value, "raw", point, () => toRaw(caller, value).node);

/** The tape for a `fn`. Its arguments and results are floats, so a bool is 0 or 1. */
export function prepareFn(caller: string, f: AnyFn): Prepared {
  const body = new Body();
  const { declared, traced } = f[DEFINITION];
  const params = declared.map(({ type, name }) => body.variable(type === "bool" ? "float" : type, { name }));
  const args = params.map((param, at) => (declared[at].type === "bool" ? bool(wrap<Float>(param)).node : param));
  const roots = callNodes(traced().routine, args).map((result) => toRaw(caller, wrap(result)).node);
  return preparedOf(surveyFns(caller, [f]), roots, { params });
}

export const cpuFrame = (caller: string, needs: Needs, options: ImageOptions): CpuFrame => ({
  ...resolveFrame(caller, needs, options),
  textures: resolveTextures(caller, needs, options.textures, checkTexture),
});
