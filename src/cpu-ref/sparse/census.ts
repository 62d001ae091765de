import { bodiesOf, type Lowered, type Program } from "../../dsl/ir/lowered.js";
import type { Routine } from "../../dsl/ir/parts.js";
import { laneCount } from "../../dsl/ir/types.js";

/** What a body holds, with its calls written out. */
export interface Tally {
  /** Its own nodes, each after its arguments. */
  readonly nodes: readonly Lowered[];
  /** Its scalar steps, with the body of each loop counted once. */
  size: number;
  /** Its refining loops, at every turn of the loops around them: as a rule, the shapes that it paints. */
  covers: number;
  /** Its primitive shapes, at every turn. */
  shapes: number;
  /** The places where it takes the least or the greatest of two values, neither a constant. */
  joins: number;
  /** The places where it holds a value to a constant, or compares it. */
  clamps: number;
  /** The rounds of its hashes, at every turn. */
  hashes: number;
  /** Its distances to outlines in tables. */
  paths: number;
  /** How often it reads a param or an input itself, and not as an argument. */
  reads: number;
}

export type Census = ReadonlyMap<Routine<Lowered>, Tally>;

function count(tally: Tally, node: Lowered, census: Census): void {
  if (node.kind === "input" || node.kind === "param" || node.kind === "textureSize") tally.reads++;
  else if (node.kind === "lookup" || node.kind === "texel") tally.size++;
  else if (node.kind === "primitive") {
    const { data: name, args } = node;
    tally.size += laneCount(node.type);
    if (name === "stir") tally.hashes++;
    if (name === "step" || name === "lessThan" || name === "lessThanEqual") tally.clamps++;
    if (name === "min" || name === "max") tally[args[0].depth > 0 && args[1].depth > 0 ? "joins" : "clamps"]++;
  } else if (node.kind === "call" || node.kind === "loop") {
    const inner = census.get(node.data) as Tally;
    const isCover = node.kind === "loop" && Boolean(node.data.isRefining);
    const turns = node.kind === "loop" && !isCover ? node.data.count : 1;
    const isShape = node.kind === "call" && (node.data.role === "primitive" || node.data.lipschitz !== undefined);
    tally.size += inner.size;
    tally.covers += Number(isCover) + turns * inner.covers;
    tally.shapes += isShape ? 1 : turns * inner.shapes;
    tally.joins += isShape ? 1 : inner.joins;
    tally.clamps += isShape || isCover ? 0 : inner.clamps;
    tally.hashes += turns * inner.hashes;
    tally.paths += isShape
      ? Number(node.data.lipschitz !== undefined && inner.nodes.some(({ kind }) => kind === "loop"))
      : inner.paths;
    tally.reads += inner.reads;
  }
}

/** The tally of every body of a program, and that of the whole. */
export function censusOf({ roots }: Program): [Census, whole: Tally] {
  const census = new Map<Routine<Lowered>, Tally>();
  let tally!: Tally;
  for (const [body, nodes] of bodiesOf(roots)) {
    tally = { nodes, size: 0, covers: 0, shapes: 0, joins: 0, clamps: 0, hashes: 0, paths: 0, reads: 0 };
    for (const node of nodes) count(tally, node, census);
    census.set(body, tally);
  }
  return [census, tally];
}
