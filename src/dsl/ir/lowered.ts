import { cached } from "../../collections.js";
import type { Bounds, Routine, SharedData } from "./parts.js";
import { laneCount, type NodeType } from "./types.js";
import { ownNodes } from "./walk.js";

export type LoweredKind = keyof SharedData<unknown>;

/**
 * One node of a lowered program. It has no built-ins and no marks, and equal nodes are the same object. A matrix is
 * only built, passed and taken apart.
 */
export type Lowered<K extends LoweredKind = LoweredKind> = {
  [Each in K]: {
    /** Tells it from the others of its program. */
    readonly id: number;
    readonly kind: Each;
    readonly type: NodeType;
    readonly args: readonly Lowered[];
    readonly data: SharedData<Lowered>[Each];
    /** 0 if constant, 1 if it reads inputs, and more for each function or loop whose variables it reads. */
    readonly depth: number;
    readonly bounds: Bounds;
  };
}[K];

/** A name for a value. The value is given a variable for it, unless the name is only a hint. */
export interface Label {
  readonly name: string;
  readonly isHint?: boolean;
}

export type Labels = ReadonlyMap<Lowered, Label>;

/** What every back end starts from. */
export interface Program {
  /** Variables that the back end gives a value, as to a function that is called from outside. */
  readonly params: readonly Lowered[];
  readonly roots: readonly Lowered[];
  /** What the author called some of the values. */
  readonly labels: Labels;
  /** In native precision, the nodes that must be exact all the same. */
  readonly exactNodes: ReadonlySet<Lowered>;
}

/** Whether a node is a constant, or a matrix of them. */
export const isLiteral = (node: Lowered): boolean =>
  node.kind === "constant" || (node.kind === "construct" && node.args.every(isLiteral));

/** One component of a node. */
export type Lane = readonly [source: Lowered, index: number];

function addLanes(node: Lowered, lanes: Lane[]): Lane[] {
  if (node.kind === "construct") for (const part of node.args) addLanes(part, lanes);
  else if (node.kind === "swizzle") for (const index of node.data) lanes.push([node.args[0], index]);
  else for (let index = 0, count = laneCount(node.type); index < count; index++) lanes.push([node, index]);
  return lanes;
}

/** Looks through constructors and swizzles to where each component comes from. */
export const laneSources = (node: Lowered): Lane[] => addLanes(node, []);

/** The same for some nodes, end to end. */
export const lanesOfAll = (nodes: readonly Lowered[]): Lane[] =>
  nodes.reduce((lanes: Lane[], node) => addLanes(node, lanes), []);

/** The number in a lane, if that is a constant. */
export const numberIn = (lane: Lane): number | undefined =>
  lane[0].kind === "constant" ? lane[0].data[lane[1]] : undefined;

type Bodies = ReadonlyMap<Routine<Lowered>, readonly Lowered[]>;

/** Several passes ask about the same program, which never changes. */
const searched = new WeakMap<readonly Lowered[], Bodies>();

/** Every body that some roots reach, each after those inside it. The last is that of the roots themselves. */
export const bodiesOf = (roots: readonly Lowered[]): Bodies => cached(searched, roots, () => findBodies(roots));

function findBodies(roots: readonly Lowered[]): Bodies {
  const bodies = new Map<Routine<Lowered>, Lowered[]>();
  function search(routine: Routine<Lowered>): void {
    const nodes = ownNodes(routine);
    for (const node of nodes)
      if ((node.kind === "call" || node.kind === "loop") && !bodies.has(node.data)) search(node.data);
    bodies.set(routine, nodes);
  }
  search({ params: [], results: roots });
  return bodies;
}
