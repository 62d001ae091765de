import { once } from "../../collections.js";
import type { Lipschitz } from "../../dsl/ir/parts.js";
import { boundsOfScalar, span } from "../../dsl/semantics/bounds.js";
import { IDENTITIES, none } from "../../dsl/semantics/identities.js";
import { between, either, hull, INTERVALS, type Interval, interval } from "../../dsl/semantics/intervals.js";
import {
  distanceParts,
  isOperation,
  type Lookup,
  type Repeat,
  readsOf,
  type Slot,
  type Step,
  writesOf,
} from "../tape.js";
import type { TapeBuilder } from "../tape-builder.js";
import { aroundCentre } from "./lipschitz.js";
import { exitOf, halvesOf, samplesMuch } from "./refining.js";
import { Copier } from "./unroll.js";

/** A loop that follows links through a table. Over a tile it would run every turn, and end with no useful bounds. */
export const isSearch = ({ until, index, body }: Repeat): boolean =>
  until !== undefined && body.some((step) => step.op === "lookup" && step.args[0] !== index);

/**
 * Writes the steps that prune a tile: the interval of every value over it, and from those, which steps can matter
 * there. The idea is from Matt Keeter's "Massively Parallel Rendering of Complex Closed-Form Implicit Surfaces".
 */
export class Pruner {
  /** For each outermost loop, its twin over intervals. That reports whether each turn matters, and whether it restarts. */
  readonly loops = new Map<Repeat, Repeat>();
  private readonly intervals: Interval<Slot>[] = [];
  private readonly no: Slot;
  private readonly yes: Slot;

  constructor(
    private readonly tape: TapeBuilder,
    given: ReadonlyMap<Slot, Interval<Slot>>,
  ) {
    [this.no, this.yes] = [tape.constant(0, "bool"), tape.constant(1, "bool")];
    for (const [slot, bounds] of given) this.intervals[slot] = bounds;
  }

  /** A slot that was given no interval is the same all over the image. */
  of(slot: Slot): Interval<Slot> {
    this.intervals[slot] ??= interval(this.tape, slot);
    return this.intervals[slot];
  }

  /**
   * Bounds the steps of the last stage, and the sampling of its refining loops. That holds for the first turn too, which
   * was written out before the loop, so a loop in there is bounded once for both.
   */
  boundPixels(steps: readonly Step[]): void {
    const samplings = new Map<Slot, () => readonly Step[]>();
    const models = new Map<Slot, () => Step | undefined>();
    for (const loop of steps.filter(samplesMuch)) {
      const sampled = once(() => {
        const { sampling } = halvesOf(loop);
        // Its index is one short of the turn.
        this.intervals[loop.index] = between(this.tape, -1, loop.count - 1);
        this.bound(sampling, true);
        return sampling;
      });
      samplings.set(loop.index, sampled);
      for (const [copy, inner] of loop.peeled ?? [])
        models.set(copy, () => sampled().find((step) => step.op === "loop" && step.index === inner));
    }
    for (const step of steps) {
      if (step.op === "loop") samplings.get(step.index)?.();
      const model = step.op === "loop" && models.get(step.index)?.();
      if (model) this.borrow(step, model as Repeat);
      else this.bound([step], true);
    }
  }

  private borrow(loop: Repeat, model: Repeat): void {
    for (const [at, { final }] of loop.state.entries()) this.intervals[final] = this.of(model.state[at].final);
    const twin = this.loops.get(model);
    if (twin) this.loops.set(loop, twin);
  }

  /** Finds the interval of each step's results. */
  bound(steps: readonly Step[], isOutermost = false): void {
    for (const step of steps) {
      if (step.op === "loop" && step.isRefining) this.boundRefining(step);
      else if (step.op === "loop" && step.lipschitz) this.boundDistance(step, step.lipschitz);
      else if (step.op === "loop" && isSearch(step))
        for (const slot of writesOf(step)) this.intervals[slot] = this.unknown(slot);
      else if (step.op === "loop") this.boundLoop(step, isOutermost);
      else if (step.op === "texel") for (const slot of step.to) this.intervals[slot] = between(this.tape, 0, 255);
      else if (step.op === "lookup") this.intervals[step.to] = this.boundLookup(step);
      else {
        const args = step.args.map((slot) => this.of(slot));
        this.intervals[step.to] = INTERVALS[step.op](this.tape, step.op, args, this.tape.types[step.to]);
      }
    }
  }

  private boundLookup({ values, args }: Lookup): Interval<Slot> {
    const { tape } = this;
    const index = this.of(args[0]);
    const atLow = interval(tape, tape.lookup(values, index.low));
    return either(tape, index.isFixed, atLow, between(tape, ...span(values)));
  }

  /**
   * For each slot that the steps read, and each step, whether the outputs can depend on it. Where they cannot, any
   * value within its interval will do in its place.
   */
  needs(steps: readonly Step[], outputs: readonly Slot[]): Map<Slot | Step, Slot> {
    const needs = new Map<Slot | Step, Slot>(outputs.map((slot) => [slot, this.yes]));
    for (const step of steps.toReversed()) {
      const mustRun = writesOf(step).reduce(
        (any, slot) => this.or(any, this.butNot(needs.get(slot) ?? this.no, this.of(slot).isFixed)),
        this.no,
      );
      needs.set(step, mustRun);
      const picks = this.picks(step);
      for (const slot of new Set(readsOf(step))) {
        const isPassedOver = picks.reduce((any, pick) => (pick[0] === slot ? any : this.or(any, pick[1])), this.no);
        needs.set(slot, this.or(needs.get(slot) ?? this.no, this.butNot(mustRun, isPassedOver)));
      }
    }
    return needs;
  }

  // Most of these conditions are plainly false, and asking the tape about each would slow a first image.

  private or(a: Slot, b: Slot): Slot {
    return a === this.no ? b : b === this.no ? a : this.tape.op("or", a, b);
  }

  private butNot(a: Slot, b: Slot): Slot {
    return a === this.no || b === this.no ? a : this.tape.op("and", a, this.tape.op("not", b));
  }

  /** The arguments that an operation may return unchanged, each with the condition for that. */
  picks(step: Step): [kept: Slot, when: Slot][] {
    if (!isOperation(step) || IDENTITIES[step.op] === none) return [];
    const { op, args } = step;
    return IDENTITIES[op](this.tape, this.of(args[0]), this.of(args[1])).map((identity) => [
      args[identity[0]],
      identity[1],
    ]);
  }

  /** Whether a turn leaves one part of the state just as it was. */
  private isUnchanged(body: readonly Step[], current: Slot, next: Slot): Slot {
    const same = new Map([[current, this.yes]]);
    for (const step of body) {
      if (!isOperation(step) || !step.args.some((arg) => same.has(arg))) continue;
      const ways = this.picks(step).map(([kept, when]) => this.tape.op("and", same.get(kept) ?? this.no, when));
      same.set(
        step.to,
        ways.reduce((any, way) => this.tape.op("or", any, way), this.no),
      );
    }
    return same.get(next) ?? this.no;
  }

  /** Whether a turn gives the same state when it starts from the initial one, so that those before it can go. */
  private restarts({ state, body }: Repeat): Slot {
    const { tape } = this;
    const wider = state.map(({ current, initial }) =>
      hull(tape, this.of(current), this.of(initial), tape.types[current]),
    );
    for (const [at, { current }] of state.entries()) this.intervals[current] = wider[at];
    this.bound(body);
    const needs = this.needs(
      body,
      state.map(({ next }) => next),
    );
    return tape.op(
      "not",
      state.reduce((any, { current }) => tape.op("or", any, needs.get(current) ?? this.no), this.no),
    );
  }

  unknown(slot: Slot): Interval<Slot> {
    const type = this.tape.types[slot];
    const [low, high] = boundsOfScalar(type).map((end) => this.tape.constant(end, type));
    return interval(this.tape, low, high, type);
  }

  /** A tile in which some pixel needs more samples has an edge in it, and nothing is to be learnt. */
  private boundRefining(loop: Repeat): void {
    const { tape } = this;
    const isDone = this.of(exitOf(loop).initial).low;
    for (const { initial, final } of loop.state)
      this.intervals[final] = either(tape, isDone, this.of(initial), this.unknown(final), tape.types[final]);
  }

  private boundDistance(distance: Repeat, promise: Lipschitz): void {
    const { tape } = this;
    const { x, y, size, sectors, result } = distanceParts(distance.state);
    // It reads its point through its state, and whatever else has to hold still.
    const others = readsOf({ ...distance, state: distance.state.map((each) => ({ ...each, initial: this.no })) });
    const isSteady = others.reduce((all, slot) => tape.op("and", all, this.of(slot).isFixed), this.yes);
    const sizes = { size: this.of(size.initial).high, sectors: this.of(sectors.initial).high };
    const { bounds, isTrusted } = aroundCentre(
      tape,
      [this.of(x.initial), this.of(y.initial)],
      { ...promise, ...sizes },
      (centre) => {
        const copier = new Copier(tape);
        for (const slot of others) copier.copies[slot] = this.of(slot).low;
        return copier.distance(distance, centre);
      },
    );
    // Where its arguments vary over a tile, plain intervals are better than none.
    if (isSteady !== this.yes) this.boundLoop(distance, false);
    const otherwise = isSteady === this.yes ? this.unknown(result.final) : this.of(result.final);
    this.intervals[result.final] = either(tape, tape.op("and", isSteady, isTrusted), bounds, otherwise);
  }

  private boundLoop(loop: Repeat, isOutermost: boolean): void {
    const { tape } = this;
    const { count, state, body, until } = loop;
    const ends = (slots: readonly Slot[]): Slot[] => slots.flatMap((slot) => [this.of(slot).low, this.of(slot).high]);
    const assign = (slots: readonly Slot[], pairs: readonly Slot[]): void => {
      for (const [at, slot] of slots.entries())
        this.intervals[slot] = interval(tape, pairs[2 * at], pairs[2 * at + 1], tape.types[slot]);
    };
    // A loop that stops by itself has few turns left to drop.
    const isListed = isOutermost && until === undefined;
    const twin = tape.loop(count, ends(state.map(({ initial }) => initial)), (pairs, index) => {
      assign([loop.index], [index, index]);
      assign(
        state.map(({ current }) => current),
        pairs,
      );
      this.bound(body);
      const next = ends(state.map((carried) => carried.next));
      if (!isListed) return { next, until: until === undefined ? undefined : this.of(until).low };
      const isIdle = state.reduce(
        (all, carried) => tape.op("and", all, this.isUnchanged(body, carried.current, carried.next)),
        this.yes,
      );
      return { next, reports: [tape.op("not", isIdle), this.restarts(loop)] };
    });
    assign(writesOf(loop), writesOf(twin));
    if (isListed) this.loops.set(loop, twin);
  }
}
