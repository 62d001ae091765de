import { cached } from "../../collections.js";
import type { Lowered, Program } from "../ir/lowered.js";
import type { Column } from "../ir/parts.js";
import { TEXTURE_BOUNDS } from "../semantics/bounds.js";
import {
  ANY_RANGE,
  constantRange,
  FINITE_RANGE,
  inputRange,
  joinRanges,
  primitiveRange,
  type Range,
  wholeRange,
  widen,
} from "../semantics/ranges.js";
import { type Analysis, analyse } from "./analyse.js";
import { correlationOf } from "./builder.js";

/**
 * Finds the operations of an exact program that can overflow or underflow, with the guards that each needs. A function
 * is guarded only for the uses that it gets.
 */
export function findGuards(program: Program): Map<Lowered, number> {
  const guards = new Map<Lowered, number>();
  const columns = new Map<Column, Range>();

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
        const [range, needed] = primitiveRange(node.data, args, correlationOf(node.args));
        // The exact division keeps its own result in range.
        if (needed && node.data !== "quotient") guards.set(node, (guards.get(node) ?? 0) | needed);
        return range;
      }
    }
  };

  analyse(program, { value, counting: (count) => wholeRange([0, count]), widen, mostTurns: 0 });
  return guards;
}
