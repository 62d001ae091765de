import type { Cost } from "../passes/cost.js";
import { LIMITS } from "../validate/limits.js";
import { PROBE_SAMPLES } from "./probes.js";

// A driver counts the turns of every loop that a pixel may run, so a solid with loops of its own gets fewer steps.

/** The rest is left for whatever else is in the picture. */
const SHARE = 0.9;

/** The distances that a ray takes beside the steps of its two marches. The few more are to leave those, for its paint, and to spare. */
const OTHERS = PROBE_SAMPLES + 8;

/** With fewer steps than this a picture loses more than it does with rough outlines. */
const FEWEST_STEPS = 48;

/** How many times a pixel can afford a distance. */
export const affordable = ({ iterations, work }: Cost): number =>
  SHARE * Math.min(LIMITS.iterations / (iterations + 1), LIMITS.work / (work + 100));

export const shadowStepsFor = (steps: number): number => Math.ceil(steps / 2);

/** The rays for a pixel on an edge, and the steps for each. */
export type Effort = Readonly<Record<"samples" | "steps", number>>;

/** What a pixel can afford. Whatever the user has `fixed` stays, and of the rest the steps are cut first. */
export function effortFor(cost: Cost, usual: Effort, fixed: Partial<Effort>): Effort {
  // A driver also counts the pass that leaves the loop over the samples.
  const mostSteps = (samples: number): number =>
    Math.floor((affordable(cost) / (samples > 1 ? samples + 1 : 1) - OTHERS) / 1.5);
  let samples = fixed.samples ?? usual.samples;
  while (fixed.samples === undefined && samples > 1 && mostSteps(samples) < (fixed.steps ?? FEWEST_STEPS)) samples--;
  if (fixed.steps === undefined && mostSteps(1) < FEWEST_STEPS)
    throw new RangeError(
      `raymarch: one distance of the solid takes ${cost.iterations} loop iterations and ${cost.work} steps, which is too many for a pixel's ray. Texts, paths, repeats and unionOf have loops, and one inside another multiplies them. Use fewer or a plain sdf3.union, or pass steps below ${Math.max(mostSteps(1), 2)}.`,
    );
  return { samples, steps: fixed.steps ?? Math.min(Math.max(mostSteps(samples), FEWEST_STEPS), usual.steps) };
}
