import type { Loop, Node } from "../graph/node.js";
import { fold } from "../graph/walk.js";

/** The parts of a loop's state that the `wanted` ones depend on, themselves included, in order. */
export function liveState({ params, results }: Loop, wanted: readonly number[]): number[] {
  const positions = new Map(params.map((param, at) => [param, at]));
  const live = new Set(wanted);
  const seen = new Map<Node, void>();
  function visit(node: Node): void {
    const at = positions.get(node) ?? Infinity;
    if (at < results.length) live.add(at);
  }
  for (const at of live) fold([results[at]], visit, seen, (node) => (positions.has(node) ? [] : node.args));
  return [...live].sort((a, b) => a - b);
}
