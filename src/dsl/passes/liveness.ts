import { cached, indices } from "../../collections.js";
import type { Node } from "../ir/node.js";
import type { Loop } from "../ir/parts.js";
import { fold } from "../ir/walk.js";

const sourcesOfResults = new WeakMap<Node, readonly Node[]>();

/** What a node depends on. One result of a loop needs the start of only some of the state, and what the loop captured. */
export function sourcesOf(node: Node): readonly Node[] {
  const [loop] = node.args;
  if (node.kind !== "result" || loop.kind !== "loop") return node.args;
  const { args, data } = loop;
  return cached(sourcesOfResults, node, () => [
    ...liveState(data, [node.data]).map((at) => args[at]),
    ...args.slice(data.results.length),
  ]);
}

/** The parts of a loop's state that the `wanted` ones depend on, themselves included, in order. */
export function liveState({ params, results, until }: Loop<Node>, wanted: readonly number[]): number[] {
  if (results.every((_, at) => wanted.includes(at))) return indices(results.length);
  const positions = new Map(params.map((param, at) => [param, at]));
  const live = new Set(wanted);
  const seen = new Map<Node, void>();
  function visit(node: Node): void {
    const at = positions.get(node) ?? Infinity;
    if (at < results.length) live.add(at);
  }
  const follow = (end: Node): unknown =>
    fold([end], visit, seen, (node) => (positions.has(node) ? [] : sourcesOf(node)));
  if (until) follow(until);
  for (const at of live) follow(results[at]);
  return [...live].sort((a, b) => a - b);
}

/** For each loop among the nodes of a body, the results that the body uses. */
export function wantedResults(nodes: readonly Node[]): Map<Node, number[]> {
  const wanted = new Map<Node, number[]>();
  for (const node of nodes)
    if (node.kind === "result" && node.args[0].kind === "loop") cached(wanted, node.args[0], () => []).push(node.data);
  return wanted;
}
