import { HUGE } from "../finite.js";
import { wrap } from "../graph/expr.js";
import type { Node } from "../graph/node.js";
import { fold } from "../graph/walk.js";
import { boundsOfNode, magnitudes } from "./bounds.js";

/** Its square is still a float. */
const RUNAWAY_LIMIT = 1e18;

const [FIXED, FOLLOWS, COMPOUNDS] = [0, 1, 2];

/**
 * Native GLSL does not saturate, and state that multiplies itself, as a fractal's does, is infinite within a few
 * turns and then NaN. This clamps the next value of such state.
 */
export function keepFinite(next: readonly Node[], state: readonly Node[], lower: (node: Node) => Node): Node[] {
  function growth(node: Node, args: number[]): number {
    const moving = args.filter(Boolean).length;
    const multiplies =
      node.kind === "call" || node.kind === "loop" || (node.kind === "native" && node.data.name === "pow")
        ? moving > 0
        : moving > 1 && (node.data === "mul" || (node.kind === "native" && node.data.name === "dot"));
    const most = multiplies ? COMPOUNDS : Math.max(FIXED, ...args);
    return magnitudes(boundsOfNode(node))[1] < HUGE ? Math.min(most, FOLLOWS) : most;
  }
  const known = new Map(state.map((variable) => [variable, FOLLOWS]));
  const growths = fold(next, growth, known, (node) => (node.depth < state[0].depth ? [] : node.args));
  return next.map((node, at) =>
    growths[at] === COMPOUNDS ? lower(wrap(node).clamp(-RUNAWAY_LIMIT, RUNAWAY_LIMIT).node) : node,
  );
}
