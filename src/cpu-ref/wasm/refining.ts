import { type Carried, type Repeat, type Step, splitBy } from "../tape.js";
import type { Arranged, Item } from "./items.js";
import type { Memo } from "./memos.js";
import { workOf } from "./unroll.js";

/** A refining loop in two parts. What is known of its sampling over a tile holds at every turn, so that can be pruned. */
export interface Halves {
  /** The steps of its body that never read the state. */
  readonly sampling: readonly Step[];
  /** The loop, with only the rest of its body. */
  readonly rest: Repeat;
}

/** Fewer steps than this are quicker to run at an edge than to prune. */
const LEAST_PRUNED = 150;

/** Whether a step is a refining loop whose sampling is worth pruning. */
export const samplesMuch = (step: Step | Memo): step is Repeat =>
  step.op === "loop" && Boolean(step.isRefining) && workOf(step.body) >= LEAST_PRUNED;

export const itemsOf = ({ items, body }: Arranged): readonly Item[] => items ?? body;

/** The part of a refining loop's state that says it is done. */
export const exitOf = ({ state, until }: Repeat): Carried => state.find(({ current }) => current === until) as Carried;

export function halvesOf(loop: Repeat): Halves {
  const [sampling, body] = splitBy(
    loop.body,
    loop.state.map(({ current }) => current),
  );
  return { sampling, rest: { ...loop, body } };
}

/** Some steps, with the sampling of each such loop set out before it. */
export const withSamplingOutside = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => {
    if (!samplesMuch(step)) return step;
    const { sampling, rest } = halvesOf(step);
    return [...sampling, rest];
  });
