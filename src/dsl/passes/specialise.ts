import { cached } from "../../collections.js";
import { isLiteral, type Lowered, type Program } from "../ir/lowered.js";
import type { Subroutine } from "../ir/parts.js";
import { type CallPlan, rewrite, type Site, type Usage, usagesOf } from "./rewrite.js";

/** Setting up a shape is worth saving if it takes more operations than this, or any dear one. */
const MOST_SET_UP = 8;

/** Whether a function does much with the arguments at some places alone, as a star works out its corners. */
function hasSetUp({ params }: Subroutine<Lowered>, nodes: readonly Lowered[], places: readonly number[]): boolean {
  const known = new Set(places.map((at) => params[at]));
  const isKnown = (node: Lowered): boolean => isLiteral(node) || known.has(node);
  const setUp = nodes.filter((node) => node.args.length > 0 && node.args.every(isKnown) && known.add(node));
  return (
    setUp.length > MOST_SET_UP ||
    setUp.some(({ kind, data }) => kind === "call" || data === "quotient" || data === "root")
  );
}

/**
 * Does for the primitives of an exact program what its fences stop a driver from doing: it folds constant arguments,
 * and takes out of a loop what the loop does not change. Unless it `copies` a function for each call, it folds only the
 * constants that all the calls share.
 */
export function specialise(program: Program, copies: boolean): Program {
  const usages = usagesOf(program);
  if (![...usages.keys()].some(({ role }) => role === "primitive")) return program;
  const shared = new Map<Subroutine<Lowered>, boolean[]>();

  function plan({ data: routine }: Lowered<"call">, args: readonly Lowered[], { loopDepth = 0 }: Site): CallPlan {
    if (routine.role !== "primitive") return [];
    const { calls, nodes } = usages.get(routine) as Usage;
    const placesOf = (holds: (arg: Lowered, at: number) => boolean): number[] =>
      args.flatMap((arg, at) => (holds(arg, at) ? at : []));
    const isShared = cached(shared, routine, () =>
      calls[0].args.map((first, at) => calls.every((call) => call.args[at] === first)),
    );
    const constants = placesOf((arg, at) => isLiteral(arg) && (copies || isShared[at]));
    const steady = placesOf((arg) => arg.depth < loopDepth);
    if (steady.some((at) => !isLiteral(args[at])) && hasSetUp(routine, nodes, steady)) return "inline";
    return hasSetUp(routine, nodes, constants) ? constants : [];
  }

  return rewrite(program, { plan });
}
