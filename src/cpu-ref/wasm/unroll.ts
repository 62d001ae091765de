import { distanceParts, type Repeat, type Slot, type Step, type Tape, writesOf } from "../tape.js";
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

/** A refining loop's first turns, which are all that a pixel on a plain edge runs. */
export const USUAL_TURNS = 5;

/** A refining loop is cheap if a turn has no more steps than this, and no loop. */
const MOST_CHEAP = 120;

/** Whether the usual turns of a refining loop are so quick that every pixel may as well wait for its neighbours'. */
export const isCheap = ({ body }: Repeat): boolean =>
  body.length <= MOST_CHEAP && body.every(({ op }) => op !== "loop");

/**
 * Copies steps into a builder. Short loops are written out, so that their indices fold and each turn can be skipped by
 * itself, unless they may stop early. So is the first turn of a refining loop, which is all that most pixels run.
 */
export class Copier {
  /** The new slot for each old one. */
  readonly copies: Slot[] = [];

  constructor(
    private readonly tape: TapeBuilder,
    /** The copy is never to be bounded. So distances are written out, as are all the usual turns of a cheap refining loop. */
    private readonly isFinal = false,
  ) {}

  copied(slots: readonly Slot[]): Slot[] {
    return slots.map((slot) => this.copies[slot]);
  }

  copy(steps: readonly Step[]): void {
    const { tape, copies } = this;
    for (const step of steps) {
      if (step.op === "loop" || step.op === "texel") {
        const made = step.op === "loop" ? this.loop(step) : tape.fetch(step.texture, this.copied(step.args));
        for (const [at, slot] of writesOf(step).entries()) copies[slot] = made[at];
      } else if (step.op === "lookup") copies[step.to] = tape.lookup(step.values, copies[step.args[0]]);
      else copies[step.to] = tape.op(step.op, copies[step.args[0]], copies[step.args[1]], copies[step.args[2]]);
    }
  }

  /** Writes out a distance at some point. */
  distance(loop: Repeat, point: readonly Slot[]): Slot {
    const zero = this.tape.constant(0);
    return distanceParts(this.turn(loop, [...point, zero, zero, zero], zero).next).result;
  }

  private turn(loop: Repeat, current: readonly Slot[], index: Slot): Turn {
    const { state, until, isRefining, lipschitz } = loop;
    this.copies[loop.index] = index;
    for (const [at, carried] of state.entries()) this.copies[carried.current] = current[at];
    this.copy(loop.body);
    const next = this.copied(state.map((carried) => carried.next));
    return { next, until: until === undefined ? undefined : this.copies[until], isRefining, lipschitz };
  }

  private writtenOut(loop: Repeat, start: readonly Slot[], from: number, to: number): readonly Slot[] {
    let slots = start;
    for (let index = from; index < to; index++) slots = this.turn(loop, slots, this.tape.constant(index)).next;
    return slots;
  }

  private loop(loop: Repeat): readonly Slot[] {
    const { count, until, lipschitz } = loop;
    const start = this.copied(loop.state.map(({ initial }) => initial));
    if (loop.isRefining) return this.refining(loop, start);
    const isKept =
      count > MOST_TURNS || workOf([loop]) > MOST_STEPS || until !== undefined || (lipschitz && !this.isFinal);
    if (!isKept) return this.writtenOut(loop, start, 0, count);
    return writesOf(this.tape.loop(count, start, (current, index) => this.turn(loop, current, index)));
  }

  private refining(loop: Repeat, start: readonly Slot[]): readonly Slot[] {
    const { tape } = this;
    const rest = (turnsBefore: number, before: () => readonly Slot[]): readonly Slot[] => {
      const later = (current: Slot[], index: Slot): Turn => ({
        ...this.turn(loop, current, tape.op("add", index, tape.constant(turnsBefore))),
        turnsBefore,
      });
      return writesOf(tape.loop(loop.count - turnsBefore, start, later, before));
    };
    const first = (): readonly Slot[] => this.writtenOut(loop, start, 0, 1);
    if (loop.count < USUAL_TURNS || !this.isFinal || !isCheap(loop)) return rest(1, first);
    const exit = loop.state.findIndex(({ current }) => current === loop.until);
    const usual = (current: Slot[]): Turn => ({
      next: this.writtenOut(loop, current, 1, USUAL_TURNS),
      until: current[exit],
      isRefining: true,
      turnsBefore: 1,
    });
    const settled = writesOf(tape.loop(1, first(), usual));
    return loop.count === USUAL_TURNS ? settled : rest(USUAL_TURNS, () => settled);
  }
}

/** Copies a tape into a builder that can take more steps, and returns its outputs there. */
export function unroll(source: Tape, isFinal = false): [TapeBuilder, outputs: Slot[]] {
  const tape = new TapeBuilder();
  const copier = new Copier(tape, isFinal);
  for (const [slot, value] of source.constants) copier.copies[slot] = tape.constant(value, source.types[slot]);
  function copyLeaves<K>(from: ReadonlyMap<K, readonly Slot[]>, into: Map<K, readonly Slot[]>): void {
    for (const [name, slots] of from) {
      for (const slot of slots) copier.copies[slot] = tape.slot(source.types[slot]);
      into.set(name, copier.copied(slots));
    }
  }
  copyLeaves(source.inputs, tape.inputs);
  copyLeaves(source.params, tape.params);
  copyLeaves(source.textureSizes, tape.textureSizes);
  copier.copy(source.steps);
  return [tape, copier.copied(source.outputs)];
}
