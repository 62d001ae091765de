import { bake, cycle, evaluate, fn, fragCoord, hash, noise, param, query, render, time, uv, vec4 } from "isoshade";
import { describe, expect, it } from "vitest";
import { differingPixels } from "../support/compare.js";
import { NOISES } from "../support/noises.js";
import { randomSource } from "../support/seeded.js";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const widest = (a, b) => a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0);
const cut = (point, size) => (size === 1 ? point.x : point);

// The other fractals differ from fbm only in what they do with each layer.
const CASES = NOISES.filter(({ name }) => !["ridged", "turbulence"].includes(name)).flatMap((each) =>
  [1, 4].map((size) => ({ ...each, size })),
);

// Points on a grid of 64ths, so that whole shifts do not round.
const scattered = vec4(...[1, 2, 3, 4].map((seed) => hash(fragCoord, seed)))
  .sub(0.5)
  .mul(2 ** 16)
  .floor()
  .div(64);

describe.each(CASES)("$name in $size dimensions", ({ name, make, steepest, tiles, size }) => {
  const p = cut(scattered.add(param("shift", [0, 0, 0, 0])), size);
  const side = size === 4 && name.startsWith("worley") ? 40 : 96;
  const sampler =
    (field, width) =>
    (shift = [0, 0, 0, 0]) =>
      bake(field, { width, height: width, params: { shift } }).data;
  const sample = sampler(make(p), side);

  it("uses most of 0..1, and is seldom clipped", () => {
    const values = sample().sort();
    expect(values.at(-1) - values[0]).toBeGreaterThan(0.6);
    expect(values.filter((value) => value <= 0 || value >= 1).length / values.length).toBeLessThan(0.004);
  });

  if (steepest) {
    it("is continuous", () => {
      const along = vec4(uv.x.sub(0.5).mul([0.7, 0.53, -0.37, 0.29]).mul(12));
      const { data } = bake(make(cut(along, size)), { width: 1024, height: 1 });
      expect(widest(data.subarray(1), data)).toBeLessThan((Math.max(steepest, 2) * 12) / 1024);
    });
  }

  if (size === 4) {
    it("varies alike along every axis and a diagonal", () => {
      const here = sample();
      const steps = [0, 1, 2, 3].map((axis) => [0, 0, 0, 0].with(axis, 0.25)).concat([[0.125, -0.125, 0.125, 0.125]]);
      const roughness = steps.map((step) => mean(sample(step).map((value, at) => (value - here[at]) ** 2)));
      expect(Math.max(...roughness) / Math.min(...roughness)).toBeLessThan(side > 40 ? 1.15 : 1.3);
    });
  }

  if (tiles) {
    it("tiles with its period on each axis", () => {
      const tiled = sampler(make(p, { period: [3, 5, 4, 2].slice(0, size) }), 8);
      const shifts = [[3, 0, 0, 0], [-6, 5, -4, 2], size === 1 ? [1, 0, 0, 0] : [0, 0, 0, 1]];
      expect(shifts.map((shift) => widest(tiled(shift), tiled()) < 2e-3)).toEqual([true, true, false]);
    });
  }
});

describe.each([1, 4])("against its definition in doubles, in %i dimensions", (size) => {
  const type = size === 1 ? "float" : "vec4";
  const asFunction = (body) => {
    const compiled = query(fn("f", [`${type} p`], body));
    return (point) => compiled.at(size === 1 ? point[0] : point);
  };
  const randomAt = asFunction((cell) => hash(cell, 5));
  const dot = (a, b) => a.reduce((sum, part, axis) => sum + part * b[axis], 0);
  const less = (a, b) => a.map((part, axis) => part - b[axis]);
  const total = (point) => point.reduce((sum, part) => sum + part);
  const around = (point, steps) =>
    point.reduce(
      (cells, part) => cells.flatMap((cell) => steps.map((step) => [...cell, Math.floor(part) + step])),
      [[]],
    );
  const fade = (t) => 6 * t ** 5 - 15 * t ** 4 + 10 * t ** 3;
  const blend = (point, valueAt) =>
    total(
      around(point, [0, 1]).map((cell) =>
        less(point, cell).reduce((value, part) => value * fade(1 - Math.abs(part)), valueAt(cell)),
      ),
    );

  function direction(cell) {
    const wave = (s) => 2 * s - s * Math.abs(s);
    if (size === 1) return [wave(2 * randomAt(cell) - 1)];
    const [first, second, lean] = [16, 8, 0].map(
      (shift) => ((((randomAt(cell) * 2 ** 24) >> shift) & 255) + 0.5) / 256,
    );
    const inPlane = (turn, length) => [wave(Math.abs(4 * turn - 2) - 1) * length, wave(4 * turn - 2) * length];
    return [...inPlane(first, wave(lean)), ...inPlane(second, wave(1 - lean))];
  }

  const ORACLES = {
    value: (point) => blend(point, randomAt),
    perlin: (point) => 0.5 + (size === 1 ? 1 : 0.7) * blend(point, (cell) => dot(direction(cell), less(point, cell))),
    // Every lattice point in reach counts, with no search for the simplex.
    simplex(point) {
      const root = Math.sqrt(size + 1);
      const skewed = point.map((part) => part + (total(point) * (root - 1)) / size);
      const shares = around(skewed, [-1, 0, 1, 2]).map((cell) => {
        const offset = less(point, cell).map((part) => part + (total(cell) * (1 - 1 / root)) / size);
        const falloff = 0.5 - dot(offset, offset);
        return falloff > 0 ? falloff ** 4 * dot(direction(cell), offset) : 0;
      });
      return 0.5 + (size === 1 ? 35.7 : 51) * total(shares);
    },
  };

  function expectOracle(build, oracle, trials) {
    const [field, random] = [asFunction(build), randomSource(size)];
    for (let trial = 0; trial < trials; trial++) {
      // Quarters put some points on the faces between simplices.
      const place = () => (trial % 3 ? Math.fround(random() * 20 - 10) : Math.floor(random() * 4) / 4);
      const point = Array.from({ length: size }, place);
      expect(field(point)).toBeCloseTo(oracle(point), 4);
    }
  }

  it.each(Object.keys(ORACLES))("%s noise is right", (name) => {
    expectOracle((p) => noise[name](p, { seed: 5 }), ORACLES[name], 60);
  });

  /** The hash as the manual gives it, of one key and from a bare state. */
  function rehashed(key, state) {
    const mixed = [key, 0x3c6ef3, 0xa54ff5, 0x510e52].reduce((h, next) => {
      const stirred = (Math.imul(h, 2 * h + 1) + next) & 0xffffff;
      return ((stirred & 4095) << 12) | (stirred >> 12);
    }, state);
    return mixed;
  }

  function sites(point) {
    const placed = around(point, [-2, -1, 0, 1, 2]).map((cell) => {
      const bits = randomAt(cell) * 2 ** 24;
      const spot =
        size === 1
          ? [bits / 2 ** 24]
          : [bits, rehashed(bits, 2)].flatMap((each) => [each >> 12, each & 4095]).map((part) => (part + 0.5) / 4096);
      return less(spot, less(point, cell));
    });
    return placed.sort((a, b) => dot(a, a) - dot(b, b));
  }

  it.each(
    Object.entries({
      f1: ([nearest]) => Math.hypot(...nearest),
      f2: ([, second]) => Math.hypot(...second) * (size === 1 ? 2 / 3 : 0.8),
      border: ([a, ...others]) =>
        (size === 1 ? 4 / 3 : 1.8) *
        Math.min(...others.map((b) => (dot(b, b) - dot(a, a)) / (2 * Math.hypot(...less(b, a))))),
    }),
  )("Worley's %s is right", (feature, measure) => {
    expectOracle(
      (p) => noise.worley(p, { seed: 5, feature }),
      (point) => Math.min(measure(sites(point)), 1),
      15,
    );
  });
});

it("warp moves a float, and each axis of a vec4 by its own amount", () => {
  const pushes = [0.3, [0.3, 0.3, 0.3, 0.3]].flatMap((p) =>
    evaluate(noise.warp(noise.perlin, p, { strength: 0.2 }).sub(p)),
  );
  expect(new Set(pushes).size).toBe(5);
  expect(Math.max(...pushes.map(Math.abs))).toBeLessThanOrEqual(0.2);
});

it("time on a circle makes a tiling texture loop", () => {
  const turn = cycle(2).mul(2 * Math.PI);
  const field = (shift) =>
    noise.fbm(noise.perlin, vec4(uv.add(shift).mul(3), turn.cos(), turn.sin()), { period: [3, 3, 64, 64], octaves: 2 });
  const [first, ...others] = [
    [0, 0],
    [1, 0],
    [0, 1.9999],
    [0, 1],
  ].map(([shift, at]) => render(field(shift), { width: 16, height: 16, time: at }).data);
  expect(others.map((data) => differingPixels(data, first, 1) === 0)).toEqual([true, true, false]);
});

it.each([
  [() => noise.curl(noise.perlin, time), /noise\.curl: p must be a vec2 or a vec3, as a curl exists only in 2D and 3D/],
  [() => noise.curl(noise.perlin, uv.xyxy), /only in 2D and 3D, but got a vec4/],
  [() => noise.perlin(0.5, 0.5), /the options must be an object/],
  [() => noise.perlin(time, { period: [2, 2] }), /period must be one number, like the point/],
  [() => noise.perlin(uv.xyxy, { period: [2, 2] }), /period must be one number or 4/],
  [() => noise.perlin(uv.xyxy, { period: "red" }), /period must be a float or a vector/],
  [
    () =>
      evaluate(noise.warp((p, options) => noise.worley(p, { ...options, feature: "border" }), uv.xyxy, { octaves: 9 })),
    /iterations/,
  ],
])("%s says what is wrong", (mistake, message) => {
  expect(mistake).toThrow(message);
});
