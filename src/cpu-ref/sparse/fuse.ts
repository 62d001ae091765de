import { cached } from "../../collections.js";
import { PRIMITIVE_SIGNATURES, type PrimitiveName } from "../../dsl/ir/signatures.js";
import type { Operation, Slot } from "../tape.js";
import type { Opened } from "./open.js";
import type { Instruction, Template } from "./templates.js";

// Makes instructions of the operations between calls. A few at a time pass their values in registers, not through memory.

const MOST_FUSED = 8;

/** Only the commonest trees are compiled. The operations of the rest stay apart. */
const MOST_KINDS = 96;

/** These often return one of two values. With this many steps behind it, one is a link of a chain, to be dropped by itself. */
const JOINS = new Set<PrimitiveName>(["add", "sub", "min", "max", "select", "and", "or"]);
const LEAST_LINK = 12;

/** An operation on other trees, and on arguments by their number. */
interface Tree {
  readonly op: PrimitiveName;
  readonly operands: readonly (Tree | number)[];
}

function operandsOf(step: Operation | Instruction): readonly Slot[] {
  return step.op === "instruction" ? step.args : step.args.slice(0, PRIMITIVE_SIGNATURES[step.op].length - 1);
}

/** The operations that are to be worked out within the one that uses them, by their slot. */
function innerOperations({ steps, varies, tape }: Opened): Operation[] {
  const [readers, weights, sizes] = [0, 1, 2].map(() => new Int32Array(tape.types.length));
  const firstReads = (step: Operation | Instruction): Slot[] =>
    operandsOf(step).filter((slot, at, all) => varies[slot] && all.indexOf(slot) === at);
  const reads = steps.map(firstReads);
  for (const slots of reads) for (const slot of slots) readers[slot]++;
  const [fusable, inner]: Operation[][] = [new Array(tape.types.length), new Array(tape.types.length)];
  for (const [at, step] of steps.entries()) {
    if (step.op === "instruction") {
      for (const slot of step.to) weights[slot] = LEAST_LINK;
      continue;
    }
    const { to } = step;
    weights[to] = sizes[to] = 1;
    for (const slot of reads[at]) {
      if (readers[slot] > 1) continue;
      weights[to] += weights[slot];
      if (!fusable[slot] || sizes[to] + sizes[slot] > MOST_FUSED) continue;
      sizes[to] += sizes[slot];
      inner[slot] = fusable[slot];
    }
    if (!JOINS.has(step.op) || reads[at].length < 2 || weights[to] < LEAST_LINK) fusable[to] = step;
  }
  return inner;
}

const templateFor = (root: Tree): Template => ({
  write(tape, args) {
    function write(tree: Tree | number): Slot {
      if (typeof tree === "number") return args[tree];
      const [a, b, c] = tree.operands.map(write);
      return tape.op(tree.op, a, b, c);
    }
    return [write(root)];
  },
});

/** A program's steps as instructions alone. */
export function fuse(opened: Opened): Instruction[] {
  const { steps, varies, tape } = opened;
  const inner = innerOperations(opened);

  /** The tree that ends in an operation, its arguments, and a key that is the same for all trees like it. */
  function grown(root: Operation, parts: readonly Operation[]) {
    const [args, members] = [[] as Slot[], [] as Operation[]];
    let key = "";
    function operand(slot: Slot): Tree | number {
      if (parts[slot]) return grow(parts[slot]);
      const number = varies[slot] && args.includes(slot) ? args.indexOf(slot) : args.push(slot) - 1;
      key += `${tape.types[slot][0]}${number}`;
      return number;
    }
    function grow(step: Operation): Tree {
      key += ` ${step.op} `;
      const operands = operandsOf(step).map(operand);
      if (!members.includes(step)) members.push(step);
      return { op: step.op, operands };
    }
    const tree = grow(root);
    return { op: "tree", tree, key, args, members, to: [root.to] } as const;
  }

  const items = steps
    .filter((step) => step.op === "instruction" || !inner[step.to])
    .map((step) => (step.op === "instruction" ? step : grown(step, inner)));
  const counts = new Map<string, number>();
  for (const item of items) if (item.op === "tree") counts.set(item.key, (counts.get(item.key) ?? 0) + 1);
  const common = new Map([...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_KINDS));

  const templates = new Map<string, Template>();
  const instructionFor = ({ tree, key, args, to }: ReturnType<typeof grown>): Instruction => ({
    op: "instruction",
    template: cached(templates, key, () => templateFor(tree)),
    args,
    to,
  });
  return items.flatMap((item) => {
    if (item.op === "instruction") return item;
    return common.has(item.key) ? instructionFor(item) : item.members.map((step) => instructionFor(grown(step, [])));
  });
}
