import { cached, once } from "../../collections.js";
import { bodiesOf, type Label, type Lowered, type LoweredKind, type Program } from "../ir/lowered.js";
import { endsOf, type Loop, type Routine } from "../ir/parts.js";
import { isNumeric, type NodeType } from "../ir/types.js";
import { bind, fold } from "../ir/walk.js";
import { ANY, union } from "../semantics/bounds.js";
import { LEAST_ROLLED } from "./cost.js";
import { rewrite } from "./rewrite.js";

// Rolls a run of like steps, such as the union of a hundred stars, into one loop over a table of what differs.

/** Steps are compared only this many operations deep. */
const MOST_COMPARED = 200;

/** The node that holds the operands of a step: the step itself, or the call that it is the result of. */
function operationOf(node: Lowered): Lowered | undefined {
  const [call] = node.args;
  if (node.kind === "result") return call.kind === "call" && call.data.results.length === 1 ? call : undefined;
  return node.kind === "primitive" || node.kind === "native" ? node : undefined;
}

/** What two nodes of one kind must share to do the same thing. */
function identityOf({ kind, data }: Lowered): unknown {
  if (kind === "native") return data.name;
  return kind === "swizzle" ? data.join() : data;
}

/** Steps of one operation, each of which takes the one before at the same `place`. */
interface Chain {
  readonly place: number;
  readonly steps: readonly Lowered[];
}

/** The long chains of a body, by their last step. Nothing else uses the other steps. */
function chainsOf(body: Routine<Lowered>, nodes: readonly Lowered[]): Map<Lowered, Chain> {
  const usesOf = once(() => {
    const uses = new Map<Lowered, number>();
    for (const node of [...nodes.flatMap(({ args }) => args), ...endsOf(body), ...body.params])
      uses.set(node, (uses.get(node) ?? 0) + 1);
    return uses;
  });
  function continues(last: Lowered, step: Lowered): boolean {
    const [own, wanted] = [operationOf(step), operationOf(last) as Lowered];
    const isAlike = step.type === last.type && own?.kind === wanted.kind && identityOf(own) === identityOf(wanted);
    return isAlike && usesOf().get(step) === 1;
  }
  const [chains, taken] = [new Map<Lowered, Chain>(), new Set<Lowered>()];
  for (const last of nodes.toReversed()) {
    const operation = operationOf(last);
    if (!operation || taken.has(last)) continue;
    const place = operation.args.findIndex((step) => continues(last, step));
    if (place < 0) continue;
    const steps = [last];
    for (let step = operation.args[place]; continues(last, step); step = (operationOf(step) as Lowered).args[place])
      steps.push(step);
    for (const step of steps) taken.add(step);
    if (steps.length >= LEAST_ROLLED) chains.set(last, { place, steps: steps.reverse() });
  }
  return chains;
}

/** Rolls the chains of one body. Its nodes are only a pattern for `rewrite`, which makes the real ones. */
class Roller {
  /** Nodes that differ only in their constants have the same form. */
  private readonly forms: Map<Lowered, readonly [form: number, height: number]>;
  private readonly ids = new Map<unknown, number>();

  constructor(
    private readonly body: Routine<Lowered>,
    private readonly labels: Map<Lowered, Label>,
    private readonly exactNodes: Set<Lowered>,
  ) {
    this.forms = bind(
      body.params,
      body.params.map((param) => [this.id(param), 0] as const),
    );
  }

  /** The body's ends, with its chains rolled. */
  ends(chains: ReadonlyMap<Lowered, Chain>): Lowered[] {
    const copies = bind(this.body.params, this.body.params);
    const visit = (node: Lowered, args: Lowered[]): Lowered => {
      const chain = chains.get(node);
      if (chain) return this.inherit(node, this.rolled(chain, copies));
      return args.every((arg, at) => arg === node.args[at]) ? node : this.copy(node, args);
    };
    return fold(endsOf(this.body), visit, copies);
  }

  private id(thing: unknown): number {
    return cached(this.ids, thing, () => this.ids.size);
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

  private formOf(root: Lowered): number {
    const visit = (node: Lowered, args: (readonly [number, number])[]): [number, number] => {
      const height = 1 + Math.max(0, ...args.map(([, each]) => each));
      if (node.kind === "constant" && isNumeric(node.type)) return [this.id(node.type), 0];
      if (node.args.length === 0 || height > MOST_COMPARED) return [this.id(node), 0];
      const identity =
        node.kind === "loop"
          ? `${node.data.count} ${endsOf(node.data).map((end) => this.formOf(end))}`
          : identityOf(node);
      const own = [node.kind, node.type, this.id(identity), this.exactNodes.has(node)];
      return [this.id(`${own} ${args.map(([form]) => form)}`), height];
    };
    return fold([root], visit, this.forms)[0][0];
  }

  /** The steps in runs that are alike. The order of a minimum or a maximum is free. */
  private runsOf({ place, steps }: Chain): Lowered[][] {
    const isFree = steps[0].data === "min" || steps[0].data === "max";
    const runs = new Map<string, Lowered[]>();
    let [last, breaks] = ["", 0];
    for (const step of steps) {
      const others = (operationOf(step) as Lowered).args.filter((_, at) => at !== place);
      const form = `${others.map((arg) => this.formOf(arg))} ${this.exactNodes.has(step)}`;
      if (form !== last && !isFree) breaks++;
      cached(runs, `${breaks} ${form}`, () => []).push(step);
      last = form;
    }
    return [...runs.values()];
  }

  private rolled(chain: Chain, copies: ReadonlyMap<Lowered, Lowered>): Lowered {
    const copyOf = (node: Lowered): Lowered => copies.get(node) ?? node;
    const { place, steps } = chain;
    /** Like some steps, but after `before`, and with `operand` for what they have at each other place. */
    const stepLike = (run: readonly Lowered[], before: Lowered, operand: (nodes: Lowered[]) => Lowered): Lowered => {
      const operations = run.map(operationOf) as Lowered[];
      const args = operations[0].args.map((_, at) =>
        at === place ? before : operand(operations.map((each) => each.args[at])),
      );
      // A native's bounds held only for the value that it had before it.
      const data =
        run[0].kind === "native"
          ? { ...run[0].data, bounds: union(steps.map(({ bounds }) => bounds)) }
          : operations[0].data;
      const operation = this.copy(operations[0], args, data);
      return run[0].kind === "result" ? this.copy(run[0], [operation]) : operation;
    };
    let value = copyOf((operationOf(steps[0]) as Lowered).args[place]);
    for (const run of this.runsOf(chain)) {
      if (run.length >= LEAST_ROLLED && value.type === run[0].type) value = this.loopOver(run, value, copyOf, stepLike);
      else for (const step of run) value = stepLike([step], value, ([arg]) => copyOf(arg));
    }
    return value;
  }

  private loopOver(
    run: readonly Lowered[],
    start: Lowered,
    copyOf: (node: Lowered) => Lowered,
    stepLike: (run: readonly Lowered[], before: Lowered, operand: (nodes: Lowered[]) => Lowered) => Lowered,
  ): Lowered {
    const node = (kind: LoweredKind, type: NodeType, args: readonly Lowered[], data: unknown): Lowered =>
      ({ kind, type, args, data, depth: 0, bounds: ANY }) as Lowered;
    const state = node("variable", start.type, [], {
      name: this.labels.get(run[run.length - 1])?.name ?? (run[0].data === "min" ? "nearest" : "total"),
    });
    const index = node("variable", "float", [], { name: "i" });
    const [shared, merged] = [new Set<Lowered>(), new Map<string, Lowered>()];
    /** One node that stands for a node of each turn. */
    const merge = (each: readonly Lowered[], isNested = false): Lowered =>
      cached(merged, each.map((one) => this.id(one)).join(), () => {
        const [first] = each;
        if (each.every((one) => one === first)) {
          if (!isNested) shared.add(first);
          return first;
        }
        if (first.kind === "constant") {
          const columns = first.data.map((_, lane) => ({
            name: "rows",
            values: each.map(({ data }) => (data as number[])[lane]),
          }));
          return node(
            "construct",
            first.type,
            columns.map((column) => node("lookup", "float", [index], column)),
            undefined,
          );
        }
        const args = first.args.map((_, at) =>
          merge(
            each.map((one) => one.args[at]),
            isNested,
          ),
        );
        if (first.kind === "loop") {
          // Its body reads the table too, so it takes the index as one more captured value.
          const { params, results } = first.data;
          const ends = endsOf(first.data).map((_, at) =>
            merge(
              each.map(({ data }) => endsOf(data as Loop<Lowered>)[at]),
              true,
            ),
          );
          const size = results.length;
          const body = {
            params: [...params.slice(0, size), ...args.slice(size), index],
            results: ends.slice(0, size),
            until: ends[size],
          };
          return this.copy(first, [...args, index], { ...first.data, ...body });
        }
        return this.copy(
          first,
          args,
          first.kind === "native" ? { ...first.data, bounds: union(each.map(({ bounds }) => bounds)) } : first.data,
        );
      });
    const results = [stepLike(run, state, merge)];
    const loop: Loop<Lowered> = { count: run.length, index, params: [state, ...shared], results };
    return node("result", start.type, [node("loop", "float", [start, ...[...shared].map(copyOf)], loop)], 0);
  }
}

/** The same program with its long runs as loops. */
export function roll(program: Program): Program {
  const [labels, exactNodes] = [new Map(program.labels), new Set(program.exactNodes)];
  const rolled = new Map<readonly Lowered[], Lowered[]>();
  for (const [body, nodes] of bodiesOf(program.roots)) {
    const chains = chainsOf(body, nodes);
    if (chains.size > 0) rolled.set(body.results, new Roller(body, labels, exactNodes).ends(chains));
  }
  if (rolled.size === 0) return program;
  return rewrite({ ...program, labels, exactNodes }, { ends: (body) => rolled.get(body.results) ?? endsOf(body) });
}
