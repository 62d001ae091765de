import { interval } from "../../dsl/semantics/intervals.js";
import {
  neededSteps,
  type Repeat,
  readsOf,
  type Slot,
  type Step,
  type Tape,
  type TapeInput,
  writesOf,
} from "../tape.js";
import type { TapeBuilder } from "../tape-builder.js";
import type { Item } from "../wasm/items.js";
import { type Memo, toMemos } from "../wasm/memos.js";
import { isOversized } from "../wasm/parts.js";
import { Pruner } from "../wasm/pruner.js";
import { withSamplingOutside } from "../wasm/refining.js";
import { type Grouping, withSamplingArranged } from "../wasm/sampling.js";
import { sizeOf, unroll } from "../wasm/unroll.js";
import { rootsOf, toBlocks } from "./blocks.js";

/** What a value varies with, as bits. One that follows only the column is worked out once for each column. */
export const [UNIFORM, COLUMN, ROW, PIXEL] = [0, 1, 2, 3];

/** Past this many steps, pruning would take longer to compile than it is likely to save. */
const MOST_PRUNED = 20_000;

/** The steps that evaluate four tiles over intervals at once, and what they find. */
export interface Pruning {
  /** The slots for the tiles' least and greatest x, and then y. */
  readonly corners: readonly Slot[];
  readonly steps: readonly Step[];
  /** True where every output has one value. */
  readonly isFlat: Slot;
  /** For the root of each block, whether it must run. */
  readonly flags: ReadonlyMap<Step, Slot>;
  /** For each output, and each result of a block, a value within its interval. */
  readonly placeholders: ReadonlyMap<Slot, Slot>;
  /** Each outermost loop, and its twin over intervals. */
  readonly loops: ReadonlyMap<Repeat, Repeat>;
}

/** A tape, split by how often each step has to run. */
export interface Plan {
  readonly tape: TapeBuilder;
  readonly input: TapeInput;
  readonly point: readonly Slot[];
  readonly outputs: readonly Slot[];
  readonly stageOf: (slot: Slot) => number;
  /** The steps of each stage. */
  readonly stages: readonly (readonly Step[])[];
  /** The last stage again, with its skippable parts in blocks. */
  readonly pixelItems: readonly Item[];
  readonly memos: readonly Memo[];
  readonly pruning?: Pruning;
}

/**
 * Plans a tape for a grid of pixels, or, for any other `input`, for a list of points. Those count as the columns of
 * one row.
 */
export function plan(source: Tape, input: TapeInput, prunes: boolean): Plan {
  const [tape, outputs] = unroll(source);
  const point = tape.inputs.get(input) ?? [tape.slot("float"), tape.slot("float")];
  const varies: number[] = [];
  for (const [lane, slot] of point.entries()) varies[slot] = input === "pixel" && lane === 1 ? ROW : COLUMN;
  const stageOf = (slot: Slot): number => varies[slot] ?? UNIFORM;
  const stages: Step[][] = [[], [], [], []];
  function stage(step: Step): number {
    const found = readsOf(step).reduce((bits, slot) => bits | stageOf(slot), UNIFORM);
    for (const slot of writesOf(step)) varies[slot] = found;
    return found;
  }

  const steps = neededSteps(tape.steps, new Set(outputs));
  for (const step of steps) stages[stage(step)].push(step);
  const isUniform = (slot: Slot): boolean => stageOf(slot) === UNIFORM;
  const pixelSteps = toMemos([...stages[COLUMN], ...stages[ROW]], stages[PIXEL], outputs, isUniform);
  const memos = pixelSteps.filter((step) => step.op === "memo");

  const arranged = (group: Grouping): readonly Item[] =>
    group(
      pixelSteps.map((step) => withSamplingArranged(step, isUniform, [], group)),
      outputs,
    );

  const planned = { tape, input, point, outputs, stageOf, stages, memos };
  const unpruned = (): Plan => ({ ...planned, pixelItems: arranged((items) => items) });
  const outermost = withSamplingOutside(stages[PIXEL]);
  const bounded = steps.filter((step) => step.op !== "loop" || !step.isRefining);
  if (!prunes || sizeOf(bounded) > MOST_PRUNED || steps.some(isOversized)) return unpruned();

  const corners = [0, 1, 2, 3].map(() => tape.slot("float"));
  for (const slot of corners) varies[slot] = PIXEL;
  const pruner = new Pruner(
    tape,
    new Map(point.map((slot, axis) => [slot, interval(tape, corners[2 * axis], corners[2 * axis + 1])])),
  );
  pruner.bound([...stages[COLUMN], ...stages[ROW]]);
  pruner.boundPixels(stages[PIXEL]);
  const needs = pruner.needs(outermost, outputs);
  const pixelItems = arranged(toBlocks);
  const roots = rootsOf(pixelItems);
  // A loop may have been copied since it was bounded, so a step is known by its first result.
  const originals = new Map(outermost.map((step) => [writesOf(step)[0], step]));
  const flags = new Map(roots.map((root) => [root, needs.get(originals.get(writesOf(root)[0]) as Step) as Slot]));
  const placeholders = new Map([...outputs, ...roots.flatMap(writesOf)].map((slot) => [slot, pruner.of(slot).low]));
  const isFlat = outputs.reduce((all, slot) => tape.op("and", all, pruner.of(slot).isFixed), tape.constant(1, "bool"));

  const reporting = new Set<Step>(pruner.loops.values());
  const pruningSteps: Step[] = [];
  const alreadyUniform = new Set(stages[UNIFORM].flatMap(writesOf));
  for (const step of neededSteps(tape.steps, new Set([isFlat, ...flags.values(), ...placeholders.values()]), (each) =>
    reporting.has(each),
  )) {
    const isReporting = step.op === "loop" && step.reports.length > 0;
    if (isReporting) for (const slot of writesOf(step)) varies[slot] = PIXEL;
    if (isReporting || stage(step) !== UNIFORM) pruningSteps.push(step);
    else if (!alreadyUniform.has(writesOf(step)[0])) stages[UNIFORM].push(step);
  }
  if (pixelItems.some(isOversized) || pruningSteps.some(isOversized)) return unpruned();
  return {
    ...planned,
    pixelItems,
    pruning: { corners, steps: pruningSteps, isFlat, flags, placeholders, loops: pruner.loops },
  };
}
