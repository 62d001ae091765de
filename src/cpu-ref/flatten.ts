import { cached, indices } from "../collections.js";
import { type Loop, type Node, SIZES } from "../dsl/ir/node.js";
import { bind, fold } from "../dsl/ir/walk.js";
import { neededSteps, type Slot, type SlotType, type Tape, writesOf } from "./tape.js";
import { TapeBuilder } from "./tape-builder.js";

const slotType = ({ type }: Node): SlotType => (type === "bool" || type === "word" ? type : "float");

/** Flattens an exact, lowered expression into scalars. */
export function toTape(root: Node): Tape {
  const tape = new TapeBuilder();
  const newSlots = (node: Node) => (): Slot[] => indices(SIZES[node.type]).map(() => tape.slot(slotType(node)));

  function repeat({ count, index, columns, params, results }: Loop, args: readonly (readonly Slot[])[]): Slot[][] {
    const initial = args.slice(0, results.length);
    function regroup(slots: readonly Slot[]): Slot[][] {
      let taken = 0;
      return initial.map((value) => value.map(() => slots[taken++]));
    }
    const step = tape.loop(
      count,
      columns.map(({ values }) => values),
      initial.flat(),
      (current, turn, row) => {
        const variables = [index, ...columns.map(({ variable }) => variable), ...params];
        const values = [[turn], ...row.map((slot) => [slot]), ...regroup(current), ...args.slice(results.length)];
        return { next: flatten(results, bind(variables, values)).flat() };
      },
    );
    return regroup(writesOf(step));
  }

  function flatten(results: readonly Node[], known: Map<Node, readonly Slot[]>): (readonly Slot[])[] {
    const finals = new Map<Node, Slot[][]>();
    function visit(node: Node, args: (readonly Slot[])[]): readonly Slot[] {
      switch (node.kind) {
        case "constant":
          return node.data.map((value) => tape.constant(value, slotType(node)));
        case "input":
          return cached(tape.inputs, node.data, newSlots(node));
        case "param":
          return cached(tape.params, node.data.name, newSlots(node));
        case "textureSize":
          return cached(tape.textureSizes, node.data, newSlots(node));
        case "texel":
          return tape.fetch(node.data, args[0]);
        case "construct":
          return args.flat();
        case "swizzle":
          return node.data.map((lane) => args[0][lane]);
        case "primitive":
          return indices(SIZES[node.type]).map((lane) => {
            const [a, b, c] = args.map((arg) => arg[lane] ?? arg[0]);
            return tape.op(node.data, a, b, c);
          });
        case "call":
          return flatten(node.data.results, bind(node.data.params, args))[0];
        case "loop":
          finals.set(node, repeat(node.data, args));
          return [];
        case "result":
          return (finals.get(node.args[0]) as Slot[][])[node.data];
        default:
          throw new Error(`An exact, lowered graph has no ${node.kind} node.`);
      }
    }
    return fold(results, visit, known);
  }

  const [outputs] = flatten([root], new Map());
  const { types, constants, inputs, params, textureSizes } = tape;
  return { types, constants, inputs, params, textureSizes, steps: neededSteps(tape.steps, new Set(outputs)), outputs };
}
