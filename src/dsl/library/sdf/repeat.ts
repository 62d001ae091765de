import {
  asCounts,
  asSize,
  asSizes,
  asVec2,
  checkOptions,
  type Float,
  type FloatLike,
  float,
  type NoMore,
  operate,
  outlined,
  position,
  refuseExtra,
  type Vec2,
  type Vec2Like,
  vec2,
} from "../../language/index.js";
import { inCircle } from "./around.js";
import {
  type Cell,
  type Contents,
  type GridOptions,
  type PlacedCell,
  REPEAT_OPTIONS,
  type Repeated,
  type RepeatOptions,
  type TilingOptions,
} from "./cells.js";
import { onGrid } from "./grid.js";
import { PLANE, Shape } from "./shape.js";
import type { ShapeTree } from "./tree.js";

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

function toRepetition<Index extends Float | Vec2, C>(
  { copies, layout, cellOf }: Repeated<Index, C>,
  first: Index,
): Repetition<C> {
  const indexAt = outlined({ name: "nearestCell", role: "field", noun: "cell" }, "vec2", (p: Vec2) =>
    copies.nearestIndex(layout, p, first),
  );
  return new Repetition(copies.tree(layout), (p) => cellOf(indexAt(p)));
}

/** Cells in rows, with each odd one shifted by half a cell. */
function staggered(
  caller: string,
  spacing: Vec2,
  contents: Contents<PlacedCell>,
  options: TilingOptions,
): Repetition<PlacedCell> {
  const checked = checkOptions(caller, options, ["reach", ...REPEAT_OPTIONS]);
  return toRepetition(onGrid(PLANE, caller, { spacing, stagger: 0.5 }, contents, checked), vec2(0));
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
  const grid = {
    spacing: asSizes("repeat: spacing", spacing),
    count: count === undefined ? undefined : asCounts("repeat: count", count),
  };
  return toRepetition(onGrid(PLANE, "repeat", grid, contents, rest), vec2(0));
}

/** Repeats a shape like bricks of [width, height], with each odd row half a brick to the right. */
export const repeatBricks = (
  size: Vec2Like,
  contents: Contents<PlacedCell>,
  options: TilingOptions = {},
): Repetition<PlacedCell> => staggered("repeatBricks", asSizes("repeatBricks: size", size), contents, options);

/** Repeats a shape on a honeycomb, with `spacing` between neighbours. `sdf.hexagon(spacing / √3)` fills a cell. */
export function repeatHexagons(
  spacing: FloatLike,
  contents: Contents<PlacedCell>,
  options: TilingOptions = {},
): Repetition<PlacedCell> {
  const size = asSize("repeatHexagons: spacing", spacing).mul([1, Math.sqrt(3) / 2]);
  return staggered("repeatHexagons", size, contents, options);
}

/** Repeats a shape around the origin, `count` times counter-clockwise. Copy 0 stays where the shape is. */
export const repeatAround = (
  count: number,
  contents: Contents<Cell<"float">>,
  options: RepeatOptions = {},
): Repetition<Cell<"float">> =>
  toRepetition(
    inCircle(PLANE, count, contents, options, (v, cosSin) => operate("rotate", v, cosSin)),
    float(0),
  );
