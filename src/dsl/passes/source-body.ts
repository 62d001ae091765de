import { indices, once } from "../../collections.js";
import { wrap } from "../expression/expr.js";
import { operationNode } from "../expression/operate.js";
import type { Lowered } from "../ir/lowered.js";
import type { Node } from "../ir/node.js";
import { endsOf, type Routine } from "../ir/parts.js";
import { bind, fold } from "../ir/walk.js";
import { liveState, wantedResults } from "./liveness.js";

/** A loop's turn, without the state that nothing uses. Its params are the loop's, and then the index. */
export interface Turn {
  /** The places of the rest of the state. */
  readonly live: readonly number[];
  /** Gives the next state, and then the `until`. */
  readonly looped: () => SourceBody;
  /** Gives the next state, which stays as it is once the `until` holds. */
  readonly unrolled: () => SourceBody;
}

/** What a node is lowered to. That of a call or a loop is the list of its results. */
export type Value = Lowered | Lowered[];

/** A loop's variables depend on how deep it is, and the last name for a value is the one that counts. */
const dependsOnContext = ({ kind }: Node): boolean => kind === "loop" || kind === "label";

function picked(values: readonly Value[], places: readonly number[]): Value[] {
  const picks: Value[] = Array(places.length);
  for (let at = 0; at < places.length; at++) picks[at] = values[places[at]];
  return picks;
}

function agreeAt(a: readonly Value[], b: readonly Value[], places: readonly number[]): boolean {
  for (let at = 0; at < places.length; at++) if (a[places[at]] !== b[places[at]]) return false;
  return true;
}

/** A body in single-assignment form. It may be lowered for thousands of shapes, and is walked only once. */
export class SourceBody {
  /** Its own nodes, each after its arguments. Their places come after those of the params. */
  private readonly nodes: Node[] = [];
  /** The places of the arguments of each. */
  private readonly operands: number[][] = [];
  private readonly ends: readonly number[];
  private turns?: Map<Node, Turn>;
  private last?: { readonly mode: unknown; readonly values: readonly Value[] };

  constructor(routine: Routine<Node>) {
    const { params } = routine;
    const place = (node: Node, args: number[]): number => {
      this.operands.push(args);
      return params.length + this.nodes.push(node) - 1;
    };
    this.ends = fold(endsOf(routine), place, bind(params, indices(params.length)));
  }

  /** Its ends, given its params. A node whose arguments are as they were last time, in the same `mode`, is not visited. */
  run(given: readonly Lowered[], mode: unknown, visit: (node: Node, args: Value[]) => Value): Lowered[] {
    const { nodes, operands } = this;
    const earlier = this.last?.mode === mode ? this.last?.values : undefined;
    const values: Value[] = Array(given.length + nodes.length);
    for (let at = 0; at < given.length; at++) values[at] = given[at];
    for (let at = 0, place = given.length; at < nodes.length; at++, place++) {
      const isKnown = earlier && agreeAt(values, earlier, operands[at]) && !dependsOnContext(nodes[at]);
      values[place] = isKnown ? earlier[place] : visit(nodes[at], picked(values, operands[at]));
    }
    this.last = { mode, values };
    return picked(values, this.ends) as Lowered[];
  }

  /** The turn of one of its loops. */
  turnOf(loop: Node<"loop">): Turn {
    this.turns ??= new Map(
      Array.from(wantedResults(this.nodes), ([node, wanted]) => [node, toTurn(node as Node<"loop">, wanted)]),
    );
    return this.turns.get(loop) as Turn;
  }
}

function toTurn({ data: loop }: Node<"loop">, wanted: readonly number[]): Turn {
  const { params: state, results, until } = loop;
  const [live, params] = [liveState(loop, wanted), state.concat(loop.index)];
  const held = (at: number): Node =>
    until ? operationNode("select", [until, state[at], results[at]].map(wrap)) : results[at];
  return {
    live,
    looped: once(() => new SourceBody({ params, results: live.map((at) => results[at]), until })),
    unrolled: once(() => new SourceBody({ params, results: live.map(held) })),
  };
}
