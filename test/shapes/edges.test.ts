import {
  bake,
  conicGradient,
  cube,
  evaluate,
  float,
  fragCoord,
  layers,
  linearGradient,
  param,
  position,
  render,
  sdf,
  sphere,
  sprite,
  texture,
  time,
  uv,
  vec4,
} from "isoshade";
import { describe, expect, it } from "vitest";
import { differingPixels } from "../support/compare.js";
import { randomSource, seeded } from "../support/seeded.js";
import { inkOf } from "../support/skia.js";
import { thinAndTouching } from "../support/thin.js";

const SIDE = 61;
const PIXEL = 2 / SIDE;
const FRAME = { width: SIDE, height: SIDE };

/** The mean of a value over 32×32 points in each pixel. They are sheared, so that no line along an axis falls between them all. */
function pointSampled(valueAt) {
  const shear = fragCoord.yx
    .mod(32)
    .div(32)
    .sub(0.5)
    .mul(PIXEL / 32);
  const { data } = bake(float(valueAt(position.add(shear))), { width: SIDE * 32, height: SIDE * 32 });
  const means = new Float32Array(SIDE * SIDE);
  for (let at = 0; at < data.length; at++)
    means[Math.floor(at / SIDE / 1024) * SIDE + ((at % (SIDE * 32)) >> 5)] += data[at] / 1024;
  return means;
}

function expectTrue(ours, truth) {
  expect(Math.abs(inkOf(ours) - inkOf(truth))).toBeLessThanOrEqual(0.05 * inkOf(truth));
  const edges = truth.filter((share) => share > 0 && share < 1).length;
  expect(ours.filter((share, at) => Math.abs(share - truth[at]) > 0.15).length).toBeLessThanOrEqual(edges / 50);
}

const expectFilled = (shape) =>
  expectTrue(
    bake(shape.mask(), FRAME).data,
    pointSampled((p) => shape.distance(p).lessThan(0)),
  );

const halves = [0.25, -0.25].map((x) => sdf.box([0.5, 1]).translate(x, 0));
const dots = (pitch, radius) => sdf.repeat(pitch * PIXEL, sdf.circle(radius * PIXEL));

describe("against 32×32 points a pixel", () => {
  it.each([
    ["a bar a quarter of a pixel wide", sdf.box([PIXEL / 4, 1])],
    ["a bar a tenth of a pixel wide", sdf.box([PIXEL / 10, 1.9]).rotate(0.2)],
    ["a ring a tenth of a pixel wide", sdf.ring(0.6, PIXEL / 10)],
    ["dots of 0.3 pixels", dots(5, 0.3)],
    ["dots of 0.15 pixels", dots(3.3, 0.15)],
    ["two boxes that touch", halves[0].union(halves[1]).rotate(0.4)],
    ["tiles that touch", sdf.repeat(0.25, sdf.box(0.25), { count: 4 })],
    ["a flush subtraction", sdf.box(1).subtract(halves[0]).rotate(0.3)],
    [
      "blobs about to melt",
      sdf.circle(0.3).translate(0.33, 0).union(sdf.circle(0.3).translate(-0.33, 0), { smooth: 0.125 }),
    ],
    ["a thin ring that is squashed", sdf.ring(0.7, PIXEL / 3).scale(1, 0.4)],
    ...[0.2, 0.5, 0.7, 1, 1.3, 2, 3].map((pitch) => [
      `a repeat of ${pitch} pixels`,
      dots(pitch, pitch * 0.3).rotate(pitch % 1),
    ]),
  ])("%s is right", (_, shape) => expectFilled(shape));

  const { seed, numRuns } = seeded(30);
  it.each(Array.from({ length: numRuns }, (_, at) => seed + at))(
    "thin and touching shapes are right (seed %i)",
    (each) => expectFilled(thinAndTouching(randomSource(each), PIXEL)),
  );

  it.each([
    ["a hairline", sdf.star(5, 0.9), PIXEL / 5],
    ["sides that just meet", sdf.box([0.2, 1]).rotate(0.3), 0.2],
    ["lines half a pixel apart", sdf.box([PIXEL / 2, 1.5]).rotate(0.3), PIXEL / 4],
    ["an open curve", sdf.bezier([-0.8, 0], [0, 1.5], [0.7, -0.5]), PIXEL],
  ])("a stroke with %s is right", (_, shape, width) =>
    expectTrue(
      bake(shape.stroke("red", width).a, FRAME).data,
      pointSampled((p) =>
        shape
          .distance(p)
          .abs()
          .lessThan(width / 2),
      ),
    ),
  );

  it("a field that reads position itself is sampled across the pixel too", () => {
    const field = (p) =>
      p
        .length()
        .sub(0.6)
        .abs()
        .sub(PIXEL / 8);
    expectTrue(
      bake(sdf.custom(() => field(position)).mask(), FRAME).data,
      pointSampled((p) => field(p).lessThan(0)),
    );
  });

  it("a turned sprite is right", () => {
    const cover = sprite("red", { size: [1.2, 0.7], angle: 0.3 }).flattened.a;
    expectTrue(
      bake(cover, FRAME).data,
      pointSampled((p) => sdf.box([1.2, 0.7]).rotate(0.3).distance(p).lessThan(0)),
    );
  });

  it("hard stops, and the seam of a conic gradient, are right", () => {
    const stops = [
      [0.4, "black"],
      [0.4, "white"],
    ];
    expectTrue(
      bake(linearGradient(position, [-1, -0.3], [1, 0.3], stops).r, FRAME).data,
      pointSampled((p) => p.dot([1, 0.3]).greaterThan(-0.218)),
    );
    const turn = (p) =>
      p.y
        .atan(p.x)
        .sub(0.5)
        .div(2 * Math.PI)
        .fract();
    expectTrue(
      bake(conicGradient(position, [0, 0], 0.5, stops).r, FRAME).data,
      pointSampled((p) => turn(p).greaterThan(0.4)),
    );
  });

  const ball = sphere("white", { centre: [0.3, 0.1, 1], radius: 0.5 });
  const block = cube(({ normal }) => normal.abs().x, { rotation: [0.4, 0.6, 0.1], centre: [-0.2, 0, -1], size: 1.6 });
  it.each([
    ["a sphere", [ball]],
    ["a cube, between its faces too", [block]],
    ["a cube that faces the camera", [cube("white")]],
    ["a sphere with a cube drawn behind it later", [ball, block]],
  ])("the outline of %s is right", (_, solids) => {
    const shade = layers(["black", ...solids]).flattened.r;
    // At 32 times the size, its own soft edge is a thirty-second of a pixel.
    expectTrue(
      bake(shade, FRAME).data,
      pointSampled(() => shade),
    );
  });
});

it.each([
  ["a bar of no width", sdf.box([0, 1]), 0],
  ["that bar, turned", sdf.box([0, 1]).rotate(Math.PI / 4), 0],
  ["a disc less itself", sdf.circle(0.5).subtract(sdf.circle(0.5)), 0],
  ["a disc of no size", sdf.circle(0), 0],
  ["endless tiles", sdf.repeat(0.25, sdf.box(0.25)), 255],
  ["endless tiles, turned", sdf.repeat(0.25, sdf.box(0.25)).rotate(0.3), 255],
])("%s leaves no trace of an edge", (_, shape, alpha) => {
  for (const width of [SIDE, 64])
    expect(new Set(render(shape.fill("black"), { width, height: width }).data.filter((_, at) => at % 4 === 3))).toEqual(
      new Set([alpha]),
    );
});

it("upright sprites that meet within a pixel leave no seam", () => {
  const [left, right] = [-1, 1].map((side) => sprite("red", { centre: [side + 0.123, 0], size: [2, 4] }));
  expect(Math.min(...bake(left.over(right).flattened.a, FRAME).data)).toBe(1);
});

it("a picture with too many turns for every sample gets fewer, and still draws its edges", () => {
  const rows = Array.from({ length: 40_000 }, (_, at) => [at ? 9 : 0]);
  const crowd = sdf.unionOf(rows, ([x]) => sdf.circle(0.6).translate(x, 0));
  const frame = { width: 24, height: 24 };
  expect(differingPixels(render(crowd.mask(), frame).data, render(sdf.circle(0.6).mask(), frame).data, 14)).toBe(0);
});

describe("a repeat takes its reach from the bounds", () => {
  const copies = (shape) =>
    sdf.union([-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => shape.translate(0.3 * x, 0.3 * y))));
  it.each([
    ["a shape that lies in another cell", sdf.circle(0.1).translate(0.5, 0)],
    ["one that is longer than three cells", sdf.box([1.3, 0.05]).rotate(0.5)],
    ["one that the time moves", sdf.circle(0.1).translate(time.mul(0.7).sub(0.1), 0)],
    ["one that a param moves", sdf.circle(0.1).translate(param("x", 0, { min: -0.6, max: 0.6 }), param("y", -0.7))],
  ])("of %s", (name, shape) => {
    const frame = { ...FRAME, time: 1, params: name.includes("param") ? { x: 0.6 } : {} };
    for (const contents of [shape, () => shape])
      expect(
        differingPixels(
          render(sdf.repeat(0.3, contents, { count: 3 }).mask(), frame).data,
          render(copies(shape).mask(), frame).data,
          12,
        ),
      ).toBe(0);
  });
});

it("an endless repeat of a shape that moves without end is the same at each period", () => {
  const drifting = sdf.repeat(0.25, sdf.circle(0.1).translate(time, 0)).mask();
  const [start, ...later] = [0, 2, 30, 500].map((seconds) => render(drifting, { ...FRAME, time: seconds }).data);
  expect(new Set(start).size).toBeGreaterThan(2);
  for (const frame of later) expect(differingPixels(frame, start, 12)).toBe(0);
});

describe("a minified texture", () => {
  const grid = render(float(fragCoord.x.sub(50).mod(102.4).lessThan(2)), { width: 1024, height: 1024 });
  const drawn = (picture, side) => bake(vec4(picture).r, { width: side, height: side, textures: { grid } }).data;

  it.each([58, 23, 200])("keeps all ten lines of a grid at %i pixels", (side) => {
    const row = drawn(texture("grid").sample(), side).subarray(0, side);
    for (let line = 0; line < 10; line++) {
      const at = ((50 + 102.4 * line) / 1024) * side;
      expect(inkOf(row.filter((_, x) => Math.abs(x - at) < side / 20)) / ((2 * side) / 1024)).toBeCloseTo(1, 0.5);
    }
  });

  it("keeps them when the picture has room for only a few samples", () => {
    const crowd = sdf.unionOf(
      Array.from({ length: 1500 }, (_, at) => [9 + at]),
      ([x]) => sdf.circle(0.1).translate(x, 0),
    );
    const image = drawn(texture("grid").sample().add(crowd.mask()), 58);
    for (let line = 0; line < 10; line++)
      expect(inkOf(image.filter((_, at) => Math.abs((at % 58) - 2.8 - 5.8 * line) < 2))).toBeGreaterThan(1);
  });

  it("has one sample with the filter bilinear", () => {
    expect(
      drawn(texture("grid").sample(uv, { filter: "bilinear" }), 58)
        .subarray(0, 58)
        .filter(Boolean).length,
    ).toBeLessThan(7);
  });

  it("is the mean of each block at a whole factor, in a sprite too", () => {
    const means = Array.from(
      { length: 128 },
      (_, x) => inkOf(grid.data.subarray(32 * x, 32 * x + 32).filter((_, at) => at % 4 === 0)) / 8 / 255,
    );
    for (const picture of [texture("grid").sample(uv), sprite(texture("grid")).colour]) {
      const row = drawn(picture, 128);
      for (const [x, mean] of means.entries()) expect(row[x]).toBeCloseTo(mean, 3);
    }
  });
});

describe("a glow or a shadow", () => {
  const glowOf = (shape) =>
    render(
      shape
        .glow("red", 0.6)
        .over(shape.shadow("blue", { blur: 0.3 }))
        .over("black"),
      FRAME,
    ).data;
  const strips = sdf.box([3, 0.5]).intersect(sdf.box([0.8, 3]));
  it.each([
    ["an intersection", strips, sdf.box([0.8, 0.5])],
    [
      "a subtraction",
      sdf.box([1.6, 0.5]).translate(0.4, 0).subtract(sdf.box(3).translate(1.9, 0)),
      sdf.box([0.8, 0.5]),
    ],
    ["a repeated intersection", sdf.repeat(1.3, strips), sdf.repeat(1.3, sdf.box([0.8, 0.5]))],
  ])("of %s has no horns", (_, shape, exact) => expect(differingPixels(glowOf(shape), glowOf(exact), 1)).toBe(0));

  it.each([
    ["a star", sdf.star(5, 0.8).intersect(sdf.box([2, 0.4]))],
    ["a ring", sdf.ring(0.5, 0.1).intersect(sdf.box([2, 0.5]))],
    ["a slotted disc", sdf.circle(0.5).subtract(sdf.box([0.3, 1]).translate(0, 0.4))],
  ])("of %s that is cut has no jump", (_, shape) => {
    const { data } = bake(shape.glow("red", 0.8).a, { width: 600, height: 600 });
    expect(
      data.filter((value, at) => at > 600 && [1, 600].some((step) => Math.abs(value - data[at - step]) > 0.025)).length,
    ).toBe(0);
  });

  it("is round about a tip of 60°", () => {
    const wedge = sdf.halfPlane([1, 0.6], 0).intersect(sdf.halfPlane([-1, 0.6], 0));
    expect(evaluate(wedge.glow("red", 1).a, { position: [0, 0.5] })).toBeCloseTo(0.5 ** 3, 3);
  });
});
