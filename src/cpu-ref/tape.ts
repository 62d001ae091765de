import type { InputName, Lipschitz } from "../dsl/ir/parts.js";
import type { PrimitiveName } from "../dsl/ir/signatures.js";
import type { Scalar } from "../dsl/ir/types.js";
import { PRIMITIVES } from "../dsl/semantics/primitives.js";

/** The number of a scalar value. Each is written by one step. */
export type Slot = number;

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

/** Reads a column at a whole index that lies within it. */
export interface Lookup {
  readonly op: "lookup";
  readonly values: readonly number[];
  readonly to: Slot;
  readonly args: readonly [Slot];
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
  /** Where this holds, `next` is `current`, now and at every later turn. So the loop may as well stop. */
  readonly until?: Slot;
  /** Most pixels stop after the first turn. Its `until` is a part of its state. */
  readonly isRefining?: boolean;
  /** How many of a refining loop's turns were written out before it. */
  readonly turnsBefore?: number;
  /** It is no loop but a distance, kept whole in one turn. `distanceParts` names its state. */
  readonly lipschitz?: Lipschitz;
  /** If a turn was written out before it: for the index of each loop in that, the index of the same loop in its body. */
  readonly peeled?: ReadonlyMap<Slot, Slot>;
  readonly state: readonly Carried[];
  readonly body: readonly Step[];
  /** More slots of the body that are read after each turn. */
  readonly reports: readonly Slot[];
}

/** The state of a distance: its point, the sum of its arguments' sizes, its count of sectors, and its result. */
export const distanceParts = <T>([x, y, size, sectors, result]: readonly T[]) => ({ x, y, size, sectors, result });

export type Step = Operation | Fetch | Lookup | Repeat;

export const isOperation = (step: Step): step is Operation => step.op in PRIMITIVES;

/** What a tape is run at: an input that says where the point is, or the arguments of a function, end to end. */
export type TapeInput = InputName | "arguments";

/** The slots that hold what comes from outside. */
export interface Sources {
  readonly types: readonly Scalar[];
  readonly constants: ReadonlyMap<Slot, number>;
  readonly inputs: ReadonlyMap<TapeInput, readonly Slot[]>;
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
  "state" in step ? [...step.state.flatMap(({ initial, next }) => [initial, next]), ...lateReadsOf(step)] : step.args;

/** The slots of a loop's body that are read beside the next state. */
export const lateReadsOf = ({ reports, until }: Repeat): readonly Slot[] =>
  until === undefined ? reports : [...reports, until];

/** The slots that a step takes from those before it. */
export function readsOf(step: Wired): readonly Slot[] {
  if (!("state" in step)) return step.args;
  const { index, state, body } = step;
  const own = new Set([index, ...state.map(({ current }) => current), ...body.flatMap(writesOf)]);
  return [...new Set([...ownReadsOf(step), ...body.flatMap(readsOf)])].filter((slot) => !own.has(slot));
}

/** Parts some steps into those that do not follow from any of `sources`, and those that do. */
export function splitBy(steps: readonly Step[], sources: readonly Slot[]): [apart: Step[], following: Step[]] {
  const reached = new Set(sources);
  const [apart, following]: Step[][] = [[], []];
  for (const step of steps) {
    const follows = readsOf(step).some(reached.has, reached);
    if (follows) writesOf(step).forEach(reached.add, reached);
    (follows ? following : apart).push(step);
  }
  return [apart, following];
}

/** The steps that lead to something in `needed`, to which it adds the slots that they read. */
export function neededSteps<S extends Wired>(
  steps: readonly S[],
  needed: Set<Slot>,
  isKept?: (step: S) => boolean,
): S[] {
  const kept: S[] = [];
  for (let at = steps.length - 1; at >= 0; at--) {
    const step = steps[at];
    if (!writesOf(step).some(needed.has, needed) && !isKept?.(step)) continue;
    ownReadsOf(step).forEach(needed.add, needed);
    kept.push("state" in step ? { ...step, body: neededSteps(step.body, needed) } : step);
  }
  return kept.reverse();
}
