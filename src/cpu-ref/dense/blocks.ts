import { readsOf, type Slot, type Step, writesOf } from "../tape.js";
import type { Item } from "../wasm/items.js";
import type { Memo } from "../wasm/memos.js";
import { bulkOf, MOST_PER_ITEM } from "../wasm/parts.js";
import { itemsOf } from "../wasm/refining.js";
import { weightOf } from "../wasm/unroll.js";

/** A block must save more than the test for it costs. */
const LEAST_WEIGHT = 12;

/** Operations that often have one value over a tile, and those that often ignore an argument. */
const SETTLES = new Set([
  "unit",
  "floor",
  "step",
  "min",
  "max",
  "select",
  "lessThan",
  "lessThanEqual",
  "and",
  "or",
  "loop",
]);
const CHOOSES = new Set(["min", "max", "select", "mul"]);

/** Groups steps into nested blocks, by their dominators: a step belongs to the nearest root that all its uses pass through. */
export function toBlocks(steps: readonly (Step | Memo)[], outputs: readonly Slot[]): Item[] {
  const end = steps.length;
  const writers = new Map(steps.flatMap((step, at) => writesOf(step).map((slot) => [slot, at] as const)));
  const dominators: number[] = [];
  const isChosen: boolean[] = [];
  function use(slot: Slot, user: number): void {
    const at = writers.get(slot);
    if (at === undefined) return;
    let [a, b] = [dominators[at] ?? user, user];
    isChosen[at] ||= a !== b || CHOOSES.has(steps[user]?.op);
    // A dominator comes later than what it dominates, so climbing the earlier of the two finds the nearest shared one.
    while (a !== b) [a, b] = a < b ? [dominators[a], b] : [a, dominators[b]];
    dominators[at] = a;
  }
  for (const slot of outputs) use(slot, end);
  for (let at = end - 1; at >= 0; at--) for (const slot of readsOf(steps[at])) use(slot, at);

  const [weights, bulks] = [0, 1].map(() => new Array<number>(end + 1).fill(0));
  const isRoot = steps.map((step, at) => {
    weights[at] += step.op === "memo" ? LEAST_WEIGHT : weightOf(step);
    bulks[at] += bulkOf(step);
    bulks[dominators[at]] += bulks[at];
    const isFit = step.op !== "memo" && weights[at] >= LEAST_WEIGHT && bulks[at] <= MOST_PER_ITEM;
    const earnsTest = isFit && (isChosen[at] || SETTLES.has(step.op));
    weights[dominators[at]] += earnsTest ? 1 : weights[at];
    return earnsTest;
  });

  const owners: number[] = [];
  for (let at = end - 1; at >= 0; at--)
    owners[at] = dominators[at] === end || isRoot[dominators[at]] ? dominators[at] : owners[dominators[at]];
  const bodies = Array.from({ length: end + 1 }, (): Item[] => []);
  for (const [at, step] of steps.entries())
    bodies[owners[at]].push(isRoot[at] ? { op: "block", root: step as Step, body: [...bodies[at], step] } : step);
  return bodies[end];
}

export const rootsOf = (items: readonly Item[]): Step[] =>
  items.flatMap((item) =>
    item.op === "block" ? [item.root, ...rootsOf(item.body)] : item.op === "loop" ? rootsOf(itemsOf(item)) : [],
  );
