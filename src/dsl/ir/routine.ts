import { LIMITS } from "../validate/limits.js";
import { makeNode, type Node, type NodeType } from "./node.js";
import { postOrder } from "./walk.js";

export const TOO_DEEP = `Functions and loops nest more than ${LIMITS.nesting} deep. Use fewer levels, and loop() in place of a function that calls itself.`;

export const ESCAPED = "A value from inside a fn or loop was used outside it. Return it from the body instead.";

/** More captured values than this would make a function's signature unwieldy. */
const MOST_CAPTURES = 32;

let openDepth = 1;

/** The depth for the variables of a routine that is about to be traced. */
export const nextDepth = (): number => openDepth + 1;

export const variableNode = (type: NodeType, name: string): Node => makeNode("variable", type, [], name, nextDepth());

const counters = new WeakSet<Node>();

/** True for a loop's index and columns, which depend on nothing but the turn. */
export const isCounter = (node: Node): boolean => counters.has(node);

/** Runs a routine's body, so that the routines inside it get deeper variables. */
export function inside<R>(body: () => R): R {
  if (openDepth > LIMITS.nesting) throw new RangeError(TOO_DEEP);
  openDepth++;
  try {
    return body();
  } finally {
    openDepth--;
  }
}

/**
 * The largest parts of a body that vary, but not with the body's own variables. Passed in as arguments, they close
 * the body, and are worked out once outside it.
 */
export function captures(results: readonly Node[], variables: readonly Node[], depth: number): Node[] {
  const own = new Set(variables);
  const reached = postOrder(results, (node) => node.depth < depth);
  if (reached.some((node) => node.kind === "variable" && node.depth >= depth && !own.has(node)))
    throw new Error(ESCAPED);
  return reached.filter((node) => node.depth > 0 && node.depth < depth);
}

/** Like `captures`, but a function that would have too many takes the inputs that they come from, and reads params itself. */
export function functionCaptures(result: Node, variables: readonly Node[], depth: number): Node[] {
  const captured = captures([result], variables, depth);
  if (captured.length <= MOST_CAPTURES) return captured;
  return postOrder(captured).filter(({ kind }) => kind === "input" || kind === "variable");
}

/** Runs a loop's body once to build it, and returns the final state. Each of `table` holds a value for each turn. */
export function traceLoop(
  count: number,
  table: readonly (readonly number[])[],
  start: readonly (readonly [name: string, value: Node])[],
  step: (state: Node[], index: Node, row: Node[]) => Node[],
): Node[] {
  const state = start.map(([name, value]) => variableNode(value.type, name));
  const index = variableNode("float", "i");
  const columns = table.map((values) => ({ variable: variableNode("float", "item"), values }));
  const row = columns.map((column) => column.variable);
  for (const counter of [index, ...row]) counters.add(counter);
  const results = inside(() => step(state, index, row));
  const captured = captures(results, [index, ...row, ...state], index.depth);
  const body = { name: "loop", count, index, columns, params: [...state, ...captured], results };
  const loop = makeNode("loop", "float", [...start.map(([, value]) => value), ...captured], body);
  return state.map((variable, position) => makeNode("result", variable.type, [loop], position));
}
