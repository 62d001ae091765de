import {
  asFloat,
  asSize,
  asSizes,
  asVec2,
  checkCount,
  checkWhole,
  type FloatLike,
  foldRows,
  indices,
  reject,
  type Sizes,
  toFinite,
  type Vec2,
  type Vec2Like,
  vec2,
} from "../../language/index.js";
import {
  type Corner,
  closed,
  edges,
  FAR,
  foldX,
  nearer,
  outlineDistance,
  signedDistance,
  straightEdge,
} from "./outline.js";
import { Shape } from "./shape.js";

/** With more points than this, all constant, the edges become rows of one loop. */
const MOST_UNROLLED = 12;

function toPoints(caller: string, points: readonly Vec2Like[], least: number): Vec2[] {
  if (!Array.isArray(points) || points.length < least)
    reject(`${caller}: points`, `an array of at least ${least} points`, points);
  return Array.from(points, (point, at) => asVec2(`${caller}: points[${at}]`, point));
}

function chain(points: readonly Vec2[]): (p: Vec2) => Vec2 {
  if (points.length <= MOST_UNROLLED || points.some(({ node }) => node.kind !== "constant")) {
    return (p) =>
      edges(
        p,
        points.map(({ x, y }) => [x, y]),
      );
  }
  const rows = points.slice(1).map((point, at) => {
    const [[x0, y0], [x1, y1]] = [points[at], point].map(({ node }) => node.data as readonly number[]);
    const length = Math.hypot(x1 - x0, y1 - y0);
    return [x0, y0, y1, length, length ? (x1 - x0) / length : 1, length ? (y1 - y0) / length : 0];
  });
  const table = indices(6).map((column) => rows.map((row) => toFinite(row[column])));
  return (p) =>
    foldRows(table, rows.length, { nearest: vec2(FAR * FAR, 1) }, ({ nearest }, [x0, y0, y1, length, dx, dy]) => ({
      nearest: nearer(nearest, straightEdge(p, [x0, y0], y1, [dx, dy], length)),
    })).nearest;
}

/** Any polygon, concave too, with its points in either order. Where it crosses itself, the even-odd rule holds. */
export function polygon(points: readonly Vec2Like[]): Shape {
  checkCount("sdf.polygon(points)", arguments);
  const corners = toPoints("polygon", points, 3);
  const edgesAt = chain([...corners, corners[0]]);
  return new Shape((p) => signedDistance(edgesAt(p)));
}

/** Straight lines from each point to the next. It has no inside: stroke it, or `offset` it. */
export function polyline(points: readonly Vec2Like[]): Shape {
  checkCount("sdf.polyline(points)", arguments);
  const edgesAt = chain(toPoints("polyline", points, 2));
  return new Shape((p) => edgesAt(p).x.sqrt());
}

/**
 * A closed outline of lines and arcs. A corner is [x, y], or [x, y, bulge] if the edge that leaves it is an arc: the
 * tangent of a quarter of its angle, as in DXF. 1 is a half circle, outwards if the corners run counter-clockwise.
 */
export function arcPolygon(corners: readonly (readonly FloatLike[])[]): Shape {
  checkCount("sdf.arcPolygon(corners)", arguments);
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
  return new Shape((p) => outlineDistance(p, closed(checked)));
}

/** The triangle with these corners. */
export function triangle(a: Vec2Like, b: Vec2Like, c: Vec2Like): Shape {
  checkCount("sdf.triangle(a, b, c)", arguments);
  return polygon([asVec2("triangle: a", a), asVec2("triangle: b", b), asVec2("triangle: c", c)]);
}

/** A triangle that points up and fills a box of [width, height]. */
export function isoscelesTriangle(...size: Sizes): Shape {
  const { x, y } = asSizes("isoscelesTriangle: size", size).mul(0.5);
  return new Shape((p) =>
    outlineDistance(foldX(p), [
      [0, y.neg()],
      [x, y.neg()],
      [0, y],
    ]),
  );
}

/** A triangle that points up, about its own centre, with its corners at this radius. */
export function equilateralTriangle(radius: FloatLike): Shape {
  checkCount("sdf.equilateralTriangle(radius)", arguments);
  const r = asSize("equilateralTriangle: radius", radius);
  return isoscelesTriangle(r.mul([Math.sqrt(3), 1.5])).translate(0, r.mul(0.25));
}

/** The bottom left half of a box of [width, height]. */
export function rightTriangle(...size: Sizes): Shape {
  const half = asSizes("rightTriangle: size", size).mul(0.5);
  return polygon([half.neg(), half.mul([1, -1]), half.mul([-1, 1])]);
}

/** A staircase that climbs to the right and fills a box of [width, height]. `steps` is a plain number. */
export function stairs(size: Vec2Like, steps: number): Shape {
  checkCount("sdf.stairs(size, steps)", arguments);
  const extent = asSizes("stairs: size", size);
  const treads = indices(checkWhole("stairs: steps", steps, 1, 64)).flatMap((step) => [
    [step, step],
    [step, step + 1],
  ]);
  return polygon(
    [...treads, [steps, steps], [steps, 0]].map(([x, y]) => extent.mul([x / steps - 0.5, y / steps - 0.5])),
  );
}
