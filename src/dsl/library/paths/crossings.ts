import { LIMITS } from "../../language/index.js";
import { type Arc, boxOf, distanceTo, endOf, type Point, shareAt, sideOf, startOf } from "./arc.js";

/** The points of one arc that lie on the circle of another. */
function onCircle({ x0, y0, x1, y1, bulge }: Arc, other: Arc): Point[] {
  // The arc is a rational quadratic, so the other's equation along it is a quadratic too, and three values give that.
  const weight = (1 - bulge * bulge) / (1 + bulge * bulge);
  const lean = bulge / (1 + bulge * bulge);
  const [apexX, apexY] = [(weight * (x0 + x1)) / 2 + lean * (y1 - y0), (weight * (y0 + y1)) / 2 - lean * (x1 - x0)];
  function pointAt(t: number): Point {
    const [early, middle, late] = [(1 - t) ** 2, 2 * t * (1 - t), t * t];
    const total = early + middle * weight + late;
    return [(early * x0 + middle * apexX + late * x1) / total, (early * y0 + middle * apexY + late * y1) / total];
  }
  const [first, last] = [sideOf(other, x0, y0), sideOf(other, x1, y1)];
  const halfway = (sideOf(other, ...pointAt(0.5)) * (1 + weight)) / 2;
  const [square, linear] = [2 * (first + last) - 4 * halfway, 4 * halfway - 3 * first - last];
  const far = -(linear + (linear < 0 ? -1 : 1) * Math.sqrt(linear * linear - 4 * square * first)) / 2;
  return [far / square, first / far].filter((t) => t > 0 && t < 1).map(pointAt);
}

/** A point of an arc, and how far along that it is. */
export type Cut = readonly [share: number, point: Point];

/** For each monotone arc, where another crosses it, or ends within `snap` of it, in order along it. */
export function findCuts(subject: string, arcs: readonly Arc[], snap: number): Cut[][] {
  const cuts = arcs.map((): Cut[] => []);
  const boxes = arcs.map((arc) => boxOf([arc]));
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

  // A line sweeps from left to right, and each arc meets only those that the line is still in.
  let swept: number[] = [];
  for (const at of [...arcs.keys()].sort((a, b) => boxes[a][0] - boxes[b][0])) {
    const [left, bottom, , top] = boxes[at];
    swept = swept.filter((other) => boxes[other][2] >= left - snap);
    for (const other of swept) {
      if (boxes[other][1] > top + snap || boxes[other][3] < bottom - snap) continue;
      for (const point of onCircle(arcs[at], arcs[other])) if (cut(other, point)) cut(at, point);
      for (const end of [startOf, endOf]) {
        cut(at, end(arcs[other]));
        cut(other, end(arcs[at]));
      }
    }
    swept.push(at);
  }
  for (const list of cuts) list.sort(([a], [b]) => a - b);
  return cuts;
}
