import { readsOf, type Slot, type Step, writesOf } from "../tape.js";
import type { Arranged, Item } from "./items.js";
import { type Memo, toMemos } from "./memos.js";
import { halvesOf, samplesMuch } from "./refining.js";

/** A way to arrange some steps, of which these `ends` are read later. */
export type Grouping = (steps: readonly (Step | Memo)[], ends: readonly Slot[]) => readonly Item[];

/** Gives the sampling of a refining loop its memos, and groups it as the steps around the loop are. */
export function withSamplingArranged(
  step: Step | Memo,
  isUniform: (slot: Slot) => boolean,
  keys: readonly Slot[],
  group: Grouping = (steps) => steps,
): Arranged | Step | Memo {
  if (!samplesMuch(step)) return step;
  const { sampling, rest } = halvesOf(step);
  const inner = new Set([step.index, ...sampling.flatMap(writesOf)]);
  const samples = readsOf(rest).filter(inner.has, inner);
  const remembering = toMemos([], sampling, samples, (slot) => isUniform(slot) && !inner.has(slot), keys);
  return { ...step, items: [...group(remembering, samples), ...rest.body] };
}
