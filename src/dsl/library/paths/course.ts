import { indices, LIMITS, toColumns } from "../../language/index.js";
import { boxOf, type Contour, headingAt, lengthOf, marksAlong, norm, onGrid, pointAt, turnOf } from "./arc.js";

type Table = ReturnType<typeof toColumns>;

/** Contours as a line that is walked from start to end. */
export interface Course {
  readonly length: number;
  /**
   * For each arc: its middle and its direction there; its curvature, and how far along the line it starts and ends;
   * whether its contour is closed; how far along that starts and ends; and the turn to the next arc.
   */
  readonly arcs: Table;
  /** For each run of `runLength` arcs: a circle that holds it, and how far along the line it starts and ends. */
  readonly runs: Table;
  readonly runLength: number;
}

/** With no more arcs than this there is one run. */
const LEAST_SPLIT = 24;

export const lengthAlong = (contours: readonly Contour[]): number =>
  contours.reduce((sum, { arcs }) => arcs.reduce((inner, arc) => inner + lengthOf(arc), sum), 0);

/** There must be some contours. */
export function courseOf(name: string, contours: readonly Contour[]): Course {
  let length = 0;
  const stretches = contours.flatMap(({ arcs, isClosed }) => {
    const marks = marksAlong(arcs, length);
    length = marks[arcs.length];
    return arcs.map((arc, at) => {
      const [heading, turn] = [headingAt(arc, 0.5), headingAt(arcs[(at + 1) % arcs.length], 0) - headingAt(arc, 1)];
      const [from, to] = [marks[at], marks[at + 1]];
      const row = [
        [...pointAt(arc, 0.5), Math.cos(heading), Math.sin(heading)],
        [turnOf(arc) / (lengthOf(arc) || 1), from, to, Number(isClosed)],
        [marks[0], length, Math.cos(turn), Math.sin(turn)],
      ].flat();
      return { arc, from, to, row };
    });
  });
  if (stretches.length > LIMITS.walkedArcs)
    throw new RangeError(
      `A ${name} that is trimmed, dashed, or has flat caps or joins takes at most ${LIMITS.walkedArcs} arcs, and this has ${stretches.length}. Draw it in several parts.`,
    );
  const runLength = stretches.length <= LEAST_SPLIT ? stretches.length : Math.ceil(Math.sqrt(stretches.length) / 3) + 2;
  const runs = indices(Math.ceil(stretches.length / runLength)).map((at) => {
    const run = stretches.slice(at * runLength, (at + 1) * runLength);
    const [left, bottom, right, top] = boxOf(run.map(({ arc }) => arc));
    return [
      (left + right) / 2,
      (bottom + top) / 2,
      norm(right - left, top - bottom) / 2,
      run[0].from,
      run[run.length - 1].to,
    ];
  });
  const rows = stretches.map(({ row }) => row.map(onGrid));
  return {
    length,
    arcs: toColumns(`${name}Arcs`, rows),
    runs: toColumns(
      `${name}Runs`,
      runs.map((run) => run.map(onGrid)),
    ),
    runLength,
  };
}
