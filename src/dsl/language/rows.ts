import { type Float, wrap } from "../expression/expr.js";
import type { Handle, Node } from "../ir/node.js";
import { traceLoop } from "../ir/routine.js";

/** Numbers by column: `table[column][row]`. */
export type Table = readonly (readonly number[])[];

/** Values by name. */
export type State = Readonly<Record<string, Handle>>;

/** Folds `step` over the rows of a table, as one loop. */
export function foldRows<S extends State>(
  table: Table,
  count: number,
  initial: S,
  step: (state: S, row: Float[], index: Float) => S,
): S {
  const names = Object.keys(initial);
  const pack = (nodes: readonly Node[]): S =>
    Object.fromEntries(names.map((name, at) => [name, wrap<Handle>(nodes[at])])) as S;
  function turn(state: Node[], index: Node, row: Node[]): Node[] {
    const next = step(pack(state), row.map(wrap<Float>), wrap(index));
    return names.map((name) => next[name].node);
  }
  return pack(
    traceLoop(
      count,
      table,
      names.map((name) => [name, initial[name].node]),
      turn,
    ),
  );
}
