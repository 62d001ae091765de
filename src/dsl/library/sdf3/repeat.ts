import {
  asCounts,
  asSizes,
  boundsEverywhere,
  checkOptions,
  cornerDistance,
  type Float,
  type FloatLike,
  float,
  foldedIfConstant,
  lanesOf,
  numbersIn,
  once,
  type Point,
  unturn,
  type Vec3Like,
  vec3,
} from "../../language/index.js";
import { inCircle } from "../sdf/around.js";
import {
  type Cell,
  type Contents,
  type GridOptions,
  type PlacedCell,
  REPEAT_OPTIONS,
  type RepeatOptions,
} from "../sdf/cells.js";
import type { Walk } from "../sdf/copies.js";
import { FAR } from "../sdf/edges.js";
import { onGrid } from "../sdf/grid.js";
import { alongAxes, axesOf, cornersOf, endless, type Reach } from "../sdf/reach.js";
import { inSpace, toPoint } from "./points.js";
import { Solid, SPACE } from "./solid.js";

/** Whether an argument is known to have this value along an axis. */
const isOnAxis = (given: unknown, checked: Point | undefined, axis: number, value: number): boolean =>
  (Array.isArray(given) && given[axis] === value) ||
  (checked && numbersIn(foldedIfConstant(checked)))?.[axis] === value;

/** Along an axis whose spacing varies and is 0 for now, the layers coincide. This meets only one of them, as layer 0. */
function oneLayerOf(walk: Walk<Point>, sizes: Point, counts?: Point): Walk<Point> {
  const closed = sizes.neg().step(0).named("closed");
  const middle = counts ? counts.mul(0.5).floor() : 0;
  return (p, initial, step) =>
    walk(p.sub(p.mul(closed)), initial, (soFar, { index, point, isThere }) => {
      const isMiddle = index.sub(middle).abs().dot(closed).equal(0);
      return step(soFar, {
        index: index.sub(index.mul(closed)),
        point: point.add(p.mul(closed)),
        isThere: isThere?.and(isMiddle) ?? isMiddle,
      });
    });
}

/**
 * Repeats a solid on a grid with this spacing. Along an axis whose spacing is 0 it is not repeated.
 *
 * @example
 * sdf3.repeat([1, 0, 1], ({ random }) => sdf3.box([0.6, random.mul(2), 0.6]), { count: 5 });
 */
export function repeat(
  spacing: Vec3Like | FloatLike,
  contents: Contents<PlacedCell<"vec3">, Solid>,
  options: GridOptions<"vec3"> = {},
): Solid {
  const { count, ...rest } = checkOptions("repeat", options, ["count", "reach", ...REPEAT_OPTIONS]);
  const sizes = asSizes("repeat: spacing", spacing, "vec3");
  const asked = count === undefined ? undefined : asCounts("repeat: count", count, "vec3");
  const isFlat = axesOf("vec3").map((axis) => isOnAxis(spacing, sizes, axis, 0) || isOnAxis(count, asked, axis, 1));
  const repeated = alongAxes("vec3", (axis) => Number(!isFlat[axis]));
  const counts = asked?.sub(1).mul(repeated).add(1);
  const isVaried = typeof contents === "function";
  // The nearest like copy must be searched, and an unlike one that is not must be a whole cell away.
  const cellsFor = (extent: number): number =>
    isVaried ? Math.ceil(extent + 0.5) : Math.max(Math.ceil(2 * extent), 1) / 2;
  const grid = { spacing: sizes, count: counts, isFlat, cellsFor };
  const { copies, layout } = onGrid(SPACE, "repeat", grid, contents, rest);

  /** An endless grid still has an end across a flat axis. */
  function reachAcross(direction: Point): Reach {
    const reachAt = (index: Point, towards: Point): Reach => layout.join.around(copies.reach(index, towards));
    const most = (read: (index: Point) => Float): number => boundsEverywhere(read, "vec3")[1];
    function ofAnyCell(): Reach {
      const [low, high] = cornersOf("vec3", (towards) => vec3(most((index) => reachAt(index, towards).x)));
      const extent = inSpace(direction.mul(low).max(direction.mul(high))).dot([1, 1, 1]);
      return vec3(
        extent,
        most((index) => reachAt(index, direction).y),
        0,
      );
    }
    return direction
      .abs()
      .dot(repeated)
      .equal(0)
      .select(isVaried ? ofAnyCell() : reachAt(sizes, direction), endless());
  }
  const reach = counts || !isFlat.includes(true) ? layout.reach : reachAcross;

  // A copy beyond those that are searched may be taller than they are, and a ray must not step over it.
  const box = once(() => cornersOf("vec3", reach).map(foldedIfConstant));
  const gap = lanesOf(sizes)
    .filter((_, axis) => !isFlat[axis])
    .reduce((least, size) => least.min(size.greaterThan(0).select(size, FAR)), float(FAR));
  const toUnvisited = (p: Point): Float => cornerDistance(box()[0].sub(p).max(p.sub(box()[1])).named("past")).max(gap);
  const walk = numbersIn(foldedIfConstant(sizes)) ? layout.walk : oneLayerOf(layout.walk, sizes, counts);
  return new Solid(copies.tree({ ...layout, walk, reach, toUnvisited: isVaried ? toUnvisited : undefined }));
}

/** Repeats a solid around the y axis, `count` times. Copy 0 stays where the solid is. */
export function repeatAround(
  count: number,
  contents: Contents<Cell<"float">, Solid>,
  options: RepeatOptions = {},
): Solid {
  const { copies, layout } = inCircle(SPACE, count, contents, options, (v, cosSin) =>
    toPoint(unturn(1, inSpace(v), cosSin)),
  );
  return new Solid(copies.tree(layout));
}
