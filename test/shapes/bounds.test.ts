import fc from "fast-check";
import { bake, evaluate, noise, param, pick, position, sdf, select, texture, time, vec3 } from "isoshade";
import { describe, expect, it } from "vitest";
import { OUTLINES, randomArguments } from "../support/outlines.js";
import { STEPS, supplier } from "../support/scenes.js";
import { randomSource, seeded } from "../support/seeded.js";

const ENDLESS = ["line", "ray", "halfPlane", "zigzag", "parabola"];
const EVERYWHERE = { min: [-Infinity, -Infinity], max: [Infinity, Infinity] };

const near = ({ min, max }, digits = 4) => {
  const each = (corner) => corner.map((end) => (Number.isFinite(end) ? expect.closeTo(end, digits) : end));
  return { min: each(min), max: each(max) };
};

function boxAround(points, margin) {
  const along = (axis) => points.map((point) => point[axis]);
  return {
    min: [0, 1].map((axis) => Math.min(...along(axis)) - margin),
    max: [0, 1].map((axis) => Math.max(...along(axis)) + margin),
  };
}

/** The points of a grid that are inside a shape. */
function insidePoints(shape, reach, options) {
  const p = position.mul(reach);
  const { data } = bake(vec3(p, shape.distance(p)), { width: 72, height: 72, ...options });
  return Array.from({ length: data.length / 3 }, (_, at) => data.subarray(3 * at, 3 * at + 3)).filter(
    ([, , d]) => d < 0,
  );
}

it.each(Object.entries(OUTLINES).filter(([name]) => !ENDLESS.includes(name)))(
  "the bounds of %s touch its traced outline, however it is turned and stretched",
  (name, outline) => {
    const random = randomSource(name.length * 17 + name.charCodeAt(1));
    for (let trial = 0; trial < 6; trial++) {
      const args = randomArguments(outline.args, random);
      const [angle, stretch, grown] = [
        trial && random() * 7,
        outline.grown ? 1 : 1 + trial / 4,
        outline.grown?.(...args) ?? 0,
      ];
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const points = outline
        .runs(...args)
        .flat()
        .map(([x, y]) => [(x * cos - y * sin) * stretch + 3, x * sin + y * cos]);
      const { min, max } = sdf[name](...args)
        .rotate(angle)
        .scale(stretch, 1)
        .translate(3, 0)
        .bounds();
      if (points.length > 0) expect({ min, max }, JSON.stringify(args)).toEqual(near(boxAround(points, grown), 3));
    }
  },
);

it("no point of a random composition lies outside its bounds", () => {
  const steps = fc.array(fc.noBias(fc.constantFrom(...Object.keys(STEPS))), { minLength: 1, maxLength: 4 });
  let finite = 0;
  const holds = fc.property(fc.nat(1e6), steps, (seed, names) => {
    const from = supplier(seed, 0);
    const shape = names.reduce((soFar, name) => STEPS[name](soFar, from), from.shape());
    const { min, max } = shape.bounds({ time: 0.3 });
    if ([...min, ...max].every(Number.isFinite)) finite++;
    const isOutside = (point) =>
      [0, 1].some((axis) => point[axis] < min[axis] - 1e-4 || point[axis] > max[axis] + 1e-4);
    expect(insidePoints(shape, 3, { time: 0.3 }).find(isOutside)).toBeUndefined();
  });
  fc.assert(holds, { ...seeded(0, 5), numRuns: 80 });
  expect(finite).toBeGreaterThan(25);
});

describe("bounds", () => {
  const disc = sdf.circle(0.5);
  const far = disc.translate(2, 0);

  it.each([
    ["a disc", disc, [-0.5, -0.5, 0.5, 0.5]],
    ["a quarter turn", sdf.box([2, 1]).rotate(Math.PI / 2), [-0.5, -1, 0.5, 1]],
    ["a mirror", far.mirrorX(), [-2.5, -0.5, 2.5, 0.5]],
    ["a smooth join of distant shapes", disc.union(far.translate(0, 2), { smooth: 0.25 }), [-0.5, -0.5, 2.5, 2.5]],
    ["a cut", disc.subtract(sdf.halfPlane()), [-0.5, -0.5, 0.5, 0.5]],
    ["a crop", disc.intersect(sdf.halfPlane()), [-0.5, -0.5, 0.5, 0]],
    ["a shrunk shape", sdf.box(2).offset(-0.25), [-0.75, -0.75, 0.75, 0.75]],
    ["an offset of a stretched shape", disc.scale(2, 1).offset(0.25), [-1.5, -0.75, 1.5, 0.75]],
    ["a grid", sdf.repeat(2, disc, { count: [3, 1] }), [-2.5, -0.5, 2.5, 0.5]],
    [
      "a grid of cells that differ",
      sdf.repeat(4, ({ index }) => sdf.circle(index.x.add(1)), { count: [2, 1] }),
      [-3, -2, 4, 2],
    ],
    ["a ring of copies", sdf.repeatAround(4, far), [-2.5, -2.5, 2.5, 2.5]],
    [
      "rows",
      sdf.unionOf(
        [
          [1, 1],
          [-3, 0.5],
        ],
        ([x, r]) => sdf.circle(r).translate(x, 0),
      ),
      [-3.5, -1, 2, 1],
    ],
    ["a displacement by noise", disc.displace((p) => noise.value(p).mul(0.25)), [-0.75, -0.75, 0.75, 0.75]],
    ["a choice", select(time.lessThan(1), far, disc), [1.5, -0.5, 2.5, 0.5]],
    ["a half plane", sdf.halfPlane([1, 0], 2), [-Infinity, -Infinity, 2, Infinity]],
    ["a zigzag", sdf.zigzag(1, 0.25), [-Infinity, -0.25, Infinity, 0.25]],
    ["a parabola", sdf.parabola(1), [-Infinity, 0, Infinity, Infinity]],
    ["a ray", sdf.ray([1, 1], [2, 1]), [1, 1, Infinity, 1]],
    ["nothing", sdf.union([]), [Infinity, Infinity, -Infinity, -Infinity]],
  ])("of %s are the very numbers", (_, shape, [left, bottom, right, top]) => {
    expect(shape.bounds()).toEqual({ min: [left, bottom], max: [right, top] });
  });

  it("of a bent bar are those of its arc", () => {
    expect(sdf.box([Math.PI, 0.2]).bend(1).bounds()).toEqual(near({ min: [-1.1, -0.1], max: [1.1, 1] }));
  });

  it.each([
    ["an endless grid", sdf.repeat(1, disc)],
    ["an inverse", disc.invert()],
    ["a warp", disc.warp((p) => p.yx)],
    ["a custom field", sdf.custom((p) => p.length())],
    ["a size that follows the pixel", sdf.circle(position.x.abs().mul(2))],
    ["a choice that follows the pixel", pick(position.x, [disc, far])],
  ])("of %s have no end, until it is cropped", (_, shape) => {
    expect(shape.scale(1e-3).rotate(1).bounds()).toEqual(EVERYWHERE);
    expect(shape.intersect(sdf.box(2)).bounds()).toEqual({ min: [-1, -1], max: [1, 1] });
  });

  it("follow the time, params and textures", () => {
    const shape = sdf
      .circle(param("r", 1))
      .translate(time, texture("a").size.x)
      .subtract(sdf.circle(param("hole", 0)));
    const textures = { a: { width: 3, height: 1, data: new Uint8Array(12) } };
    expect(shape.bounds({ time: 5, params: { r: 2, hole: 1 }, textures })).toEqual({ min: [3, 1], max: [7, 5] });
    expect(() => shape.bounds({ params: { radius: 1 } })).toThrow('no param "radius"');
    expect(() => shape.bounds()).toThrow('the texture "a" is missing');
  });
});

describe("fit", () => {
  it("centres a shape, and scales it evenly until it touches the box", () => {
    const bar = sdf.box([8, 2]).translate(40, -7);
    expect(bar.fit(2).bounds()).toEqual({ min: [-1, -0.25], max: [1, 0.25] });
    expect(bar.fit(8, 1).bounds()).toEqual({ min: [-2, -0.5], max: [2, 0.5] });
    expect(evaluate(bar.fit(2).distance([0, 1]))).toBe(0.75);
  });

  it("follows the time and params", () => {
    const fitted = sdf.star(5, param("size", 3)).rotate(time).translate(time, 0).fit(1);
    for (const frame of [{}, { time: 0.4, params: { size: 0.1 } }]) {
      const { min, max } = boxAround(insidePoints(fitted, 0.55, frame), 0);
      expect(Math.max(max[0] - min[0], max[1] - min[1])).toBeCloseTo(0.98, 1);
      expect([min[0] + max[0], min[1] + max[1]]).toEqual([expect.closeTo(0, 1), expect.closeTo(0, 1)]);
    }
  });

  it("takes a line, a point, and 20,000 rows", () => {
    expect(sdf.segment([1, 5], [9, 5]).fit([2, 1]).bounds()).toEqual({ min: [-1, 0], max: [1, 0] });
    expect(sdf.circle(0).translate(3, 3).fit(2).bounds()).toEqual({ min: [0, 0], max: [0, 0] });
    const rows = Array.from({ length: 20_000 }, (_, at) => [at]);
    const row = sdf.unionOf(rows, ([x]) => sdf.circle(0.5).translate(x, 0)).fit(2);
    expect(evaluate(row.distance([2, 0]))).toBeCloseTo(1, 4);
  });

  it("takes map coordinates in metres, as a constant scale does", () => {
    const land = sdf.box([4e7, 2e7]).translate(1e7, 0);
    expect(land.fit(2).bounds().max).toEqual([expect.closeTo(1, 5), expect.closeTo(0.5, 5)]);
    expect(evaluate(land.scale(1e-7).distance([5, 0]))).toBeCloseTo(2, 5);
  });

  it("has nothing to go by in a shape that is known to be empty", () => {
    for (const empty of [sdf.circle(1).intersect(sdf.circle(1).translate(5, 0)), sdf.circle(1).offset(-2)])
      expect(empty.fit(2).bounds()).toEqual({ min: [Infinity, Infinity], max: [-Infinity, -Infinity] });
  });

  it("refuses a shape with no end", () => {
    expect(() => sdf.repeat(1, sdf.circle(0.2)).fit(2)).toThrow(/no known end.*intersect/);
  });
});
