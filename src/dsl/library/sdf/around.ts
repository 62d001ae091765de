import {
  checkOptions,
  checkWhole,
  type Float,
  foldTurns,
  indices,
  lookUp,
  loop,
  type Point,
  toColumns,
  type Vec2,
  vec2,
} from "../../language/index.js";
import { type Cell, filledCells, REPEAT_OPTIONS, type Repeated, type RepeatOptions } from "./cells.js";
import type { Space } from "./field.js";
import { nowhere } from "./reach.js";

/** Copies in a circle. `unturn` takes a vector back through the angle whose cosine and sine it is given. */
export function inCircle(
  space: Space,
  count: number,
  contents: unknown,
  options: RepeatOptions,
  unturn: (v: Point, cosSin: Vec2) => Point,
): Repeated<Float, Cell<"float">> {
  const turns = indices(checkWhole("repeatAround: count", count, 1, 1024)).map((copy) => (2 * Math.PI * copy) / count);
  const headings = turns.map((turn) =>
    [Math.cos(turn), Math.sin(turn)].map((part) => Math.round(part * 2 ** 24) / 2 ** 24),
  );
  const table = toColumns("turns", headings);
  const checked = checkOptions("repeatAround", options, REPEAT_OPTIONS);
  const { copies, cellOf, shared } = filledCells(space, "repeatAround", "float", contents, checked, (index: Float) => ({
    index,
  }));
  const unturned = (v: Point, copy: Float): Point => unturn(v, vec2(table.map((column) => lookUp(column, copy))));
  return {
    copies,
    cellOf,
    layout: {
      ...shared,
      walk: (p, initial, step) =>
        foldTurns(count, initial, (soFar, index) => step(soFar, { index, point: unturned(p, index) })),
      reach: (direction) =>
        loop(count, nowhere(), (soFar, copy) =>
          shared.join.reach(soFar, copies.reach(copy, unturned(direction, copy))),
        ),
    },
  };
}
