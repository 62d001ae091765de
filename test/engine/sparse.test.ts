import fc from "fast-check";
import { bake, layers, loop, param, pick, position, query, render, sdf, serialize, uv, vec4 } from "isoshade";
import { digits } from "isoshade/text";
import { expect, it } from "vitest";
import { interpreter } from "../../src/cpu-ref/interpreter.js";
import { cpuFrame, prepareBytes } from "../../src/cpu-ref/prepare.js";
import { HARD_NUMBERS } from "../../src/verify/programs.js";
import { expectIdentical, pixelAt } from "../support/compare.js";
import { expectEnginesAgree } from "../support/engine.js";
import { OUTLINES, randomArguments } from "../support/outlines.js";
import { randomPath } from "../support/paths.js";
import { randomSource, seeded } from "../support/seeded.js";
import { throng } from "../support/throngs.js";

const upTo = (count) => [...Array(count).keys()];
const drawingOf = (picture) => prepareBytes("test", picture).drawing({ textures: new Map() });

/** The interpreter takes milliseconds for a pixel of such a picture. So it checks some anywhere, and more at edges. */
function expectSamplesAgree(picture, options, random) {
  expect(drawingOf(picture)).toHaveProperty("kernels");
  const image = render(picture, options);
  const { needs, tape } = prepareBytes("test", picture);
  const frame = cpuFrame("test", needs, options);
  const sample = interpreter(tape(frame), frame, "pixel");
  const places = upTo(20_000).map(() => [image.width - 1, image.height].map((side) => Math.floor(random() * side)));
  const edges = places.filter(([x, y]) => `${pixelAt(image, x, y)}` !== `${pixelAt(image, x + 1, y)}`);
  for (const [x, y] of [...places.slice(0, 40), ...edges.slice(0, 80)]) {
    const expected = [];
    sample([x + 0.5, image.height - y - 0.5], expected, 0);
    expect(pixelAt(image, x, y), `pixel ${x}, ${y}`).toEqual(expected);
  }
  // Other tiles, which prune other steps.
  const region = { x: 37, y: 21, width: 450, height: 300 };
  const rows = upTo(300).map((row) => image.data.subarray(4 * ((row + 21) * image.width + 37)).subarray(0, 1800));
  expectIdentical(
    render(picture, { ...options, region }).data,
    Uint8ClampedArray.from(rows.flatMap((row) => [...row])),
  );
}

const { seed: FIRST, numRuns: RUNS } = seeded(6);

it.each(upTo(RUNS).map((run) => FIRST + run))("200 random shapes, paths and layers are the reference's: %i", (seed) => {
  expectSamplesAgree(throng(seed, 200), { width: 700, height: 530, time: 1.5 }, randomSource(seed));
});

it("a few of them are the reference's at every pixel of a window", () => {
  const property = fc.property(fc.nat(1e6), (seed) => {
    const region = { x: seed % 50, y: seed % 31, width: 26, height: 18 };
    expectEnginesAgree(throng(seed, 4), { width: 80, height: 60, region });
  });
  fc.assert(property, seeded(6, 1));
});

const PATHS = {
  path: (path, [x, y]) => path.translate(x, y),
  number: (_, [x, y]) => digits(x.mul(y).mul(900), { decimals: 1 }),
  "trimmed path": (path, ends) => path.trim(...ends),
  "mitred line": (path, ends) => path.trim(...ends).outline(0.1, { cap: "square", join: "miter" }),
  "bevelled line": (path, ends) => path.trim(...ends).outline(0.02, { cap: "butt", join: "bevel" }),
};

const SIDE = 128;
const CENTRES = upTo(SIDE * SIDE).flatMap((at) => [
  (2 * (at % SIDE) + 1 - SIDE) / SIDE,
  (SIDE - 1 - 2 * Math.floor(at / SIDE)) / SIDE,
]);

it.each([...Object.keys(OUTLINES), ...Object.keys(PATHS)])(
  "the distance of a %s stays within the bounds of each tile",
  (name) => {
    const kinds = [...(OUTLINES[name]?.args ?? "ws")];
    const random = randomSource(seeded(1).seed + name.length);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const example = randomArguments(kinds.join(""), random);
    let count = 0;
    const asParams = (value) => (Array.isArray(value) ? value.map(asParams) : param(`a${count++}`, value));
    const args = example.map((value, at) => (kinds[at] === "N" ? value : asParams(value)));
    const shape =
      PATHS[name]?.(sdf.path(randomPath(random() * 1e6, { commands: 3, closes: 0.5, steps: 1 }).d), args) ??
      sdf[name](...args);
    const [zoom, centre] = [param("zoom", 1), param("centre", [0, 0])];
    // A band is fixed over a tile wherever the bounds say so, and a query prunes nothing.
    const bands = shape.distance(position.mul(zoom).add(centre)).div(zoom).mul(2).add(0.5).floor();
    const asked = query(sdf.custom(() => bands));
    for (let run = 0; run < seeded(12).numRuns; run++) {
      const size = pick([1, 1, 1, 1e-3, 300]);
      const numbers = randomArguments(kinds.join(""), random).flatMap((value, at) => {
        if (kinds[at] === "N") return [];
        const scale = "na".includes(kinds[at]) ? pick([1, 1, 1, 2e4]) : size;
        return [value].flat(2).map((each) => (random() < 0.15 ? pick([...HARD_NUMBERS, 1e-4, 4e-16]) : each * scale));
      });
      // The view is anywhere, or has a row and a column of pixels on the axes, or is where sectors meet.
      const [angle, reach] = [pick([Math.PI / (numbers[0] || 1), 7 * random()]), pick([0, 0, 0.4, random(), 9]) * size];
      const view = size * pick([2, 2, 0.1, 1e-3]);
      const given = name in PATHS ? [random() - 0.3, 1.3 * random()] : numbers;
      const params = {
        ...Object.fromEntries(upTo(count).map((at) => [`a${at}`, given[at] ?? 0.5])),
        zoom: view,
        centre: [Math.sin, Math.cos].map((part) => reach * part(angle % 7) + view / SIDE),
      };
      asked.update({ params });
      const expected = asked.distances(CENTRES).map((band) => band + 0);
      expectIdentical(bake(bands, { width: SIDE, height: SIDE, params }).data, expected, JSON.stringify(params));
    }
  },
);

it("like shapes and like paths share kernels, however many there are", () => {
  const ring = (points, radius) =>
    sdf.polygon(upTo(points).map((at) => [Math.cos, Math.sin].map((part) => radius * part((6.28 * at) / points))));
  const [few, many] = [20, 200].map((count) => {
    const shapes = upTo(count).map((at) => (at % 2 ? sdf.circle(0.1 + at / 1001) : ring(30 + at, 0.1 + at / 1001)));
    return drawingOf(
      layers([
        "navy",
        ...shapes.map((shape, at) => shape.translate(Math.sin(at + 1), 0.3).fill([0.31, at / 201 + 0.001, 0.71])),
      ]),
    );
  });
  expect(many.kernels.length).toBe(few.kernels.length);
  expect(many.code.length / few.code.length).toBeLessThan(11);
});

it("a value that a product with 1 would flush is not passed on as it is", () => {
  const tiny = uv.x
    .add(1)
    .mul(2 ** -100)
    .sub(2 ** -100)
    .mul(1)
    .add(0);
  const cancelled = uv.x
    .mul(0.01)
    .add(1)
    .mul(2 ** -100)
    .sub(2 ** -100);
  for (const value of [
    tiny,
    cancelled,
    uv.x
      .add(1)
      .mul(2 ** 100)
      .add(2 ** 100),
  ]) {
    const [kept, one] = [value.max(uv.y.mul(2 ** -100).sub(1)), uv.y.add(2).min(param("one", 1))];
    expectEnginesAgree(vec4(kept.mul(one), kept, one, 1), { width: 40, height: 20 });
  }
});

it("a crowd beside a loop too long for a kernel is still drawn", () => {
  const long = loop(20, uv.x, (start) => upTo(2100).reduce((x) => x.mul(0.99).add(uv.y.mul(0.01)), start));
  const picture = upTo(12).reduce(
    (below, at) =>
      sdf
        .circle(0.3)
        .translate(at / 4 - 1, 0)
        .fill("gold")
        .over(below),
    vec4(long),
  );
  const options = { width: 12, height: 4 };
  expect(drawingOf(picture)).not.toHaveProperty("kernels");
  expectIdentical(render(picture, options).data, render(picture, { ...options, engine: "reference" }).data);
});

it("a table can be read at an index of which intervals know nothing", () => {
  const next = [1, 2, 3, 4, 5, 6, 7, 7, 0, 1, 2, 3];
  const start = position.x.abs().mul(9).floor().clamp(0, 11);
  const end = loop(12, start, (at) => pick(at, next), { until: (at) => at.equal(7) });
  expectEnginesAgree(
    vec4(
      pick(
        end,
        next.map((at) => at / 7),
      ),
    ),
    { width: 40, height: 20 },
  );
});

it("mitred lines of many widths share kernels", () => {
  const chevron = sdf.path("M0 0L5 5L10 0");
  const lines = upTo(60).map((at) => chevron.scale(0.1 + at / 601).stroke("gold", 0.004, { join: "miter" }));
  expect(drawingOf(layers(lines)).kernels.length).toBeLessThan(20);
});

it("what a shape promises survives being sent as JSON", () => {
  const graph = serialize(sdf.star(5, 1).union(sdf.path("M0 0Q5 9 10 0L5 -3")).fill("gold"));
  const sent = JSON.stringify(graph);
  expect(sent.match(/"lipschitz":\{/g)).toHaveLength(2);
  expect(sent).not.toMatch(/"lipschitz":\{[^}]*null/);
});
