import { indices } from "../../language/index.js";
import { type Arc, boxOf } from "./arc.js";

/** Level strips that cover some arcs, from the bottom up, each with a list of its own. */
export interface Strips<T> {
  readonly lists: readonly T[][];
  /** The number of the strip at a height, or of the nearest one. */
  at(y: number): number;
}

/** A strip is about as tall as the average arc, so each arc is in only a few. */
export function stripsFor<T>(arcs: readonly Arc[]): Strips<T> {
  const [, bottom, , top] = boxOf(arcs);
  const climb = arcs.reduce((sum, { y0, y1 }) => sum + Math.abs(y1 - y0), 0);
  const count = Math.ceil(arcs.length * Math.min((top - bottom) / climb, 1 / 8)) || 1;
  const scale = count / (top - bottom || 1);
  return {
    lists: indices(count).map(() => []),
    at: (y) => Math.max(Math.min(Math.floor((y - bottom) * scale), count - 1), 0),
  };
}
