import { endsOf, type Routine } from "./parts.js";

/** A node of any graph. Where its arguments go by another name, `argsOf` finds them. */
interface Linked<N> {
  readonly args: readonly N[];
}

/**
 * Computes a value for each node from those of its arguments, once a node, arguments first. It stops at the
 * nodes in `known`, and adds the rest to it. A stack of its own lets it take a graph of any depth.
 */
export function fold<N, R>(
  roots: readonly N[],
  visit: (node: N, args: R[]) => R,
  known = new Map<N, R>(),
  argsOf = (node: N): readonly N[] => (node as Linked<N>).args,
): R[] {
  // `path` holds the open nodes, and `values` those of each one's arguments so far.
  const path: N[] = [];
  const values: R[][] = [[]];
  const wanted = [roots];
  for (;;) {
    const args = wanted[path.length];
    const given = values[path.length];
    if (given.length < args.length) {
      const arg = args[given.length];
      const value = known.get(arg);
      if (value !== undefined || known.has(arg)) given.push(value as R);
      else {
        path.push(arg);
        values.push([]);
        wanted.push(argsOf(arg));
      }
    } else if (path.length === 0) return given;
    else {
      const node = path.pop() as N;
      const value = visit(node, given);
      known.set(node, value);
      values.pop();
      wanted.pop();
      values[path.length].push(value);
    }
  }
}

/** Every node that the roots need, each after its arguments. */
export function postOrder<N>(roots: readonly N[], argsOf?: (node: N) => readonly N[]): N[] {
  const order: N[] = [];
  fold<N, number>(roots, (node) => order.push(node), new Map(), argsOf);
  return order;
}

/** Pairs a routine's params with their values, as the start of a `fold` over its body. */
export const bind = <N, R>(params: readonly N[], values: readonly R[]): Map<N, R> =>
  new Map(params.map((param, index) => [param, values[index]]));

/** The nodes of a body, each after its arguments. It leaves out the params, and the bodies of calls and loops. */
export function ownNodes<N extends Linked<N>>(routine: Routine<N>): N[] {
  const order: N[] = [];
  fold<N, number>(endsOf(routine), (node) => order.push(node), bind(routine.params, []));
  return order;
}

type Tagged<N> = Linked<N> & { readonly kind: string; readonly data: unknown };

/** One way to give a meaning to each node of a body. */
export interface Meaning<N, V> {
  value(node: Exclude<N, { kind: "call" | "loop" | "result" }>, args: V[]): V;
  call(node: Extract<N, { kind: "call" }>, args: V[]): readonly V[];
  loop(node: Extract<N, { kind: "loop" }>, args: V[]): readonly V[];
  /** Has the last word on each value, results included. */
  after?(node: N, value: V): V;
}

/** A `fold` over a body, which hands the results of its calls and loops to the nodes that pick them. */
export function interpret<N extends Tagged<N>, V>(
  ends: readonly N[],
  known: Map<N, V>,
  meaning: Meaning<N, V>,
  argsOf?: (node: N) => readonly N[],
): V[] {
  function visit(node: N, args: V[]): V {
    if (node.kind === "call" || node.kind === "loop") return meaning[node.kind](node as never, args) as V;
    const value = node.kind === "result" ? (args[0] as V[])[node.data as number] : meaning.value(node as never, args);
    return meaning.after ? meaning.after(node, value) : value;
  }
  return fold(ends, visit, known, argsOf);
}
