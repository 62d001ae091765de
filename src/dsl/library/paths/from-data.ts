import { checkChoice, checkOptions, float, once, reject } from "../../language/index.js";
import {
  arcBetween,
  arcsOf,
  type Box,
  boxOf,
  type Contour,
  closedUp,
  distanceTo,
  endOf,
  gapBetween,
  type Point,
  placed,
  sizeOfBox,
  startOf,
} from "./arc.js";
import { boundaryOf } from "./boundary.js";
import { fitted, roughSize } from "./fit.js";
import { Path } from "./path.js";
import { readPathData } from "./path-data.js";

/** How path data is placed and filled. */
export interface PathOptions {
  /** The [x, y, width, height] that is centred, with its longer side spanning -1..1. By default, the path's bounds. */
  readonly viewBox?: readonly number[];
  /** `"nonzero"` by default. */
  readonly fillRule?: "nonzero" | "evenodd";
}

/** How far the arcs may stray from the curves, where the view spans -1..1. */
const TOLERANCE = 1e-5;

/** The factors and then the shift that take a box, with y down, to the middle of the image. */
export function placing(box: Box): [scale: Point, shift: Point] {
  const [left, top, right, bottom] = box;
  const scale = 2 / (sizeOfBox(box) || 2);
  return [
    [scale, -scale],
    [(-scale * (left + right)) / 2, (scale * (top + bottom)) / 2],
  ];
}

function toBox(viewBox: readonly number[]): Box {
  const isBox = Array.isArray(viewBox) && viewBox.length === 4 && viewBox.every(Number.isFinite);
  if (!isBox || Math.min(viewBox[2], viewBox[3]) <= 0)
    reject("sdf.path: viewBox", "[x, y, width, height], with sizes above 0", viewBox);
  const [x, y, width, height] = viewBox;
  return [x, y, x + width, y + height];
}

/** Whether a contour lies along one straight line, and so has no inside to be the edge of. */
function isStraight({ arcs }: Contour): boolean {
  const furthestFrom = (origin: Point): Point =>
    arcs
      .map(endOf)
      .reduce((far, end) => (gapBetween(origin, end) > gapBetween(origin, far) ? end : far), startOf(arcs[0]));
  const end = furthestFrom(startOf(arcs[0]));
  const line = arcBetween(end, furthestFrom(end));
  return arcs.every((arc) => arc.bulge === 0 && distanceTo(line, endOf(arc)) <= TOLERANCE);
}

/**
 * A shape from SVG path data, in which y is down. It is what SVG would fill, with no edge where contours overlap. A
 * stroke leaves its open subpaths open.
 *
 * @example
 * export default sdf.path("M12 21L3 11A5 5 0 0 1 12 6A5 5 0 0 1 21 11Z", { viewBox: [0, 0, 24, 24] }).fill("crimson");
 */
export function path(d: string, options: PathOptions = {}): Path {
  const { viewBox, fillRule = "nonzero" } = checkOptions("sdf.path", options, ["viewBox", "fillRule"]);
  checkChoice("sdf.path: fillRule", fillRule, ["nonzero", "evenodd"]);
  if (typeof d !== "string") reject("sdf.path: d", 'SVG path data, such as "M0 0 L10 0 L5 8 Z"', d);
  const view = viewBox === undefined ? undefined : toBox(viewBox);
  const subpaths = readPathData("sdf.path: d", d);
  const own = roughSize(subpaths);
  const size = Math.min(Math.max(view ? sizeOfBox(view) : own, own / 100), own * 100);
  const contours = fitted(subpaths, (TOLERANCE * size) / 2);
  const [scale, shift] = placing(view ?? boxOf(arcsOf(contours)));
  const written = placed(contours, scale, shift);
  const edgeOf = (some: readonly Contour[]): Contour[] => [
    ...boundaryOf(
      "sdf.path: d",
      some.filter((contour) => !isStraight(contour)),
      fillRule,
      (TOLERANCE * size * scale[0]) / 2,
    ),
    ...some.filter(isStraight).map(closedUp),
  ];
  const open = written.filter(({ isClosed }) => !isClosed);
  return new Path({
    name: "path",
    unit: float(1),
    written: () => written,
    boundary: once(() => edgeOf(written)),
    stroked: open.length > 0 ? once(() => [...edgeOf(written.filter(({ isClosed }) => isClosed)), ...open]) : undefined,
  });
}
