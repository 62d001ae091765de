import { cached } from "../../collections.js";
import type { Bounds } from "../../dsl/ir/parts.js";
import type { PrimitiveName } from "../../dsl/ir/signatures.js";
import { HUGE, SUM_LIMIT, TINY } from "../../dsl/semantics/finite.js";
import { between, either, type Interval, interval } from "../../dsl/semantics/intervals.js";
import { isOperation, neededSteps, type Operation, type Slot, type Step, writesOf } from "../tape.js";
import type { TapeBuilder } from "../tape-builder.js";
import { Pruner } from "../wasm/pruner.js";
import { sizeOf, unroll } from "../wasm/unroll.js";
import type { Kernel } from "./kernel-tape.js";

/** What is known of a value over each of four tiles. */
export interface Finding {
  readonly low: Slot;
  readonly high: Slot;
  /** The number of the earliest value that it equals all over the tile, which may be its own, or else `FIXED`. */
  readonly source: Slot;
  /** Whether it is zero or too large to be flushed, so that a product with 1 leaves it alone. */
  readonly isFlushed: Slot;
}

/** The source of a value that is the same all over a tile. */
export const FIXED = -1;

/** A kernel over intervals. */
export interface Bounding {
  readonly tape: TapeBuilder;
  /** The slots that it is given: for each argument that varies, for each that does not, and its first result's number. */
  readonly varying: readonly Finding[];
  readonly uniform: readonly Slot[];
  readonly first: Slot;
  readonly results: readonly Finding[];
  /** A bit for each varying argument whose value makes no difference, as a float. */
  readonly ignored: Slot;
}

/** A longer kernel seldom passes an argument on or ignores it, and asking would double its steps. */
const MOST_TRACED = 80;

/** The bits that a float holds. */
const MOST_IGNORED = 24;

const KEEPS_MAGNITUDE = new Set<PrimitiveName>(["min", "max", "neg", "abs", "select"]);

/** Follows the values of a kernel back to the arguments that they equal. */
class Tracer {
  private readonly sources = new Map<Slot, Slot>();
  private readonly flushed = new Map<Slot, Slot>();
  private readonly writers = new Map<Slot, Step>();
  /** The source of a value that equals no argument. */
  private readonly none: Slot;

  constructor(
    private readonly tape: TapeBuilder,
    private readonly pruner: Pruner,
    steps: readonly Step[],
    given: ReadonlyMap<Slot, Finding>,
  ) {
    this.none = tape.constant(FIXED);
    for (const step of steps) for (const slot of writesOf(step)) this.writers.set(slot, step);
    for (const [slot, { source, isFlushed }] of given) {
      this.sources.set(slot, source);
      this.flushed.set(slot, isFlushed);
    }
  }

  /** What is found of a result with this `number`. */
  finding(slot: Slot, number: Slot, { low, high, isFixed } = this.pruner.of(slot)): Finding {
    const { tape, none } = this;
    const traced = this.sourceOf(slot);
    const source = tape.op("select", tape.op("same", traced, none), number, traced);
    return { low, high, source: tape.op("select", isFixed, none, source), isFlushed: this.isFlushed(slot) };
  }

  private all(...conditions: Slot[]): Slot {
    return conditions.reduce((a, b) => this.tape.op("and", a, b));
  }

  private isAtLeast(slot: Slot, least: number): Slot {
    return this.tape.op("lessThanEqual", this.tape.constant(least), this.pruner.of(slot).low);
  }

  private isAtMost(slot: Slot, most: number): Slot {
    return this.tape.op("lessThanEqual", this.pruner.of(slot).high, this.tape.constant(most));
  }

  private isWithin(slot: Slot, least: number, most: number): Slot {
    return this.all(this.isAtLeast(slot, least), this.isAtMost(slot, most));
  }

  private isFlushed(slot: Slot): Slot {
    const { tape } = this;
    return cached(this.flushed, slot, () => {
      if (tape.types[slot] !== "float") return tape.constant(0, "bool");
      const step = this.writers.get(slot);
      if (!step || !isOperation(step)) return tape.op("or", this.isAtLeast(slot, 2 * TINY), this.isWithin(slot, 0, 0));
      const { op, args } = step;
      const [a, b] = op === "select" ? args.slice(1) : args;
      if (KEEPS_MAGNITUDE.has(op)) return this.all(this.isFlushed(a), this.isFlushed(b));
      if (op === "sub") return this.isAtLeast(slot, 2 * TINY);
      if (op === "add")
        return this.all(this.isFlushed(a), this.isFlushed(b), this.isAtLeast(a, 0), this.isAtLeast(b, 0));
      return tape.constant(Number(op === "mul" || op === "quotient"), "bool");
    });
  }

  /** The arguments that an operation may return unchanged, each with the condition for that. */
  private picks(step: Operation): [kept: Slot, when: Slot][] {
    if (step.op !== "mul") return this.pruner.picks(step);
    return [0, 1].map((at) => {
      const [kept, factor] = [step.args[at], step.args[1 - at]];
      return [kept, this.all(this.isWithin(factor, 1, 1), this.isFlushed(kept), this.isWithin(kept, -HUGE, HUGE))];
    });
  }

  private sourceOf(slot: Slot): Slot {
    const { tape, none } = this;
    return cached(this.sources, slot, () => {
      const step = this.writers.get(slot);
      return (step && isOperation(step) ? this.picks(step) : []).reduce(
        (source, [kept, when]) => tape.op("select", when, this.sourceOf(kept), source),
        none,
      );
    });
  }
}

/** An argument's interval. Its ends are held within the argument's bounds, on which the guards were chosen. */
function intervalOf(tape: TapeBuilder, { low, high, source }: Finding, [least, most]: Bounds): Interval<Slot> {
  const type = tape.types[low];
  if (type === "word") return { low, high, isFixed: tape.op("same", source, tape.constant(FIXED)) };
  if (type === "bool" || (least <= -SUM_LIMIT && most >= SUM_LIMIT)) return interval(tape, low, high, type);
  const held = (end: Slot): Slot => tape.op("min", tape.op("max", end, tape.constant(least)), tape.constant(most));
  return interval(tape, held(low), held(high));
}

/** Writes the steps that find a kernel's results over four tiles. */
export function boundingOf(kernel: Kernel): Bounding {
  const { duty } = kernel;
  const [tape, outputs] = unroll(kernel.tape);
  const steps = neededSteps(tape.steps, new Set(outputs));
  const args = tape.inputs.get("arguments") as Slot[];
  const [varied, uniform] = [args.slice(0, kernel.varying), args.slice(kernel.varying, kernel.bounds.length)];
  const varying = varied.map((slot): Finding => {
    const [low, high] = [tape.slot(tape.types[slot]), tape.slot(tape.types[slot])];
    return { low, high, source: tape.slot("float"), isFlushed: tape.slot("bool") };
  });
  const given = new Map(varied.map((slot, at) => [slot, intervalOf(tape, varying[at], kernel.bounds[at])]));
  // A tile learns from a loop only if the first turn settles it.
  if (duty?.name === "end") given.set(varied[0], between(tape, 0, 0));
  const pruner = new Pruner(tape, given);
  pruner.bound(steps);

  const isTraced = !duty && sizeOf(steps) <= MOST_TRACED;
  const traced = new Map(isTraced ? varied.map((slot, at) => [slot, varying[at]]) : []);
  const tracer = new Tracer(tape, pruner, isTraced ? steps : [], traced);
  const first = tape.slot("float");
  const numberOf = (at: number): Slot => tape.op("add", first, tape.constant(at));
  const unflushed = (finding: Finding): Finding => ({ ...finding, isFlushed: tape.constant(0, "bool") });

  function results(): Finding[] {
    if (duty?.name === "begin") return [unflushed(tracer.finding(first, first, between(tape, 0, duty.count - 1)))];
    if (duty?.name !== "end") return outputs.map((slot, at) => tracer.finding(slot, numberOf(at)));
    const isSettled = pruner.of(outputs[duty.exit]).low;
    return outputs.map((slot, at) => {
      const bounds = either(tape, isSettled, pruner.of(slot), pruner.unknown(slot), tape.types[slot]);
      return unflushed(tracer.finding(slot, numberOf(at), bounds));
    });
  }

  const needs = isTraced && varied.length > 1 ? pruner.needs(steps, outputs) : undefined;
  const zero = tape.constant(0);
  const ignored = varied.slice(0, needs ? MOST_IGNORED : 0).reduce((bits, slot, at) => {
    // Its low end will take its place, so that has to be within its bounds.
    const isAstray = tape.op("not", tape.op("same", varying[at].low, pruner.of(slot).low));
    const isNeeded = tape.op("or", needs?.get(slot) ?? tape.constant(0, "bool"), isAstray);
    return tape.op("add", bits, tape.op("select", isNeeded, zero, tape.constant(2 ** at)));
  }, zero);
  return { tape, varying, uniform, first, results: results(), ignored };
}
