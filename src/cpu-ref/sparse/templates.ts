import type { Lowered } from "../../dsl/ir/lowered.js";
import type { Loop, Routine } from "../../dsl/ir/parts.js";
import { laneCount, type Scalar, TYPES } from "../../dsl/ir/types.js";
import { bind } from "../../dsl/ir/walk.js";
import { Flattener, regrouped, type Slots } from "../flatten.js";
import type { TapeBuilder } from "../tape-builder.js";
import type { Family } from "./family.js";

/**
 * What an instruction does beside working out values. A refining loop that is too large for one kernel has a `"begin"`,
 * which gives the turn, and an `"end"`, which takes the samples. The last instruction is a `"store"`.
 */
export type Duty =
  | { readonly name: "begin"; readonly count: number }
  | { readonly name: "end"; readonly count: number; readonly state: readonly Scalar[]; readonly exit: number }
  | { readonly name: "store" };

/** One kind of work. It is compiled once, however many instructions use it. */
export interface Template {
  /** Writes its steps, and gives its results. An end has its results from the turn before as its last arguments. */
  write(tape: TapeBuilder, args: Slots): Slots;
  /** Roughly its steps. */
  readonly size: number;
  readonly duty?: Duty;
}

/** One use of a template. */
export interface Instruction {
  readonly op: "instruction";
  readonly template: Template;
  readonly args: Slots;
  readonly to: Slots;
}

export const COPY: Template = { write: (_, args) => args, size: 0 };

export const STORE: Template = { ...COPY, duty: { name: "store" } };

export const beginOf = ({ count }: Loop<Lowered>): Template => ({ ...COPY, duty: { name: "begin", count } });

/** A call or a loop, which takes its own arguments and then what its body has of its own in a family. */
export const templateOf = (node: Lowered<"call" | "loop">, family: Family, size: number): Template => ({
  size,
  write(tape, args) {
    const given = regrouped(args, node.args);
    const flattener = new Flattener(tape, family.lifted(args.slice(given.flat().length)));
    return (node.kind === "call" ? flattener.call(node, given) : flattener.loop(node, given)).flat();
  },
});

/**
 * The part of a turn that reads the state. It takes the index, the initial state, the params of `rest` that follow
 * the state, and what it has of its own in a family.
 */
export function endOf(loop: Loop<Lowered>, rest: Routine<Lowered>, family: Family): Template {
  const { count, results, until } = loop;
  const scalars = (nodes: readonly Lowered[]): Scalar[] =>
    nodes.flatMap(({ type }) => Array<Scalar>(laneCount(type)).fill(TYPES[type].scalar));
  const state = scalars(results);
  const exit = scalars(rest.params.slice(0, rest.params.indexOf(until as Lowered))).length;
  return {
    size: Infinity,
    duty: { name: "end", count, state, exit },
    write(tape, [index, ...args]) {
      const [isFirst, earlier] = [tape.op("same", index, tape.constant(0)), args.splice(-state.length)];
      const current = earlier.map((slot, at) => tape.op("select", isFirst, args[at], slot));
      const slots = [...current, ...args.slice(state.length)];
      const given = regrouped(slots, rest.params);
      const flattener = new Flattener(tape, family.lifted(slots.slice(given.flat().length)));
      return flattener.turn(rest, current, bind(rest.params, given).set(loop.index, [index])).next;
    },
  };
}
