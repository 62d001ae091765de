import { indices } from "../../collections.js";
import type { Lowered } from "../ir/lowered.js";
import { postOrder } from "../ir/walk.js";
import { costOf } from "./cost.js";
import type { Trail } from "./trails.js";

// Cuts the work along a trail into steps, and finds all that each hands to the next. Layers hand on an alpha and a depth
// beside the colour, and a loop that left those out would sample each shape again for them.

/** The most steps that take turns, as a shadow, a fill and a stroke do. A value that serves more is common to all. */
export const MOST_INTERLEAVED = 8;

/** The most values that steps may hand on, on average. */
const MOST_CARRIED = 24;

/** The part of a body that a chain may be found in. */
export interface Graph {
  readonly params: readonly Lowered[];
  usersOf(node: Lowered): readonly Lowered[];
}

/** The steps in which a node has its sources. */
interface Span {
  /** 0 if it reads the trail. */
  readonly first: number;
  /** The step that it belongs to. */
  readonly step: number;
  /** It follows from a loop, and so must not be worked out twice. */
  readonly isDear: boolean;
  /** The last step that reads it. */
  lastUse: number;
}

/** Steps, each of which reads only the state before it and values that no step changes. */
export interface Chain {
  /** The state before the first step, and after each. */
  readonly states: readonly (readonly Lowered[])[];
  /** Every node that follows from some step. */
  readonly varying: ReadonlyMap<Lowered, unknown>;
  /** If each step is one minimum or maximum, so that their order is free, the place of the state among its arguments. */
  readonly freePlace?: number;
}

/** The step that first needs each node, for those that only a few steps do. `spine` has the trail's value after each. */
function ownersOf(spine: readonly Lowered[], { params }: Graph): Map<Lowered, number> {
  const seen = new Set(params);
  const cones = spine.map((value) => postOrder([value], undefined, seen));
  const [owners, lastReaders] = [new Map<Lowered, number>(), new Map<Lowered, number>()];
  for (let step = spine.length - 1; step > 0; step--) {
    for (const node of cones[step].reverse()) {
      const isCommon = node !== spine[step] && (lastReaders.get(node) as number) > step + MOST_INTERLEAVED;
      if (!isCommon && node.args.length > 0) owners.set(node, step);
      for (const arg of node.args)
        lastReaders.set(arg, Math.max(lastReaders.get(arg) ?? 0, isCommon ? Infinity : step));
    }
  }
  return owners;
}

function spansOf(spine: readonly Lowered[], graph: Graph): Map<Lowered, Span> {
  const owners = ownersOf(spine, graph);
  const spans = new Map<Lowered, Span>();
  for (const node of postOrder([...owners.keys()], graph.usersOf).reverse()) {
    // A result stays with its call, which is no value and cannot be handed on.
    const owner = node.kind === "result" && spans.has(node.args[0]) ? undefined : owners.get(node);
    const sources = node.args.flatMap((arg) => spans.get(arg) ?? []);
    let [first, step] = [owner ?? Infinity, owner ?? 0];
    let isDear = node.kind === "loop" || (node.kind === "call" && costOf(node.data, Infinity).iterations > 0);
    for (const source of sources) {
      first = Math.min(first, source.first);
      step = Math.max(step, source.step);
      isDear ||= source.isDear;
    }
    for (const source of sources) source.lastUse = Math.max(source.lastUse, step);
    spans.set(node, { first: node === spine[step] ? 0 : first, step, isDear, lastUse: step });
  }
  return spans;
}

/** Each way to cut a trail into steps, as the value before the first and after each. */
const spinesOf = ({ nodes, places }: Trail): Lowered[][] =>
  indices(places.length)
    .filter((offset) => nodes[offset].kind !== "call")
    .map((offset) => nodes.filter((_, at) => at % places.length === offset).reverse());

/** The cut of a trail that the fewest values cross. */
function bestCut(trail: Trail, graph: Graph): { spine: Lowered[]; spans: Map<Lowered, Span> } {
  const cuts = [];
  for (const spine of spinesOf(trail)) {
    const spans = spansOf(spine, graph);
    let crossings = 0;
    for (const { step, lastUse } of spans.values()) crossings += lastUse - step;
    if (crossings < spine.length) return { spine, spans };
    cuts.push({ spine, spans, crossings });
  }
  return cuts.reduce((best, cut) => (cut.crossings < best.crossings ? cut : best));
}

/** The chain along a trail, unless its steps hand on too much. */
export function chainOf(trail: Trail, graph: Graph): Chain | undefined {
  const { spine, spans } = bestCut(trail, graph);
  // What has all its sources in one step, and is cheap, is worked out again by a later step that needs it.
  const carried = [...spans].filter(([, span]) => span.lastUse > span.step && (span.first < span.step || span.isDear));
  const crossings = carried.reduce((sum, [, { step, lastUse }]) => sum + lastUse - step, 0);
  if (crossings > MOST_CARRIED * spine.length) return undefined;
  const states = spine.map((value) => [value]);
  // Nodes are numbered in the order in which they were made, which is the same in each step.
  for (const [node, { step, lastUse }] of carried.sort(([a], [b]) => a.id - b.id))
    for (let at = step; at < lastUse; at++) if (node !== spine[at]) states[at].push(node);
  // Nothing shows which values the last step would hand on beside the trail's, so it stays out.
  if (states.some((state) => state.length > 1)) return { states: states.slice(0, -1), varying: spans };
  const [place] = trail.places;
  const isFree =
    trail.places.length === 1 &&
    (spine[1].data === "min" || spine[1].data === "max") &&
    spine.slice(1).every(({ args }) => spans.get(args[1 - place])?.first !== 0);
  return { states, varying: spans, freePlace: isFree ? place : undefined };
}
