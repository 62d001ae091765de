import { areEqual, cached, indices, once } from "../../collections.js";
import { bodiesOf, type Label, type Lowered, type LoweredKind, type Program } from "../ir/lowered.js";
import { endsOf, type Loop, type Routine } from "../ir/parts.js";
import type { NodeType } from "../ir/types.js";
import { bind, fold, postOrder } from "../ir/walk.js";
import { ANY, union } from "../semantics/bounds.js";
import { type Chain, chainOf } from "./chains.js";
import { LEAST_ROLLED } from "./cost.js";
import { rewrite } from "./rewrite.js";
import { runsIn, StepNumbers } from "./runs.js";
import { trailFinder } from "./trails.js";

// Rolls a run of like steps, such as the union of a hundred stars, into one loop over a table of what differs.

type State = readonly Lowered[];

/** What one turn of a loop is to do. */
interface Turn {
  readonly before: State;
  readonly after: State;
}

const sketch = (kind: LoweredKind, type: NodeType, args: readonly Lowered[], data: unknown): Lowered =>
  ({ kind, type, args, data, depth: 0, bounds: ANY }) as Lowered;

/** Rolls the chains of one body. Its nodes are only a sketch for `rewrite`, which makes the real ones. */
class Roller {
  readonly replacements = new Map<Lowered, Lowered>();

  constructor(
    private readonly labels: Map<Lowered, Label>,
    private readonly exactNodes: Set<Lowered>,
    private readonly stride: number,
  ) {}

  /** A body's ends, with the loops in place of what they work out. */
  ends(body: Routine<Lowered>): Lowered[] {
    const { replacements } = this;
    const visit = (node: Lowered, args: Lowered[]): Lowered => {
      if (replacements.has(node)) return this.inherit(node, args[0]);
      return areEqual(args, node.args) ? node : this.copy(node, args);
    };
    const argsOf = (node: Lowered): State => (replacements.has(node) ? [replacements.get(node) as Lowered] : node.args);
    return fold(endsOf(body), visit, bind(body.params, body.params), argsOf);
  }

  /** Rolls the runs of a chain, in its own order. */
  rollInOrder({ states }: Chain, numbers: readonly number[]): void {
    for (const { first, period, turns } of runsIn(numbers)) {
      const size = period * this.strideFor(turns);
      const cuts = indices(Math.floor((period * turns) / size) + 1).map((turn) => states[first + turn * size]);
      const [start, end] = [cuts[0], cuts[cuts.length - 1]];
      const finals = this.loopOver(
        cuts.slice(1).map((after, at) => ({ before: cuts[at], after })),
        start,
      );
      for (const [slot, value] of end.entries()) if (!start.includes(value)) this.replacements.set(value, finals[slot]);
    }
  }

  /** Rolls a minimum or a maximum, with like steps together. */
  rollGrouped({ states }: Chain, numbers: readonly number[], place: number): void {
    const groups = new Map<number, Turn[]>();
    for (const [at, number] of numbers.entries())
      cached(groups, number, () => []).push({ before: states[at], after: states[at + 1] });
    if ([...groups.values()].every(({ length }) => length < LEAST_ROLLED)) return;
    let [value] = states[0];
    for (const steps of groups.values()) {
      if (steps.length >= LEAST_ROLLED) [value] = this.loopOver(steps, [value]);
      else
        for (const {
          after: [step],
        } of steps)
          value = this.copy(step, step.args.with(place, value));
    }
    this.replacements.set(states[states.length - 1][0], value);
  }

  /** A run is never cut to fewer than two turns. */
  private strideFor(turns: number): number {
    return Math.min(this.stride, turns >> 1);
  }

  private inherit(original: Lowered, copy: Lowered): Lowered {
    const label = this.labels.get(original);
    if (label !== undefined) this.labels.set(copy, label);
    if (this.exactNodes.has(original)) this.exactNodes.add(copy);
    return copy;
  }

  private copy(node: Lowered, args: readonly Lowered[], data: unknown = node.data): Lowered {
    return this.inherit(node, { ...node, args, data } as Lowered);
  }

  /** Gives the final state of a loop that does what each of some turns does. */
  private loopOver(turns: readonly Turn[], start: State): Lowered[] {
    const state = turns[turns.length - 1].after.map((last) =>
      sketch("variable", last.type, [], {
        name: this.labels.get(last)?.name ?? (last.data === "min" ? "nearest" : "total"),
      }),
    );
    const index = sketch("variable", "float", [], { name: "i" });
    const keyOf = (each: readonly Lowered[]): string => each.map(({ id }) => id).join();
    const merged = new Map(state.map((variable, slot) => [keyOf(turns.map(({ before }) => before[slot])), variable]));
    const shared = new Set<Lowered>();

    /** One node that stands for a node of each turn. */
    const merge = (each: readonly Lowered[], isNested = false): Lowered =>
      cached(merged, keyOf(each), () => {
        const [first] = each;
        if (each.every((one) => one === first)) {
          if (!isNested) shared.add(first);
          return first;
        }
        if (first.kind === "constant") return lookUp(each as Lowered<"constant">[], index);
        const args = first.args.map((_, at) =>
          merge(
            each.map((one) => one.args[at]),
            isNested,
          ),
        );
        if (first.kind === "loop") {
          // Its body may read the table and the state, so it captures the index and the state too.
          const { params, results } = first.data;
          const ends = endsOf(first.data).map((_, at) =>
            merge(
              each.map(({ data }) => endsOf(data as Loop<Lowered>)[at]),
              true,
            ),
          );
          const size = results.length;
          const body = {
            params: [...params.slice(0, size), ...args.slice(size), index, ...state],
            results: ends.slice(0, size),
            until: ends[size],
          };
          return this.copy(first, [...args, index, ...state], { ...first.data, ...body });
        }
        // A native's bounds held only for the turn that it came from.
        const data =
          first.kind === "native" ? { ...first.data, bounds: union(each.map(({ bounds }) => bounds)) } : first.data;
        return this.copy(first, args, data);
      });

    const results = state.map((_, slot) => merge(turns.map(({ after }) => after[slot])));
    const body: Loop<Lowered> = { count: turns.length, index, params: [...state, ...shared], results };
    const loop = sketch("loop", "float", [...start, ...shared], body);
    return state.map(({ type }, slot) => sketch("result", type, [loop], slot));
  }
}

/** The one of some constants at an index. */
function lookUp(constants: readonly Lowered<"constant">[], index: Lowered): Lowered {
  const [{ type, data }] = constants;
  const columns = data.map((_, lane) => ({ name: "rows", values: constants.map((each) => each.data[lane]) }));
  return sketch(
    "construct",
    type,
    columns.map((column) => sketch("lookup", "float", [index], column)),
    undefined,
  );
}

function usersIn(nodes: readonly Lowered[]): Map<Lowered, Lowered[]> {
  const users = new Map<Lowered, Lowered[]>();
  for (const node of nodes) for (const arg of node.args) cached(users, arg, () => []).push(node);
  return users;
}

/** Hands the chains of a body to a roller, the last first. */
function rollChains(
  { params }: Routine<Lowered>,
  nodes: readonly Lowered[],
  roller: Roller,
  exactNodes: ReadonlySet<Lowered>,
): void {
  const findTrail = trailFinder(nodes);
  const [users, numbers] = [once(() => usersIn(nodes)), once(() => new StepNumbers(params, nodes, exactNodes))];
  const tried = new Set<Lowered>();
  /** What follows from a chain that is rolled. No other takes these in, or two loops could each wait for the other. */
  const taken = new Set<Lowered>();
  const usersOf = (node: Lowered): Lowered[] =>
    users()
      .get(node)
      ?.filter((user) => !taken.has(user)) ?? [];
  for (const last of nodes.toReversed()) {
    const trail = tried.has(last) || taken.has(last) ? undefined : findTrail(last);
    if (!trail) continue;
    for (const node of trail.nodes.slice(0, -1)) tried.add(node);
    const chain = chainOf(trail, { params, usersOf });
    if (!chain) continue;
    const before = roller.replacements.size;
    if (chain.freePlace === undefined) roller.rollInOrder(chain, numbers().of(chain));
    else roller.rollGrouped(chain, numbers().of(chain), chain.freePlace);
    if (roller.replacements.size > before) postOrder(chain.states.slice(1).flat(), usersOf, taken);
  }
}

/** The same program with its long runs as loops. With a `stride`, each turn does that many times as much. */
export function roll(program: Program, stride = 1): Program {
  const [labels, exactNodes] = [new Map(program.labels), new Set(program.exactNodes)];
  const rolled = new Map<readonly Lowered[], Lowered[]>();
  for (const [body, nodes] of bodiesOf(program.roots)) {
    if (nodes.length < LEAST_ROLLED) continue;
    const roller = new Roller(labels, exactNodes, stride);
    rollChains(body, nodes, roller, program.exactNodes);
    if (roller.replacements.size > 0) rolled.set(body.results, roller.ends(body));
  }
  if (rolled.size === 0) return program;
  return rewrite({ ...program, labels, exactNodes }, { ends: (body) => rolled.get(body.results) ?? endsOf(body) });
}
