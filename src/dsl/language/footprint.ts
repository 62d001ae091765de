import { float, vec2, vec4 } from "../expression/constructors.js";
import type { Vec2, Vec4 } from "../expression/expr.js";
import { fragCoord } from "../expression/inputs.js";
import { costOf } from "../passes/cost.js";
import { slopes } from "./gradient.js";
import { variesByPixel } from "./numbers.js";
import { refine } from "./refine.js";

/** The most samples along each side of a pixel. */
const MOST_ACROSS = 16;

/** A prime above that, so it shares no factor with the number of samples. */
const STRIDE = 101;

/** A pixel that spans this little over a whole number of texels takes no more samples for it. */
const SLACK = 2 ** -6;

/** Derivatives triple a point's cost, and in a chain of dependent reads would do so at each link. */
const MOST_DIFFERENTIATED = 4000;

/** The mean of `read` over all that a pixel spans of a texture of this size, in which its centre is at `p`. */
export function meanOverPixel(p: Vec2, size: Vec2, read: (p: Vec2) => Vec4): Vec4 {
  if (!variesByPixel(p) || costOf({ params: [], results: [p.node] }).operations > MOST_DIFFERENTIATED) return read(p);
  const [u, v] = [slopes(p.x, fragCoord), slopes(p.y, fragCoord)];
  const [right, up] = [vec2(u.x, v.x).named("right"), vec2(u.y, v.y).named("up")];
  const texels = vec2(right.mul(size).length(), up.mul(size).length()).named("texels");
  const grid = texels.sub(SLACK).ceil().clamp(1, MOST_ACROSS).named("grid");
  const cells = grid.x.mul(grid.y).named("cells");
  // The grid opens gradually, so that an image which shrinks does not blur all at once.
  const spread = texels.sub(1).clamp(0, 1).named("spread");
  // Where samples are over a texel apart, each row is shifted, so that no thin line falls between them all.
  const stagger = texels.step(MOST_ACROSS + 1).named("stagger");
  const { sum, count } = refine(MOST_ACROSS ** 2, { sum: vec4(0), count: float(0) }, ({ sum }, index) => {
    // A stride takes the cells in a scattered order, from the middle, in case the loop is cut short.
    const place = index.mul(STRIDE).add(cells.mul(0.5).floor()).add(0.5).mod(cells).floor().named("place");
    const row = place.add(0.5).div(grid.x).floor().named("row");
    const cell = vec2(place.sub(row.mul(grid.x)), row)
      .add(0.5)
      .div(grid)
      .sub(0.5)
      .named("cell");
    const offset = cell.add(cell.yx.mul(stagger).div(grid)).mul(spread).named("offset");
    const count = index.add(1);
    const sample = read(p.add(right.mul(offset.x).add(up.mul(offset.y))).named("point"));
    return { sum: sum.add(sample), count, isDone: count.greaterThanEqual(cells) };
  });
  return sum.div(count);
}
