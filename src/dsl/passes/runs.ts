import { indices, numbering } from "../../collections.js";
import type { Lowered } from "../ir/lowered.js";
import { endsOf } from "../ir/parts.js";
import { isNumeric } from "../ir/types.js";
import { bind, fold } from "../ir/walk.js";
import { type Chain, MOST_INTERLEAVED } from "./chains.js";
import { LEAST_ROLLED } from "./cost.js";
import { identityOf } from "./trails.js";

// Tells which steps of a chain are alike.

/** Steps are compared only this many operations deep. */
const MOST_COMPARED = 200;

type Numbered = readonly [id: number, height: number];

/** Numbers the steps of one body, so that those which differ only in their constants have the same number. */
export class StepNumbers {
  private readonly id = numbering();
  /** Those of nodes that are the same whichever step reads them. */
  private readonly steady: Map<Lowered, Numbered>;
  private readonly own: ReadonlySet<Lowered>;

  constructor(
    params: readonly Lowered[],
    nodes: readonly Lowered[],
    private readonly exactNodes: ReadonlySet<Lowered>,
  ) {
    this.steady = bind(
      params,
      params.map((param): Numbered => [this.id(param), 0]),
    );
    this.own = new Set([...params, ...nodes]);
  }

  /** The number of each step of a chain. */
  of({ states, varying }: Chain): number[] {
    const isSteady = (node: Lowered): boolean => this.own.has(node) && !varying.has(node);
    const visit = (node: Lowered, parts: Numbered[]): Numbered =>
      isSteady(node) ? this.numberSteady(node) : this.number(node, parts);
    const partsToVisit = (node: Lowered): readonly Lowered[] => (isSteady(node) ? [] : partsOf(node));
    return indices(states.length - 1).map((at) => {
      const slots = states[at].map(({ type }, slot): Numbered => [this.id(`state ${slot} ${type}`), 0]);
      const numbers = fold(states[at + 1], visit, bind(states[at], slots), partsToVisit);
      return this.id(`${slots} to ${numbers}`);
    });
  }

  private numberSteady(root: Lowered): Numbered {
    return (
      this.steady.get(root) ??
      fold([root], (node, parts: Numbered[]) => this.number(node, parts), this.steady, partsOf)[0]
    );
  }

  private number(node: Lowered, parts: readonly Numbered[]): Numbered {
    if (node.kind === "constant" && isNumeric(node.type)) return [this.id(node.type), 0];
    const height = parts.reduce((most, part) => Math.max(most, part[1] + 1), 0);
    if (height === 0 || height > MOST_COMPARED) return [this.id(node), 0];
    const identity =
      node.kind === "loop" ? `${node.data.count} ${node.data.results.length} ${node.args.length}` : identityOf(node);
    let key = `${node.kind} ${node.type} ${this.id(identity)} ${this.exactNodes.has(node)}`;
    for (const part of parts) key += ` ${part[0]}`;
    return [this.id(key), height];
  }
}

const partsOf = (node: Lowered): readonly Lowered[] =>
  node.kind === "loop" ? node.args.concat(endsOf(node.data)) : node.args;

/** Steps of a chain that repeat: from the step `first`, some `turns` of `period` steps each. */
export interface Run {
  readonly first: number;
  readonly period: number;
  readonly turns: number;
}

/** Fewer turns than this read better written out, however many steps each has. */
const LEAST_TURNS = 4;

/** The runs that are worth a loop, given the number of each step. */
export function runsIn(numbers: readonly number[]): Run[] {
  function runOf(first: number, period: number): Run {
    let end = first + period;
    while (end < numbers.length && numbers[end] === numbers[end - period]) end++;
    return { first, period, turns: Math.floor((end - first) / period) };
  }
  const runs: Run[] = [];
  for (let first = 0; first + LEAST_ROLLED <= numbers.length; ) {
    const long = indices(MOST_INTERLEAVED)
      .map((at) => runOf(first, at + 1))
      .filter(({ period, turns }) => turns >= LEAST_TURNS && period * turns >= LEAST_ROLLED);
    const [run] = long.sort((a, b) => b.period * b.turns - a.period * a.turns);
    if (run) runs.push(run);
    first += run ? run.period * run.turns : 1;
  }
  return runs;
}
