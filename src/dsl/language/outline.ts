import { once } from "../../collections.js";
import { wrap } from "../expression/expr.js";
import { Body, traceFunction } from "../ir/body.js";
import { callNodes, type Handle, type Node } from "../ir/node.js";
import type { Heading } from "../ir/parts.js";
import type { NodeType } from "../ir/types.js";
import { costOf } from "../passes/cost.js";
import { HiddenArgumentError } from "./gradient.js";
import type { State } from "./lattice.js";

/** With functions this deep inside it already, an outline is written out, which leaves room for the user's own. */
const MOST_NESTED = 24;

/**
 * Makes a function of one point out of code that would otherwise be written out at each use. The values are the same
 * either way, so where it cannot be a function it stays as it is.
 */
export function outlined<P extends Handle, R extends Handle>(
  heading: Heading,
  type: NodeType,
  build: (p: P) => R,
): (p: P) => R {
  const traced = once(() => {
    try {
      return traceFunction([{ type, name: "p" }], ([p]) => ({ ...heading, results: [build(wrap(p)).node] }));
    } catch (error) {
      // A gradient in there has to see where the point comes from.
      if (error instanceof HiddenArgumentError) return undefined;
      throw error;
    }
  });
  return (p) => {
    const routine = traced();
    if (!routine) return build(p);
    if (costOf(routine).nesting < MOST_NESTED) return wrap(callNodes(routine, [p.node])[0]);
    const [variable] = routine.params;
    return wrap((variable.scopes[0] as Body).substitute(routine.results, new Map([[variable, p.node]]))[0]);
  };
}

/** Runs a callback once, on a variable, when it is first needed. `at` then reads values that were built on its result. */
export class Template<Index extends Handle, Result> {
  readonly result: () => Result;
  private readonly body = new Body();
  private readonly variable: Node;

  constructor(type: NodeType, callback: (index: Index) => Result) {
    this.variable = this.body.variable(type, { name: "index", isCounter: true });
    this.result = once(() => callback(wrap(this.variable)));
  }

  at<S extends State>(index: Index, read: (result: Result) => S): S {
    const values = Object.entries(read(this.result()));
    const nodes = this.body.substitute(
      values.map(([, { node }]) => node),
      new Map([[this.variable, index.node]]),
    );
    return Object.fromEntries(values.map(([name], at) => [name, wrap<Handle>(nodes[at])])) as S;
  }
}
