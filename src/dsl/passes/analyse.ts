import type { Loop, Node } from "../ir/node.js";
import { bind, fold } from "../ir/walk.js";

/** One way of knowing something about every value of a program. */
export interface Analysis<Known> {
  /** What is known of a node that is no call or loop, from what is known of its arguments. */
  visit(node: Node, args: readonly Known[]): Known;
  /** Of a float that is one of these. */
  among(values: readonly number[]): Known;
  /** Of a loop's index. */
  counting(count: number): Known;
  /** Grows a loop's state to hold its next value, in steps so large that a few reach the end. It keeps one that does. */
  widen(state: Known, next: Known): Known;
  /** A loop of up to this many turns, with those of the loops around it, is followed turn by turn. */
  readonly mostTurns: number;
}

/** Runs an analysis over a lowered graph. It follows every call with that call's arguments. */
export function analyse<Known>(roots: readonly Node[], analysis: Analysis<Known>): void {
  function finalState(loop: Loop, args: readonly Known[], mostTurns: number): Known[] {
    const isFollowed = loop.count <= mostTurns;
    const columns = loop.columns.map(({ variable, values }) => [variable, analysis.among(values)] as const);
    for (let [state, turn] = [args, 1]; ; turn++) {
      const known = new Map([
        ...bind([...loop.params, loop.index], [...state, analysis.counting(loop.count)]),
        ...columns,
      ]);
      const next = knownOf(loop.results, known, isFollowed ? mostTurns / loop.count : 0);
      const wider = next.map((each, at) => analysis.widen(state[at], each));
      if (wider.every((each, at) => each === state[at]) || (isFollowed && turn === loop.count)) return next;
      state = [...(isFollowed ? next : wider), ...args.slice(next.length)];
    }
  }

  function knownOf(results: readonly Node[], known: Map<Node, Known>, mostTurns: number): Known[] {
    const finals = new Map<Node, Known[]>();
    function visit(node: Node, args: Known[]): Known {
      switch (node.kind) {
        case "call":
          return knownOf(node.data.results, bind(node.data.params, args), mostTurns)[0];
        case "loop":
          finals.set(node, finalState(node.data, args, mostTurns));
          return args[0];
        case "result":
          return (finals.get(node.args[0]) as Known[])[node.data];
        default:
          return analysis.visit(node, args);
      }
    }
    return fold(results, visit, known);
  }

  knownOf(roots, new Map(), analysis.mostTurns);
}
