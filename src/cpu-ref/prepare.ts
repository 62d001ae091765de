import { cached } from "../collections.js";
import type { Node } from "../dsl/ir/node.js";
import type { PointInput } from "../dsl/passes/coordinates.js";
import { lower } from "../dsl/passes/lower.js";
import { type Needs, survey } from "../dsl/passes/survey.js";
import { toPicture } from "../dsl/picture/discard.js";
import { toBytes, toRaw } from "../dsl/picture/output.js";
import { type ImageOptions, resolveFrame, resolveTextures } from "../runtime/frame.js";
import { checkPixels } from "../runtime/image.js";
import { toTape } from "./flatten.js";
import type { CpuFrame } from "./interpreter.js";
import type { Tape } from "./tape.js";

export interface Prepared {
  readonly needs: Needs;
  readonly tape: Tape;
}

/** Tapes live as long as the expression that they came from, one for each use. */
const prepared = new WeakMap<object, Map<string, Prepared>>();

function prepare(source: unknown, output: string, point: PointInput, root: () => Node): Prepared {
  const uses = cached(prepared, Array.isArray(source) ? {} : Object(source), () => new Map());
  return cached(uses, `${output} ${point}`, () => {
    const roots = [root()];
    return { needs: survey(roots), tape: toTape(lower(roots, "exact", { point }).roots[0]) };
  });
}

/** The tape for a picture's bytes. */
export const prepareBytes = (caller: string, picture: unknown): Prepared =>
  prepare(picture, "bytes", "pixel", () => toBytes(toPicture(`${caller}: the picture`, picture).flattened).node);

/** The tape for a value's floats. */
export const prepareRaw = (caller: string, value: unknown, point: PointInput): Prepared =>
  prepare(value, "raw", point, () => toRaw(caller, value).node);

export const cpuFrame = (caller: string, needs: Needs, options: ImageOptions): CpuFrame => ({
  ...resolveFrame(caller, needs, options),
  textures: resolveTextures(caller, needs, options.textures, checkPixels),
});
