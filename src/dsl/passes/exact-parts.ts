import { cached } from "../../collections.js";
import { type Float, wrap } from "../expression/expr.js";
import { makeNode, type Node } from "../ir/node.js";
import { endsOf, type Loop, type Routine } from "../ir/parts.js";
import { postOrder } from "../ir/walk.js";

/** Marks a value whose every bit counts, as a hash's key does. A native shader with integers keeps it exact. */
export const bitForBit = ({ node }: Float): Float => wrap(makeNode("bitForBit", node.type, [node], undefined));

const MAKES_WHOLE: readonly unknown[] = ["floor", "ceil", "trunc", "round", "roundEven", "step", "sign"];

/** Sums and products are not among these, since past 2^24 they round. */
const KEEPS_WHOLE: readonly unknown[] = ["neg", "abs", "min", "max", "clamp", "select"];

/** The nodes that can only be whole numbers or bools, which every driver gets right. */
function wholeNodes(order: readonly Node[], params: ReadonlySet<Node>, index?: Node): Set<Node> {
  const whole = new Set<Node>();
  function isWhole(node: Node): boolean {
    if (node === index || node.type === "bool" || node.type === "word") return true;
    if (params.has(node)) return false;
    if (node.kind === "constant") return node.data.every(Number.isInteger);
    const isOperation = node.kind === "primitive" || node.kind === "builtin";
    if (isOperation && MAKES_WHOLE.includes(node.data)) return true;
    const keeps = isOperation
      ? KEEPS_WHOLE.includes(node.data)
      : node.kind === "construct" || node.kind === "swizzle" || node.kind === "label";
    return keeps && node.args.every((arg) => whole.has(arg));
  }
  for (const node of order) if (isWhole(node)) whole.add(node);
  return whole;
}

/** The arithmetic that leads to the marked values, back to the last whole number, through functions and loops. */
export function findExactParts(roots: readonly Node[]): Set<Node> {
  const parts = new Set<Node>();
  const searched = new Map<Routine<Node>, Map<string, number[]>>();

  /** Which params must be exact, given which results must. */
  function exactParams(routine: Routine<Node>, results: readonly number[]): number[] {
    const known = cached(searched, routine, () => new Map());
    return cached(known, results.join(), () => search(routine, results));
  }

  /** The same for a loop, whose results are its params at the next turn. */
  function exactStart(loop: Loop<Node>, results: readonly number[]): number[] {
    const params = [...new Set([...results, ...exactParams(loop, results)])].sort((a, b) => a - b);
    const state = params.filter((at) => at < loop.results.length);
    return state.length > results.length ? exactStart(loop, state) : params;
  }

  function search(routine: Routine<Node>, exactResults: readonly number[]): number[] {
    const params = new Set(routine.params);
    const order = postOrder(endsOf(routine), (node) => (params.has(node) ? [] : node.args));
    const whole = wholeNodes(order, params, (routine as Partial<Loop<Node>>).index);
    const wanted = new Set(exactResults.map((at) => routine.results[at]));
    const wantedResults = new Map<Node, Set<number>>();

    function exactArguments(node: Node, isExact: boolean): readonly Node[] {
      if (node.kind === "call" || node.kind === "loop") {
        const results = [...(wantedResults.get(node) ?? [])];
        const params = node.kind === "call" ? exactParams(node.data, results) : exactStart(node.data, results);
        return params.map((at) => node.args[at]);
      }
      if (node.kind === "result" && isExact) cached(wantedResults, node.args[0], () => new Set()).add(node.data);
      return node.kind === "bitForBit" || (isExact && node.kind !== "result") ? node.args : [];
    }

    for (const node of order.reverse()) {
      if (params.has(node)) continue;
      const isExact = wanted.has(node) && !whole.has(node);
      if (isExact) parts.add(node);
      for (const arg of exactArguments(node, isExact)) wanted.add(arg);
    }
    return routine.params.flatMap((param, at) => (wanted.has(param) && !whole.has(param) ? at : []));
  }

  search({ params: [], results: roots }, []);
  return parts;
}
