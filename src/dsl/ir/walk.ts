import type { Node } from "./node.js";

/**
 * Computes a value for each node from those of its arguments, once a node, arguments first. It stops at the
 * nodes in `known`, and adds the rest to it. A stack of its own lets it take a graph of any depth.
 */
export function fold<R>(
  roots: readonly Node[],
  visit: (node: Node, args: R[]) => R,
  known = new Map<Node, R>(),
  argsOf = (node: Node): readonly Node[] => node.args,
): R[] {
  const stack = roots.toReversed();
  while (stack.length > 0) {
    const height = stack.length;
    const node = stack[height - 1];
    if (!known.has(node)) {
      const args = argsOf(node);
      for (let index = args.length - 1; index >= 0; index--) if (!known.has(args[index])) stack.push(args[index]);
      if (stack.length > height) continue;
      known.set(
        node,
        visit(
          node,
          args.map((arg) => known.get(arg) as R),
        ),
      );
    }
    stack.pop();
  }
  return roots.map((root) => known.get(root) as R);
}

/** Every node that the roots need, each after its arguments. It lists the nodes that `isLeaf` accepts, but not theirs. */
export function postOrder(roots: readonly Node[], isLeaf?: (node: Node) => boolean): Node[] {
  const order: Node[] = [];
  fold(
    roots,
    (node) => order.push(node),
    new Map(),
    (node) => (isLeaf?.(node) ? [] : node.args),
  );
  return order;
}

/** Pairs a routine's params with their values, as the start of a `fold` over its body. */
export const bind = <R>(params: readonly Node[], values: readonly R[]): Map<Node, R> =>
  new Map(params.map((param, index) => [param, values[index]]));
