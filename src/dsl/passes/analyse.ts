import type { Lowered, Program } from "../ir/lowered.js";
import { endsOf, type Loop } from "../ir/parts.js";
import { bind, interpret, type Meaning } from "../ir/walk.js";

/** One way of knowing something about every value of a program. */
export interface Analysis<Known> {
  /** What is known of a node that is no call or loop, from what is known of its arguments. */
  readonly value: Meaning<Lowered, Known>["value"];
  /** Of a loop's index. */
  counting(count: number): Known;
  /** Grows a loop's state to hold its next value, in steps so large that a few reach the end. It keeps one that does. */
  widen(state: Known, next: Known): Known;
  /** A loop of up to this many turns, with those of the loops around it, is followed turn by turn. */
  readonly mostTurns: number;
}

/** Runs an analysis over a program. It follows every call with that call's arguments. */
export function analyse<Known>({ roots }: Program, analysis: Analysis<Known>): void {
  function finalState(loop: Loop<Lowered>, args: readonly Known[], mostTurns: number): readonly Known[] {
    const isFollowed = loop.count <= mostTurns;
    /** This holds the state at every turn so far, at any of which an `until` may stop the loop. */
    let reached = args.slice(0, loop.results.length);
    for (let [state, turn] = [args, 1]; ; turn++) {
      const known = bind([...loop.params, loop.index], [...state, analysis.counting(loop.count)]);
      const next = knownOf(endsOf(loop), known, isFollowed ? mostTurns / loop.count : 0).slice(0, reached.length);
      const isSettled = next.every((each, at) => analysis.widen(state[at], each) === state[at]);
      reached = next.map((each, at) => analysis.widen(reached[at], each));
      if (isSettled || (isFollowed && turn === loop.count)) return loop.until ? reached : next;
      state = [...(isFollowed ? next : reached), ...args.slice(next.length)];
    }
  }

  const knownOf = (ends: readonly Lowered[], known: Map<Lowered, Known>, mostTurns: number): Known[] =>
    interpret(ends, known, {
      value: analysis.value,
      call: ({ data }, args) => knownOf(data.results, bind(data.params, args), mostTurns),
      loop: ({ data }, args) => finalState(data, args, mostTurns),
    });

  knownOf(roots, new Map(), analysis.mostTurns);
}
