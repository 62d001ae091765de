import { type Float, wrap } from "../expression/expr.js";
import { makeNode, type Node } from "../ir/node.js";
import { endsOf } from "../ir/parts.js";
import { postOrder } from "../ir/walk.js";
import { hasBody } from "./cost.js";

/** Cycles that have not lined up after this many turns of the longest are taken never to. */
const MOST_TURNS = 1000;

/** Marks a value as one that repeats after so many seconds. */
export const cyclic = ({ node }: Float, period: number): Float => wrap(makeNode("cyclic", "float", [node], period));

function partsOf(node: Node): readonly Node[] {
  if (node.kind === "cyclic") return [];
  if (!hasBody(node)) return node.args;
  // A body may capture the time only to make a cycle of it.
  return node.args.filter((arg, at) => arg !== node.data.params[at]).concat(endsOf(node.data));
}

/** The least common multiple of a value's cycles. It has none if it reads the time in any other way. */
export function periodOf(root: Node): number | undefined {
  const nodes = postOrder([root], partsOf);
  if (nodes.some(({ kind, data }) => kind === "input" && data === "time")) return undefined;
  const periods = [...new Set(nodes.flatMap((node) => (node.kind === "cyclic" ? node.data : [])))];
  const longest = periods.reduce((a, b) => Math.max(a, b), 0);
  const isWhole = (turns: number): boolean => Math.abs(turns - Math.round(turns)) < 1e-7;
  for (let turns = 1; turns <= MOST_TURNS && longest > 0; turns++)
    if (periods.every((period) => isWhole((turns * longest) / period))) return turns * longest;
  return undefined;
}
