import { cached } from "../../collections.js";
import type { Lowered, Program } from "../ir/lowered.js";
import type { Bounds, Column } from "../ir/parts.js";
import { ANY, TEXTURE_BOUNDS, union } from "../semantics/bounds.js";
import { TINY } from "../semantics/finite.js";
import {
  ANY_RANGE,
  constantRange,
  FINITE_RANGE,
  FLUSH,
  inputRange,
  joinRanges,
  primitiveRange,
  type Range,
  wholeRange,
  widen,
} from "../semantics/ranges.js";
import { type Analysis, analyse } from "./analyse.js";
import { correlationOf } from "./builder.js";
import { findSlacks } from "./slack.js";

/**
 * Finds the operations of an exact program that can overflow or underflow, with the guards that each needs. A function
 * is guarded only for the uses that it gets, and a product is flushed only if that could change a result.
 */
export function findGuards(program: Program): Map<Lowered, number> {
  const guards = new Map<Lowered, number>();
  const columns = new Map<Column, Range>();
  const seen = new Map<Lowered, Bounds>();

  const value: Analysis<Range>["value"] = (node, args) => {
    switch (node.kind) {
      case "constant":
        return constantRange(node.data);
      case "lookup":
        return cached(columns, node.data, () => constantRange(node.data.values));
      case "construct":
      case "swizzle":
        return joinRanges(args);
      case "input":
        return inputRange(node.data);
      case "param":
        return FINITE_RANGE;
      case "texel":
      case "textureSize":
        return wholeRange(TEXTURE_BOUNDS[node.kind]);
      case "variable":
      case "native":
        return ANY_RANGE;
      case "primitive": {
        for (const [at, arg] of node.args.entries())
          seen.set(arg, union([args[at].bounds, seen.get(arg) ?? args[at].bounds]));
        const [range, needed] = primitiveRange(node.data, args, correlationOf(node.args));
        // The exact division keeps its own result in range.
        if (needed && node.data !== "quotient") guards.set(node, (guards.get(node) ?? 0) | needed);
        return range;
      }
    }
  };

  analyse(program, { value, counting: (count) => wholeRange([0, count]), widen, mostTurns: 0 });
  for (const [node, slack] of findSlacks(program, (arg) => seen.get(arg) ?? ANY))
    if (slack >= TINY) guards.set(node, (guards.get(node) ?? 0) & ~FLUSH);
  return guards;
}
