import { bodiesOf, type Lowered, type Program } from "../ir/lowered.js";
import type { Routine } from "../ir/parts.js";
import { fitsDriver } from "./cost.js";
import { type LoopParts, rewrite } from "./rewrite.js";

// llvmpipe counts the turns of all a shader's loops in one variable, and LLVM follows that from each loop into the next.
// Its time to compile about doubles with each loop in a row: 11 take a second, and 14 take six. It does not follow
// the count out of a loop within a loop.

/** So many loops in a row cost little yet. */
const MOST_IN_A_ROW = 8;

/** The most loops that run one after another in any body, with every call written out. */
function loopsInARow({ roots }: Program): number {
  const counts = new Map<Routine<Lowered>, number>();
  const countOf = (node: Lowered): number =>
    node.kind === "call" ? (counts.get(node.data) as number) : Number(node.kind === "loop");
  let most = 0;
  for (const [body, nodes] of bodiesOf(roots)) {
    const count = nodes.reduce((sum, node) => sum + countOf(node), 0);
    counts.set(body, count);
    most = Math.max(most, count);
  }
  return most;
}

function inTwoLaps({ build, original, args, named, turn }: LoopParts): Lowered[] | undefined {
  const { count, isRefining } = original;
  if (!isRefining || count % 2 !== 0) return undefined;
  return build.loop({ count: 2, isRefining }, named(args), (before, lap) => {
    const first = build.primitive("mul", "float", [lap, build.constant("float", [count / 2])]);
    const results = build.loop({ count: count / 2, isRefining }, named(before), (state, index) =>
      turn(state, build.primitive("add", "float", [first, index])),
    );
    return { results, until: turn(before, first).until };
  });
}

/** The same program. If it has many loops in a row, each that refines is now two laps of a loop half as long. */
export function inLaps(program: Program): Program {
  if (loopsInARow(program) <= MOST_IN_A_ROW) return program;
  const lapped = rewrite(program, { loop: inTwoLaps });
  return fitsDriver(lapped) ? lapped : program;
}
