import { type Float, type FloatLike, float, fn, rotate2d, vec2 } from "../../language/index.js";
import { bulgeOf, type Corner, outline } from "./edges.js";
import { folded, type Geometry, truePrimitive } from "./primitive.js";
import type { Shape } from "./shape.js";

/** Folds the plane into the wedge just above +x, so that what was straight up lies on that axis. */
const foldWedge = /* @__PURE__ */ fn(
  "foldWedge",
  ["vec2 p", "float sector", "float perSector"],
  (p, sector, perSector) => {
    // The clamp changes nothing, but shows that the angle needs no unwinding.
    const { x, y } = rotate2d(
      p.yx,
      p.x.atan(p.y).mul(perSector).named("sectors").round().mul(sector).clamp(-7, 7).named("angle"),
    );
    return vec2(x, y.abs());
  },
);

const BY_COUNT = { sectors: "first" } as const;

type Place = (radius: Float, share: number, bulge?: Float) => Corner;

/** A shape with `count` mirror lines, from the corners of half a sector. `at` places one by its share of that angle. */
function radial(count: Float, corners: (at: Place, half: Float) => Corner[]): Geometry {
  const half = float(Math.PI).div(count).named("halfSector");
  const at: Place = (radius, share, bulge) => {
    const angle = half.mul(share);
    const { x, y } = vec2(angle.cos(), angle.sin()).mul(radius);
    return share === 0 ? [radius, 0, bulge] : [x, y, bulge];
  };
  return folded((p) => foldWedge(p, half.mul(2), count.mul(0.5 / Math.PI)), outline(corners(at, half)));
}

const regular = (sides: Float, radius: Float): Geometry =>
  radial(sides, (at, half) => [at(radius, 0), at(radius.mul(half.cos()), 1)]);

/** A regular polygon with a corner straight up, and its corners at this radius. */
export const regularPolygon: (sides: FloatLike, radius: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "regularPolygon",
  { sides: "threeOrMore", radius: "size" },
  ({ sides, radius }) => regular(sides, radius),
  {},
  BY_COUNT,
);

/** A regular hexagon with a corner straight up, and its corners at this radius. */
export const hexagon: (radius: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "hexagon",
  { radius: "size" },
  ({ radius }) => regular(float(6), radius),
  {},
  { sectors: 6 },
);

/** A star with a point straight up. Its notches are at `innerRadius`, by default 0.4 of the radius. */
export const star: (points: FloatLike, radius: FloatLike, innerRadius?: FloatLike) => Shape =
  /* @__PURE__ */ truePrimitive(
    "star",
    { points: "twoOrMore", radius: "size", innerRadius: "size" },
    ({ points, radius, innerRadius }) => radial(points, (at) => [at(radius, 0), at(innerRadius, 1)]),
    { innerRadius: ({ radius }) => radius.mul(0.4) },
    BY_COUNT,
  );

/** A cog with a tooth straight up. The teeth reach `radius`, and are `depth` deep. */
export const gear: (teeth: FloatLike, radius: FloatLike, depth: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "gear",
  { teeth: "threeOrMore", radius: "size", depth: "size" },
  ({ teeth, radius, depth }) =>
    radial(teeth, (at, half) => {
      const [root, rim] = [radius.sub(depth).max(0).named("root"), bulgeOf(half.mul(0.375))];
      return [at(radius, 0, rim), at(radius, 0.375), at(root, 0.625, rim), at(root, 1)];
    }),
  {},
  BY_COUNT,
);

/** A flower with half circles for petals, one straight up, that reach `radius`. */
export const flower: (petals: FloatLike, radius: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "flower",
  { petals: "threeOrMore", radius: "size" },
  ({ petals, radius }) =>
    radial(petals, (at, half) => [at(radius, 0, bulgeOf(Math.PI / 2)), at(radius.div(half.cos().add(half.sin())), 1)]),
  {},
  BY_COUNT,
);

/** A glint with hollow, circular sides between sharp points, one straight up. */
export const sparkle: (points: FloatLike, radius: FloatLike) => Shape = /* @__PURE__ */ truePrimitive(
  "sparkle",
  { points: "threeOrMore", radius: "size" },
  ({ points, radius }) =>
    radial(points, (at, half) => [
      at(radius, 0, bulgeOf(half.sub(Math.PI / 2))),
      at(radius.mul(half.cos()).div(half.sin().add(1)), 1),
    ]),
  {},
  BY_COUNT,
);
