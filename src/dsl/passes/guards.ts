import type { Loop, Node } from "../graph/node.js";
import { bind, fold } from "../graph/walk.js";
import { kinshipOf, TEXTURE_BOUNDS } from "./bounds.js";
import {
  ANY_RANGE,
  constantRange,
  inputRange,
  joinRanges,
  primitiveRange,
  type Range,
  TAMED_RANGE,
  wholeRange,
  widen,
} from "./ranges.js";

/**
 * Finds the operations of a lowered graph that can overflow or underflow, with the guards that each needs. It
 * follows every call with that call's arguments, so a function is guarded only for the uses that it gets.
 */
export function findGuards(roots: readonly Node[]): Map<Node, number> {
  const guards = new Map<Node, number>();

  function finalState(loop: Loop, args: readonly Range[]): Range[] {
    for (let ranges = args; ; ) {
      const known = bind([...loop.params, loop.index], [...ranges, wholeRange([0, loop.count])]);
      for (const { variable, values } of loop.columns) known.set(variable, constantRange(values));
      const next = rangesOf(loop.results, known);
      const widened = ranges.map((range, at) => (at < next.length ? widen(range, next[at]) : range));
      if (widened.every((range, at) => range === ranges[at])) return next;
      ranges = widened;
    }
  }

  function rangesOf(results: readonly Node[], known: Map<Node, Range>): Range[] {
    const finals = new Map<Node, Range[]>();
    function visit(node: Node, args: Range[]): Range {
      switch (node.kind) {
        case "constant":
          return constantRange(node.data);
        case "input":
          return inputRange(node.data);
        case "param":
          return TAMED_RANGE;
        case "texel":
        case "textureSize":
          return wholeRange(TEXTURE_BOUNDS[node.kind]);
        case "construct":
        case "swizzle":
          return joinRanges(args);
        case "primitive": {
          const [range, needed] = primitiveRange(node.data, args, kinshipOf(node.args));
          // The exact division keeps its own result in range.
          if (needed && node.data !== "quotient") guards.set(node, (guards.get(node) ?? 0) | needed);
          return range;
        }
        case "call":
          return rangesOf(node.data.results, bind(node.data.params, args))[0];
        case "loop":
          finals.set(node, finalState(node.data, args));
          return ANY_RANGE;
        case "result":
          return (finals.get(node.args[0]) as Range[])[node.data];
        default:
          return ANY_RANGE;
      }
    }
    return fold(results, visit, known);
  }

  rangesOf(roots, new Map());
  return guards;
}
