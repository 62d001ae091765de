import { type Cache, cached } from "../../collections.js";
import type { Lowered } from "../ir/lowered.js";
import { isMark, type Node } from "../ir/node.js";
import type { Routine } from "../ir/parts.js";
import { ownNodes } from "../ir/walk.js";
import { LIMITS } from "../validate/limits.js";

/** How much a body is, in each of the measures that have a limit. */
export interface Cost {
  /** With every call written out. */
  readonly operations: number;
  /** With every loop written out too. */
  readonly work: number;
  /** As a driver counts them. */
  readonly iterations: number;
  /** How deep the functions and loops inside it go. */
  readonly nesting: number;
}

export const TOO_DEEP = `Functions and loops nest more than ${LIMITS.nesting} deep. Use fewer levels, and loop() in place of a function that calls itself.`;

/** What a call or a loop adds to its caller, given the cost of its body. */
export function costOfUse({ count }: { readonly count?: number }, body: Cost): Cost {
  const nesting = body.nesting + 1;
  if (count === undefined) return { ...body, nesting };
  // A driver also counts the pass that leaves a loop, in which it runs the inner loops once more.
  return { ...body, nesting, work: body.work * count, iterations: (count + 1) * (body.iterations + 1) };
}

/** The cost of a body of either graph. `costs` gains that of each body, after those inside it. */
export function costOf<N extends Node | Lowered>(
  routine: Routine<N>,
  costs: Cache<Routine<N>, Cost> = new Map(),
  visit?: (node: N) => void,
  level = 0,
): Cost {
  if (level > LIMITS.nesting) throw new RangeError(TOO_DEEP);
  return cached(costs, routine, () => {
    const total = { operations: 0, work: 0, iterations: 0, nesting: 0 };
    for (const node of ownNodes<Node>(routine as Routine<Node>)) {
      visit?.(node as N);
      if (node.kind === "constant" || node.kind === "result" || isMark(node)) continue;
      total.operations++;
      total.work++;
      if (node.kind !== "call" && node.kind !== "loop") continue;
      const inner = costOf(node.data as Routine<unknown> as Routine<N>, costs, visit, level + 1);
      const use = costOfUse(node.kind === "loop" ? node.data : {}, inner);
      total.operations += use.operations;
      total.work += use.work;
      total.iterations += use.iterations;
      total.nesting = Math.max(total.nesting, use.nesting);
    }
    return total;
  });
}
