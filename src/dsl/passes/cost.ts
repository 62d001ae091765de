import { cached } from "../../collections.js";
import type { Lowered, Program } from "../ir/lowered.js";
import { isGained, isMark, type Kind, type Node } from "../ir/node.js";
import type { Routine } from "../ir/parts.js";
import { ownNodes } from "../ir/walk.js";
import { DRIVER_ITERATIONS, LIMITS } from "../validate/limits.js";

/** How much a body is, in each of the measures that have a limit. */
export interface Cost {
  /** With every call written out. */
  readonly operations: number;
  /** With every loop written out too. */
  readonly work: number;
  /** As a driver counts them. */
  readonly iterations: number;
  /** The calls of shapes and joins, each of which an export may make a turn of a loop. */
  readonly shapes: number;
  /** How deep the functions and loops inside it go. */
  readonly nesting: number;
}

export const TOO_DEEP = `Functions and loops nest more than ${LIMITS.nesting} deep. Use fewer levels, and loop() in place of a function that calls itself.`;

/** An export makes a loop of a run of like steps that is at least this long. Shorter runs read better written out. */
export const LEAST_ROLLED = 12;

/** What a call or a loop adds to its caller, given the cost of its body and the most turns of a refining loop. */
export function costOfUse(node: Node<"call" | "loop">, body: Cost, samples = 1): Cost {
  let { work, iterations, shapes } = body;
  if (node.kind === "call") {
    if (node.data.role === "primitive") shapes = 1;
  } else if (!node.data.isRefining || samples > 1) {
    const { count, isRefining } = node.data;
    const turns = isRefining ? Math.min(count, samples) : count;
    const rolled = isRefining && shapes >= LEAST_ROLLED ? shapes : 0;
    work *= turns;
    // A driver also counts the pass that leaves a loop, in which it runs the inner loops once more.
    iterations = (turns + 1) * (iterations + rolled + 1);
  }
  return { operations: body.operations, work, iterations, shapes, nesting: body.nesting + 1 };
}

/** What one walk over a body finds. */
interface Summary {
  /** How many of its own nodes are operations. */
  readonly steps: number;
  /** Its calls and loops, and its reads of inputs, params and textures, in order. */
  readonly links: readonly Node[];
  /** With one turn for each refining loop. */
  readonly cost: Cost;
  /** Whether it holds a refining loop, at any depth. */
  readonly refines: boolean;
}

/** A body never changes, and is asked about when it is traced, when it is surveyed, and for each sample budget. */
const summaries = new WeakMap<Routine<unknown>, Summary>();

const LINKS: ReadonlySet<Kind> = /* @__PURE__ */ new Set(["call", "loop", "input", "param", "texel", "textureSize"]);

export const hasBody = (node: Node): node is Node<"call" | "loop"> => node.kind === "call" || node.kind === "loop";

function total(
  steps: number,
  links: readonly Node[],
  samples: number,
  costOfBody: (body: Routine<Node>) => Cost,
): Cost {
  const sum = { operations: steps, work: steps, iterations: 0, shapes: 0, nesting: 0 };
  for (const node of links) {
    if (!hasBody(node)) continue;
    const use = costOfUse(node, costOfBody(node.data), samples);
    sum.operations += use.operations;
    sum.work += use.work;
    sum.iterations += use.iterations;
    sum.shapes += use.shapes;
    sum.nesting = Math.max(sum.nesting, use.nesting);
  }
  return sum;
}

function summaryOf(routine: Routine<Node>, level = 0): Summary {
  const known = summaries.get(routine);
  if (known) return known;
  if (level > LIMITS.nesting) throw new RangeError(TOO_DEEP);
  const links: Node[] = [];
  let steps = 0;
  let refines = false;
  for (const node of ownNodes(routine)) {
    if (node.kind === "constant" || node.kind === "result" || isMark(node)) continue;
    // The count decides how many samples are taken, so it is that of bytes for every format.
    if (node.kind === "format" || isGained(node)) continue;
    steps++;
    if (LINKS.has(node.kind)) links.push(node);
    if (hasBody(node) && (summaryOf(node.data, level + 1).refines || (node.kind === "loop" && node.data.isRefining)))
      refines = true;
  }
  const summary = { steps, links: links.slice(), cost: total(steps, links, 1, costOf), refines };
  summaries.set(routine, summary);
  return summary;
}

const mains = new WeakMap<readonly Node[], Routine<Node>>();

/** The body that some roots make. It is the same object each time, and so is walked only once. */
export const mainOf = (roots: readonly Node[]): Routine<Node> =>
  cached(mains, roots, () => ({ params: [], results: roots }));

/** The calls and loops of a body, and its reads of inputs, params and textures, in order. */
export const linksOf = (routine: Routine<Node>): readonly Node[] => summaryOf(routine).links;

/** The cost of a body of either graph, given the most turns of a refining loop. */
export function costOf(routine: Routine<Node> | Routine<Lowered>, samples = 1): Cost {
  if (samples === 1) return summaryOf(routine as Routine<Node>).cost;
  const costs = new Map<Routine<Node>, Cost>();
  function refined(body: Routine<Node>): Cost {
    const { steps, links, cost, refines } = summaryOf(body);
    return refines ? cached(costs, body, () => total(steps, links, samples, refined)) : cost;
  }
  return refined(routine as Routine<Node>);
}

/** Whether every driver runs a program's loops to their ends. */
export const fitsDriver = ({ roots }: Program): boolean =>
  costOf({ params: [], results: roots }, Infinity).iterations < DRIVER_ITERATIONS;
