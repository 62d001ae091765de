import { cached, indices } from "../collections.js";
import type { Lowered, Program } from "../dsl/ir/lowered.js";
import type { Column, Loop, Routine, Subroutine } from "../dsl/ir/parts.js";
import { laneCount, TYPES } from "../dsl/ir/types.js";
import { bind, interpret, type Meaning } from "../dsl/ir/walk.js";
import { distanceParts, type Slot, type Tape, writesOf } from "./tape.js";
import { TapeBuilder, type Turn } from "./tape-builder.js";

/** The scalars of one value. */
export type Slots = readonly Slot[];

/** What makes the steps that are not loops. */
export type Steps = Pick<TapeBuilder, "op" | "fetch" | "lookup">;

/** What stands for the parts of a body in which those like it differ. */
export interface Lifted {
  readonly constants: ReadonlyMap<Lowered, Slots>;
  /** A longer column, and where the body's own starts in it. */
  readonly columns: ReadonlyMap<Column, { readonly values: readonly number[]; readonly start: Slot }>;
  /** For a loop that stops by itself, the greatest count of any, and its own. */
  readonly counts: ReadonlyMap<Loop<Lowered>, { readonly most: number; readonly own: Slot }>;
}

/** Whether many pictures call the very same function. Any other is made anew for each shape, with its numbers in it. */
export const isShared = ({ role }: Subroutine<Lowered>): boolean => role === "function" || role === "primitive";

/** Cuts a run of slots into values like these. */
export function regrouped(slots: Slots, like: readonly Lowered[]): Slots[] {
  let taken = 0;
  return like.map(({ type }) => indices(laneCount(type)).map(() => slots[taken++]));
}

/** Writes lowered nodes onto a tape as scalars, with their calls written out. */
export class Flattener {
  /** For each open loop, the calls made in it so far. The tape shares equal steps by itself, but not equal loops. */
  private readonly calls = [new Map<Routine<Lowered>, Map<string, Slots[]>>()];

  constructor(
    readonly tape: TapeBuilder,
    /** It does not reach into shared functions. */
    private lifted?: Lifted,
  ) {}

  newSlots({ type }: Lowered): Slot[] {
    return indices(laneCount(type)).map(() => this.tape.slot(TYPES[type].scalar));
  }

  flatten(ends: readonly Lowered[], known: Map<Lowered, Slots>): Slots[] {
    return interpret<Lowered, Slots>(ends, known, this);
  }

  call({ data: routine }: Lowered<"call">, args: Slots[]): Slots[] {
    const { calls, lifted } = this;
    const key = `${args} ${lifted !== undefined}`;
    const earlier = calls.find((made) => made.get(routine)?.has(key)) ?? calls[calls.length - 1];
    if (isShared(routine)) this.lifted = undefined;
    const results = cached(
      cached(earlier, routine, () => new Map()),
      key,
      () =>
        routine.lipschitz ? this.distance(routine, args) : this.flatten(routine.results, bind(routine.params, args)),
    );
    this.lifted = lifted;
    return results;
  }

  loop({ data: body }: Lowered<"loop">, args: Slots[]): Slots[] {
    const size = body.results.length;
    const { most = body.count, own } = this.lifted?.counts.get(body) ?? {};
    const mayBeShorter = own !== undefined && this.tape.numberOf(own) !== most;
    const finals = this.repeat(most, args.slice(0, size).flat(), (current, index) => {
      const state = regrouped(current, body.results);
      const known = bind([body.index, ...body.params], [[index], ...state, ...args.slice(size)]);
      const isOver = mayBeShorter ? this.tape.op("lessThanEqual", own, index) : undefined;
      return { ...this.turn(body, current, known, isOver), isRefining: body.isRefining };
    });
    return regrouped(finals, body.results);
  }

  /** One turn of a loop, which leaves the `current` state alone if it should have stopped. */
  turn(body: Routine<Lowered>, current: Slots, known: Map<Lowered, Slots>, isOver?: Slot): Turn {
    // The condition comes first, so that a turn can be left before its work.
    const stops = body.until && this.flatten([body.until], known)[0][0];
    const until = isOver === undefined ? stops : this.tape.op("or", stops as Slot, isOver);
    const next = this.flatten(body.results, known).flat();
    return {
      until,
      next: until === undefined ? next : next.map((slot, at) => this.tape.op("select", until, current[at], slot)),
    };
  }

  value(node: Parameters<Meaning<Lowered, Slots>["value"]>[0], args: Slots[], steps: Steps = this.tape): Slots {
    const { tape } = this;
    switch (node.kind) {
      case "constant":
        return (
          this.lifted?.constants.get(node) ?? node.data.map((number) => tape.constant(number, TYPES[node.type].scalar))
        );
      case "input":
        return cached(tape.inputs, node.data, () => this.newSlots(node));
      case "param":
        return cached(tape.params, node.data.name, () => this.newSlots(node));
      case "textureSize":
        return cached(tape.textureSizes, node.data, () => this.newSlots(node));
      case "texel":
        return steps.fetch(node.data, args[0]);
      case "lookup": {
        const { values, start } = this.lifted?.columns.get(node.data) ?? { ...node.data, start: undefined };
        return [steps.lookup(values, start === undefined ? args[0][0] : steps.op("add", args[0][0], start))];
      }
      case "construct":
        return args.flat();
      case "swizzle":
        return node.data.map((lane) => args[0][lane]);
      case "primitive": {
        const [a, b = a, c = a] = args;
        return indices(laneCount(node.type)).map((lane) =>
          steps.op(node.data, a[lane] ?? a[0], b[lane] ?? b[0], c[lane] ?? c[0]),
        );
      }
      case "variable":
      case "native":
        throw new Error(`An exact program has no free ${node.kind} node.`);
    }
  }

  private repeat(count: number, initial: Slots, turn: (current: Slot[], index: Slot) => Turn): Slots {
    this.calls.push(new Map());
    const step = this.tape.loop(count, initial, turn);
    this.calls.pop();
    return writesOf(step);
  }

  private distance({ params, results, declared, lipschitz }: Subroutine<Lowered>, args: Slots[]): Slots[] {
    const { tape } = this;
    const [[point, ...others], zero] = [args, tape.constant(0)];
    const size = args
      .slice(1, declared)
      .flat()
      .reduce((sum, slot) => tape.op("add", sum, tape.op("abs", slot)), zero);
    const given = lipschitz?.sectors ?? 0;
    const sectors = given === "first" ? others[0][0] : tape.constant(given);
    const finals = this.repeat(1, [...point, size, sectors, zero], (state) => {
      const { x, y } = distanceParts(state);
      const [[result]] = this.flatten(results, bind(params, [[x, y], ...others]));
      return { next: [...state.slice(0, -1), result], lipschitz };
    });
    return [[distanceParts(finals).result]];
  }
}

/** Flattens an exact program into scalars. Its outputs are the components of its roots, end to end. */
export function toTape({ params, roots }: Program): Tape {
  const flattener = new Flattener(new TapeBuilder());
  const given = params.map((param) => flattener.newSlots(param));
  if (given.length > 0) flattener.tape.inputs.set("arguments", given.flat());
  return flattener.tape.finished(flattener.flatten(roots, bind(params, given)).flat());
}
