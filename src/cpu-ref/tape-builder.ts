import { cached } from "../collections.js";
import type { InputName } from "../dsl/ir/node.js";
import { PRIMITIVE_SIGNATURES, type PrimitiveName } from "../dsl/ir/signatures.js";
import { PRIMITIVES } from "../dsl/semantics/primitives.js";
import type { Repeat, Slot, SlotType, Sources, Step } from "./tape.js";

/** What a loop's body gives back: the next state, and anything else that is to be read after each turn. */
export interface Turn {
  readonly next: readonly Slot[];
  readonly reports?: readonly Slot[];
}

/** Writes a tape. Equal steps are made once, outside any loop that they do not depend on. */
export class TapeBuilder implements Sources {
  readonly types: SlotType[] = [];
  readonly constants = new Map<Slot, number>();
  readonly inputs = new Map<InputName, readonly Slot[]>();
  readonly params = new Map<string, readonly Slot[]>();
  readonly textureSizes = new Map<string, readonly Slot[]>();
  readonly steps: Step[] = [];
  /** For each slot, how many loops it lies within. */
  private readonly levels: number[] = [];
  private readonly openBodies = [this.steps];
  private readonly shared = new Map<string, Slot>();
  private readonly fetches = new Map<string, Slot[]>();

  slot(type: SlotType, level = 0): Slot {
    this.levels.push(level);
    return this.types.push(type) - 1;
  }

  constant(value: number, type: SlotType = "float"): Slot {
    const slot = cached(this.shared, `${type} ${value}`, () => this.slot(type));
    this.constants.set(slot, value + 0);
    return slot;
  }

  op(op: PrimitiveName, a: Slot, b = a, c = a): Slot {
    const result = PRIMITIVE_SIGNATURES[op].at(-1);
    const type = result === "T" ? this.types[b] : (result as SlotType);
    const [x, y, z] = [this.constants.get(a), this.constants.get(b), this.constants.get(c)];
    if (x !== undefined && y !== undefined && z !== undefined) return this.constant(PRIMITIVES[op](x, y, z), type);
    return (
      this.shortcut(op, a, b, c) ??
      cached(this.shared, `${op} ${a} ${b} ${c}`, () => {
        const to = this.slot(type, Math.max(this.levels[a], this.levels[b], this.levels[c]));
        this.openBodies[this.levels[to]].push({ op, to, args: [a, b, c] });
        return to;
      })
    );
  }

  fetch(texture: string, args: readonly Slot[]): Slot[] {
    return cached(this.fetches, `${args} ${texture}`, () => {
      const level = Math.max(this.levels[args[0]], this.levels[args[1]]);
      const to = [..."rgba"].map(() => this.slot("float", level));
      this.openBodies[level].push({ op: "texel", texture, to, args });
      return to;
    });
  }

  loop(
    count: number,
    table: readonly (readonly number[])[],
    initial: readonly Slot[],
    turn: (current: Slot[], index: Slot, row: Slot[]) => Turn,
  ): Repeat {
    const body: Step[] = [];
    const level = this.openBodies.push(body) - 1;
    const index = this.slot("float", level);
    const columns = table.map((values) => ({ slot: this.slot("float", level), values }));
    const currents = initial.map((slot) => this.slot(this.types[slot], level));
    const { next, reports = [] } = turn(
      currents,
      index,
      columns.map(({ slot }) => slot),
    );
    this.openBodies.pop();
    const state = currents.map((current, at) => ({
      current,
      initial: initial[at],
      next: next[at],
      final: this.slot(this.types[current], level - 1),
    }));
    const step: Repeat = { op: "loop", count, index, columns, state, body, reports };
    this.openBodies[level - 1].push(step);
    return step;
  }

  /** The slot that already holds an operation's result, whatever the arguments that are not constant. */
  private shortcut(op: PrimitiveName, a: Slot, b: Slot, c: Slot): Slot | undefined {
    const [x, y] = [this.constants.get(a), this.constants.get(b)];
    switch (op) {
      case "select":
        return b === c || x === 1 ? b : x === 0 ? c : undefined;
      case "add":
        return x === 0 ? b : y === 0 ? a : undefined;
      case "sub":
        return y === 0 ? a : undefined;
      case "mul":
        return x === 0 ? a : y === 0 ? b : undefined;
      case "min":
      case "max":
        return a === b ? a : undefined;
      case "same":
        return a === b ? this.constant(1, "bool") : undefined;
      case "and":
      case "or": {
        const decisive = op === "or" ? 1 : 0;
        return a === b || x === decisive || y === 1 - decisive
          ? a
          : y === decisive || x === 1 - decisive
            ? b
            : undefined;
      }
      default:
        return undefined;
    }
  }
}
