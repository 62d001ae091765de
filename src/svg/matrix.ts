import type { Element } from "@xmldom/xmldom";
import { type Box, type Contour, type Point, pointAt } from "../dsl/library/paths/arc.js";
import { type Curve, fitted, type Subpath } from "../dsl/library/paths/fit.js";

/** An affine map, in SVG's order. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, x: number, y: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** The numbers in an attribute that resvg wrote. */
export const numbersOf = (element: Element, name: string): number[] =>
  (element.getAttribute(name)?.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);

export const matrixOf = (element: Element, name = "transform"): Matrix =>
  element.hasAttribute(name) ? (numbersOf(element, name) as unknown as Matrix) : IDENTITY;

export const applied = (map: Matrix, p: Point): Point => [
  map[0] * p[0] + map[2] * p[1] + map[4],
  map[1] * p[0] + map[3] * p[1] + map[5],
];

/** The map that applies the last of these first. */
export const composed = (...maps: Matrix[]): Matrix =>
  maps.reduce(([a, b, c, d, x, y], inner) => [
    ...applied([a, b, c, d, 0, 0], [inner[0], inner[1]]),
    ...applied([a, b, c, d, 0, 0], [inner[2], inner[3]]),
    ...applied([a, b, c, d, x, y], [inner[4], inner[5]]),
  ]);

export const determinantOf = ([a, b, c, d]: Matrix): number => a * d - b * c;

export function inverseOf(matrix: Matrix): Matrix {
  const [a, b, c, d] = matrix.map((entry) => entry / determinantOf(matrix));
  return composed([d, -b, -c, a, 0, 0], [1, 0, 0, 1, -matrix[4], -matrix[5]]);
}

/** No less than the most that it stretches any length. */
export const stretchOf = ([a, b, c, d]: Matrix): number => (Math.hypot(a + d, b - c) + Math.hypot(a - d, b + c)) / 2;

/** The map from the unit square onto a box. */
export const ontoBox = ([left, top, right, bottom]: Box): Matrix => [right - left, 0, 0, bottom - top, left, top];

export const mapped = (subpaths: readonly Subpath[], matrix: Matrix, tolerance: number): Contour[] =>
  fitted(
    subpaths.map(({ curves, isClosed }) => ({
      isClosed,
      curves: curves.map(
        (curve): Curve =>
          (t) =>
            applied(matrix, curve(t)),
      ),
    })),
    tolerance,
  );

export const asSubpaths = (contours: readonly Contour[]): Subpath[] =>
  contours.map(({ arcs, isClosed }) => ({
    isClosed,
    curves: arcs.map(
      (arc): Curve =>
        (t) =>
          pointAt(arc, t),
    ),
  }));
