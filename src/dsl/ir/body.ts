import { makeNode, type Node, resultNodes, type Scope, withArguments } from "./node.js";
import { endsOf, type Heading, type Subroutine, type Variable } from "./parts.js";
import type { NodeType } from "./types.js";
import { fold, postOrder } from "./walk.js";

export const ESCAPED = "A value from inside a fn or loop was used outside it. Return it from the body instead.";

/** More captured values than this would make a function's signature unwieldy. */
const MOST_CAPTURES = 32;

export const isOpen = (scope: Scope): boolean => typeof scope === "string" || scope.isOpen;

/** A function or a loop while it is being traced. Each node knows the bodies whose variables it reads. */
export class Body {
  isOpen = true;
  private readonly checks: (() => void)[] = [];

  variable(type: NodeType, variable: Variable): Node {
    return makeNode("variable", type, [], variable, [this]);
  }

  /** Runs a check at the end of the body, when the bodies inside it are closed and those around it are not. */
  checkOnClosing(check: () => void): void {
    this.checks.push(check);
  }

  /**
   * Ends the body, and gives the largest parts of it that vary, but not with its own variables. Passed in as arguments,
   * they close the body, and are worked out once outside it.
   */
  close(ends: readonly Node[]): Node[] {
    this.isOpen = false;
    for (const check of this.checks) check();
    const captured: Node[] = [];
    postOrder(ends, (node) => {
      if (node.scopes.includes(this)) return node.args;
      if (node.scopes.length > 0) captured.push(node);
      return [];
    });
    if (!captured.every(({ scopes }) => scopes.every(isOpen))) throw new Error(ESCAPED);
    return captured;
  }

  /** Some nodes, with values in place of this body's variables. */
  substitute(ends: readonly Node[], values: Map<Node, Node>): Node[] {
    return fold(ends, withArguments, values, (node) => (node.scopes.includes(this) ? node.args : []));
  }
}

/** A variable that is still to be made. */
export type Declared = Variable & { readonly type: NodeType };

/** Runs a function's body once to build it. */
export function traceFunction(
  declared: readonly Declared[],
  build: (variables: Node[]) => Heading & { readonly results: readonly Node[] },
): Subroutine<Node> {
  const body = new Body();
  const variables = declared.map(({ type, ...variable }) => body.variable(type, variable));
  const built = build(variables);
  let captured = body.close(built.results);
  // Then it takes the inputs that they come from, and reads the params itself.
  if (captured.length > MOST_CAPTURES)
    captured = postOrder(captured).filter(({ kind }) => kind === "input" || kind === "variable");
  return { ...built, params: [...variables, ...captured], declared: variables.length };
}

/** Runs a loop's body once to build it, and returns the final state. */
export function traceLoop(
  count: number,
  start: readonly (readonly [name: string, value: Node])[],
  step: (state: Node[], index: Node) => Node[],
  { stop, isRefining }: { readonly stop?: (state: Node[]) => Node; readonly isRefining?: boolean } = {},
): Node[] {
  const body = new Body();
  const state = start.map(([name, value]) => body.variable(value.type, { name }));
  const index = body.variable("float", { name: "i", isCounter: true });
  const open = { count, index, isRefining, params: state, until: stop?.(state), results: step(state, index) };
  const captured = body.close(endsOf(open));
  const loop = { ...open, params: [...state, ...captured] };
  return resultNodes(makeNode("loop", "float", [...start.map(([, value]) => value), ...captured], loop), loop);
}
