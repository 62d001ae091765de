import { bake, evaluate, hash, noise, palette, param, position, sdf, vec3 } from "isoshade";
import { describe, expect, it } from "vitest";

const { hypot, min, max, abs, cos, sin, PI, SQRT1_2 } = Math;

/** Checks a shape's distance on a grid against a plain function of x and y. */
function expectField(shape, field, tolerance = 1e-5) {
  const p = position.mul(1.2).add([0.011, 0.003]);
  const { data } = bake(vec3(p, shape.distance(p)), { width: 23, height: 23 });
  for (let at = 0; at < data.length; at += 3) {
    expect(abs(data[at + 2] - field(data[at], data[at + 1])), `at ${data[at]}, ${data[at + 1]}`).toBeLessThan(
      tolerance,
    );
  }
}

const disc = (cx, cy, r) => (x, y) => hypot(x - cx, y - cy) - r;
const [left, right] = [sdf.circle(0.5).translate(-0.3, 0), sdf.circle(0.4).translate([0.3, 0.1])];
const [a, b] = [disc(-0.3, 0, 0.5), disc(0.3, 0.1, 0.4)];
const at = (shape, x, y) => evaluate(shape.distance([x, y]));

describe("combinators", () => {
  it.each([
    ["union", left.union(right), (x, y) => min(a(x, y), b(x, y))],
    ["intersect", left.intersect(right), (x, y) => max(a(x, y), b(x, y))],
    ["subtract", left.subtract(right), (x, y) => max(a(x, y), -b(x, y))],
    ["xor", left.xor(right), (x, y) => min(abs(a(x, y)), abs(b(x, y))) * (a(x, y) < 0 !== b(x, y) < 0 ? -1 : 1)],
    ["morph", left.morph(right, 0.25), (x, y) => 0.75 * a(x, y) + 0.25 * b(x, y)],
    ["offset", left.offset(0.1), disc(-0.3, 0, 0.6)],
    ["outline", left.outline(0.2), (x, y) => abs(a(x, y)) - 0.1],
    ["onion", left.onion(0.05, 3), (x, y) => min(...[0, 0.1, 0.2].map((depth) => abs(a(x, y) + depth) - 0.025))],
    ["invert", left.invert(), (x, y) => -a(x, y)],
    ["sdf.union", sdf.union([left, right, sdf.union([])]), (x, y) => min(a(x, y), b(x, y))],
    ["custom", sdf.custom((p) => p.x.mul(2)), (x) => 2 * x],
  ])("%s follows its definition", (_, shape, field) => expectField(shape, field));

  it("a smooth union is the polynomial blend of its parts", () => {
    expectField(left.union(right, { smooth: 0.3 }), (x, y) => {
      const share = min(max(0.5 + (b(x, y) - a(x, y)) / 0.6, 0), 1);
      return share * a(x, y) + (1 - share) * b(x, y) - 0.3 * share * (1 - share);
    });
  });

  // Two half planes leave the first quadrant open, so the corner's outline is known.
  const [floor, wall] = [sdf.halfPlane([0, 1]), sdf.halfPlane([1, 0])];
  it.each([
    [
      { chamfer: 0.4 },
      [
        [0.4, 0],
        [0.2, 0.2],
        [0.1, 0.3],
        [0.8, 0],
      ],
    ],
    [
      { round: 0.4 },
      [
        [0.4, 0],
        [0.4 - 0.4 * SQRT1_2, 0.4 - 0.4 * SQRT1_2],
        [0, 0.8],
      ],
    ],
    [
      { stairs: 0.6, steps: 3 },
      [
        [0.4, 0.1],
        [0.3, 0.2],
        [0.2, 0.3],
        [0.1, 0.4],
        [0.8, 0],
      ],
    ],
    [
      { smooth: 0.4 },
      [
        [0.1, 0.1],
        [0.4, 0],
        [0, 0.8],
      ],
    ],
  ])("%j shapes the corner of every boolean", (join, points) => {
    const corners = [
      floor.union(wall, join),
      floor.invert().intersect(wall.invert(), join),
      floor.invert().subtract(wall, join),
    ];
    for (const [x, y] of points) {
      for (const shape of corners) expect(at(shape, x, y)).toBeCloseTo(0, 5);
    }
    expect(corners.map((shape) => Math.sign(at(shape, 0.03, 0.03)))).toEqual([-1, 1, 1]);
    expect(at(floor.xor(wall, join), 0.9, -0.9)).toBeLessThan(0);
  });

  it.each(["smooth", "chamfer", "round", "stairs"])("a %s join of size zero is the sharp one", (style) => {
    const { data } = bake(
      left
        .union(right, { [style]: param("size", 0) })
        .distance()
        .sign()
        .sub(left.union(right).distance().sign()),
      { width: 31, height: 31 },
    );
    expect(data.every((value) => value === 0)).toBe(true);
  });

  it("unionOf is the union of its rows, with or without a join", () => {
    const rows = [[-0.3, 0, 0.5], new Float32Array([0.3, 0.1, 0.4])];
    const circles = (join) => sdf.unionOf(rows, ([x, y, r]) => sdf.circle(r).translate(x, y), join);
    expectField(circles(), (x, y) => min(a(x, y), b(x, y)));
    expect(at(circles({ smooth: 0.3 }), 0, 0.4)).toBeCloseTo(at(left.union(right, { smooth: 0.3 }), 0, 0.4), 6);
    expect(evaluate(sdf.unionOf([], () => left).mask())).toBe(0);
    expectField(
      sdf.unionOf([[0.5]], ([r], index) => sdf.circle(r).translate(index.sub(0.3), 0)),
      a,
    );
  });
});

describe("transforms", () => {
  it.each([
    ["rotate", right.rotate(1), disc(0.3 * cos(1) - 0.1 * sin(1), 0.3 * sin(1) + 0.1 * cos(1), 0.4)],
    ["scale", right.scale(2), disc(0.6, 0.2, 0.8)],
    ["a negative scale", right.scale(-1, 1), disc(-0.3, 0.1, 0.4)],
    ["a zero scale", right.scale(0), disc(0, 0, 0)],
    ["mirrorX, from the left", left.mirrorX(), (x, y) => min(a(x, y), a(-x, y))],
    ["mirrorY", right.mirrorY(), (x, y) => min(b(x, y), b(x, -y))],
    ["mirror", right.mirror(PI / 4), (x, y) => min(b(x, y), b(y, x))],
    ["elongate", sdf.circle(0.2).elongate(1, 0.4), (x, y) => hypot(max(abs(x) - 0.5, 0), max(abs(y) - 0.2, 0)) - 0.2],
    ["warp", left.warp((p) => p.yx), (x, y) => a(y, x)],
    ["displace", left.displace((p) => p.x.mul(0.1)), (x, y) => a(x, y) - 0.1 * x],
    ["bend", sdf.halfPlane().bend(2), (x, y) => -disc(0, 0.5, 0.5)(x, y)],
    ["a zero bend", left.bend(0), a],
  ])("%s follows its definition", (_, shape, field) => expectField(shape, field));

  it("bend keeps lengths along the x axis, and a stretch keeps the outline", () => {
    expect(
      at(
        sdf
          .circle(0)
          .translate(PI / 4, 0)
          .bend(2),
        0.5,
        0.5,
      ),
    ).toBeCloseTo(0, 5);
    expect([at(sdf.circle(1).scale(2, 0.5), 2, 0), at(sdf.circle(1).scale([2, 0.5]), 0, -0.5)]).toEqual([0, 0]);
  });
});

describe("repetition", () => {
  // The disc is off centre and random in size, and reaches well into the next cell.
  const contents = ({ random }) => sdf.circle(random.mul(0.25)).translate(0.2, 0.1);
  const cells = (low, high) =>
    Array.from({ length: (high - low + 1) ** 2 }, (_, n) => [
      low + (n % (high - low + 1)),
      low + Math.floor(n / (high - low + 1)),
    ]);

  it.each([
    ["an endless grid", sdf.repeat([0.5, 0.4], contents, { seed: 3 }), cells(-5, 5), ([i, j]) => [i * 0.5, j * 0.4]],
    [
      "a counted grid",
      sdf.repeat(0.5, contents, { seed: 3, count: [3, 2] }),
      cells(0, 2).slice(0, 6),
      ([i, j]) => [(i - 1) * 0.5, (j - 0.5) * 0.5],
    ],
    [
      "bricks",
      sdf.repeatBricks([0.5, 0.4], contents, { seed: 3 }),
      cells(-5, 5),
      ([i, j]) => [(i + (j & 1) / 2) * 0.5, j * 0.4],
    ],
    [
      "hexagons",
      sdf.repeatHexagons(0.5, contents, { seed: 3 }),
      cells(-5, 5),
      ([i, j]) => [(i + (j & 1) / 2) * 0.5, j * 0.25 * Math.sqrt(3)],
    ],
  ])("%s is the union of all its cells, near the shapes", (_, shape, indices, centreOf) => {
    const discs = indices.map((index) =>
      disc(centreOf(index)[0] + 0.2, centreOf(index)[1] + 0.1, evaluate(hash(index, 3)) * 0.25),
    );
    const near = sdf.custom((p) => shape.distance(p).min(0.1));
    expectField(near, (x, y) => min(0.1, ...discs.map((each) => each(x, y))));
    const [x, y] = centreOf([1, 1]);
    const cell = shape.cellAt([x + 0.2, y + 0.1]);
    expect([evaluate(cell.index), evaluate(cell.random)]).toEqual([[1, 1], evaluate(hash([1, 1], 3))]);
  });

  it("a larger reach finds shapes that are further from their cell", () => {
    expect(at(sdf.repeat(0.1, sdf.circle(0.02).translate(0.3, 0), { reach: 3 }), 0, 0)).toBeCloseTo(-0.02, 5);
  });

  it("repeatAround copies a shape from wherever it lies", () => {
    const shape = sdf.repeatAround(5, ({ index }) => sdf.circle(index.mul(0.05)).translate(0, 0.7));
    const discs = [0, 1, 2, 3, 4].map((n) => disc(-0.7 * sin((2 * PI * n) / 5), 0.7 * cos((2 * PI * n) / 5), n * 0.05));
    expectField(shape, (x, y) => min(...discs.map((each) => each(x, y))));
    expect(evaluate(shape.cellAt([-0.7, 0.2]).index)).toBe(1);
  });
});

it.each([
  [() => sdf.regularPolygon(2, 1), /regularPolygon: sides must be a whole number from 3/],
  [
    () =>
      sdf.polygon([
        [0, 0],
        [1, 1],
      ]),
    /polygon: points must be an array of at least 3/,
  ],
  [() => sdf.polygon([[0, 0], [1, 1], [2]]), /points\[2\] must be a vec2/],
  [() => sdf.circle(-1), /circle: radius must be 0 or more/],
  [() => sdf.circle(), /circle: radius must be a float/],
  [() => sdf.box([1, -1]), /box: size must be 0 or more/],
  [() => sdf.box([1, 1], [1, 2]), /box: radius must be one radius or an array of four/],
  [() => left.fill("goldish"), /fill: the colour must be.*"goldish"/],
  [() => left.union(0.5), /union: the other shape must be a shape/],
  [() => left.union(right, 0.1), /union: the options must be an object with smooth/],
  [() => left.union(right, { smooth: 1, round: 1 }), /both smooth and round/],
  [() => left.translate(1), /translate: the offset must be a vec2/],
  [() => sdf.unionOf([[1, 2], [3]], () => left), /rows\[1\] must be an array of numbers, as long as the first/],
  [() => sdf.unionOf([[1, Number.NaN]], () => left), /rows\[0\]\[1\] must be a finite number/],
  [() => sdf.unionOf([[1], [2]], () => 1).distance(), /the callback's result must be a shape/],
  [() => sdf.repeat(1, left, { count: 0 }), /repeat: count must be a whole number from 1/],
  [() => bake(left, { width: 1, height: 1 }), /got a shape.*\.fill/],
  [() => noise.fbm(noise.simplex, position, { octaves: 0 }), /noise\.fbm: octaves must be a whole number from 1 to 16/],
  [() => noise.fbm(position, noise.simplex), /the basis must be a function/],
  [() => noise.fbm(noise.simplex, position, { period: 4 }), /noise\.simplex cannot tile.*Use noise\.perlin/],
  [
    () => noise.fbm(noise.value, position, { period: 4, lacunarity: 2.5 }),
    /with a period, lacunarity must be a whole number/,
  ],
  [() => noise.perlin("red"), /noise\.perlin: p must be a float or a vector/],
  [() => noise.value(position, { period: 1.5 }), /period must be a whole number/],
  [() => noise.worley(position, { feature: "f3" }), /feature must be one of/],
  [() => palette(0.5, ["red", "bleu"]), /palette: stops\[1\].*"bleu"/],
])("%s names the argument", (mistake, message) => {
  expect(mistake).toThrow(message);
});
