// Each shape's outline, traced from its description in the manual with nothing from the library.
// An outline is a list of point runs. They are closed unless the shape says `open`.

const { PI, sin, cos, hypot, atan2, acos, sqrt, min, max } = Math;
const STEPS = 700;

const trace = (f, from, to, steps = STEPS) =>
  Array.from({ length: steps + 1 }, (_, at) => f(from + ((to - from) * at) / steps));
const polar = (r, angle, [x, y] = [0, 0]) => [x + r * cos(angle), y + r * sin(angle)];
const arc = (r, from, to, centre) => trace((angle) => polar(r, angle, centre), from, to);
const mirrored = (half) => [...half, ...half.map(([x, y]) => [-x, y]).reverse()];
const turned = (points, angle) => points.map(([x, y]) => polar(hypot(x, y), atan2(y, x) + angle));
const around = (count, sector) =>
  Array.from({ length: count }, (_, at) => turned(sector, PI / 2 + (2 * PI * at) / count)).flat();
const along = (a, b, points) => turned(points, atan2(b[1] - a[1], b[0] - a[0])).map(([x, y]) => [x + a[0], y + a[1]]);
const gap = (a, b) => hypot(b[0] - a[0], b[1] - a[1]);
const bothSides = (half) => [...half, ...half.map(([x, y]) => [x, -y]).reverse()];

/** The convex hull of two discs, as the furthest point in each direction. */
const hull = (a, b, ra, rb) =>
  trace(
    (angle) => {
      const [first, second] = [polar(ra, angle, a), polar(rb, angle, b)];
      return (first[0] - second[0]) * cos(angle) + (first[1] - second[1]) * sin(angle) > 0 ? first : second;
    },
    0,
    2 * PI,
    3 * STEPS,
  );

function band(r, aperture, width, legs = 0) {
  const [inner, outer, end] = [max(r - width / 2, 0), r + width / 2, PI / 2 - aperture / 2];
  if (aperture >= 2 * PI) return inner > 0 ? [arc(outer, 0, 2 * PI), arc(inner, 0, 2 * PI)] : [arc(outer, 0, 2 * PI)];
  const reach = end < 0 ? min(legs, (inner * cos(end)) / -sin(end)) : legs;
  const tips = [outer, inner].map((each) => polar(reach, end - PI / 2, polar(each, end)));
  return [mirrored([...arc(outer, PI / 2, end), ...tips, ...arc(inner, end, PI / 2)])];
}

function bulged(a, b, bulge) {
  if (!bulge) return [a];
  const [half, angle] = [gap(a, b) / 2, 2 * Math.atan(bulge)];
  const r = half / sin(angle);
  return along(
    a,
    b,
    trace((t) => [half + r * sin(t), r * cos(angle) - r * cos(t)], -angle, angle),
  );
}

function plus(size, width) {
  const [reach, half] = [size / 2, min(width, size) / 2];
  return around(4, [
    [half, -half],
    [reach, -half],
    [reach, half],
  ]);
}

const regular = (sides, r) => [around(sides, [[r, 0]])];

/**
 * By name: what each argument is (s a size, w a thin size, S two sizes, p a point, a an aperture, n a count, f any
 * float, R four radii, N a plain count, P points, B corners with bulges), the outline, and some degenerate arguments.
 */
export const OUTLINES = {
  circle: { args: "s", runs: (r) => [arc(r, 0, 2 * PI)], edge: [[0]] },
  ring: {
    args: "sw",
    runs: (r, w) => band(r, 2 * PI, w),
    edge: [
      [0.5, 0],
      [0.2, 0.4],
      [0.1, 0.6],
    ],
  },
  pie: {
    args: "sa",
    runs: (r, a) => band(r / 2, a, r),
    edge: [
      [0.7, 0],
      [0.7, PI],
      [0.7, 2 * PI],
      [0, 1],
    ],
  },
  ringSector: {
    args: "saw",
    runs: band,
    edge: [
      [0.6, 2 * PI, 0.2],
      [0.6, 0, 0.2],
      [0.6, 2, 0],
    ],
  },
  horseshoe: {
    args: "saww",
    runs: band,
    edge: [
      [0.5, PI, 0.2, 0.5],
      [0.5, 5.5, 0.2, 2],
      [0.5, 0, 0.2, 0.3],
      [0.5, 2 * PI, 0.2, 1],
    ],
  },
  arc: {
    args: "saw",
    open: true,
    grown: (_r, _a, w) => w / 2,
    runs: (r, a) => [arc(r, PI / 2 - a / 2, PI / 2 + a / 2)],
    edge: [
      [0.6, 0, 0.1],
      [0.6, 2 * PI, 0.1],
      [0, 1, 0.2],
    ],
  },
  cutDisc: {
    args: "sf",
    runs: (r, y) => [mirrored(arc(r, PI / 2, Math.asin(max(-1, min(1, y / r || 0)))))],
    edge: [
      [0.6, 0],
      [0.6, -0.6],
      [0.6, 0.6],
      [0, 0],
    ],
  },
  moon: {
    args: "ssw",
    runs(r, bite, offset) {
      if (offset + r <= bite) return [];
      if (offset >= r + bite || bite === 0) return [arc(r, 0, 2 * PI)];
      if (offset + bite <= r) return [arc(r, 0, 2 * PI), arc(bite, 0, 2 * PI, [offset, 0])];
      const tip = acos((r * r + offset * offset - bite * bite) / (2 * r * offset));
      const inner = atan2(r * sin(tip), r * cos(tip) - offset);
      return [[...arc(r, tip, 2 * PI - tip), ...arc(bite, 2 * PI - inner, inner, [offset, 0])]];
    },
    edge: [
      [0.7, 0.3, 0],
      [0.5, 0.2, 1],
      [0.5, 0, 0.2],
      [0.6, 0.6, 0.3],
      [0.3, 0.8, 0.1],
    ],
  },
  vesica: {
    args: "S",
    runs([w, h]) {
      const lens = mirrored([
        ...bulged([0, -max(w, h) / 2], [0, max(w, h) / 2], min(w, h) / max(w, h)),
        [0, max(w, h) / 2],
      ]);
      return [w > h ? turned(lens, PI / 2) : lens];
    },
    edge: [[[0.8, 0.8]], [[0, 1]], [[1e-4, 1]], [[0, 0]]],
  },
  egg: {
    args: "S",
    runs([w, h]) {
      const [r, extra] = [w / 2, max(h - w, 0)];
      if (extra === 0) return [arc(r, 0, 2 * PI)];
      const top = (0.75 * r * r) / (0.75 * r + extra);
      const [low, rise] = [-extra / 2, extra + r - top];
      const back = (rise * rise - (r - top) ** 2) / (2 * (r - top));
      const join = atan2(rise, back);
      return [
        mirrored([
          ...arc(r, -PI / 2, 0, [0, low]),
          ...arc(r + back, 0, join, [-back, low]),
          ...arc(top, join, PI / 2, [0, low + rise]),
        ]),
      ];
    },
    edge: [[[0.8, 0.8]], [[0.8, 0.8001]], [[0.01, 1]]],
  },
  arch: {
    args: "S",
    runs: ([w, h]) => [
      mirrored([[w / 2, -max(h, w / 2) / 2], ...arc(w / 2, 0, PI / 2, [0, max(h, w / 2) / 2 - w / 2])]),
    ],
    edge: [[[1, 0]], [[0, 1]]],
  },
  segment: {
    args: "pp",
    open: true,
    runs: (a, b) => [[a, b]],
    edge: [
      [
        [0.2, 0.1],
        [0.2, 0.1],
      ],
    ],
  },
  line: {
    args: "pp",
    open: true,
    runs: (a, b) => [
      along(a, b, [
        [-9, 0],
        [9, 0],
      ]),
    ],
    edge: [
      [
        [0.2, 0.1],
        [0.2, 0.1],
      ],
    ],
  },
  ray: {
    args: "pp",
    open: true,
    runs: (a, b) => [
      along(a, b, [
        [0, 0],
        [9, 0],
      ]),
    ],
    edge: [],
  },
  capsule: { args: "ppw", runs: (a, b, r) => [hull(a, b, r, r)], edge: [[[0.2, 0.1], [0.2, 0.1], 0.3]] },
  unevenCapsule: {
    args: "ppww",
    runs: (...args) => [hull(...args)],
    edge: [
      [[0, 0], [0, 0], 0.2, 0.5],
      [[0, 0], [0.1, 0], 0.6, 0.2],
      [[0, 0], [0.1, 0], 0.2, 0.6],
      [[0, 0], [0.5, 0.5], 0, 0],
    ],
  },
  droplet: {
    args: "S",
    runs: ([w, h]) => [hull([0, w / 2 - max(w, h) / 2], [0, max(w, h) / 2], w / 2, 0)],
    edge: [[[0.6, 0.6]], [[0, 1]]],
  },
  orientedBox: {
    args: "ppw",
    runs: (a, b, w) => [
      along(
        a,
        b,
        bothSides([
          [0, w / 2],
          [gap(a, b), w / 2],
        ]),
      ),
    ],
    edge: [[[0.1, 0.1], [0.1, 0.1], 0.4]],
  },
  arrow: {
    args: "ppwS",
    runs(a, b, w, [long, wide]) {
      const neck = max(gap(a, b) - long, 0);
      return [
        along(
          a,
          b,
          bothSides([
            [0, w / 2],
            [neck, w / 2],
            [neck, max(wide, w) / 2],
            [gap(a, b), 0],
          ]),
        ),
      ];
    },
    edge: [
      [[0, 0], [0, 0], 0.1, [0.2, 0.3]],
      [[-0.5, 0], [0.5, 0], 0, [0, 0]],
    ],
  },
  halfPlane: {
    args: "pf",
    runs: (normal, offset) => [
      along(
        [0, 0],
        normal,
        bothSides([
          [offset, 9],
          [-9, 9],
        ]),
      ),
    ],
    edge: [[[0, 0], 0.1]],
  },
  zigzag: {
    args: "sw",
    open: true,
    runs: (period, height) => [trace((at) => [(at * period) / 2, at % 2 ? -height : height], -60, 60, 120)],
    edge: [[0.5, 0]],
  },
  box: {
    args: "SR",
    runs([w, h], radii) {
      const signs = [
        [-1, 1],
        [1, 1],
        [1, -1],
        [-1, -1],
      ];
      return [
        signs.flatMap(([x, y], at) => {
          const r = min(radii[at] ?? radii, w / 2, h / 2);
          return arc(r, PI - (at * PI) / 2, PI / 2 - (at * PI) / 2, [x * (w / 2 - r), y * (h / 2 - r)]);
        }),
      ];
    },
    edge: [
      [[1, 0.6], 0],
      [[1, 0], 0.2],
      [[0, 0], 0],
      [[0.8, 0.8], 5],
      [
        [1, 0.6],
        [0.3, 0, 0.3, 0],
      ],
    ],
  },
  chamferBox: {
    args: "Sw",
    runs([w, h], cut) {
      const c = min(cut, w / 2, h / 2);
      return [
        mirrored(
          bothSides([
            [w / 2 - c, h / 2],
            [w / 2, h / 2 - c],
          ]),
        ),
      ];
    },
    edge: [
      [[1, 0.6], 0],
      [[1, 1], 9],
    ],
  },
  rhombus: {
    args: "S",
    runs: ([w, h]) => [
      mirrored([
        [0, h / 2],
        [w / 2, 0],
        [0, -h / 2],
      ]),
    ],
    edge: [[[0, 1]], [[1, 0]], [[0, 0]]],
  },
  kite: {
    args: "sss",
    runs: (w, up, down) => [
      mirrored([
        [0, up],
        [w / 2, 0],
        [0, -down],
      ]),
    ],
    edge: [
      [1, 0, 0.5],
      [0, 0.5, 0.5],
    ],
  },
  trapezoid: {
    args: "sss",
    runs: (low, high, h) => [
      mirrored([
        [high / 2, h / 2],
        [low / 2, -h / 2],
      ]),
    ],
    edge: [
      [1, 0, 0.5],
      [1, 0.5, 0],
      [0, 0, 1],
    ],
  },
  parallelogram: {
    args: "Sf",
    runs: ([w, h], skew) => [
      [
        [-1, -1],
        [1, -1],
        [1, 1],
        [-1, 1],
      ].map(([x, y]) => [(x * w + y * skew) / 2, (y * h) / 2]),
    ],
    edge: [
      [[1, 0], 0.3],
      [[0, 1], 0.3],
    ],
  },
  polygon: {
    args: "P",
    runs: (points) => [points],
    edge: [
      [
        [
          [-0.5, -0.5],
          [0, 0],
          [0.5, 0.5],
        ],
      ],
      [
        [
          [0, 0],
          [0, 0],
          [0.5, 0],
          [0.5, 0.5],
          [0.5, 0.5],
        ],
      ],
      [trace((t) => polar(0.6 + 0.3 * cos(7 * t), t), 0, 6.2, 90)],
    ],
  },
  polyline: {
    args: "P",
    open: true,
    runs: (points) => [points],
    edge: [
      [
        [
          [0.1, 0.1],
          [0.1, 0.1],
        ],
      ],
      [trace((t) => polar(t / 14, t), 0, 12, 60)],
    ],
  },
  arcPolygon: {
    args: "B",
    runs: (corners) => [
      corners.flatMap(([x, y, bulge], at) => bulged([x, y], corners[(at + 1) % corners.length], bulge)),
    ],
    edge: [
      [
        [
          [-0.5, 0, 1],
          [0.5, 0, 1],
        ],
      ],
      [
        [
          [-0.5, 0, 2],
          [0.5, 0, -0.3],
        ],
      ],
      [
        [
          [0, -0.5, 1e-6],
          [0.5, 0.5, 0],
          [-0.5, 0.5],
        ],
      ],
    ],
  },
  triangle: {
    args: "ppp",
    runs: (...points) => [points],
    edge: [
      [
        [0, 0],
        [0.3, 0],
        [0.6, 0],
      ],
      [
        [0.1, 0.2],
        [0.1, 0.2],
        [0.1, 0.2],
      ],
    ],
  },
  isoscelesTriangle: {
    args: "S",
    runs: ([w, h]) => [
      mirrored([
        [0, h / 2],
        [w / 2, -h / 2],
      ]),
    ],
    edge: [[[0, 1]], [[1, 0]]],
  },
  equilateralTriangle: { args: "s", runs: (r) => regular(3, r), edge: [[0]] },
  rightTriangle: {
    args: "S",
    runs: ([w, h]) => [
      [
        [-w / 2, -h / 2],
        [w / 2, -h / 2],
        [-w / 2, h / 2],
      ],
    ],
    edge: [[[0, 1]]],
  },
  stairs: {
    args: "SN",
    runs: ([w, h], steps) => [
      [...trace((at) => [Math.floor(at / 2), Math.ceil(at / 2)], 0, 2 * steps, 2 * steps), [steps, 0]].map(([x, y]) => [
        (x / steps - 0.5) * w,
        (y / steps - 0.5) * h,
      ]),
    ],
    edge: [
      [[1, 1], 1],
      [[1, 0], 3],
    ],
  },
  regularPolygon: {
    args: "ns",
    runs: regular,
    edge: [
      [3, 0],
      [64, 0.8],
    ],
  },
  hexagon: { args: "s", runs: (r) => regular(6, r), edge: [] },
  star: {
    args: "nss",
    runs: (count, r, inner) => [around(count, [[r, 0], polar(inner, PI / count)])],
    edge: [
      [2, 0.8, 0.3],
      [5, 0.8, 0],
      [4, 0.6, 0.6],
    ],
  },
  gear: {
    args: "nsw",
    runs(teeth, r, depth) {
      const pitch = (2 * PI) / teeth;
      return [
        around(teeth, [
          ...arc(r, (-3 * pitch) / 16, (3 * pitch) / 16),
          ...arc(max(r - depth, 0), (5 * pitch) / 16, (11 * pitch) / 16),
        ]),
      ];
    },
    edge: [
      [6, 0.7, 0],
      [6, 0.7, 0.7],
    ],
  },
  flower: {
    args: "ns",
    runs(count, r) {
      const petal = r / (1 + 1 / Math.tan(PI / count));
      return [around(count, arc(petal, -PI / 2, PI / 2, [r - petal, 0]))];
    },
    edge: [[5, 0]],
  },
  sparkle: {
    args: "ns",
    runs(count, r) {
      const half = PI / count;
      return [around(count, arc(r * Math.tan(half), -PI / 2, -PI / 2 - (PI - 2 * half), polar(r / cos(half), half)))];
    },
    edge: [[4, 0]],
  },
  heart: {
    args: "s",
    runs(width) {
      const side = width / (1 + sqrt(2));
      const lift = -(side / sqrt(2) - side / 2) / 2;
      return [mirrored([[0, lift - side], ...arc(side / sqrt(2), -PI / 4, (3 * PI) / 4, [side / 2, lift + side / 2])])];
    },
    edge: [[0]],
  },
  cross: {
    args: "sw",
    runs: (...args) => [plus(...args)],
    edge: [
      [1, 0],
      [0.5, 0.9],
      [0, 0],
    ],
  },
  x: { args: "sw", runs: (...args) => [turned(plus(...args), PI / 4)], edge: [[1, 0]] },
  chevron: {
    args: "Sw",
    runs: ([w, h], t) => [
      mirrored([
        [0, h / 2],
        [w / 2, min(t, h) - h / 2],
        [w / 2, -h / 2],
        [0, h / 2 - min(t, h)],
      ]),
    ],
    edge: [
      [[1, 0.5], 0],
      [[1, 0.5], 2],
    ],
  },
  shield: {
    args: "S",
    runs([w, h]) {
      const top = max(h, w * sin(PI / 3)) / 2;
      return [mirrored([...arc(w, -PI / 3, 0, [-w / 2, w * sin(PI / 3) - top]), [w / 2, top]])];
    },
    edge: [[[0, 1]], [[1, 0]]],
  },
  ellipse: {
    args: "S",
    runs: ([a, b]) => [trace((t) => [a * cos(t), b * sin(t)], 0, 2 * PI, 4 * STEPS)],
    edge: [[[0.6, 0.6]], [[0.6, 0.60001]], [[0.9, 0]], [[0, 0.9]], [[0, 0]], [[1, 0.01]], [[1, 0.1]], [[1, 0.7]]],
  },
  parabola: {
    args: "s",
    runs(k) {
      const reach = min(4, sqrt(4 / k));
      return [[...trace((x) => [x, k * x * x], -reach, reach, 8 * STEPS), [reach, 9], [-reach, 9]]];
    },
    edge: [[0], [1e-4], [5], [100]],
  },
  bezier: {
    args: "ppp",
    open: true,
    runs: (a, c, b) => [
      trace(
        (t) => [0, 1].map((axis) => (1 - t) ** 2 * a[axis] + 2 * t * (1 - t) * c[axis] + t * t * b[axis]),
        0,
        1,
        2 * STEPS,
      ),
    ],
    edge: [
      [
        [-0.5, 0],
        [0, 0],
        [0.5, 0],
      ],
      [
        [-0.5, 0],
        [0.9, 0],
        [0, 0],
      ],
      [
        [0, 0],
        [0, 0],
        [0.6, 0.4],
      ],
      [
        [0, 0],
        [0.9, 0.9],
        [0, 0],
      ],
      [
        [0.1, 0.1],
        [0.1, 0.1],
        [0.1, 0.1],
      ],
      [
        [-1, 1],
        [0, -2],
        [1, 1],
      ],
    ],
  },
};

/** The signed distance to an outline, by brute force and the even-odd rule. */
export function bruteDistance(runs, open, x, y) {
  let [least, inside] = [Infinity, false];
  for (const points of runs) {
    for (let at = open ? 1 : 0; at < points.length; at++) {
      const [a, b] = [points.at(at - 1), points[at]];
      const [ex, ey, px, py] = [b[0] - a[0], b[1] - a[1], x - a[0], y - a[1]];
      const t = max(0, min(1, (px * ex + py * ey) / (ex * ex + ey * ey) || 0));
      least = min(least, (px - t * ex) ** 2 + (py - t * ey) ** 2);
      if (a[1] > y !== b[1] > y && px < (py * ex) / ey) inside = !inside;
    }
  }
  return sqrt(least) * (inside && !open ? -1 : 1);
}

/** Ordinary arguments of the given kinds. */
export function randomArguments(kinds, random) {
  const between = (low, high) => Math.fround(low + random() * (high - low));
  const several = (count, make) => Array.from({ length: count }, make);
  const makers = {
    s: () => between(0.1, 1),
    w: () => between(0.02, 0.5),
    S: () => several(2, () => between(0.1, 1.4)),
    p: () => several(2, () => between(-0.8, 0.8)),
    a: () => between(0.1, 6.2),
    f: () => between(-0.6, 0.6),
    n: () => Math.floor(between(3, 10)),
    N: () => Math.floor(between(1, 5)),
    R: () => several(4, makers.w),
    P: () => several(makers.n(), makers.p),
    B: () => several(3, () => [...makers.p(), between(-1, 1)]),
  };
  return [...kinds].map((kind) => makers[kind]());
}
