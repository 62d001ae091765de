import { cached, numbering } from "../../collections.js";
import { PRIMITIVE_SIGNATURES } from "../../dsl/ir/signatures.js";
import type { Operation, Slot } from "../tape.js";
import type { Opened } from "./open.js";
import type { Instruction, Template } from "./templates.js";

// Makes one instruction of a few small steps, whose values then pass in registers and not through memory.

const MOST_FUSED = 12;

/** Only the commonest trees are compiled. The steps of the rest stay apart. */
const MOST_KINDS = 96;

/** With this many steps behind it, a join is a link of a chain, and must be free to drop out by itself. */
const LEAST_LINK = 12;

/** The operations that often return one of two values. Any call may. */
const JOINS = new Set<string>([
  "add",
  "sub",
  "min",
  "max",
  "select",
  "and",
  "or",
  "instruction",
] satisfies Small["op"][]);

type Small = Operation | Instruction;

/** A step on other trees, and on arguments by their number. */
interface Tree {
  readonly step: Small;
  readonly operands: readonly (Tree | number)[];
}

const arityOf = (step: Small): number =>
  step.op === "instruction" ? step.args.length : PRIMITIVE_SIGNATURES[step.op].length - 1;

const resultOf = ({ to }: Small): Slot => (typeof to === "number" ? to : to[0]);

/** A step that cannot be part of a tree counts as too large for one. */
function sizeOf(step: Small): number {
  if (step.op !== "instruction") return 1;
  return step.to.length === 1 && !step.template.duty ? Math.min(step.template.size, MOST_FUSED + 1) : MOST_FUSED + 1;
}

/** The steps that are to be worked out within the only one that uses them, by their result. */
function innerSteps({ steps, varies, tape }: Opened): (Small | undefined)[] {
  const [readers, weights, sizes] = [0, 1, 2].map(() => new Int32Array(tape.types.length));
  const reads = steps.map(({ args }) => args.filter((slot, at) => varies[slot] && args.indexOf(slot) === at));
  for (const slots of reads) for (const slot of slots) readers[slot]++;
  const [fusable, inner] = [0, 1].map(() => new Array<Small | undefined>(tape.types.length));
  for (let at = 0; at < steps.length; at++) {
    const step = steps[at];
    const to = resultOf(step);
    weights[to] = sizes[to] = sizeOf(step);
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
  size: MOST_FUSED,
  write(tape, args) {
    function write(tree: Tree | number): Slot {
      if (typeof tree === "number") return args[tree];
      const [{ step }, given] = [tree, tree.operands.map(write)];
      return step.op === "instruction"
        ? step.template.write(tape, given)[0]
        : tape.op(step.op, given[0], given[1], given[2]);
    }
    return [write(root)];
  },
});

/** Finds the tree that ends in a step. */
class Grower {
  readonly args: Slot[] = [];
  /** Its steps, each after those that it reads. */
  readonly members: Small[] = [];
  readonly tree: Tree;
  /** The same for all trees like it. */
  key = "";

  constructor(
    root: Small,
    private readonly inner: readonly (Small | undefined)[],
    private readonly opened: Opened,
    private readonly id: (thing: unknown) => number,
  ) {
    this.tree = this.grow(root);
  }

  private grow(step: Small): Tree {
    const { args, inner, id, opened } = this;
    this.key += `(${id(step.op === "instruction" ? step.template : step.op)}`;
    const operands: (Tree | number)[] = [];
    for (let at = 0; at < arityOf(step); at++) {
      const slot = step.args[at];
      const part = inner[slot];
      const earlier = opened.varies[slot] ? step.args.indexOf(slot) : at;
      if (part && earlier < at) this.key += `=${earlier}`;
      if (part) operands.push(earlier < at ? operands[earlier] : this.grow(part));
      else {
        operands.push(opened.varies[slot] && args.includes(slot) ? args.indexOf(slot) : args.push(slot) - 1);
        this.key += `${opened.tape.types[slot][0]}${operands[at]}`;
      }
    }
    this.members.push(step);
    return { step, operands };
  }
}

/** A program's steps as instructions alone. */
export function fuse(opened: Opened): Instruction[] {
  const [inner, id] = [innerSteps(opened), numbering()];
  const grown = (step: Small, parts: typeof inner): Instruction | Grower =>
    step.op === "instruction" && !step.args.some((slot) => parts[slot]) ? step : new Grower(step, parts, opened, id);
  const items = opened.steps.filter((step) => !inner[resultOf(step)]).map((step) => grown(step, inner));
  const counts = new Map<string, number>();
  for (const item of items) if (item instanceof Grower) counts.set(item.key, (counts.get(item.key) ?? 0) + 1);
  const common = new Map([...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_KINDS));

  const templates = new Map<string, Template>();
  function instructionFor(item: Instruction | Grower): Instruction {
    if (!(item instanceof Grower)) return item;
    const template = cached(templates, item.key, () => templateFor(item.tree));
    return { op: "instruction", template, args: item.args, to: [resultOf(item.tree.step)] };
  }
  const instructions: Instruction[] = [];
  for (const item of items) {
    if (!(item instanceof Grower) || common.has(item.key)) instructions.push(instructionFor(item));
    else for (const step of item.members) instructions.push(instructionFor(grown(step, [])));
  }
  return instructions;
}
