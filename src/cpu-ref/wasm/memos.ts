import { cached } from "../../collections.js";
import { neededSteps, readsOf, type Slot, type Step, writesOf } from "../tape.js";
import { isOversized } from "./parts.js";
import { weightOf } from "./unroll.js";

/**
 * Steps whose results follow from a few `keys` that change in jumps, as a noise's hashes follow from its cell. They
 * run only where the keys differ from those of the pixels before.
 */
export interface Memo {
  readonly op: "memo";
  readonly keys: readonly Slot[];
  readonly body: readonly Step[];
  readonly to: readonly Slot[];
  /** The keys, and whatever else the body reads. */
  readonly args: readonly Slot[];
}

const JUMPS = new Set(["floor", "step", "lessThan", "lessThanEqual"]);
const MOST_KEYS = 6;

/** A memo must save well more than comparing its keys and fetching its results costs. */
const LEAST_WEIGHT = 30;

const MOST_DOUBLED = 1500;

const totalWeight = (steps: readonly Step[]): number => steps.reduce((sum, step) => sum + weightOf(step), 0);

/** The keys that each slot follows from, for those that do. A key follows from itself. */
function findKeys(steps: readonly Step[], isUniform: (slot: Slot) => boolean, given: readonly Slot[]): Slot[][] {
  const keysOf: Slot[][] = [];
  for (const slot of given) keysOf[slot] = [slot];
  for (const step of steps) {
    if (step.op === "loop") continue;
    const varying = step.args.filter((slot) => !isUniform(slot));
    const keys = varying.every((slot) => keysOf[slot]) && new Set(varying.flatMap((slot) => keysOf[slot]));
    for (const slot of writesOf(step)) {
      if (keys && keys.size <= MOST_KEYS) keysOf[slot] = [...keys].sort((a, b) => a - b);
      else if (JUMPS.has(step.op)) keysOf[slot] = [slot];
    }
  }
  return keysOf;
}

/** Replaces what it can of `steps` with memos. The `earlier` steps have run already, and may supply keys, as `keys` are. */
export function toMemos(
  earlier: readonly Step[],
  steps: readonly Step[],
  outputs: readonly Slot[],
  isUniform: (slot: Slot) => boolean,
  keys: readonly Slot[] = [],
): (Step | Memo)[] {
  const keysOf = findKeys([...earlier, ...steps], isUniform, keys);
  const follows = (step: Step): boolean => {
    const [slot] = writesOf(step);
    return keysOf[slot] !== undefined && keysOf[slot][0] !== slot;
  };
  const positions = new Map(
    steps.flatMap((step, at) => (follows(step) ? writesOf(step).map((slot) => [slot, at] as const) : [])),
  );
  const wanted = new Set([...steps.filter((step) => !follows(step)).flatMap(readsOf), ...outputs]);
  const groups = new Map<string, Set<number>>();
  for (const [slot, at] of positions) if (wanted.has(slot)) cached(groups, `${keysOf[slot]}`, () => new Set()).add(at);

  const replaced: (Step | Memo | undefined)[] = [...steps];
  // Each memo has its own copy of the steps that it shares, which must not multiply the code.
  let allowance = 2 * steps.length;
  for (const ends of groups.values()) {
    if (allowance < 0) break;
    const members = new Set(ends);
    for (const at of members)
      for (const slot of readsOf(steps[at])) if (positions.has(slot)) members.add(positions.get(slot) as number);
    allowance -= members.size;
    const body = [...members].sort((a, b) => a - b).map((at) => steps[at]);
    const to = [...ends].flatMap((at) => writesOf(steps[at]));
    if (totalWeight(body) < LEAST_WEIGHT + to.length) continue;
    const keys = keysOf[to[0]];
    const args = [...new Set([...keys, ...body.flatMap(readsOf).filter((slot) => !positions.has(slot))])];
    const memo: Memo = { op: "memo", keys, body, to, args };
    if (isOversized(memo)) continue;
    for (const [order, at] of [...ends].entries()) replaced[at] = order === 0 ? memo : undefined;
  }
  return neededSteps(
    replaced.filter((step) => step !== undefined),
    new Set(outputs),
  );
}

/** Whether some steps are mostly these memos, and few enough to be compiled a second time without them. */
export const areMostlyMemos = (steps: readonly Step[], memos: readonly Memo[]): boolean =>
  steps.length <= MOST_DOUBLED &&
  steps.every(({ op }) => op !== "loop") &&
  2 * totalWeight(memos.flatMap(({ body }) => body)) > totalWeight(steps);
