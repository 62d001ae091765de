import type { Point } from "../dsl/library/paths/arc.js";

export type { Point };

/** Points joined by straight steps. A closed one does not repeat its first. */
export interface Polyline {
  readonly points: readonly Point[];
  readonly isClosed: boolean;
}

/** The values of a field at x, y, x, y and so on. */
export type Field = (coordinates: ArrayLike<number>) => Float32Array;

export const mapped =
  (field: Field, change: (value: number) => number): Field =>
  (coordinates) =>
    field(coordinates).map(change);

export const between = (from: Point, to: Point): Point => [to[0] - from[0], to[1] - from[1]];
export const moved = (from: Point, direction: Point, times: number): Point => [
  from[0] + direction[0] * times,
  from[1] + direction[1] * times,
];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const cross = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];
export const gap = (a: Point, b: Point): number => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

export function unit(vector: Point): Point {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return [vector[0] / length, vector[1] / length];
}

/** Where two lines cross, each given by a point and a direction. */
export const meeting = (a: Point, alongA: Point, b: Point, alongB: Point): Point =>
  moved(a, alongA, cross(between(a, b), alongB) / cross(alongA, alongB));

export function gapToSegment(point: Point, from: Point, to: Point): number {
  const step = between(from, to);
  const share = dot(between(from, point), step) / (dot(step, step) || 1);
  return gap(point, moved(from, step, Math.min(Math.max(share, 0), 1)));
}

/** Whether all of a line is within this distance of its start. */
export const isWithin = ({ points }: Polyline, size: number): boolean =>
  points.every((point) => gap(point, points[0]) < size);

/** The same line, with no two neighbours nearer than `spacing`. */
export function thinned({ points, isClosed }: Polyline, spacing: number): Polyline {
  const kept = [points[0]];
  const end = points[isClosed ? 0 : points.length - 1];
  for (const point of points) if (gap(point, kept[kept.length - 1]) >= spacing) kept.push(point);
  if (kept.length > 1 && gap(kept[kept.length - 1], end) < spacing) kept.pop();
  return { points: isClosed ? kept : [...kept, end], isClosed };
}

/** The area that some loops enclose, over half their length: the width of a band. */
export function meanWidth(loops: readonly Polyline[]): number {
  let [twiceArea, length] = [0, 0];
  for (const { points } of loops) {
    for (const [at, point] of points.entries()) {
      const next = points[(at + 1) % points.length];
      twiceArea += cross(point, next);
      length += gap(point, next);
    }
  }
  return Math.abs(twiceArea) / length;
}

/** The runs of a line's steps that `keeps` holds for, given the place of each one's first point. */
export function runsOf({ points, isClosed }: Polyline, keeps: (at: number) => boolean): Polyline[] {
  const steps = isClosed ? points.length : points.length - 1;
  const runs: Point[][] = [];
  let [startsAtFirst, wasKept] = [false, false];
  for (let at = 0; at < steps; at++) {
    const isKept = keeps(at);
    if (isKept && !wasKept) runs.push([points[at]]);
    if (isKept) runs[runs.length - 1].push(points[(at + 1) % points.length]);
    startsAtFirst ||= isKept && at === 0;
    wasKept = isKept;
  }
  if (isClosed && startsAtFirst && wasKept) {
    if (runs.length === 1) return [{ points, isClosed }];
    runs[0] = (runs.pop() as Point[]).concat(runs[0].slice(1));
  }
  return runs.map((run) => ({ points: run, isClosed: false }));
}

/** The parts of a line on which a field is not above zero. */
export function trimmed({ points, isClosed }: Polyline, field: Field): Polyline[] {
  const values = field(points.flat());
  const [cut, isIn]: [Point[], boolean[]] = [[], []];
  for (const [at, point] of points.entries()) {
    const next = isClosed ? (at + 1) % points.length : Math.min(at + 1, points.length - 1);
    cut.push(point);
    isIn.push(values[at] <= 0);
    if (values[at] <= 0 === values[next] <= 0) continue;
    cut.push(moved(point, between(point, points[next]), values[at] / (values[at] - values[next])));
    isIn.push(values[next] <= 0);
  }
  return runsOf({ points: cut, isClosed }, (at) => isIn[at]);
}
