import { cached, indices } from "../../collections.js";
import { bodiesOf, isLiteral, type Lowered, type Program } from "../ir/lowered.js";
import { endsOf, type Loop, type Routine, type Subroutine, type Variable } from "../ir/parts.js";
import { bind, interpret, type Meaning, postOrder } from "../ir/walk.js";
import { Builder } from "./builder.js";
import { wishFor } from "./wishes.js";

/** What becomes of a call: its body takes its place, or the arguments at these places are built into the function. */
export type CallPlan = "inline" | readonly number[];

/** Where a call is being made. */
export interface Site {
  /** The function that it is in, if any. */
  readonly caller?: Subroutine<Lowered>;
  /** The depth of the innermost loop of that function, if it is in one. */
  readonly loopDepth?: number;
}

/** A loop that is about to be built again. */
export interface LoopParts {
  readonly build: Builder;
  readonly original: Loop<Lowered>;
  /** The new arguments: the initial state, and what it captures. */
  readonly args: readonly Lowered[];
  /** A state with the names of its parts, as the start of a loop. */
  named(state: readonly Lowered[]): (readonly [name: string, value: Lowered])[];
  turn(state: readonly Lowered[], index: Lowered): Omit<Routine<Lowered>, "params">;
}

/** How a program is to be rearranged. */
export interface Rewriting {
  /** `args` are the new ones. Only those that read no variable can be built in. */
  readonly plan?: (call: Lowered<"call">, args: readonly Lowered[], site: Site) => CallPlan;
  /** What to work out in place of a body's own ends. */
  readonly ends?: (body: Routine<Lowered>) => readonly Lowered[];
  /** The final state of something that takes the place of a loop, or nothing to keep the loop. */
  readonly loop?: (parts: LoopParts) => Lowered[] | undefined;
}

/** Builds a program again with other functions and loops. No value changes, so the CPU need not know of it. */
export function rewrite(program: Program, { plan = () => [], ends = endsOf, loop: replaced }: Rewriting): Program {
  const build = new Builder();
  const functions = new Map<string, { routine: Subroutine<Lowered>; places: number[] }>();

  function inherit(original: Lowered, made: Lowered): Lowered {
    const label = program.labels.get(original);
    if (program.exactNodes.has(original))
      for (const each of [made, ...made.args.filter(isLiteral)]) build.exactNodes.add(each);
    return label === undefined ? made : build.label(made, label);
  }

  /** The function with some arguments built in, and the places of those that it still takes. */
  function specialised(original: Subroutine<Lowered>, args: readonly Lowered[], fixed: readonly number[]) {
    let places: number[] = [];
    const routine = build.subroutine(original.name, () => {
      const values = original.params.map(({ type, data, bounds }, at) =>
        fixed.includes(at)
          ? args[at]
          : build.variable(type, (data as Variable).name || wishFor(args[at], build.labels), at, bounds),
      );
      const results = body(original, values, { caller: original });
      const used = new Set(postOrder(results));
      const isDeclared = (at: number): boolean => at < original.declared;
      const isKept = (at: number): boolean => used.has(values[at]) || (isDeclared(at) && original.role === "function");
      places = indices(values.length).filter((at) => !fixed.includes(at) && isKept(at));
      return {
        ...original,
        results,
        params: places.map((at) => values[at]),
        declared: places.filter(isDeclared).length,
      };
    });
    return { routine, places };
  }

  function call(node: Lowered<"call">, args: Lowered[], site: Site): Lowered[] {
    const fixed = args.every(isLiteral) ? "inline" : plan(node, args, site);
    if (fixed === "inline") return body(node.data, args, site);
    const key = `${build.id(node.data)} ${build.key(fixed.map((at) => args[at]))} ${fixed}`;
    const { routine, places } = cached(functions, key, () => specialised(node.data, args, fixed));
    // With the unused arguments gone, it may be a constant after all.
    if (fixed.length === 0 && places.every((at) => isLiteral(args[at]))) return body(node.data, args, site);
    return build.call(
      routine,
      places.map((at) => args[at]),
    );
  }

  function loop({ data: original }: Lowered<"loop">, args: Lowered[], site: Site): Lowered[] {
    const size = original.results.length;
    const named = (state: readonly Lowered[]) =>
      indices(size).map((at) => [(original.params[at].data as Variable).name, state[at]] as const);
    function turn(state: readonly Lowered[], index: Lowered) {
      const inner = { ...site, loopDepth: build.depth };
      const made = body(original, [...state, ...args.slice(size)], inner, [original.index, index]);
      return { results: made.slice(0, size), until: made[size] };
    }
    return replaced?.({ build, original, args, named, turn }) ?? build.loop(original, named(args), turn);
  }

  function body(
    routine: Routine<Lowered>,
    args: readonly Lowered[],
    site: Site,
    ...more: [Lowered, Lowered][]
  ): Lowered[] {
    const known = new Map([...bind(routine.params, args), ...more]);
    const meaning: Meaning<Lowered, Lowered> = {
      value: (node, operands) => build.like(node as Exclude<typeof node, Lowered<"variable">>, operands),
      call: (node, operands) => call(node, operands, site),
      loop: (node, operands) => loop(node, operands, site),
      after: inherit,
    };
    return interpret(ends(routine), known, meaning);
  }

  const params = program.params.map(({ type, data }, at) => build.variable(type, (data as Variable).name, at));
  const { labels, exactNodes } = build;
  return { params, roots: body({ params: program.params, results: program.roots }, params, {}), labels, exactNodes };
}

/** How a function is used. */
export interface Usage {
  readonly calls: Lowered<"call">[];
  /** Whether it ever runs inside a loop. */
  isLooped: boolean;
  /** The nodes of its own body. */
  readonly nodes: readonly Lowered[];
}

/** The usage of every function of a program. */
export function usagesOf({ roots }: Program): Map<Subroutine<Lowered>, Usage> {
  const bodies = bodiesOf(roots);
  const usages = new Map<Subroutine<Lowered>, Usage>();
  for (const [body, nodes] of [...bodies].reverse()) {
    const isLooped = "count" in body || Boolean(usages.get(body as Subroutine<Lowered>)?.isLooped);
    for (const node of nodes) {
      if (node.kind !== "call") continue;
      const usage = cached(
        usages,
        node.data,
        (): Usage => ({ calls: [], isLooped: false, nodes: bodies.get(node.data) ?? [] }),
      );
      usage.calls.push(node);
      usage.isLooped ||= isLooped;
    }
  }
  return usages;
}
