import {
  asFloat,
  asSizes,
  asVec2,
  checkWhole,
  type Float,
  type FloatLike,
  HUGE,
  indices,
  lookUp,
  loop,
  type NoMore,
  numbersIn,
  refuseExtra,
  reject,
  toColumns,
  type Vec2,
  type Vec2Like,
  vec2,
} from "../../language/index.js";
import { type Corner, closed, edges, FAR, nearerEdge, outline, signedDistance, straightEdge } from "./edges.js";
import { leaf } from "./primitive.js";
import { Shape } from "./shape.js";

/** With more points than this, all constant, the edges become rows of one loop. */
const MOST_UNROLLED = 12;

function toPoints(caller: string, points: readonly Vec2Like[], least: number): Vec2[] {
  if (!Array.isArray(points) || points.length < least)
    reject(`${caller}: points`, `an array of at least ${least} points`, points);
  return Array.from(points, (point, at) => asVec2(`${caller}: points[${at}]`, point));
}

/** The straight edges from each point to the next. `finish` makes a distance of what they give. */
function chain(name: string, points: readonly Vec2[], finish: (edges: Vec2) => Float): Shape {
  const numbers = points.map(numbersIn);
  if (points.length <= MOST_UNROLLED || numbers.includes(undefined)) {
    const corners = points.map(({ x, y }): Corner => [x, y]);
    return new Shape(leaf("field", name, { ...outline(corners), distance: (p) => finish(edges(p, corners)) }));
  }
  const ends = numbers as number[][];
  const rows = ends.slice(1).map(([x1, y1], at) => {
    const [x0, y0] = ends[at];
    const length = Math.hypot(x1 - x0, y1 - y0);
    return [x0, y0, y1, length ? (x1 - x0) / length : 1, length ? (y1 - y0) / length : 0, length];
  });
  const [edgeTable, pointTable] = [toColumns(`${name}Edges`, rows), toColumns(`${name}Points`, ends)];
  function distance(p: Vec2): Float {
    const { nearest } = loop(rows.length, { nearest: vec2(FAR * FAR, 1) }, ({ nearest }, i) => {
      const [x0, y0, y1, ...axis] = edgeTable.map((column) => lookUp(column, i));
      return { nearest: nearerEdge(nearest, straightEdge(p, [x0, y0], y1, axis)) };
    });
    return finish(nearest);
  }
  const extent = (u: Vec2): Float =>
    loop(ends.length, -HUGE, (most, i) => most.max(u.dot(pointTable.map((column) => lookUp(column, i)))));
  return new Shape(leaf("field", name, { distance, extent }));
}

const closedChain = (name: string, corners: readonly Vec2[]): Shape =>
  chain(name, [...corners, corners[0]], signedDistance);

/** Any polygon, concave too, with its points in either order. Where it crosses itself, the even-odd rule holds. */
export function polygon(points: readonly Vec2Like[], ...extra: NoMore): Shape {
  refuseExtra("sdf.polygon", extra);
  return closedChain("polygon", toPoints("polygon", points, 3));
}

/** Straight lines from each point to the next. It has no inside: stroke it, or `offset` it. */
export function polyline(points: readonly Vec2Like[], ...extra: NoMore): Shape {
  refuseExtra("sdf.polyline", extra);
  return chain("polyline", toPoints("polyline", points, 2), ({ x }) => x.sqrt());
}

/**
 * A closed outline of lines and arcs. A corner is [x, y], or [x, y, bulge] if the edge that leaves it is an arc: the
 * tangent of a quarter of its angle, as in DXF. 1 is a half circle, outwards if the corners run counter-clockwise.
 */
export function arcPolygon(corners: readonly (readonly FloatLike[])[], ...extra: NoMore): Shape {
  refuseExtra("sdf.arcPolygon", extra);
  if (!Array.isArray(corners) || corners.length < 2)
    reject("arcPolygon: corners", "an array of at least 2 corners", corners);
  const checked = Array.from(corners, (corner: readonly FloatLike[], at): Corner => {
    const subject = `arcPolygon: corners[${at}]`;
    if (!Array.isArray(corner) || corner.length < 2 || corner.length > 3)
      reject(subject, "[x, y] or [x, y, bulge]", corner);
    return [
      asFloat(subject, corner[0]),
      asFloat(subject, corner[1]),
      corner.length === 3 ? asFloat(subject, corner[2]) : 0,
    ];
  });
  return new Shape(leaf("field", "arcPolygon", outline(closed(checked))));
}

/** A staircase that climbs to the right and fills a box of [width, height]. `steps` is a plain number. */
export function stairs(size: Vec2Like, steps: number, ...extra: NoMore): Shape {
  refuseExtra("sdf.stairs", extra);
  const extent = asSizes("stairs: size", size);
  const treads = indices(checkWhole("stairs: steps", steps, 1, 64)).flatMap((step) => [
    [step, step],
    [step, step + 1],
  ]);
  return closedChain(
    "stairs",
    [...treads, [steps, steps], [steps, 0]].map(([x, y]) => extent.mul([x / steps - 0.5, y / steps - 0.5])),
  );
}
