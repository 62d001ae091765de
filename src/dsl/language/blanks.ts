import { wrap } from "../expression/expr.js";
import { Body } from "../ir/body.js";
import type { Handle, Node } from "../ir/node.js";

/** Whether a value never varies. */
export const isConstant = ({ node }: Handle): boolean => node.scopes.length === 0;

/**
 * Lets code be traced once for any constants. Filling in its blanks copies only the nodes outside its functions, and
 * lowering then makes the same program as if it had been traced with those constants.
 */
export class Blanks {
  private readonly body = new Body();

  /** A new blank, for constants of the type of this one. */
  like<V extends Handle>({ type }: V): V {
    return wrap(this.body.variable(type, { name: "blank", isCounter: true, isBlank: true }));
  }

  /** A value that was built on some blanks, with a constant in place of each. */
  fill<V extends Handle>(value: V, blanks: readonly Handle[], constants: readonly Handle[]): V {
    const given = new Map<Node, Node>();
    for (let at = 0; at < blanks.length; at++) given.set(blanks[at].node, constants[at].node);
    return wrap(this.body.substitute([value.node], given)[0]);
  }
}
