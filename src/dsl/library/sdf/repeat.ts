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
  foldedIfConstant,
  foldNeighbours,
  foldTurns,
  hashWhole,
  indices,
  LATTICE_EDGE,
  lookUp,
  loop,
  type NoMore,
  numbersIn,
  once,
  operate,
  outlined,
  position,
  refuseExtra,
  seedState,
  toColumns,
  type Vec2,
  type Vec2Like,
  vec2,
} from "../../language/index.js";
import { Copies, type Distances } from "./copies.js";
import { FAR } from "./edges.js";
import { JOIN_OPTIONS, type JoinOptions, toJoin } from "./joins.js";
import { MOST_REACHED, type Neighbourhood, neighbourhoodOf } from "./neighbourhood.js";
import { endless, further, nowhere, type Reach, shifted } from "./reach.js";
import { asShape, Shape } from "./shape.js";
import type { ShapeTree } from "./tree.js";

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
  /** How many cells away a shape may reach; by default as many as its bounds need, and at least 1. 0 is faster, for shapes that stay well inside their cell. */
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
    tree: ShapeTree,
    private readonly nearestCell: (p: Vec2) => C,
  ) {
    super(tree);
  }

  /** The cell whose shape is nearest to a point, by default `position`. */
  cellAt(p: Vec2Like = position, ...extra: NoMore): C {
    refuseExtra("cellAt", extra);
    return this.nearestCell(asVec2("cellAt: p", p));
  }
}

/** What every repetition shares. `describe` gives a cell all but its random value. */
function setUp<Index extends Float | Vec2, C extends { readonly index: Index }>(
  caller: string,
  type: Index["type"],
  contents: Contents<C & { readonly random: Float }>,
  { seed = 0, ...rest }: RepeatOptions,
  describe: (index: Index) => C,
) {
  const join = toJoin(caller, rest);
  const state = seedState(asSeed(`${caller}: seed`, seed));
  if (typeof contents !== "function") asShape(`${caller}: the contents`, contents);
  const cellOf = (index: Index) => ({ ...describe(index), random: hashWhole(index, state) });
  const copies = new Copies(type, (index: Index) =>
    typeof contents === "function" ? asShape(`${caller}: the callback's result`, contents(cellOf(index))) : contents,
  );
  const visit = (soFar: Search, index: Vec2, distance: Float): Search => ({
    nearest: join.min(soFar.nearest, distance),
    index: distance.lessThan(soFar.nearest).select(index, soFar.index),
  });
  function finish(search: (p: Vec2, distanceTo: Distances<Index>) => Search, reach: (direction: Vec2) => Reach) {
    const traits = { isSoft: join.isSoft, keepsLines: !join.isSoft, isPeriodic: true };
    const tree = copies.tree("repeated", traits, (p, distanceTo) => search(p, distanceTo).nearest, reach);
    const indexAt = outlined(
      { name: "nearestCell", role: "field", noun: "cell" },
      "vec2",
      (p: Vec2) => search(p, copies.distances()).index,
    );
    return new Repetition(tree, (p) => cellOf((type === "float" ? indexAt(p).x : indexAt(p)) as Index));
  }
  return { join, copies, visit, finish };
}

const REPEAT_OPTIONS = ["seed", ...JOIN_OPTIONS] as const;

/** Cells that differ are measured one by one, if there are no more than this. */
const MOST_MEASURED = 16_384;

/** Cells in rows. Odd rows are shifted by `stagger` of a cell; `count` bounds the indices. */
function rows(
  caller: string,
  spacing: Vec2,
  stagger: number,
  contents: Contents<PlacedCell>,
  options: TilingOptions,
  count?: Vec2,
): Repetition<PlacedCell> {
  const { reach, ...rest } = options;
  if (reach !== undefined) checkWhole(`${caller}: reach`, reach, 0, MOST_REACHED);
  const first = count ? count.sub(1).mul(-0.5) : vec2(0);
  const shiftOf = (row: Float): Float =>
    row
      .mul(0.5)
      .fract()
      .mul(2 * stagger)
      .named("stagger");
  const centreOf = (index: Vec2): Vec2 =>
    index
      .add(first)
      .add([shiftOf(index.y), 0])
      .mul(spacing)
      .named("centre");
  const { join, copies, visit, finish } = setUp(caller, "vec2", contents, rest, (index: Vec2) => ({
    index,
    centre: centreOf(index),
  }));

  const neighbourhood = once(
    (): Neighbourhood =>
      reach === undefined
        ? neighbourhoodOf((index, direction) => join.around(copies.reach(index, direction)), spacing, count)
        : { shift: vec2(0), across: reach, up: reach },
  );

  function search(p: Vec2, distanceTo: Distances<Vec2>): Search {
    const { shift, across, up } = neighbourhood();
    const [low, high] = count ? [vec2(0), count.sub(1)] : [vec2(-LATTICE_EDGE), vec2(LATTICE_EDGE)];
    const lattice = p
      .sub(spacing.mul(shift))
      .mul(vec2(1).div(spacing.max(1e-9)))
      .sub(first)
      .clamp(low, high)
      .add(0.5)
      .named("lattice");
    return foldNeighbours([up, across], nothingYet(), (soFar, [y, x]) => {
      const row = lattice.y.floor().add(y).named("row");
      const index = vec2(lattice.x.sub(shiftOf(row)).floor().add(x), row).named("cell");
      const distance = distanceTo(index, p.sub(centreOf(index)));
      return visit(soFar, index, count ? index.clamp(low, high).equal(index).select(distance, FAR) : distance);
    });
  }

  function reachOfAll(direction: Vec2): Reach {
    if (!count) return endless();
    if (typeof contents !== "function")
      return join.around(shifted(copies.reach(count, direction), direction.abs().dot(first.mul(spacing).neg())));
    const [across, up] = numbersIn(foldedIfConstant(count)) ?? [Infinity, 1];
    if (across * up > MOST_MEASURED) return endless();
    const reachAt = (index: Vec2): Reach => shifted(copies.reach(index, direction), direction.dot(centreOf(index)));
    return join.around(
      loop(up, nowhere(), (below, y) => loop(across, below, (soFar, x) => further(soFar, reachAt(vec2(x, y))))),
    );
  }

  return finish(search, reachOfAll);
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
  const { count, ...rest } = checkOptions("repeat", options, ["count", "reach", ...REPEAT_OPTIONS]);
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
    checkOptions("repeatBricks", options, ["reach", ...REPEAT_OPTIONS]),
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
    checkOptions("repeatHexagons", options, ["reach", ...REPEAT_OPTIONS]),
  );
}

/** Repeats a shape around the origin, `count` times counter-clockwise. Copy 0 stays where the shape is. */
export function repeatAround(
  count: number,
  contents: Contents<Cell<"float">>,
  options: RepeatOptions = {},
): Repetition<Cell<"float">> {
  const turns = indices(checkWhole("repeatAround: count", count, 1, 1024)).map((copy) => (2 * Math.PI * copy) / count);
  const headings = turns.map((turn) =>
    [Math.cos(turn), Math.sin(turn)].map((part) => Math.round(part * 2 ** 24) / 2 ** 24),
  );
  const table = toColumns("turns", headings);
  const checked = checkOptions("repeatAround", options, REPEAT_OPTIONS);
  const { join, copies, visit, finish } = setUp("repeatAround", "float", contents, checked, (index: Float) => ({
    index,
  }));
  const unturned = (v: Vec2, copy: Float): Vec2 =>
    operate(
      "rotate",
      v,
      table.map((column) => lookUp(column, copy)),
    );
  return finish(
    (p, distanceTo) =>
      foldTurns(count, nothingYet(), (soFar, copy) => visit(soFar, vec2(copy), distanceTo(copy, unturned(p, copy)))),
    (direction) =>
      loop(count, nowhere(), (soFar, copy) => join.reach(soFar, copies.reach(copy, unturned(direction, copy)))),
  );
}
