// Each solid's surface and inside, described from its TSDoc. The library only makes the solids that are compared with them.
import { query, sdf3 } from "isoshade";
import { expect } from "vitest";
import {
  bow,
  chain,
  combinations,
  curve,
  dot,
  enclosed,
  facet,
  gap,
  hull,
  minus,
  mix,
  patch,
  plus,
  quad,
  segment,
  several,
  times,
  turned,
  unit,
  whereLeast,
  within,
  zeroOf,
} from "./brute.js";
import { bruteDistance, OUTLINES } from "./outlines.js";
import { randomSource } from "./seeded.js";

const { PI, sin, cos, asin, atan2, hypot, sqrt, min, max, abs } = Math;
const PHI = (1 + sqrt(5)) / 2;
const ORIGIN = [0, 0, 0];
const [A, B, C] = [
  [-0.4, -0.3, 0.2],
  [0.5, 0.4, -0.1],
  [0.1, -0.5, -0.6],
];

const three = (size) => (Array.isArray(size) ? size : [size, size, size]);
const signed = (corner) => combinations(...corner.map((lane) => (lane ? [-lane, lane] : [0])));
const cycled = ([x, y, z]) =>
  [
    [x, y, z],
    [y, z, x],
    [z, x, y],
  ].flatMap(signed);
const atRadius = (radius, corners) => corners.map((corner) => times(unit(corner), radius));
const latitude = (radius, y) => asin(max(-1, min(1, y / radius || 0)));
const fromAxis = ([x, , z]) => hypot(x, z);
const upright = (profile) => curve((t) => [...profile(t), 0]);

function box(size, radius = 0) {
  const halves = three(size).map((side) => side / 2);
  const held = min(radius, ...halves);
  const core = hull(combinations(...halves.map((half) => [held - half, half - held])));
  return (p) => core(p) - held;
}

/** Cuts the box into blocks, and keeps the faces between those that are in a bar and those that are not. */
function boxFrame(size, thickness) {
  const cuts = three(size).map((side) =>
    2 * thickness < side ? [-side / 2, thickness - side / 2, side / 2 - thickness, side / 2] : [-side / 2, side / 2],
  );
  const blocks = combinations(...cuts.map((each) => several(each.length - 1, (at) => at)));
  const isBar = (block) =>
    block.every((at, axis) => at >= 0 && at < cuts[axis].length - 1) && block.filter((at) => at === 1).length < 2;
  const bars = blocks.filter(isBar);
  const faces = combinations(bars, [0, 1, 2], [0, 1]).flatMap(([block, axis, side]) => {
    if (isBar(block.with(axis, block[axis] + 2 * side - 1))) return [];
    const [a, b, d, c] = combinations(
      ...block.map((at, each) => (each === axis ? [cuts[each][at + side]] : cuts[each].slice(at, at + 2))),
    );
    return quad(a, b, c, d);
  });
  return enclosed(faces, (p) =>
    bars.some((block) => block.every((at, axis) => cuts[axis][at] <= p[axis] && p[axis] <= cuts[axis][at + 1])),
  );
}

function cylinder(radius, height, rimRadius = 0) {
  const rim = min(rimRadius, radius, height / 2);
  const [r, y] = [radius - rim, height / 2 - rim];
  const core = cappedCone(r, r, 2 * y);
  return (p) => core(p) - rim;
}

const cappedCone = (bottom, top, height) =>
  enclosed(
    turned(chain([0, -height / 2], [bottom, -height / 2], [top, height / 2], [0, height / 2])),
    (p) => abs(p[1]) < height / 2 && fromAxis(p) < bottom + (top - bottom) * (p[1] / height + 0.5),
  );

function tube(radius, height, thickness) {
  const [inner, outer, y] = [max(radius - thickness / 2, 0), radius + thickness / 2, height / 2];
  const hasBore = inner > 0 || thickness === 0;
  return enclosed(
    turned(chain([inner, -y], [outer, -y], [outer, y], [inner, y], ...(hasBore ? [[inner, -y]] : []))),
    (p) => abs(p[1]) < y && fromAxis(p) >= inner && fromAxis(p) < outer,
  );
}

function rod(a, b, radius) {
  const length = gap(a, b);
  const axis = length ? unit(minus(b, a)) : [0, 1, 0];
  return enclosed(turned(chain([0, 0], [radius, 0], [radius, length], [0, length]), a, axis), (p) => {
    const along = dot(minus(p, a), axis);
    return along > 0 && along < length && gap(p, plus(a, axis, along)) < radius;
  });
}

/** The hull of two balls is the union of all the balls between them. */
const roundCone = (a, b, radiusA, radiusB) => (p) => {
  const toBall = (t) => gap(p, mix(a, b, t)) - radiusA - t * (radiusB - radiusA);
  return toBall(whereLeast(toBall));
};

function cutSphere(radius, y = 0) {
  const dome = bow(radius, latitude(radius, y), PI / 2);
  const base = y > -radius ? chain([0, dome(0)[1]], dome(0)) : [];
  return enclosed(turned([dome, ...base]), (p) => gap(p, ORIGIN) < radius && p[1] > y);
}

function sphereSector(radius, aperture) {
  const dome = bow(radius, PI / 2 - min(aperture / 2, PI), PI / 2);
  const isWhole = aperture >= 2 * PI;
  return enclosed(
    turned([dome, ...(isWhole ? [] : chain([0, 0], dome(0)))]),
    (p) => gap(p, ORIGIN) < radius && (isWhole || atan2(fromAxis(p), p[1]) < aperture / 2),
  );
}

/** Arcs through the tips and the middles of the sides. */
function lens(width, height) {
  const [long, short] = [max(width, height) / 2, min(width, height) / 2];
  if (short === 0) return cappedCone(width / 2, width / 2, height);
  const radius = (long ** 2 + short ** 2) / (2 * short);
  const [back, angle] = [radius - short, atan2(long, radius - short)];
  if (width <= height)
    return enclosed(turned([bow(radius, -angle, angle, [-back, 0])]), (p) => hypot(fromAxis(p) + back, p[1]) < radius);
  return enclosed(
    turned([bow(radius, PI / 2 - angle, PI / 2, [0, -back]), bow(radius, -PI / 2, angle - PI / 2, [0, back])]),
    (p) => gap(p, [0, back, 0]) < radius && gap(p, [0, -back, 0]) < radius,
  );
}

/** The right half of the traced outline of the flat egg, in three parts. */
function egg(width, height) {
  if (height <= width) return cutSphere(width / 2, -width);
  const [outline] = OUTLINES.egg.runs([width, height]);
  const each = outline.length / 6;
  const profiles = several(3, (part) => (t) => {
    const place = part * each + t * (each - 1);
    const [before, after] = [outline[Math.floor(place)], outline[Math.ceil(place)]];
    return before.map((lane, axis) => lane + (place % 1) * (after[axis] - lane));
  });
  return enclosed(turned(profiles), (p) => bruteDistance([outline], false, fromAxis(p), p[1]) < 0);
}

function ellipsoid(radii) {
  const [a, b, c] = three(radii);
  const quarters = combinations([0, PI], [0, PI / 2]).map(([east, south]) =>
    patch((u, v) => {
      const [around, down] = [east + PI * u, south + (PI / 2) * v];
      return [a * sin(down) * cos(around), b * cos(down), c * sin(down) * sin(around)];
    }),
  );
  return enclosed(quarters, ([x, y, z]) => hypot(x / a, y / b, z / c) < 1);
}

/** The least that the wall may be: all within half its thickness of the gyroid's nodal surface. */
function gyroid(period, thickness) {
  const k = (2 * PI) / period;
  const nodal = ([x, y, z]) => sin(k * x) * cos(k * y) + sin(k * y) * cos(k * z) + sin(k * z) * cos(k * x);
  return within(thickness / 2, zeroOf(nodal, period / 2));
}

/** By name: the signed distance for some arguments, and the arguments to try. The first are ordinary. */
// biome-ignore format: a case reads best on one line
export const SURFACES = {
  sphere: { surface: (radius) => cutSphere(radius, -radius), cases: [[0.7], [0]] },
  cutSphere: {
    surface: cutSphere,
    cases: [[0.8, 0.3], [0.8], [0.7, -0.4], [0.6, -0.6], [0.6, -2], [0.6, 0.6], [0.6, 2], [0, 0]],
  },
  bowl: {
    surface: (radius, thickness, y = 0) => within(thickness / 2, ...turned([bow(radius, -PI / 2, latitude(radius, y))])),
    cases: [[0.7, 0.2, 0.3], [0.7, 0.1], [0.8, 0, -0.4], [0.6, 0.2, 0.6], [0.6, 0.2, 2], [0.6, 0.2, -2], [0.2, 0.9], [0, 0.4]],
  },
  sphereSector: {
    surface: sphereSector,
    cases: [[0.9, 1.3], [0.8, 4.5], [0.7, 0], [0.7, PI], [0.7, 2 * PI], [0.7, 9], [0, 1]],
  },
  lens: { surface: lens, cases: [[1.5, 0.6], [0.5, 1.6], [0.8, 0.8], [0, 1], [1, 0], [1e-3, 1], [0, 0]] },
  egg: { surface: egg, cases: [[1, 1.5], [0.8, 0.8], [0.8, 0.3], [0.01, 1], [0, 0]] },
  torus: {
    surface: (radius, tubeRadius) => within(tubeRadius, curve((t) => [radius * cos(2 * PI * t), 0, radius * sin(2 * PI * t)])),
    cases: [[0.7, 0.2], [0.4, 0.4], [0.3, 0.5], [0.6, 0], [0, 0.5]],
  },
  torusArc: {
    surface: (radius, tubeRadius, aperture) =>
      within(tubeRadius, ...[-1, 1].map((side) => upright(bow(radius, PI / 2, PI / 2 + side * min(aperture / 2, PI))))),
    cases: [[0.7, 0.2, 4], [0.8, 0.1, 1], [0.6, 0.2, 0], [0.6, 0.2, 2 * PI], [0.6, 0.2, 9], [0.6, 0, 2], [0, 0.3, 1]],
  },
  link: {
    surface: (radius, tubeRadius, length) =>
      within(
        tubeRadius,
        ...[-1, 1].flatMap((side) => [
          upright(bow(radius, 0, side * PI, [0, (side * length) / 2])),
          segment([side * radius, -length / 2, 0], [side * radius, length / 2, 0]),
        ]),
      ),
    cases: [[0.4, 0.15, 0.8], [0.5, 0.2, 0], [0.2, 0.4, 0.5], [0, 0.3, 1], [0.4, 0, 0.6]],
  },
  box: {
    surface: box,
    cases: [[[1.4, 0.8, 1]], [[1.4, 0.8, 1], 0.2], [1], [[1.4, 0.6, 1], 2], [[1, 0, 0.6]], [[0, 0, 1], 0.1], [0]],
  },
  boxFrame: {
    surface: boxFrame,
    cases: [[[1.6, 1, 1.3], 0.2], [1.2, 0], [[1.6, 0.5, 1.2], 0.25], [[1.6, 0.5, 1.2], 0.4], [[1.6, 0.5, 0.6], 0.4], [1, 0.5], [1, 3], [[1, 0, 1], 0.2], [0, 0]],
  },
  plane: {
    surface(normal = [0, 1, 0], offset = 0) {
      const facing = unit(normal);
      return enclosed(turned(chain([0, offset], [4, offset]), ORIGIN, facing), (p) => dot(p, facing) < offset);
    },
    cases: [[[1, 2, -3], 0.3], [], [[0, 0, -5], -0.4], [[1e-25, 0, 2e-25], 0.2], [[0, 3e25, 1e25], 0.2]],
    isEndless: true,
  },
  cylinder: {
    surface: cylinder,
    cases: [[0.6, 1.4], [0.7, 1, 0.2], [0.3, 1.4, 2], [0.8, 0.4, 2], [0, 1], [0.7, 0], [0, 0, 0.1]],
  },
  tube: { surface: tube, cases: [[0.6, 1.2, 0.3], [0.6, 1, 0], [0.3, 1, 0.6], [0.2, 1, 0.9], [0.6, 0, 0.2], [0, 1, 0.5]] },
  prism: {
    surface: (sides, radius, height) =>
      hull(
        combinations(several(sides, (at) => (2 * PI * at) / sides), [-height / 2, height / 2]).map(
          ([angle, y]) => [radius * sin(angle), y, -radius * cos(angle)],
        ),
      ),
    cases: [[5, 0.8, 1], [3, 0.9, 0.5], [6, 0.5, 1.6], [4, 0.7, 0], [3, 0, 1]],
  },
  cone: { surface: (radius, height) => cappedCone(radius, 0, height), cases: [[0.7, 1.4], [1, 0.2], [0, 1], [0.7, 0], [0, 0]] },
  cappedCone: {
    surface: cappedCone,
    cases: [[0.8, 0.3, 1.2], [0.2, 0.9, 0.6], [0.5, 0.5, 1], [0, 0.6, 1], [0.7, 0.3, 0], [0, 0, 1], [0, 0, 0]],
  },
  capsule: {
    surface: (a, b, radius) => within(radius, segment(a, b)),
    cases: [[A, B, 0.3], [[0, 0.5, 0], [0, -0.5, 0], 0.4], [A, A, 0.4], [A, B, 0]],
  },
  roundCone: {
    surface: roundCone,
    cases: [[A, B, 0.5, 0.2], [A, B, 0, 0.4], [A, B, 0.3, 0.3], [A, A, 0.2, 0.5], [ORIGIN, [0.1, 0, 0], 0.7, 0.2], [ORIGIN, [0, 0.25, 0], 0.25, 0.5], [A, B, 0, 0]],
  },
  rod: { surface: rod, cases: [[A, B, 0.35], [[0, 0, 0.5], [0, 0, -0.5], 0.6], [A, A, 0.4], [A, B, 0]] },
  triangle: {
    surface: (a, b, c, thickness) => within(thickness / 2, facet(a, b, c)),
    cases: [[A, B, C, 0.2], [A, C, B, 0], [A, B, mix(A, B, 0.3), 0.2], [A, mix(A, B, 0.7), B, 0], [A, A, B, 0.2], [A, B, B, 0.2], [A, A, A, 0.4], [A, B, plus(mix(A, B, 0.4), [0, 0, 1e-4]), 0.1]],
  },
  pyramid: {
    surface: (width, height) =>
      hull([[0, height / 2, 0], ...combinations([-width / 2, width / 2], [-height / 2], [-width / 2, width / 2])]),
    cases: [[1.3, 1.1], [0.3, 1.8], [1.8, 0.2], [1, 0], [0, 1], [0, 0]],
  },
  octahedron: { surface: (radius) => hull(atRadius(radius, cycled([1, 0, 0]))), cases: [[0.9], [1e-6], [0]] },
  icosahedron: { surface: (radius) => hull(atRadius(radius, cycled([1, 0, PHI]))), cases: [[0.9], [0]] },
  dodecahedron: {
    surface: (radius) => hull(atRadius(radius, [...signed([1, 1, 1]), ...cycled([0, 1 / PHI, PHI])])),
    cases: [[0.9], [0]],
  },
  ellipsoid: {
    surface: ellipsoid,
    cases: [[[0.9, 0.4, 0.6]], [[1, 0.05, 0.8]], [[0.1, 1, 0.1]], [0.6], [[0.7, 0, 0.5]], [[0, 0.8, 0]], [0]],
    isBound: true,
  },
  gyroid: { surface: gyroid, cases: [[1.5, 0.1], [0.7, 0], [1, 2]], isBound: true, isEndless: true },
};

/**
 * Every case of every primitive. `make` gives the solid, and passes each argument through a function if it is given one.
 * `distance` is the signed distance from [x, y, z] by brute force.
 */
export const SOLIDS = Object.entries(SURFACES).flatMap(([primitive, { surface, cases, ...traits }]) =>
  cases.map((args) => {
    let distance;
    return {
      name: `${primitive}(${JSON.stringify(args, (_, each) => (typeof each === "number" ? Number(each.toPrecision(4)) : each)).slice(1, -1)})`,
      primitive,
      args,
      ...traits,
      make: (given = (value, _at) => value) => sdf3[primitive](...args.map(given)),
      distance(p) {
        distance ??= surface(...args);
        return distance(p);
      },
    };
  }),
);

/** Seeded points in a cube about the origin. */
export function scattered(count, reach = 1.3, seed = 1) {
  const random = randomSource(seed);
  return several(count, () => several(3, () => Math.fround((2 * random() - 1) * reach)));
}

/** These lie right on the axes, diagonals and planes of symmetry, where solids are folded. */
export const LATTICE = combinations(...several(3, () => [-1, -0.25, 0, 0.25, 1]));

/** Checks a solid's distance against a plain function of [x, y, z]. */
export function expectField(solid, field, tolerance = 1e-5, points = scattered(200)) {
  const actual = query(solid).distances(points.flat());
  const found = points.map((p, at) => ({ p, actual: actual[at], expected: field(p) }));
  expect(found.filter(({ actual, expected }) => !(abs(actual - expected) < tolerance)).slice(0, 3)).toEqual([]);
}
