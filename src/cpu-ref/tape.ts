import type { InputName } from "../dsl/ir/node.js";
import type { PrimitiveName } from "../dsl/ir/signatures.js";

/** The number of a scalar value. Each is written by one step. */
export type Slot = number;

export type SlotType = "float" | "bool" | "word";

/** Works out one scalar. Unused arguments repeat the first. */
export interface Operation {
  readonly op: PrimitiveName;
  readonly to: Slot;
  readonly args: readonly [Slot, Slot, Slot];
}

/** Reads the four bytes of a texel. */
export interface Fetch {
  readonly op: "texel";
  readonly texture: string;
  readonly to: readonly Slot[];
  readonly args: readonly Slot[];
}

/** One scalar of a loop's state: `current` starts as `initial`, becomes `next` at each turn, and ends in `final`. */
export interface Carried {
  readonly current: Slot;
  readonly initial: Slot;
  readonly next: Slot;
  readonly final: Slot;
}

export interface Repeat {
  readonly op: "loop";
  readonly count: number;
  readonly index: Slot;
  /** Slots that take the next of their values at each turn. */
  readonly columns: readonly { readonly slot: Slot; readonly values: readonly number[] }[];
  readonly state: readonly Carried[];
  readonly body: readonly Step[];
  /** More slots of the body that are read after each turn. */
  readonly reports: readonly Slot[];
}

export type Step = Operation | Fetch | Repeat;

/** The slots that hold what comes from outside. */
export interface Sources {
  readonly types: readonly SlotType[];
  readonly constants: ReadonlyMap<Slot, number>;
  readonly inputs: ReadonlyMap<InputName, readonly Slot[]>;
  readonly params: ReadonlyMap<string, readonly Slot[]>;
  readonly textureSizes: ReadonlyMap<string, readonly Slot[]>;
}

/** A program as scalar steps, with its calls written out. It is plain data, and can be sent to a worker. */
export interface Tape extends Sources {
  readonly steps: readonly Step[];
  readonly outputs: readonly Slot[];
}

/** A step, or anything else that reads some slots and writes others. */
export type Wired = Repeat | { readonly to: Slot | readonly Slot[]; readonly args: readonly Slot[] };

/** The slots that a step gives to those after it. */
export const writesOf = (step: Wired): readonly Slot[] =>
  "state" in step ? step.state.map(({ final }) => final) : typeof step.to === "number" ? [step.to] : step.to;

/** What a step reads, leaving out the body of a loop. */
export const ownReadsOf = (step: Wired): readonly Slot[] =>
  "state" in step ? [...step.state.flatMap(({ initial, next }) => [initial, next]), ...step.reports] : step.args;

/** The slots that a step takes from those before it. */
export function readsOf(step: Wired): readonly Slot[] {
  if (!("state" in step)) return step.args;
  const { index, columns, state, body } = step;
  const own = new Set([
    index,
    ...columns.map(({ slot }) => slot),
    ...state.map(({ current }) => current),
    ...body.flatMap(writesOf),
  ]);
  return [...new Set([...ownReadsOf(step), ...body.flatMap(readsOf)])].filter((slot) => !own.has(slot));
}

/** The steps that lead to something in `needed`, to which it adds the slots that they read. */
export function neededSteps<S extends Wired>(
  steps: readonly S[],
  needed: Set<Slot>,
  isKept?: (step: S) => boolean,
): S[] {
  const kept: S[] = [];
  for (const step of steps.toReversed()) {
    if (!writesOf(step).some((slot) => needed.has(slot)) && !isKept?.(step)) continue;
    for (const slot of ownReadsOf(step)) needed.add(slot);
    kept.push("state" in step ? { ...step, body: neededSteps(step.body, needed) } : step);
  }
  return kept.reverse();
}
