import { bool } from "../expression/constructors.js";
import { type Bool, type Float, type Vec2, wrap } from "../expression/expr.js";
import { fragCoord, resolution, uv } from "../expression/inputs.js";
import { traceLoop } from "../ir/body.js";
import { type Handle, type Node, withArguments } from "../ir/node.js";
import type { InputName } from "../ir/parts.js";
import { fold } from "../ir/walk.js";
import type { State } from "./lattice.js";

type Refinement<S> = (state: S, index: Float) => S & { readonly isDone: Bool };

/**
 * A loop that takes one more sample at each turn, until it has enough. Most pixels need one. A picture that would be
 * past a limit gets fewer turns, so the state must be of use after any number.
 */
export function refine<S extends State>(count: number, initial: S, step: Refinement<S>): S & { readonly isDone: Bool } {
  const start = Object.entries({ ...initial, isDone: bool(false) });
  const pack = (nodes: readonly Node[]) =>
    Object.fromEntries(start.map(([name], at) => [name, wrap(nodes[at])])) as S & { isDone: Bool };
  function advance(nodes: Node[], index: Node): Node[] {
    const next: State = step(pack(nodes), wrap(index));
    return start.map(([name]) => next[name].node);
  }
  return pack(
    traceLoop(
      count,
      start.map(([name, { node }]) => [name, node]),
      advance,
      { stop: (state) => pack(state).isDone.node, isRefining: true },
    ),
  );
}

/** A value as it is some way from the pixel's centre: `offset` in pixels, at which `position` is `place`. */
export function offCentre<V extends Handle>(value: V, offset: Vec2, place: Vec2): V {
  const moved: Partial<Record<InputName, Handle>> = {
    position: place,
    fragCoord: fragCoord.add(offset),
    uv: uv.add(offset.div(resolution)),
  };
  function visit(node: Node, args: Node[]): Node {
    if (!node.scopes.includes("pixel")) return node;
    return node.kind === "input" ? (moved[node.data]?.node ?? node) : withArguments(node, args);
  }
  return wrap(fold([value.node], visit, new Map(), ({ scopes, args }) => (scopes.includes("pixel") ? args : []))[0]);
}
