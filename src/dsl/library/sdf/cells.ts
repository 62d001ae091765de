import {
  asSeed,
  type Expr,
  type Float,
  type FloatLike,
  hashWhole,
  type Like,
  type Point,
  type PointType,
  seedState,
} from "../../language/index.js";
import { Copies, type Layout } from "./copies.js";
import { type Space, treeIn } from "./field.js";
import { JOIN_OPTIONS, type JoinOptions, toJoin } from "./joins.js";
import type { Shape } from "./shape.js";

// What every repetition shares, in the plane and in space.

/** One cell of a repetition. */
export interface Cell<Index extends "float" | PointType = "vec2"> {
  /** Which cell it is, in whole numbers. */
  readonly index: Expr<Index>;
  /** `hash(index, seed)`: a value in [0, 1) of the cell's own. */
  readonly random: Float;
}

/** A cell of a grid, bricks or hexagons. */
export interface PlacedCell<T extends PointType = "vec2"> extends Cell<T> {
  /** Where the origin of the cell's shape lies. */
  readonly centre: Expr<T>;
}

/** What each cell holds: one shape for all, or a function that makes a cell's own. */
export type Contents<C, F = Shape> = F | ((cell: C) => F);

/** Options for every repetition. The join applies between cells. */
export interface RepeatOptions extends JoinOptions {
  /** Changes each cell's `random`. */
  readonly seed?: FloatLike;
}

/** Options for the repetitions that fill the plane or space. */
export interface TilingOptions extends RepeatOptions {
  /** How many cells away a shape may reach; by default as many as its bounds need, and at least 1. 0 is faster, for shapes that stay well inside their cell. */
  readonly reach?: number;
}

/** Options for `repeat`. */
export interface GridOptions<T extends PointType = "vec2"> extends TilingOptions {
  /** The cells along each axis, centred on the origin and indexed from the least corner. Left out, the grid is endless. */
  readonly count?: Like<T> | FloatLike;
}

export const REPEAT_OPTIONS = ["seed", ...JOIN_OPTIONS] as const;

/** A repetition, before it is made a shape or a solid. */
export interface Repeated<Index extends Float | Point, C> {
  readonly copies: Copies<Index>;
  readonly layout: Layout<Index>;
  cellOf(index: Index): C;
}

/** Fills the cells of a repetition. `describe` gives a cell all but its random value. */
export function filledCells<Index extends Float | Point, C extends { readonly index: Index }>(
  space: Space,
  caller: string,
  type: Index["type"],
  contents: unknown,
  { seed = 0, ...rest }: RepeatOptions,
  describe: (index: Index) => C,
) {
  const join = toJoin(caller, rest);
  const state = seedState(asSeed(`${caller}: seed`, seed));
  const same = typeof contents === "function" ? undefined : treeIn(space, `${caller}: the contents`, contents);
  const cellOf = (index: Index) => ({ ...describe(index), random: hashWhole(index, state) });
  const copies = new Copies(
    type,
    (index: Index) =>
      same ?? treeIn(space, `${caller}: the callback's result`, (contents as (cell: C) => unknown)(cellOf(index))),
  );
  return { copies, cellOf, shared: { word: "repeated", join, isPeriodic: true } };
}
