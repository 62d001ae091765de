import { cached } from "../collections.js";
import type { Bounds } from "../dsl/ir/parts.js";
import { PRIMITIVE_SIGNATURES, type PrimitiveName } from "../dsl/ir/signatures.js";
import type { Scalar } from "../dsl/ir/types.js";
import { bind } from "../dsl/ir/walk.js";
import { boundsOfScalar, simplified } from "../dsl/semantics/bounds.js";
import type { Arithmetic } from "../dsl/semantics/intervals.js";
import { PRIMITIVES } from "../dsl/semantics/primitives.js";
import { neededSteps, type Repeat, type Slot, type Sources, type Step, type Tape, type TapeInput } from "./tape.js";

/** What a loop's body gives back: the next state, and anything else that is to be read after each turn. */
export interface Turn extends Pick<Repeat, "until" | "isRefining" | "turnsBefore" | "lipschitz"> {
  readonly next: readonly Slot[];
  readonly reports?: readonly Slot[];
}

/** More than any tape has, so that two slots make one number. */
const MOST_SLOTS = 2 ** 26;

const loopIndices = (steps: readonly Step[]): Slot[] => steps.flatMap((step) => (step.op === "loop" ? step.index : []));

/** Writes a tape. Equal steps are made once, outside any loop that they do not depend on. */
export class TapeBuilder implements Sources, Arithmetic<Slot> {
  readonly types: Scalar[] = [];
  readonly constants = new Map<Slot, number>();
  readonly inputs = new Map<TapeInput, readonly Slot[]>();
  readonly params = new Map<string, readonly Slot[]>();
  readonly textureSizes = new Map<string, readonly Slot[]>();
  readonly steps: Step[] = [];
  /** For each slot, how many loops it lies within. */
  private readonly levels: number[] = [];
  private readonly openBodies = [this.steps];
  private readonly constantSlots = {
    float: new Map<number, Slot>(),
    bool: new Map<number, Slot>(),
    word: new Map<number, Slot>(),
  };
  private readonly operations = new Map<PrimitiveName, Map<number | string, Slot>>();
  private readonly lookups = new Map<readonly number[], Map<Slot, Slot>>();
  private readonly fetches = new Map<string, Slot[]>();

  slot(type: Scalar, level = 0): Slot {
    this.levels.push(level);
    return this.types.push(type) - 1;
  }

  constant(value: number, type: Scalar = "float"): Slot {
    return cached(this.constantSlots[type], value, () => {
      this.constants.set(this.types.length, value + 0);
      return this.slot(type);
    });
  }

  numberOf(slot: Slot): number | undefined {
    return this.constants.get(slot);
  }

  /** The type of an operation's result, given its second argument. */
  resultType(op: PrimitiveName, b: Slot): Scalar {
    const result = PRIMITIVE_SIGNATURES[op].at(-1);
    return result === "T" ? this.types[b] : (result as Scalar);
  }

  op(op: PrimitiveName, a: Slot, b = a, c = a): Slot {
    const key = c === a ? a * MOST_SLOTS + b : `${a} ${b} ${c}`;
    return cached(
      cached(this.operations, op, () => new Map()),
      key,
      () => {
        const { constants, levels } = this;
        const type = this.resultType(op, b);
        const args = [a, b, c] as const;
        const numbers = args.map((slot) => constants.get(slot));
        if (!numbers.includes(undefined))
          return this.constant(PRIMITIVES[op](...(numbers as [number, number, number])), type);
        const shortcut = this.shortcut(op, args, numbers, type);
        if (shortcut !== undefined) return shortcut;
        const to = this.slot(type, Math.max(levels[a], levels[b], levels[c]));
        this.openBodies[levels[to]].push({ op, to, args });
        return to;
      },
    );
  }

  /** The tape of the steps that lead to some outputs. */
  finished(outputs: readonly Slot[]): Tape {
    const { types, constants, inputs, params, textureSizes } = this;
    return {
      types,
      constants,
      inputs,
      params,
      textureSizes,
      steps: neededSteps(this.steps, new Set(outputs)),
      outputs,
    };
  }

  fetch(texture: string, args: readonly Slot[]): Slot[] {
    return cached(this.fetches, `${args} ${texture}`, () => {
      const level = Math.max(this.levels[args[0]], this.levels[args[1]]);
      const to = [..."rgba"].map(() => this.slot("float", level));
      this.openBodies[level].push({ op: "texel", texture, to, args });
      return to;
    });
  }

  lookup(values: readonly number[], index: Slot): Slot {
    const known = this.constants.get(index);
    // The end of an interval may lie outside the column.
    if (known !== undefined) return this.constant(values[Math.min(Math.max(Math.floor(known), 0), values.length - 1)]);
    return cached(
      cached(this.lookups, values, () => new Map()),
      index,
      () => {
        const to = this.slot("float", this.levels[index]);
        this.openBodies[this.levels[to]].push({ op: "lookup", values, to, args: [index] });
        return to;
      },
    );
  }

  /** `peel` writes out a turn before the loop, and after all that was moved out of that. It gives the state to go on from. */
  loop(
    count: number,
    initial: readonly Slot[],
    turn: (current: Slot[], index: Slot) => Turn,
    peel?: () => readonly Slot[],
  ): Repeat {
    const body: Step[] = [];
    const level = this.openBodies.push(body) - 1;
    const index = this.slot("float", level);
    const currents = initial.map((slot) => this.slot(this.types[slot], level));
    const { next, reports = [], ...rest } = turn(currents, index);
    this.openBodies.pop();
    const outer = this.openBodies[level - 1];
    const [before, start] = [outer.length, peel?.() ?? initial];
    const peeled = peel && bind(loopIndices(outer.slice(before)), loopIndices(body));
    const state = currents.map((current, at) => ({
      current,
      initial: start[at],
      next: next[at],
      final: this.slot(this.types[current], level - 1),
    }));
    const step: Repeat = { op: "loop", count, index, state, body, reports, peeled, ...rest };
    outer.push(step);
    return step;
  }

  /** The slot that already holds an operation's result, whatever the arguments that are not constant. */
  private shortcut(
    op: PrimitiveName,
    slots: readonly Slot[],
    numbers: readonly (number | undefined)[],
    type: Scalar,
  ): Slot | undefined {
    const args = slots.slice(0, PRIMITIVE_SIGNATURES[op].length - 1);
    const isUnknown = numbers.every((number) => number === undefined);
    if (isUnknown && args[0] !== args[1] && op !== "select") return undefined;
    if (op === "mul" && numbers.includes(0)) return this.constant(0);
    const bounds = args.map((slot, at): Bounds => {
      const number = numbers[at];
      return number === undefined ? boundsOfScalar(this.types[slot]) : [number, number];
    });
    const simpler = simplified(op, args, bounds);
    return simpler && ("number" in simpler ? this.constant(simpler.number, type) : simpler.argument);
  }
}
