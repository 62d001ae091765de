import { cached } from "../collections.js";
import { constantNode, type Node, withArguments } from "../dsl/ir/node.js";
import type { Routine } from "../dsl/ir/parts.js";
import { bind, fold } from "../dsl/ir/walk.js";

const applied = (routine: Routine<Node>, params: readonly Node[], args: readonly Node[]): Node[] =>
  fold(routine.results, withArguments, bind(params, args));

/** A refining loop gives its first sample, which is at the point itself. One that may stop early is left as it is. */
function writtenOut(node: Node<"call" | "loop">): Node[] {
  if (node.kind === "call") return applied(node.data, node.data.params, node.args);
  const { params, index, count, until, isRefining, results } = node.data;
  if (until && !isRefining) return [];
  let state = node.args.slice(0, results.length);
  for (let turn = 0; turn < (isRefining ? 1 : count); turn++) {
    const args = [...state, ...node.args.slice(results.length), constantNode("float", [turn])];
    state = applied(node.data, [...params, index], args);
  }
  return state;
}

/** Makes a function that gives the operation behind a value, through names, functions and loops. */
export function opener(): (node: Node) => Node {
  const bodies = new Map<Node, Node[]>();
  function inside(node: Node): Node | undefined {
    if (node.kind === "label") return node.args[0];
    if (node.kind !== "result" || !node.scopes.includes("pixel")) return undefined;
    const owner = node.args[0] as Node<"call" | "loop">;
    return cached(bodies, owner, () => writtenOut(owner))[node.data];
  }
  return (start) => {
    let node = start;
    for (let inner = inside(node); inner; inner = inside(node)) node = inner;
    return node;
  };
}

/** The name of the operation that a node is, if it is one. */
export const operationOf = (node: Node): (Node<"primitive"> | Node<"builtin">)["data"] | undefined =>
  node.kind === "primitive" || node.kind === "builtin" ? node.data : undefined;

/** Whether a value is the same all over the image. */
export const isFlat = ({ scopes }: Node): boolean => !scopes.includes("pixel");
