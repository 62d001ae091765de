import { cached } from "../collections.js";
import type { Loop, Node } from "../graph/node.js";
import { fold } from "../graph/walk.js";

const inputsOfResults = new WeakMap<Node, readonly Node[]>();

/** What one part of a loop's final state depends on: the start of some of the state, and whatever the loop captured. */
function inputsOf(result: Node<"result">): readonly Node[] {
  return cached(inputsOfResults, result, () => {
    const { args, data } = result.args[0] as Node<"loop">;
    return [...liveState(data, [result.data]).map((at) => args[at]), ...args.slice(data.results.length)];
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
  const sourcesOf = (node: Node): readonly Node[] =>
    positions.has(node) ? [] : node.kind === "result" ? inputsOf(node) : node.args;
  for (const at of live) fold([results[at]], visit, seen, sourcesOf);
  return [...live].sort((a, b) => a - b);
}
