import { cached } from "../../language/index.js";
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

/** Numbers points. One within `snap` of an earlier one takes its number. */
function vertexFinder(vertices: Point[], snap: number): (point: Point) => number {
  const squares = new Map<string, number[]>();
  const squareAt = (x: number, y: number): string => `${Math.floor(x / snap / 16)} ${Math.floor(y / snap / 16)}`;
  return (point) => {
    const [x, y] = point;
    const known = squares.get(squareAt(x, y))?.find((vertex) => gapBetween(vertices[vertex], point) <= snap);
    if (known !== undefined) return known;
    const touched = new Set(
      [x - snap, x + snap].flatMap((side) => [squareAt(side, y - snap), squareAt(side, y + snap)]),
    );
    for (const square of touched) cached(squares, square, () => []).push(vertices.length);
    return vertices.push(point) - 1;
  };
}

/** Cuts monotone arcs where they meet, and makes one edge of those that then lie on each other. */
export function networkOf(subject: string, arcs: readonly Arc[], snap: number): Network {
  const [vertices, edges]: [Point[], Edge[]] = [[], []];
  const vertexAt = vertexFinder(vertices, snap);
  const between = new Map<string, Edge[]>();
  function add(from: number, to: number, bulge: number): void {
    const others = cached(between, `${Math.min(from, to)} ${Math.max(from, to)}`, () => []);
    const wayOf = (edge: Edge): number => (edge.from === from ? 1 : -1);
    const twin = others.find((edge) => Math.abs(edge.arc.bulge * wayOf(edge) - bulge) * chordOf(edge.arc) <= 2 * snap);
    if (twin) twin.weight += wayOf(twin);
    else
      others.push(edges[edges.push({ from, to, arc: arcBetween(vertices[from], vertices[to], bulge), weight: 1 }) - 1]);
  }
  for (const [at, cuts] of findCuts(subject, arcs, snap).entries()) {
    const arc = arcs[at];
    let [from, passed] = [vertexAt(startOf(arc)), 0];
    for (const [share, point] of [...cuts, [1, endOf(arc)] as Cut]) {
      const to = vertexAt(point);
      if (to === from) continue;
      add(from, to, Math.tan((turnOf(arc) * (share - passed)) / 4));
      [from, passed] = [to, share];
    }
  }
  return { vertices, edges: edges.filter(({ weight }) => weight !== 0) };
}
