import { type Arc, arcBetween, chordOf, endOf, gapBetween, type Point, reversed, startOf, turnOf } from "./arc.js";
import { type Cut, findCuts } from "./crossings.js";

/** An arc from one numbered vertex to another. */
export interface Link {
  readonly from: number;
  readonly to: number;
  readonly arc: Arc;
}

/** A link, and how many more times it is drawn forwards than backwards. */
export interface Edge extends Link {
  weight: number;
}

/** Arcs that meet only at their ends. */
export interface Network {
  readonly vertices: readonly Point[];
  readonly edges: readonly Edge[];
}

export const flipped = ({ from, to, arc }: Link): Link => ({ from: to, to: from, arc: reversed(arc) });

/** 2^32 over the golden ratio, for Knuth's multiplicative hash. */
const GOLDEN = 0x9e3779b1;

/** Numbers about `count` points. One within `snap` of an earlier one takes its number. */
function vertexFinder(vertices: Point[], count: number, snap: number): (point: Point) => number {
  // A hash table of squares, each with a linked list of the vertices that reach into it, the latest first.
  const shift = Math.clz32(2 * count);
  const heads = new Int32Array(2 ** (32 - shift)).fill(-1);
  const [listed, next]: number[][] = [[], []];
  const squareAt = (value: number): number => Math.floor(value / snap / 16);
  const slotOf = (column: number, row: number): number => Math.imul(Math.imul(column, GOLDEN) ^ row, GOLDEN) >>> shift;
  function list(vertex: number, column: number, row: number): void {
    const slot = slotOf(column, row);
    next.push(heads[slot]);
    heads[slot] = listed.push(vertex) - 1;
  }
  return (point) => {
    let known = -1;
    for (let at = heads[slotOf(squareAt(point[0]), squareAt(point[1]))]; at >= 0; at = next[at])
      if (gapBetween(vertices[listed[at]], point) <= snap) known = listed[at];
    if (known >= 0) return known;
    const left = squareAt(point[0] - snap);
    const right = squareAt(point[0] + snap);
    const bottom = squareAt(point[1] - snap);
    const top = squareAt(point[1] + snap);
    list(vertices.length, left, bottom);
    if (right > left) list(vertices.length, right, bottom);
    if (top > bottom) list(vertices.length, left, top);
    if (right > left && top > bottom) list(vertices.length, right, top);
    return vertices.push(point) - 1;
  };
}

/** Cuts monotone arcs where they meet, and makes one edge of those that then lie on each other. */
export function networkOf(subject: string, arcs: readonly Arc[], snap: number): Network {
  const [vertices, edges]: [Point[], Edge[]] = [[], []];
  const cuts = findCuts(subject, arcs, snap);
  const vertexAt = vertexFinder(
    vertices,
    cuts.reduce((sum, { length }) => sum + length + 1, 1),
    snap,
  );
  /** Edges by the later of their vertices. */
  const ending: Edge[][] = [];
  function add(from: number, to: number, bulge: number): void {
    const others = ending[Math.max(from, to)];
    for (const edge of others ?? []) {
      const way = edge.from === from ? 1 : -1;
      if (edge.from + edge.to === from + to && Math.abs(edge.arc.bulge * way - bulge) * chordOf(edge.arc) <= 2 * snap) {
        edge.weight += way;
        return;
      }
    }
    const edge = { from, to, arc: arcBetween(vertices[from], vertices[to], bulge), weight: 1 };
    edges.push(edge);
    if (others) others.push(edge);
    else ending[Math.max(from, to)] = [edge];
  }
  function addPieces(arc: Arc, own: readonly Cut[]): void {
    let from = vertexAt(startOf(arc));
    let passed = 0;
    for (let at = 0; at <= own.length; at++) {
      const share = at < own.length ? own[at][0] : 1;
      const to = vertexAt(at < own.length ? own[at][1] : endOf(arc));
      if (to === from) continue;
      add(from, to, Math.tan((turnOf(arc) * (share - passed)) / 4));
      from = to;
      passed = share;
    }
  }
  for (let at = 0; at < arcs.length; at++) addPieces(arcs[at], cuts[at]);
  return { vertices, edges: edges.filter(({ weight }) => weight !== 0) };
}
