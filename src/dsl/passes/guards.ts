import type { Node } from "../ir/node.js";
import { correlationOf, TEXTURE_BOUNDS } from "../semantics/bounds.js";
import {
  constantRange,
  FINITE_RANGE,
  inputRange,
  joinRanges,
  primitiveRange,
  type Range,
  wholeRange,
  widen,
} from "../semantics/ranges.js";
import { analyse } from "./analyse.js";

/**
 * Finds the operations of an exact program that can overflow or underflow, with the guards that each needs. A function
 * is guarded only for the uses that it gets.
 */
export function findGuards(roots: readonly Node[]): Map<Node, number> {
  const guards = new Map<Node, number>();

  function visit(node: Node, args: readonly Range[]): Range {
    if (node.kind === "constant") return constantRange(node.data);
    if (node.kind === "construct" || node.kind === "swizzle") return joinRanges(args);
    if (node.kind === "input") return inputRange(node.data);
    if (node.kind === "texel" || node.kind === "textureSize") return wholeRange(TEXTURE_BOUNDS[node.kind]);
    if (node.kind !== "primitive") return FINITE_RANGE;
    const [range, needed] = primitiveRange(node.data, args, correlationOf(node.args));
    // The exact division keeps its own result in range.
    if (needed && node.data !== "quotient") guards.set(node, (guards.get(node) ?? 0) | needed);
    return range;
  }

  const counting = (count: number): Range => wholeRange([0, count]);
  analyse(roots, { visit, among: constantRange, counting, widen, mostTurns: 0 });
  return guards;
}
