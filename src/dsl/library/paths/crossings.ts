import { indices, LIMITS } from "../../language/index.js";
import { type Arc, distanceTo, endOf, type Point, shareAt, sideOf, startOf } from "./arc.js";
import { stripsFor } from "./strips.js";

/** An arc is a rational quadratic in t, whose middle control point has this weight. */
const weightOf = ({ bulge }: Arc): number => (1 - bulge * bulge) / (1 + bulge * bulge);

function rationalPoint(arc: Arc, t: number): Point {
  const { x0, y0, x1, y1, bulge } = arc;
  const weight = weightOf(arc);
  const lean = bulge / (1 + bulge * bulge);
  const apexX = (weight * (x0 + x1)) / 2 + lean * (y1 - y0);
  const apexY = (weight * (y0 + y1)) / 2 - lean * (x1 - x0);
  const early = (1 - t) * (1 - t);
  const middle = 2 * t * (1 - t);
  const late = t * t;
  const total = early + middle * weight + late;
  return [(early * x0 + middle * apexX + late * x1) / total, (early * y0 + middle * apexY + late * y1) / total];
}

/** The points of one arc that lie on the circle of another. */
function onCircle(arc: Arc, other: Arc): Point[] {
  // The other's equation along it is a quadratic too, and three values give that.
  const first = sideOf(other, arc.x0, arc.y0);
  const last = sideOf(other, arc.x1, arc.y1);
  const middle = rationalPoint(arc, 0.5);
  const halfway = (sideOf(other, middle[0], middle[1]) * (1 + weightOf(arc))) / 2;
  const square = 2 * (first + last) - 4 * halfway;
  const linear = 4 * halfway - 3 * first - last;
  const far = -(linear + (linear < 0 ? -1 : 1) * Math.sqrt(linear * linear - 4 * square * first)) / 2;
  return [far / square, first / far].filter((t) => t > 0 && t < 1).map((t) => rationalPoint(arc, t));
}

/** Visits each pair of arcs whose boxes are within `snap`. The second of a pair starts further left. */
function forNeighbours(arcs: readonly Arc[], snap: number, visit: (at: number, other: number) => void): void {
  // A line sweeps from left to right, and each arc meets only those of its strips that the line is still in.
  const strips = stripsFor<number>(arcs);
  const lefts = arcs.map(({ x0, x1 }) => Math.min(x0, x1));
  const lastMet = new Int32Array(arcs.length).fill(-1);
  function meet(at: number, swept: number[], bottom: number, top: number): void {
    let kept = 0;
    for (let place = 0; place < swept.length; place++) {
      const other = swept[place];
      const { x0, y0, x1, y1 } = arcs[other];
      if (Math.max(x0, x1) < lefts[at] - snap) continue;
      swept[kept++] = other;
      if (lastMet[other] !== at && Math.min(y0, y1) <= top && Math.max(y0, y1) >= bottom) visit(at, other);
      lastMet[other] = at;
    }
    swept[kept++] = at;
    while (swept.length > kept) swept.pop();
  }
  for (const at of indices(arcs.length).sort((a, b) => lefts[a] - lefts[b])) {
    const bottom = Math.min(arcs[at].y0, arcs[at].y1) - snap;
    const top = Math.max(arcs[at].y0, arcs[at].y1) + snap;
    for (let strip = strips.at(bottom); strip <= strips.at(top); strip++) meet(at, strips.lists[strip], bottom, top);
  }
}

/** A point of an arc, and how far along that it is. */
export type Cut = readonly [share: number, point: Point];

/** For each monotone arc, where another crosses it, or ends within `snap` of it, in order along it. */
export function findCuts(subject: string, arcs: readonly Arc[], snap: number): Cut[][] {
  const cuts = arcs.map((): Cut[] => []);
  let count = 0;
  function cut(at: number, point: Point): boolean {
    const { x0, y0, x1, y1 } = arcs[at];
    if ((point[0] === x0 && point[1] === y0) || (point[0] === x1 && point[1] === y1)) return false;
    if (distanceTo(arcs[at], point) > snap) return false;
    if (++count > 2 * LIMITS.pathCrossings)
      throw new RangeError(
        `${subject} crosses itself more than ${LIMITS.pathCrossings} times. Draw it as several paths, or with sdf.polygon().`,
      );
    return cuts[at].push([shareAt(arcs[at], point), point]) > 0;
  }
  forNeighbours(arcs, snap, (at, other) => {
    for (const point of onCircle(arcs[at], arcs[other])) if (cut(other, point)) cut(at, point);
    cut(at, startOf(arcs[other]));
    cut(other, startOf(arcs[at]));
    cut(at, endOf(arcs[other]));
    cut(other, endOf(arcs[at]));
  });
  for (const list of cuts) if (list.length > 1) list.sort((a, b) => a[0] - b[0]);
  return cuts;
}
