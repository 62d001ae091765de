import type { Float, FloatLike, Sizes, Vec2Like } from "../../language/index.js";
import { closed, outline } from "./edges.js";
import { folded, foldX, type Geometry, truePrimitive } from "./primitive.js";
import type { Shape } from "./shape.js";

/** The triangle with these corners. */
export const triangle: (a: Vec2Like, b: Vec2Like, c: Vec2Like) => Shape = /* @__PURE__ */ truePrimitive(
  "triangle",
  { a: "point", b: "point", c: "point" },
  ({ a, b, c }) => outline(closed([a, b, c].map(({ x, y }) => [x, y]))),
);

const upright = (halfWidth: Float, bottom: Float, top: Float): Geometry =>
  folded(
    foldX,
    outline([
      [0, bottom],
      [halfWidth, bottom],
      [0, top],
    ]),
  );

/** A triangle that points up and fills a box of [width, height]. */
export const isoscelesTriangle: (...size: Sizes) => Shape = /* @__PURE__ */ truePrimitive(
  "isoscelesTriangle",
  { size: "sizes" },
  ({ size }) => {
    const { x, y } = size.mul(0.5).named("halfSize");
    return upright(x, y.neg(), y);
  },
);

/** A triangle that points up, about its own centre, with its corners at this radius. */
export const equilateralTriangle: (radius: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "equilateralTriangle",
  { radius: "size" },
  ({ radius }) => upright(radius.mul(Math.sqrt(3) / 2), radius.mul(-0.5), radius),
);

/** The bottom left half of a box of [width, height]. */
export const rightTriangle: (...size: Sizes) => Shape = /* @__PURE__ */ truePrimitive(
  "rightTriangle",
  { size: "sizes" },
  ({ size }) => {
    const { x, y } = size.mul(0.5).named("halfSize");
    return outline(
      closed([
        [x.neg(), y.neg()],
        [x, y.neg()],
        [x.neg(), y],
      ]),
    );
  },
);
