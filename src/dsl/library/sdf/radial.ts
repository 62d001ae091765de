import {
  asCount,
  asSize,
  checkCount,
  type Float,
  type FloatLike,
  float,
  fn,
  rotate2d,
  vec2,
} from "../../language/index.js";
import { bulgeOf, type Corner, outlineDistance } from "./outline.js";
import { Shape } from "./shape.js";

/** Folds the plane into the wedge just above +x, so that what was straight up lies on that axis. */
const foldWedge = /* @__PURE__ */ fn(
  "foldWedge",
  ["vec2 p", "float sector", "float perSector"],
  (p, sector, perSector) => {
    const { x, y } = rotate2d(p.yx, p.x.atan(p.y).mul(perSector).round().mul(sector));
    return vec2(x, y.abs());
  },
);

/** A shape with `count` mirror lines, from the corners of half a sector. `at` places one by its share of that angle. */
function radial(
  count: Float,
  corners: (at: (radius: Float, share: number, bulge?: Float) => Corner, half: Float) => Corner[],
): Shape {
  const half = float(Math.PI).div(count);
  const outline = corners(
    (radius, share, bulge) => [radius.mul(half.mul(share).cos()), radius.mul(half.mul(share).sin()), bulge],
    half,
  );
  return new Shape((p) => outlineDistance(foldWedge(p, half.mul(2), count.mul(0.5 / Math.PI)), outline));
}

/** A regular polygon with a corner straight up, and its corners at this radius. */
export function regularPolygon(sides: FloatLike, radius: FloatLike): Shape {
  checkCount("sdf.regularPolygon(sides, radius)", arguments);
  const [count, r] = [asCount("regularPolygon: sides", sides, 3), asSize("regularPolygon: radius", radius)];
  return radial(count, (at, half) => [at(r, 0), at(r.mul(half.cos()), 1)]);
}

/** A regular hexagon with a corner straight up, and its corners at this radius. */
export function hexagon(radius: FloatLike): Shape {
  checkCount("sdf.hexagon(radius)", arguments);
  return regularPolygon(6, asSize("hexagon: radius", radius));
}

/** A star with a point straight up. Its notches are at `innerRadius`, by default 0.4 of the radius. */
export function star(points: FloatLike, radius: FloatLike, innerRadius?: FloatLike): Shape {
  checkCount("sdf.star(points, radius, innerRadius)", arguments);
  const [count, r] = [asCount("star: points", points, 2), asSize("star: radius", radius)];
  const inner = asSize("star: innerRadius", innerRadius ?? r.mul(0.4));
  return radial(count, (at) => [at(r, 0), at(inner, 1)]);
}

/** A cog with a tooth straight up. The teeth reach `radius`, and are `depth` deep. */
export function gear(teeth: FloatLike, radius: FloatLike, depth: FloatLike): Shape {
  checkCount("sdf.gear(teeth, radius, depth)", arguments);
  const [count, r] = [asCount("gear: teeth", teeth, 3), asSize("gear: radius", radius)];
  const root = r.sub(asSize("gear: depth", depth)).max(0);
  const rim = (half: Float): Float => bulgeOf(half.mul(0.375));
  return radial(count, (at, half) => [at(r, 0, rim(half)), at(r, 0.375), at(root, 0.625, rim(half)), at(root, 1)]);
}

/** A flower with half circles for petals, one straight up, that reach `radius`. */
export function flower(petals: FloatLike, radius: FloatLike): Shape {
  checkCount("sdf.flower(petals, radius)", arguments);
  const [count, r] = [asCount("flower: petals", petals, 3), asSize("flower: radius", radius)];
  return radial(count, (at, half) => [at(r, 0, bulgeOf(Math.PI / 2)), at(r.div(half.cos().add(half.sin())), 1)]);
}

/** A glint with hollow, circular sides between sharp points, one straight up. */
export function sparkle(points: FloatLike, radius: FloatLike): Shape {
  checkCount("sdf.sparkle(points, radius)", arguments);
  const [count, r] = [asCount("sparkle: points", points, 3), asSize("sparkle: radius", radius)];
  return radial(count, (at, half) => [
    at(r, 0, bulgeOf(half.sub(Math.PI / 2))),
    at(r.mul(half.cos()).div(half.sin().add(1)), 1),
  ]);
}
