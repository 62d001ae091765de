import type { Cost } from "../passes/cost.js";
import { LIMITS } from "../validate/limits.js";

// A driver counts the turns of every loop that a pixel may run, so a solid with loops of its own gets fewer steps.

/** The rest is left for whatever else is in the picture. */
const SHARE = 0.9;

/** The distances that a ray takes beside those of its two marches: for the normal, the occlusion and the paint, and to leave each loop. */
const OTHERS = 20;

/** With fewer steps than this a picture loses more than it does with rough outlines. */
const FEWEST_STEPS = 48;

/** How many times a pixel can afford a distance. */
export const affordable = ({ iterations, work }: Cost): number =>
  SHARE * Math.min(LIMITS.iterations / (iterations + 1), LIMITS.work / (work + 100));

export const shadowStepsFor = (steps: number): number => Math.ceil(steps / 2);

/** The steps for each ray: as many as are wanted, if a pixel can afford that with all its samples, or failing that with one. */
export function stepsFor(cost: Cost, wanted: number, samples: number): number {
  const most = (rays: number): number => Math.floor((affordable(cost) / rays - OTHERS) / 1.5);
  // A driver also counts the pass that leaves the loop over the samples.
  const steps = [most(samples + 1), most(1)].find((each) => each >= FEWEST_STEPS) ?? FEWEST_STEPS;
  return Math.min(steps, wanted);
}
