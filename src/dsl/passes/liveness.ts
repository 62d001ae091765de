import { cached } from "../../collections.js";
import type { Loop, Node } from "../ir/node.js";
import { fold } from "../ir/walk.js";

const sourcesOfResults = new WeakMap<Node, readonly Node[]>();

/** What a node depends on. One result of a loop needs the start of only some of the state, and what the loop captured. */
export function sourcesOf(node: Node): readonly Node[] {
  if (node.kind !== "result") return node.args;
  return cached(sourcesOfResults, node, () => {
    const { args, data } = node.args[0] as Node<"loop">;
    return [...liveState(data, [node.data]).map((at) => args[at]), ...args.slice(data.results.length)];
  });
}

/** The parts of a loop's state that the `wanted` ones depend on, themselves included, in order. */
export function liveState({ params, results }: Loop, wanted: readonly number[]): number[] {
  const positions = new Map(params.map((param, at) => [param, at]));
  const live = new Set(wanted);
  const seen = new Map<Node, void>();
  function visit(node: Node): void {
    const at = positions.get(node) ?? Infinity;
    if (at < results.length) live.add(at);
  }
  for (const at of live) fold([results[at]], visit, seen, (node) => (positions.has(node) ? [] : sourcesOf(node)));
  return [...live].sort((a, b) => a - b);
}
