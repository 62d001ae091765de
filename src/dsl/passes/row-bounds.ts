import { indices } from "../../collections.js";
import type { Lowered } from "../ir/lowered.js";
import type { Bounds, Loop } from "../ir/parts.js";
import type { PrimitiveName } from "../ir/signatures.js";
import { laneCount } from "../ir/types.js";
import { bind, interpret, type Meaning } from "../ir/walk.js";
import { primitiveBounds } from "../semantics/bounds.js";

/** Bounds the distance to one row of a union, for every point of a box. */
export type RowBounds = (row: number, x: Bounds, y: Bounds) => Bounds;

/** Intervals grow loose, and dear, over more scalar operations than this. */
const MOST_STEPS = 40;

/** One scalar: a column's number, a constant, or a primitive of earlier scalars. */
type Step =
  | { readonly values: readonly number[] }
  | { readonly fixed: Bounds }
  | { readonly name: PrimitiveName; readonly args: readonly number[] };

/** The first scalars are the point and the row's number. */
const GIVEN = 3;

/** Evaluates a value of a loop's turn on intervals, if that is short arithmetic on the row and on a point alone. */
export function rowBoundsOf({ index }: Loop<Lowered>, point: Lowered, distance: Lowered): RowBounds | undefined {
  const steps: Step[] = [];
  let isPlain = true;
  const add = (step: Step): number => GIVEN + steps.push(step) - 1;
  function refused({ type }: Lowered): number[] {
    isPlain = false;
    return indices(laneCount(type));
  }
  const meaning: Meaning<Lowered, number[]> = {
    value(node, args) {
      if (node.kind === "constant") return node.data.map((value) => add({ fixed: [value, value] }));
      if (node.kind === "lookup" && node.args[0] === index) return [add(node.data)];
      if (node.kind === "construct") return args.flat();
      if (node.kind === "swizzle") return node.data.map((lane) => args[0][lane]);
      if (node.kind !== "primitive") return refused(node);
      return indices(laneCount(node.type)).map((lane) =>
        add({ name: node.data, args: args.map((arg) => arg[lane] ?? arg[0]) }),
      );
    },
    call: ({ data }, args) =>
      steps.length > MOST_STEPS ? data.results.map(refused) : interpret(data.results, bind(data.params, args), meaning),
    loop: ({ data }) => data.results.map(refused),
  };
  const [[result]] = interpret([distance], bind([point, index], [[0, 1], [2]]), meaning);
  if (!isPlain || steps.length > MOST_STEPS) return undefined;

  const known: Bounds[] = [];
  return (row, x, y) => {
    known[0] = x;
    known[1] = y;
    known[2] = [row, row];
    for (let at = 0; at < steps.length; at++) {
      const step = steps[at];
      if ("args" in step) {
        const args = step.args.map((arg) => known[arg]);
        known[GIVEN + at] = primitiveBounds(step.name, args, step.args[0] === step.args[1] ? "same" : undefined);
      } else known[GIVEN + at] = "fixed" in step ? step.fixed : [step.values[row], step.values[row]];
    }
    return known[result];
  };
}
