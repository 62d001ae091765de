import type { Node } from "../ir/node.js";
import { LIMITS } from "../validate/limits.js";
import { costOf, mainOf } from "./cost.js";

/** The steps by which refining loops are cut. Between the last two, too few points would be counted to beat a ramp. */
const CUTS = [Infinity, 70, 37, 21, 5];

/** The most turns that each refining loop of a graph may take, with the whole kept within the limits. */
export function sampleBudget(roots: readonly Node[]): number {
  function fits(samples: number): boolean {
    const { iterations, work } = costOf(mainOf(roots), samples);
    return iterations <= LIMITS.iterations && work <= LIMITS.work;
  }
  return CUTS.find(fits) ?? 1;
}
