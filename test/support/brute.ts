// Distances to surfaces by search, in doubles and with nothing from the library.
// A piece of surface is a function that gives its distance from a point, or anything more than `least` if it is further.

const { PI, sin, cos, sqrt, min, max, abs } = Math;

export const plus = (a, b, share = 1) => [a[0] + share * b[0], a[1] + share * b[1], a[2] + share * b[2]];
export const minus = (a, b) => plus(a, b, -1);
export const times = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const gap = (a, b) => sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
export const unit = (a) => times(a, 1 / sqrt(dot(a, a)));
export const mix = (a, b, t) => plus(a, minus(b, a), t);
export const several = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** Every way to take one item from each list. */
export const combinations = (...lists) =>
  lists.reduce((soFar, list) => soFar.flatMap((items) => list.map((item) => [...items, item])), [[]]);

const CELLS = 8;
const GOLDEN = (sqrt(5) - 1) / 2;

/** Where in [0, 1] a function is least: the best of some cells, narrowed by golden sections. */
export function whereLeast(f) {
  let [best, least] = [0, Infinity];
  for (let cell = 0.5; cell < CELLS; cell++) {
    const value = f(cell / CELLS);
    if (value < least) [best, least] = [cell, value];
  }
  let [low, high] = [max(best - 1, 0) / CELLS, min(best + 1, CELLS) / CELLS];
  let [left, right] = [high - GOLDEN * (high - low), low + GOLDEN * (high - low)];
  let [atLeft, atRight] = [f(left), f(right)];
  while (high - low > 3e-7) {
    if (atLeft < atRight) {
      high = right;
      right = left;
      atRight = atLeft;
      left = high - GOLDEN * (high - low);
      atLeft = f(left);
    } else {
      low = left;
      left = right;
      atLeft = atRight;
      right = low + GOLDEN * (high - low);
      atRight = f(right);
    }
  }
  return (low + high) / 2;
}

/** The curve that a function traces over [0, 1]. */
export const curve = (at) => (p) => gap(p, at(whereLeast((t) => gap(p, at(t)))));

/** The surface that a function traces over the unit square, searched on a grid and then along each side in turn. */
export function patch(at) {
  const centres = several(CELLS, (cell) => (cell + 0.5) / CELLS);
  const grid = combinations(centres, centres).map(([u, v]) => ({ u, v, point: at(u, v) }));
  const corners = combinations([-0.5 / CELLS, 0.5 / CELLS], [-0.5 / CELLS, 0.5 / CELLS]);
  const cellSize = max(...grid.flatMap(({ u, v, point }) => corners.map(([du, dv]) => gap(point, at(u + du, v + dv)))));
  return (p, least) => {
    let [v, nearest] = [0, Infinity];
    for (const node of grid) if (gap(p, node.point) < nearest) [v, nearest] = [node.v, gap(p, node.point)];
    if (nearest - 1.5 * cellSize > least) return nearest;
    for (let round = 0, before = Infinity; round < 60 && before - nearest > 1e-8; round++) {
      const u = whereLeast((each) => gap(p, at(each, v)));
      v = whereLeast((each) => gap(p, at(u, each)));
      [before, nearest] = [round ? nearest : Infinity, min(nearest, gap(p, at(u, v)))];
    }
    return nearest;
  };
}

export function segment(a, b) {
  const edge = minus(b, a);
  return (p) => gap(p, plus(a, edge, max(0, min(1, dot(minus(p, a), edge) / dot(edge, edge) || 0))));
}

/** A filled triangle, by least squares in the coordinates of two of its sides. */
export function facet(a, b, c) {
  const [e, f] = [minus(b, a), minus(c, a)];
  const [ee, ef, ff] = [dot(e, e), dot(e, f), dot(f, f)];
  const [area, reach] = [ee * ff - ef * ef, sqrt(max(ee, ff))];
  const [ab, bc, ca] = [segment(a, b), segment(b, c), segment(c, a)];
  return (p, least) => {
    if (gap(p, a) - reach > least) return Infinity;
    const [pe, pf] = [dot(minus(p, a), e), dot(minus(p, a), f)];
    const [s, t] = [(pe * ff - pf * ef) / area, (pf * ee - pe * ef) / area];
    return area > 1e-14 * ee * ff && s > 0 && t > 0 && s + t < 1
      ? gap(p, plus(plus(a, e, s), f, t))
      : min(ab(p), bc(p), ca(p));
  };
}

export const quad = (a, b, c, d) => [facet(a, b, c), facet(a, c, d)];

/** A signed distance, from the pieces of a surface and a test for being inside it. */
export const enclosed = (pieces, isInside) => (p) =>
  pieces.reduce((least, piece) => min(least, piece(p, least)), Infinity) * (isInside(p) ? -1 : 1);

/** Everything within a radius of some pieces. Where that overlaps itself, the depth is that below the nearest piece. */
export function within(radius, ...pieces) {
  const toCore = enclosed(pieces, () => false);
  return (p) => toCore(p) - radius;
}

/** The convex hull of some corners, as every triangle of them that has all the rest to one side. */
export function hull(corners) {
  const faces = [];
  for (const [i, a] of corners.entries())
    for (const [j, b] of corners.slice(0, i).entries())
      for (const c of corners.slice(0, j)) {
        const normal = cross(minus(b, a), minus(c, a));
        const side = [1, -1].find((sign) => corners.every((each) => sign * dot(minus(each, a), normal) < 1e-12));
        if (side) faces.push({ a, normal: times(normal, side), piece: facet(a, b, c) });
      }
  const [first] = faces;
  const isFlat = corners.every((each) => abs(dot(minus(each, first.a), first.normal)) < 1e-12);
  return enclosed(
    faces.map(({ piece }) => piece),
    (p) => !isFlat && faces.every(({ a, normal }) => dot(minus(p, a), normal) < 0),
  );
}

// A profile is a function from [0, 1] to a distance from an axis, and a height along it.

export const straight =
  ([r0, y0], [r1, y1]) =>
  (t) => [r0 + t * (r1 - r0), y0 + t * (y1 - y0)];

export const chain = (...corners) => corners.slice(1).map((corner, at) => straight(corners[at], corner));

export const bow =
  (radius, from, to, [r, y] = [0, 0]) =>
  (t) => [r + radius * cos(from + t * (to - from)), y + radius * sin(from + t * (to - from))];

/** The patches that profiles sweep out about an axis, by default y. */
export function turned(profiles, origin = [0, 0, 0], axis = [0, 1, 0]) {
  const first = unit(cross(axis, [0.3, 0.5, 0.9]));
  const second = cross(axis, first);
  return profiles.map((profile) =>
    patch((u, v) => {
      const [r, y] = profile(v);
      const [c, s] = [r * cos(2 * PI * u), r * sin(2 * PI * u)];
      return [
        origin[0] + y * axis[0] + c * first[0] + s * second[0],
        origin[1] + y * axis[1] + c * first[1] + s * second[1],
        origin[2] + y * axis[2] + c * first[2] + s * second[2],
      ];
    }),
  );
}

/** The unit direction in which a function grows, by central differences. */
export const uphill = (f, p, step = 1e-5) =>
  unit([0, 1, 2].map((axis) => f(p.with(axis, p[axis] + step)) - f(p.with(axis, p[axis] - step))));

/** How far a ray with a unit direction goes before a function changes sign, by even steps and bisection. */
export function firstCrossing(f, origin, direction, far, step) {
  const isInside = f(origin) <= 0;
  const hasCrossed = (t) => f(plus(origin, direction, t)) <= 0 !== isInside;
  for (let low = 0; low < far; low += step) {
    let high = low + step;
    if (!hasCrossed(high)) continue;
    for (let turn = 0; turn < 24; turn++) {
      if (hasCrossed((low + high) / 2)) high = (low + high) / 2;
      else low = (low + high) / 2;
    }
    return high;
  }
  return Infinity;
}

const AROUND = combinations([-1, 0, 1], [-1, 0, 1], [-1, 0, 1])
  .filter((lanes) => lanes.some(Boolean))
  .map(unit);

/** Where a function is zero, which is nowhere more than `far` away: the shortest of some rays, swung towards the normal. */
export const zeroOf = (f, far) => (p) => {
  let [best, least] = [AROUND[0], far];
  function attempt(direction) {
    const length = firstCrossing(f, p, direction, least, far / 16);
    if (length < least) [best, least] = [direction, length];
  }
  AROUND.forEach(attempt);
  for (const share of [1, 1, 1, 0.5, 0.5, 0.5])
    attempt(unit(mix(best, times(uphill(f, plus(p, best, least)), f(p) > 0 ? -1 : 1), share)));
  return least;
};
