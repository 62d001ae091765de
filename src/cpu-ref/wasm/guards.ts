import { cached } from "../../collections.js";
import { PRIMITIVE_SIGNATURES } from "../../dsl/ir/signatures.js";
import { magnitudes } from "../../dsl/semantics/bounds.js";
import { TINY } from "../../dsl/semantics/finite.js";
import {
  ANY_RANGE,
  constantRange,
  FLUSH,
  primitiveRange,
  type Range,
  SATURATE,
  wholeRange,
  widen,
} from "../../dsl/semantics/ranges.js";
import { argumentSlack } from "../../dsl/semantics/slack.js";
import { isOperation, ownReadsOf, type Repeat, readsOf, type Slot, type Step } from "../tape.js";

/** The divisor may be zero, or the argument of a root negative. */
export const OUTSIDE_DOMAIN = 4;

/** Most steps of pruning are conditions, which need no guard and are seldom decided by ranges. */
const EITHER_WAY = /* @__PURE__ */ wholeRange([0, 1]);

/** A column may have a million numbers, and many steps that read it. */
const columnRanges = new WeakMap<readonly number[], Range>();

/**
 * Finds the guards that each operation needs, as bits by slot. `ranges` starts with the slots that the steps read,
 * and gains those that they write.
 */
export function findGuards(steps: readonly Step[], ranges: Range[], outputs: readonly Slot[]): number[] {
  const guards: number[] = [];
  const floored: Slot[] = [];
  const sizes = (slot: Slot): readonly [number, number] => magnitudes((ranges[slot] ?? ANY_RANGE).bounds);

  function settle({ count, index, state, body }: Repeat): void {
    ranges[index] = wholeRange([0, count]);
    for (let current = state.map(({ initial }) => ranges[initial]), turns = 0; ; turns++) {
      for (const [at, carried] of state.entries()) ranges[carried.current] = current[at];
      forward(body);
      const widened = state.map(({ next }, at) => widen(current[at], ranges[next]));
      // Each round covers one more turn, so a long chain of state need not be followed to its end.
      if (turns === count || widened.every((range, at) => range === current[at])) break;
      current = widened;
    }
    // A loop may run only some of its turns, or none.
    for (const { current, final } of state) ranges[final] = ranges[current];
  }

  function forward(list: readonly Step[]): void {
    for (const step of list) {
      if (step.op === "loop") settle(step);
      else if (step.op === "texel") for (const slot of step.to) ranges[slot] = wholeRange([0, 255]);
      else if (step.op === "lookup")
        ranges[step.to] = cached(columnRanges, step.values, () => constantRange(step.values));
      else if (PRIMITIVE_SIGNATURES[step.op].at(-1) === "bool") ranges[step.to] = EITHER_WAY;
      else {
        const [a, b, c] = step.args;
        const [range, needed] = primitiveRange(
          step.op,
          step.op === "select" ? [ranges[a], ranges[b], ranges[c]] : [ranges[a], ranges[b]],
          a === b ? "same" : floored[b] === a ? "floor" : undefined,
        );
        const mayDivideByZero = step.op === "quotient" && sizes(b)[0] === 0;
        const mayBeImaginary = step.op === "root" && ranges[a].bounds[0] < 0;
        if (step.op === "floor") floored[step.to] = a;
        ranges[step.to] = range;
        guards[step.to] = mayDivideByZero
          ? OUTSIDE_DOMAIN | SATURATE | FLUSH
          : mayBeImaginary
            ? OUTSIDE_DOMAIN
            : needed;
      }
    }
  }

  // A product with enough slack need not be flushed, as when it is later added to a half.
  const slacks: number[] = [];
  const demand = (slot: Slot, slack: number): void => {
    slacks[slot] = Math.min(slacks[slot] ?? 1, slack);
  };

  function backward(list: readonly Step[]): void {
    for (const step of list.toReversed()) {
      if (step.op === "loop") {
        for (const slot of ownReadsOf(step)) demand(slot, 0);
        backward(step.body);
      } else if (!isOperation(step)) for (const slot of readsOf(step)) demand(slot, 0);
      else {
        const { op, to, args } = step;
        const slack = slacks[to] ?? 0;
        if (slack >= TINY && !(guards[to] & OUTSIDE_DOMAIN)) guards[to] &= ~FLUSH;
        const [a, b] = op === "select" ? [args[1], args[2]] : args;
        const isSquare = op === "mul" && a === b;
        demand(a, argumentSlack(op, slack, isSquare ? undefined : (ranges[b] ?? ANY_RANGE).bounds));
        demand(b, argumentSlack(op, slack, isSquare ? undefined : (ranges[a] ?? ANY_RANGE).bounds));
      }
    }
  }

  forward(steps);
  for (const slot of outputs) demand(slot, 0);
  backward(steps);
  return guards;
}
