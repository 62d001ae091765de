import { type Cache, cached } from "../../collections.js";
import type { Lowered } from "../ir/lowered.js";
import { isMark, type Node } from "../ir/node.js";
import type { Loop, Routine } from "../ir/parts.js";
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
  /** The calls of shapes and joins, each of which an export may make a turn of a loop. */
  readonly shapes: number;
  /** How deep the functions and loops inside it go. */
  readonly nesting: number;
}

export const TOO_DEEP = `Functions and loops nest more than ${LIMITS.nesting} deep. Use fewer levels, and loop() in place of a function that calls itself.`;

/** An export makes a loop of a run of like steps that is at least this long. Shorter runs read better written out. */
export const LEAST_ROLLED = 12;

/** What a call or a loop adds to its caller, given the cost of its body and the most turns of a refining loop. */
export function costOfUse({ count, isRefining }: Partial<Loop<unknown>>, body: Cost, samples = 1): Cost {
  const nesting = body.nesting + 1;
  if (count === undefined || (isRefining && samples === 1)) return { ...body, nesting };
  const turns = isRefining ? Math.min(count, samples) : count;
  const rolled = isRefining && body.shapes >= LEAST_ROLLED ? body.shapes : 0;
  // A driver also counts the pass that leaves a loop, in which it runs the inner loops once more.
  return { ...body, nesting, work: body.work * turns, iterations: (turns + 1) * (body.iterations + rolled + 1) };
}

/** How a cost is counted. */
interface Counting<N> {
  readonly visit?: (node: N) => void;
  /** The most turns of a refining loop; 1 by default. */
  readonly samples?: number;
}

/** The cost of a body of either graph. `costs` gains that of each body, after those inside it. */
export function costOf<N extends Node | Lowered>(
  routine: Routine<N>,
  costs: Cache<Routine<N>, Cost> = new Map(),
  counting: Counting<N> = {},
  level = 0,
): Cost {
  if (level > LIMITS.nesting) throw new RangeError(TOO_DEEP);
  return cached(costs, routine, () => {
    const total = { operations: 0, work: 0, iterations: 0, shapes: 0, nesting: 0 };
    for (const node of ownNodes<Node>(routine as Routine<Node>)) {
      counting.visit?.(node as N);
      if (node.kind === "constant" || node.kind === "result" || isMark(node)) continue;
      total.operations++;
      total.work++;
      if (node.kind !== "call" && node.kind !== "loop") continue;
      const inner = costOf(node.data as Routine<unknown> as Routine<N>, costs, counting, level + 1);
      const use = costOfUse(node.kind === "loop" ? node.data : {}, inner, counting.samples);
      total.operations += use.operations;
      total.work += use.work;
      total.iterations += use.iterations;
      total.shapes += node.kind === "call" && node.data.role === "primitive" ? 1 : use.shapes;
      total.nesting = Math.max(total.nesting, use.nesting);
    }
    return total;
  });
}
