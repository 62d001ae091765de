import { cached, indices } from "../collections.js";
import type { Lowered, Program } from "../dsl/ir/lowered.js";
import type { Routine } from "../dsl/ir/parts.js";
import { laneCount, TYPES } from "../dsl/ir/types.js";
import { bind, interpret, type Meaning } from "../dsl/ir/walk.js";
import { neededSteps, type Slot, type Tape, writesOf } from "./tape.js";
import { TapeBuilder } from "./tape-builder.js";

type Slots = readonly Slot[];

/** Flattens an exact program into scalars. Its outputs are the components of its roots, end to end. */
export function toTape({ params, roots }: Program): Tape {
  const tape = new TapeBuilder();
  const newSlots = ({ type }: Lowered): Slot[] => indices(laneCount(type)).map(() => tape.slot(TYPES[type].scalar));
  /** For each open loop, the calls made in it so far. The tape shares equal steps by itself, but not equal loops. */
  const calls = [new Map<Routine<Lowered>, Map<string, Slots[]>>()];

  function call({ data: routine }: Lowered<"call">, args: Slots[]): Slots[] {
    const key = args.join();
    const earlier = calls.find((made) => made.get(routine)?.has(key)) ?? calls[calls.length - 1];
    return cached(
      cached(earlier, routine, () => new Map()),
      key,
      () => flatten(routine.results, bind(routine.params, args)),
    );
  }

  function loop({ data: body }: Lowered<"loop">, args: Slots[]): Slots[] {
    const size = body.results.length;
    const initial = args.slice(0, size);
    function regroup(slots: Slots): Slots[] {
      let taken = 0;
      return initial.map((value) => value.map(() => slots[taken++]));
    }
    calls.push(new Map());
    const step = tape.loop(body.count, initial.flat(), (current, index) => {
      const known = bind([body.index, ...body.params], [[index], ...regroup(current), ...args.slice(size)]);
      // The condition comes first, so that a turn can be left before its work.
      const until = body.until && flatten([body.until], known)[0][0];
      const next = flatten(body.results, known).flat();
      return {
        until,
        isRefining: body.isRefining,
        next: until === undefined ? next : next.map((slot, at) => tape.op("select", until, current[at], slot)),
      };
    });
    calls.pop();
    return regroup(writesOf(step));
  }

  const value: Meaning<Lowered, Slots>["value"] = (node, args) => {
    switch (node.kind) {
      case "constant":
        return node.data.map((number) => tape.constant(number, TYPES[node.type].scalar));
      case "input":
        return cached(tape.inputs, node.data, () => newSlots(node));
      case "param":
        return cached(tape.params, node.data.name, () => newSlots(node));
      case "textureSize":
        return cached(tape.textureSizes, node.data, () => newSlots(node));
      case "texel":
        return tape.fetch(node.data, args[0]);
      case "lookup":
        return [tape.lookup(node.data.values, args[0][0])];
      case "construct":
        return args.flat();
      case "swizzle":
        return node.data.map((lane) => args[0][lane]);
      case "primitive":
        return indices(laneCount(node.type)).map((lane) => {
          const [a, b, c] = args.map((arg) => arg[lane] ?? arg[0]);
          return tape.op(node.data, a, b, c);
        });
      case "variable":
      case "native":
        throw new Error(`An exact program has no free ${node.kind} node.`);
    }
  };

  const flatten = (ends: readonly Lowered[], known: Map<Lowered, Slots>): Slots[] =>
    interpret(ends, known, { value, call, loop });

  const given = params.map(newSlots);
  if (given.length > 0) tape.inputs.set("arguments", given.flat());
  const outputs = flatten(roots, bind(params, given)).flat();
  const { types, constants, inputs, textureSizes } = tape;
  const steps = neededSteps(tape.steps, new Set(outputs));
  return { types, constants, inputs, params: tape.params, textureSizes, steps, outputs };
}
