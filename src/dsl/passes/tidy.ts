import { cached, indices } from "../../collections.js";
import { bodiesOf, isLiteral, type Lowered, type LoweredKind, type Program } from "../ir/lowered.js";
import type { Role, Routine, Subroutine } from "../ir/parts.js";
import { fold } from "../ir/walk.js";
import { HUGE } from "../semantics/finite.js";
import { type CallPlan, rewrite, type Site, type Usage, usagesOf } from "./rewrite.js";

/** What the functions of a shader can see. */
export interface Surroundings {
  /** Whether any function may read an input, a param or a texture itself. */
  isGlobal(leaf: Lowered<"input" | "param" | "texel" | "textureSize">): boolean;
  /** Whether what the roots call is called from outside, and so must take only what it declares. */
  readonly exportsCalls?: boolean;
}

/** A function of no more operations than this reads better in its place than under a name of our making. */
const MOST_INLINED = 8;

/** With more functions of one name than this, a loop made them. */
const MOST_NAMESAKES = 4;

/** A function works out a captured value itself if that takes so few operations: in a loop, and otherwise. */
const [MOST_REPEATED, MOST_MOVED] = [4, 24];

const OUTSIDE: readonly LoweredKind[] = ["input", "param", "texel", "textureSize"];
const OPERATIONS: readonly LoweredKind[] = ["primitive", "native", "call", "loop"];

const isOutside = (node: Lowered): node is Parameters<Surroundings["isGlobal"]>[0] => OUTSIDE.includes(node.kind);

const isShapeRole = (role: Role): boolean => role !== "function" && role !== "primitive";

/** Roughly what a node costs, in additions. */
const weightOf = ({ kind, data }: Lowered): number =>
  kind === "loop"
    ? MOST_MOVED
    : kind === "call" || kind === "native" || data === "quotient" || data === "root"
      ? MOST_REPEATED + 1
      : Number(kind === "primitive");

/**
 * Arranges a program's functions as a person would. One that has no name of the user's and is used once gives way to
 * its body, and the rest read params and the time for themselves.
 */
export function tidy(program: Program, { isGlobal, exportsCalls }: Surroundings): Program {
  const usages = usagesOf(program);
  if (usages.size === 0) return program;
  const namesakes = new Map<string, number>();
  for (const { name } of usages.keys()) namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
  const exported = new Set(exportsCalls ? program.roots.map(({ args }) => args[0]?.data) : []);
  const pinned = new Set<Routine<Lowered>>();
  for (const [body, nodes] of bodiesOf(program.roots))
    if (nodes.some((node) => (isOutside(node) ? !isGlobal(node) : pinned.has(node.data as Routine<Lowered>))))
      pinned.add(body);

  const operationsOf = (routine: Subroutine<Lowered>): Lowered[] =>
    (usages.get(routine) as Usage).nodes.filter(({ kind }) => OPERATIONS.includes(kind));

  const isOnce = (routine: Subroutine<Lowered>): boolean => (usages.get(routine) as Usage).calls.length === 1;

  /** How many shapes one calls, counting through those that only it calls. */
  const fanOuts = new Map<Subroutine<Lowered>, number>();
  const fanOut = (routine: Subroutine<Lowered>): number =>
    cached(fanOuts, routine, () =>
      operationsOf(routine).reduce((sum, { kind, data }) => {
        if (kind !== "call" || !isShapeRole(data.role)) return sum;
        return sum + (isOnce(data) ? fanOut(data) : 1);
      }, 0),
    );

  function isInlined(routine: Subroutine<Lowered>, { caller }: Site): boolean {
    if (pinned.has(routine)) return true;
    if (!isShapeRole(routine.role)) return false;
    const operations = operationsOf(routine);
    const isSmall = operations.length <= MOST_INLINED && operations.every(({ kind }) => kind !== "loop");
    const isCrowded = (namesakes.get(routine.name) as number) > MOST_NAMESAKES;
    // Written out, shapes that each use several others would multiply.
    if (!isOnce(routine)) return isCrowded && isSmall && fanOut(routine) <= 1;
    if (isCrowded) return true;
    const isAllOfCaller = caller?.role === "named" && operationsOf(caller).length === 1;
    return routine.role === "shape" ? isSmall || caller !== undefined : isAllOfCaller && routine.role === "field";
  }

  /** The weight of a value that any function could work out, and otherwise infinity. */
  const weights = new Map<Lowered, number>();
  const globalWeight = (value: Lowered): number =>
    fold<Lowered, number>(
      [value],
      (node, args) =>
        node.kind === "variable" || (isOutside(node) && !isGlobal(node))
          ? Infinity
          : Math.min(
              args.reduce((sum, arg) => sum + arg, weightOf(node)),
              args.includes(Infinity) ? Infinity : HUGE,
            ),
      weights,
    )[0];

  function plan({ data: routine }: Lowered<"call">, args: readonly Lowered[], site: Site): CallPlan {
    if (isInlined(routine, site)) return "inline";
    // With only constants left for arguments, the call would pass for one, and be made again in every loop that uses it.
    if (isShapeRole(routine.role) && args.slice(0, routine.declared).every(isLiteral)) return [];
    const { isLooped } = usages.get(routine) as Usage;
    const most = exported.has(routine) ? HUGE : isLooped ? MOST_REPEATED : MOST_MOVED;
    return indices(args.length).filter((at) => at >= routine.declared && globalWeight(args[at]) <= most);
  }

  return rewrite(program, { plan });
}
