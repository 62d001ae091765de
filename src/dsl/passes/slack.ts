import { cached } from "../../collections.js";
import { bodiesOf, type Lowered, type Program } from "../ir/lowered.js";
import type { Bounds, Routine } from "../ir/parts.js";
import { argumentSlack } from "../semantics/slack.js";

/**
 * Finds the slack of each primitive: the least that any of its uses leaves it, in any call. `boundsOf` must hold in
 * every call.
 */
export function findSlacks({ roots }: Program, boundsOf: (node: Lowered) => Bounds): Map<Lowered, number> {
  const bodies = bodiesOf(roots);
  const least = new Map<Lowered, number>();
  const walked = new Map<Routine<Lowered>, Map<string, number[]>>();

  /** The slacks of a body's params, given those of its results. */
  const ofParams = (body: Routine<Lowered>, given: readonly number[]): number[] =>
    cached(
      cached(walked, body, () => new Map()),
      given.join(),
      () => walk(body, given),
    );

  function walk(body: Routine<Lowered>, given: readonly number[]): number[] {
    const slacks = new Map<Lowered, number>();
    const picked = new Map<Lowered, number[]>();
    const slackOf = (node: Lowered): number => slacks.get(node) ?? Infinity;
    const limit = (node: Lowered, slack: number): unknown => slacks.set(node, Math.min(slackOf(node), slack));
    const resultsOf = (call: Lowered<"call">): number[] => cached(picked, call, () => call.data.results.map(() => 0));

    function ofArguments(node: Lowered, slack: number): readonly number[] {
      const { args } = node;
      if (node.kind === "construct" || node.kind === "swizzle") return args.map(() => slack);
      if (node.kind === "call") return ofParams(node.data, resultsOf(node));
      // A loop's state is left none, so that no turn depends on the next. What it only reads may have some.
      if (node.kind === "loop") return [...ofParams(node.data, [])].fill(0, 0, node.data.results.length);
      if (node.kind === "result" && args[0].kind === "call") resultsOf(args[0])[node.data] = slack;
      if (node.kind !== "primitive") return [];
      least.set(node, Math.min(least.get(node) ?? Infinity, slack));
      const isSquare = node.data === "mul" && args[0] === args[1];
      return args.map((arg, at) =>
        argumentSlack(node.data, slack, isSquare ? undefined : boundsOf(args[1 - at] ?? arg)),
      );
    }

    for (const [at, result] of body.results.entries()) limit(result, given[at] ?? 0);
    for (const node of (bodies.get(body) as readonly Lowered[]).toReversed()) {
      const left = ofArguments(node, slackOf(node));
      for (const [at, arg] of node.args.entries()) limit(arg, left[at] ?? 0);
    }
    return body.params.map(slackOf);
  }

  walk([...bodies.keys()].at(-1) as Routine<Lowered>, []);
  return least;
}
