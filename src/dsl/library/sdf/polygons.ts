import {
  asFloat,
  asSizes,
  asVec2,
  checkWhole,
  type Float,
  type FloatLike,
  indices,
  type NoMore,
  numbersIn,
  refuseExtra,
  reject,
  type Vec2,
  type Vec2Like,
} from "../../language/index.js";
import { arcBetween, type Point } from "../paths/arc.js";
import { lipschitzOf, outlineGeometry } from "../paths/outlines.js";
import { type Corner, closed, edges, outline } from "./edges.js";
import { leaf } from "./primitive.js";
import { Shape } from "./shape.js";

/** With more points than this, all constant, the edges become a table, as a path's do. */
const MOST_UNROLLED = 12;

function toPoints(caller: string, points: readonly Vec2Like[], least: number): Vec2[] {
  if (!Array.isArray(points) || points.length < least)
    reject(`${caller}: points`, `an array of at least ${least} points`, points);
  return Array.from(points, (point, at) => asVec2(`${caller}: points[${at}]`, point));
}

/** The straight edges from each point to the next. */
function chain(name: string, points: readonly Vec2[], isClosed: boolean): Shape {
  const numbers = points.map(numbersIn);
  const ends = numbers.includes(undefined) ? [] : (numbers as unknown as Point[]);
  const arcs = ends.slice(1).map((end, at) => arcBetween(ends[at], end));
  if (points.length <= MOST_UNROLLED || arcs.length === 0) {
    const corners = points.map(({ x, y }): Corner => [x, y]);
    const open = (p: Vec2): Float => edges(p, corners).x.sqrt();
    const lipschitz = () => (arcs.length > 0 ? lipschitzOf(arcs) : undefined);
    return new Shape(leaf("field", name, { ...outline(corners), ...(isClosed ? { lipschitz } : { distance: open }) }));
  }
  return new Shape(
    leaf(
      "field",
      name,
      outlineGeometry(name, () => [{ arcs, isClosed }], isClosed ? "evenodd" : "none"),
    ),
  );
}

const closedChain = (name: string, corners: readonly Vec2[]): Shape => chain(name, [...corners, corners[0]], true);

/** Any polygon, concave too, with its points in either order. Where it crosses itself, the even-odd rule holds. */
export function polygon(points: readonly Vec2Like[], ...extra: NoMore): Shape {
  refuseExtra("sdf.polygon", extra);
  return closedChain("polygon", toPoints("polygon", points, 3));
}

/** Straight lines from each point to the next. It has no inside: stroke it, or `offset` it. */
export function polyline(points: readonly Vec2Like[], ...extra: NoMore): Shape {
  refuseExtra("sdf.polyline", extra);
  return chain("polyline", toPoints("polyline", points, 2), false);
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
