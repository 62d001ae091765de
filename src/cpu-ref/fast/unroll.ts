import { type Repeat, type Slot, type Step, type Tape, writesOf } from "../tape.js";
import { TapeBuilder, type Turn } from "../tape-builder.js";

/** A loop is written out if it has no more turns than this, and that makes no more steps than that. */
const [MOST_TURNS, MOST_STEPS] = [9, 2500];

/** How many steps there are, with loop bodies counted once. */
export const sizeOf = (steps: readonly Step[]): number =>
  steps.reduce((sum, step) => sum + (step.op === "loop" ? sizeOf(step.body) : 1), 0);

/** How many steps are run. */
export const workOf = (steps: readonly Step[]): number =>
  steps.reduce(
    (sum, step) => sum + (step.op === "loop" ? (step.isRefining ? 1 : step.count) * workOf(step.body) : 1),
    0,
  );

const WEIGHTS: Readonly<Record<string, number>> = { stir: 6, root: 4, quotient: 5, texel: 16, lookup: 2 };

/** Roughly what a step costs, in additions. */
export const weightOf = (step: Step): number => WEIGHTS[step.op] ?? workOf([step]);

/**
 * Copies a tape into a builder that can take more steps, and returns its outputs there. Short loops are written out,
 * so that their indices fold and each turn can be skipped by itself, unless they may stop early. So is the first
 * turn of a refining loop, which is all that most pixels run.
 */
export function unroll(source: Tape): [TapeBuilder, outputs: Slot[]] {
  const tape = new TapeBuilder();
  const copies: Slot[] = [];
  for (const [slot, value] of source.constants) copies[slot] = tape.constant(value, source.types[slot]);
  function copyLeaves<K>(from: ReadonlyMap<K, readonly Slot[]>, into: Map<K, readonly Slot[]>): void {
    for (const [name, slots] of from) {
      for (const slot of slots) copies[slot] = tape.slot(source.types[slot]);
      into.set(name, copied(slots));
    }
  }
  const copied = (slots: readonly Slot[]): Slot[] => slots.map((slot) => copies[slot]);
  copyLeaves(source.inputs, tape.inputs);
  copyLeaves(source.params, tape.params);
  copyLeaves(source.textureSizes, tape.textureSizes);

  function copyLoop(loop: Repeat): readonly Slot[] {
    const { count, state, until, isRefining } = loop;
    function turn(current: readonly Slot[], index: Slot): Turn {
      copies[loop.index] = index;
      for (const [at, carried] of state.entries()) copies[carried.current] = current[at];
      copy(loop.body);
      const next = copied(state.map((carried) => carried.next));
      return { next, until: until === undefined ? undefined : copies[until], isRefining };
    }
    let slots: readonly Slot[] = copied(state.map(({ initial }) => initial));
    if (isRefining) {
      const later: typeof turn = (current, index) => turn(current, tape.op("add", index, tape.constant(1)));
      return writesOf(tape.loop(count - 1, slots, later, () => turn(slots, tape.constant(0)).next));
    }
    if (count > MOST_TURNS || workOf([loop]) > MOST_STEPS || until !== undefined)
      return writesOf(tape.loop(count, slots, turn));
    for (let index = 0; index < count; index++) slots = turn(slots, tape.constant(index)).next;
    return slots;
  }

  function copy(steps: readonly Step[]): void {
    for (const step of steps) {
      if (step.op === "loop" || step.op === "texel") {
        const made = step.op === "loop" ? copyLoop(step) : tape.fetch(step.texture, copied(step.args));
        for (const [at, slot] of writesOf(step).entries()) copies[slot] = made[at];
      } else if (step.op === "lookup") copies[step.to] = tape.lookup(step.values, copies[step.args[0]]);
      else copies[step.to] = tape.op(step.op, copies[step.args[0]], copies[step.args[1]], copies[step.args[2]]);
    }
  }

  copy(source.steps);
  return [tape, copied(source.outputs)];
}
