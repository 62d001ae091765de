import type { Step } from "../tape.js";
import { isSearch } from "../wasm/pruner.js";
import { isCheap, USUAL_TURNS } from "../wasm/unroll.js";
import type { Kernel } from "./kernel-tape.js";

const hasSearch = (steps: readonly Step[]): boolean =>
  steps.some((step) => step.op === "loop" && (isSearch(step) || hasSearch(step.body)));

/** Whether some kernel searches a table, as that of a path does. */
export const searches = (kernels: readonly Kernel[]): boolean => kernels.some(({ tape }) => hasSearch(tape.steps));

/**
 * The most turns of a refining loop in each pass over a tile. The pixels that want more are gathered for the next, so that
 * a few at a corner do not hold up all the rest.
 */
export function passesOf(kernels: readonly Kernel[]): number[] {
  const loops = kernels.flatMap(({ tape, duty }) =>
    duty?.name === "end"
      ? { count: duty.count, isDear: true }
      : tape.steps.flatMap((step) =>
          step.op === "loop" && step.isRefining ? { ...step, isDear: !isCheap(step) } : [],
        ),
  );
  const most = Math.max(1, ...loops.map(({ count }) => count));
  return [...(loops.some(({ isDear }) => isDear) ? [1] : []), USUAL_TURNS].filter((turns) => turns < most).concat(most);
}
