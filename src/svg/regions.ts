import { arcBetween, arcsOf, type Box, boxOf, type Contour, type Point, reversed } from "../dsl/library/paths/arc.js";
import { boundaryOf, type FILL_RULES } from "../dsl/library/paths/boundary.js";

/** The edge of an area, with the inside on its left. */
export type Region = readonly Contour[];

/** How far arcs may stray from a file's curves, where its view spans -1..1. resvg's own circles are six times rougher. */
export const TOLERANCE = 4e-5;

export const regionOf = (contours: readonly Contour[], rule: keyof typeof FILL_RULES = "nonzero"): Region =>
  boundaryOf("readSVG: a shape", contours, rule, TOLERANCE / 4);

export function rectangle([left, bottom, right, top]: Box): Region {
  const corners: Point[] = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  return [{ isClosed: true, arcs: corners.map((corner, at) => arcBetween(corner, corners[(at + 1) % 4])) }];
}

export const unionOf = (regions: readonly Region[]): Region =>
  regions.length === 1 ? regions[0] : regionOf(regions.flat());

export const without = (region: Region, hole: Region): Region =>
  regionOf(
    [...region, ...hole.map(({ arcs }) => ({ arcs: arcs.map(reversed).reverse(), isClosed: true }))],
    "positive",
  );

export function clipped(region: Region, clip: Region): Region {
  // Most clips are a frame that cuts nothing.
  const [sides, own] = [arcsOf(clip), boxOf(arcsOf(region))];
  const isUpright =
    sides.length === 4 && sides.every(({ x0, y0, x1, y1, bulge }) => bulge === 0 && (x0 === x1 || y0 === y1));
  const isWithin = isUpright && boxOf(sides).every((end, at) => (own[at] - end) * (at < 2 ? 1 : -1) >= -TOLERANCE);
  return isWithin ? region : regionOf([...region, ...clip], "both");
}
