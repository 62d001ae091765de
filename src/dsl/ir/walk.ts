import { endsOf, type Routine } from "./parts.js";

/** A node of any graph. Where its arguments go by another name, `argsOf` finds them. */
interface Linked<N> {
  readonly args: readonly N[];
}

const ownArgs = <N>(node: N): readonly N[] => (node as Linked<N>).args;

/** A node that a walk has entered, and how many of its arguments are done. */
interface Frame<N> {
  readonly node: N;
  readonly args: readonly N[];
  done: number;
  readonly parent?: Frame<N>;
}

/** The same, with the values of those arguments. */
interface ValueFrame<N, R> extends Frame<N> {
  readonly values: R[];
  readonly parent?: ValueFrame<N, R>;
}

/**
 * Computes a value for each node from those of its arguments, once a node, arguments first. It stops at the
 * nodes in `known`, and adds the rest to it. A stack of its own lets it take a graph of any depth.
 */
export function fold<N, R>(
  roots: readonly N[],
  visit: (node: N, args: R[]) => R,
  known = new Map<N, R>(),
  argsOf: (node: N) => readonly N[] = ownArgs,
): R[] {
  // Visitors keep these arrays, and one that has grown by `push` takes several times the memory.
  let top: ValueFrame<N, R> = { node: roots[0], args: roots, done: 0, parent: undefined, values: Array(roots.length) };
  for (;;) {
    if (top.done < top.args.length) {
      const node = top.args[top.done];
      const value = known.get(node);
      if (value !== undefined || known.has(node)) top.values[top.done++] = value as R;
      else {
        const args = argsOf(node);
        top = { node, args, done: 0, parent: top, values: Array(args.length) };
      }
    } else if (top.parent) {
      const value = visit(top.node, top.values);
      known.set(top.node, value);
      top = top.parent;
      top.values[top.done++] = value;
    } else return top.values;
  }
}

/** Every node that the roots need, each after its arguments. It stops at the nodes in `seen`, and adds the rest to it. */
export function postOrder<N>(
  roots: readonly N[],
  argsOf: (node: N) => readonly N[] = ownArgs,
  seen = new Set<N>(),
): N[] {
  const order: N[] = [];
  let top: Frame<N> = { node: roots[0], args: roots, done: 0, parent: undefined };
  for (;;) {
    if (top.done < top.args.length) {
      const node = top.args[top.done++];
      const before = seen.size;
      if (seen.add(node).size > before) top = { node, args: argsOf(node), done: 0, parent: top };
    } else if (top.parent) {
      order.push(top.node);
      top = top.parent;
    } else return order;
  }
}

/** Pairs a routine's params with their values, as the start of a `fold` over its body. */
export function bind<N, R>(params: readonly N[], values: readonly R[]): Map<N, R> {
  const known = new Map<N, R>();
  for (let at = 0; at < params.length; at++) known.set(params[at], values[at]);
  return known;
}

/** The nodes of a body, each after its arguments. It leaves out the params, and the bodies of calls and loops. */
export const ownNodes = <N extends Linked<N>>(routine: Routine<N>): N[] =>
  postOrder(endsOf(routine), ownArgs, new Set(routine.params));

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
