import {
  asCounts,
  asSeed,
  asSize,
  asSizes,
  asVec2,
  checkOptions,
  checkWhole,
  type Expr,
  type Float,
  type FloatLike,
  float,
  foldNeighbours,
  foldRows,
  hashWhole,
  indices,
  LATTICE_EDGE,
  lanesOf,
  limitMethods,
  position,
  seedState,
  toFinite,
  type Vec2,
  type Vec2Like,
  vec2,
} from "../../language/index.js";
import type { Notes } from "./field.js";
import { type JoinOptions, toJoin } from "./joins.js";
import { FAR, inFrame } from "./outline.js";
import { asShape, Shape } from "./shape.js";

/** One cell of a repetition. */
export interface Cell<Index extends "float" | "vec2" = "vec2"> {
  /** Which cell it is, in whole numbers. */
  readonly index: Expr<Index>;
  /** `hash(index, seed)`: a value in [0, 1) of the cell's own. */
  readonly random: Float;
}

/** A cell of a grid, bricks or hexagons. */
export interface PlacedCell extends Cell {
  /** Where the origin of the cell's shape lies. */
  readonly centre: Vec2;
}

/** What each cell holds: one shape for all, or a function that makes a cell's own. */
export type Contents<C> = Shape | ((cell: C) => Shape);

/** Options for every repetition. The join applies between cells. */
export interface RepeatOptions extends JoinOptions {
  /** Changes each cell's `random`. */
  readonly seed?: FloatLike;
}

/** Options for the repetitions that fill the plane. */
export interface TilingOptions extends RepeatOptions {
  /** How many cells away a shape may reach; 1 by default. 0 is faster, for shapes that stay well inside their cell. */
  readonly reach?: number;
}

/** Options for `repeat`. */
export interface GridOptions extends TilingOptions {
  /** The columns and rows, centred on the origin and indexed from the bottom left. Left out, the grid is endless. */
  readonly count?: Vec2Like | FloatLike;
}

/** The distance to the shapes so far, and the index of the nearest. */
type Search = { readonly nearest: Float; readonly index: Vec2 };

const nothingYet = (): Search => ({ nearest: float(FAR), index: vec2(0) });

/** A repeated shape, which can also say which cell is nearest, so that each can have its own colour. */
export class Repetition<C> extends Shape {
  constructor(
    private readonly search: (p: Vec2, notes: Notes) => Search,
    private readonly cellOf: (index: Vec2) => C,
  ) {
    super((p, notes) => search(p, notes).nearest);
  }

  static {
    limitMethods(Repetition.prototype, { cellAt: 1 });
  }

  /** The cell whose shape is nearest to a point, by default `position`. */
  cellAt(p: Vec2Like = position): C {
    return this.cellOf(this.search(asVec2("cellAt: p", p), { warped: false }).index);
  }
}

function setUp<C>(caller: string, contents: Contents<C>, { seed = 0, ...join }: RepeatOptions) {
  const unite = toJoin(caller, join);
  const state = seedState(asSeed(`${caller}: seed`, seed));
  if (typeof contents !== "function") asShape(`${caller}: the contents`, contents);
  const visit = (soFar: Search, index: Vec2, distance: Float): Search => ({
    nearest: unite(soFar.nearest, distance),
    index: distance.lessThan(soFar.nearest).select(index, soFar.index),
  });
  return {
    visit,
    randomOf: (index: Float | Vec2): Float => hashWhole(lanesOf(index), state),
    shapeOf: (cell: C): Shape =>
      typeof contents === "function" ? asShape(`${caller}: the callback's result`, contents(cell)) : contents,
  };
}

const JOIN_OPTIONS = ["seed", "smooth", "chamfer", "round", "stairs", "steps"] as const;

/** Cells in rows. Odd rows are shifted by `stagger` of a cell; `count` bounds the indices. */
function rows(
  caller: string,
  spacing: Vec2,
  stagger: number,
  contents: Contents<PlacedCell>,
  options: TilingOptions,
  count?: Vec2,
): Repetition<PlacedCell> {
  const { reach = 1, ...rest } = options;
  checkWhole(`${caller}: reach`, reach, 0, 8);
  const { visit, randomOf, shapeOf } = setUp(caller, contents, rest);
  const first = count ? count.sub(1).mul(-0.5) : vec2(0);
  const shiftOf = (row: Float): Float =>
    row
      .mul(0.5)
      .fract()
      .mul(2 * stagger);
  const cellOf = (index: Vec2): PlacedCell => ({
    index,
    centre: index
      .add(first)
      .add([shiftOf(index.y), 0])
      .mul(spacing),
    random: randomOf(index),
  });
  function search(p: Vec2, notes: Notes): Search {
    const [low, high] = count ? [vec2(0), count.sub(1)] : [vec2(-LATTICE_EDGE), vec2(LATTICE_EDGE)];
    const lattice = p
      .mul(vec2(1).div(spacing.max(1e-9)))
      .sub(first)
      .clamp(low, high)
      .add(0.5)
      .named("lattice");
    return foldNeighbours(2, reach, nothingYet(), (soFar, [y, x]) => {
      const row = lattice.y.floor().add(y);
      const index = vec2(lattice.x.sub(shiftOf(row)).floor().add(x), row).named("cell");
      const cell = cellOf(index);
      const distance = shapeOf(cell).field(p.sub(cell.centre), notes);
      return visit(soFar, index, count ? index.clamp(low, high).equal(index).select(distance, FAR) : distance);
    });
  }
  return new Repetition(search, cellOf);
}

/**
 * Repeats a shape on a grid with this spacing. An endless grid has cell (0, 0) at the origin.
 *
 * @example
 * sdf.repeat(0.4, ({ random }) => sdf.circle(random.mul(0.2)), { count: [5, 3] });
 */
export function repeat(
  spacing: Vec2Like | FloatLike,
  contents: Contents<PlacedCell>,
  options: GridOptions = {},
): Repetition<PlacedCell> {
  const { count, ...rest } = checkOptions("repeat", options, ["count", "reach", ...JOIN_OPTIONS]);
  const counts = count === undefined ? undefined : asCounts("repeat: count", count);
  return rows("repeat", asSizes("repeat: spacing", spacing), 0, contents, rest, counts);
}

/** Repeats a shape like bricks of [width, height], with each odd row half a brick to the right. */
export const repeatBricks = (
  size: Vec2Like,
  contents: Contents<PlacedCell>,
  options: TilingOptions = {},
): Repetition<PlacedCell> =>
  rows(
    "repeatBricks",
    asSizes("repeatBricks: size", size),
    0.5,
    contents,
    checkOptions("repeatBricks", options, ["reach", ...JOIN_OPTIONS]),
  );

/** Repeats a shape on a honeycomb, with `spacing` between neighbours. `sdf.hexagon(spacing / √3)` fills a cell. */
export function repeatHexagons(
  spacing: FloatLike,
  contents: Contents<PlacedCell>,
  options: TilingOptions = {},
): Repetition<PlacedCell> {
  const size = asSize("repeatHexagons: spacing", spacing).mul([1, Math.sqrt(3) / 2]);
  return rows(
    "repeatHexagons",
    size,
    0.5,
    contents,
    checkOptions("repeatHexagons", options, ["reach", ...JOIN_OPTIONS]),
  );
}

/** Repeats a shape around the origin, `count` times counter-clockwise. Copy 0 stays where the shape is. */
export function repeatAround(
  count: number,
  contents: Contents<Cell<"float">>,
  options: RepeatOptions = {},
): Repetition<Cell<"float">> {
  const turns = indices(checkWhole("repeatAround: count", count, 1, 1024)).map((copy) => (2 * Math.PI * copy) / count);
  const table = [Math.cos, Math.sin].map((part) =>
    turns.map((turn) => toFinite(Math.round(part(turn) * 2 ** 24) / 2 ** 24)),
  );
  const { visit, randomOf, shapeOf } = setUp(
    "repeatAround",
    contents,
    checkOptions("repeatAround", options, JOIN_OPTIONS),
  );
  const cellOf = ({ x: index }: Vec2): Cell<"float"> => ({ index, random: randomOf(index) });
  const search = (p: Vec2, notes: Notes): Search =>
    foldRows(table, count, nothingYet(), (soFar, [cosine, sine], copy) =>
      visit(soFar, vec2(copy), shapeOf(cellOf(vec2(copy))).field(inFrame(p, vec2(cosine, sine)), notes)),
    );
  return new Repetition(search, cellOf);
}
