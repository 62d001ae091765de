import { bake, evaluate, fragCoord, gradient, hash, noise, param, position, render, uv, vec2, vec3 } from "isoshade";
import { describe, expect, it } from "vitest";
import { differingPixels } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";
import { NOISES } from "../support/noises.js";
import { randomSource } from "../support/seeded.js";

const SIZE = { width: 128, height: 128 };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const CASES = NOISES.flatMap((each) => [2, 3].map((size) => ({ ...each, size })));
const scattered = (size, reach) =>
  vec3(hash(fragCoord, 1), hash(fragCoord, 2), hash(fragCoord, 3))
    .sub(0.5)
    .mul(2 * reach)[size === 2 ? "xy" : "xyz"];

describe.each(CASES)("$name in $size dimensions", ({ make, steepest, tiles, size }) => {
  const shift = param("shift", [0, 0, 0])[size === 2 ? "xy" : "xyz"];
  const field = make(scattered(size, 100).add(shift), { seed: param("seed", 0) });
  const sample = (params) => bake(field, { ...SIZE, params }).data;

  it("stays in 0..1, uses most of it, and is seldom clipped", () => {
    const values = sample().sort();
    expect(values[0]).toBeGreaterThanOrEqual(0);
    expect(values.at(-1)).toBeLessThanOrEqual(1);
    expect(values.at(-1) - values[0]).toBeGreaterThan(0.7);
    expect(values.filter((value) => value === 0 || value === 1).length / values.length).toBeLessThan(0.004);
  });

  it("is finite, in range and still varies at 1e6, and finite at 1e30", () => {
    const [far, absurd] = [sample({ shift: [1e6, -1e6, 1e6] }), sample({ shift: [1e30, -1e30, 1e30] })];
    expect([...far, ...absurd].every((value) => value >= 0 && value <= 1)).toBe(true);
    expect(new Set(far).size).toBeGreaterThan(1000);
  });

  // Folded noise keeps some likeness between seeds, since its creases pass through the lattice points.
  it("changes with its seed", () => {
    const [first, second] = [sample(), sample({ seed: 1 })].map((values) =>
      ((middle) => values.map((value) => value - middle))(mean(values)),
    );
    expect(
      Math.abs(mean(first.map((value, at) => value * second[at])) / mean(first.map((value) => value * value))),
    ).toBeLessThan(0.3);
  });

  it("varies alike along every axis, and along both diagonals", () => {
    const here = sample();
    const roughness = (step) => mean(sample({ shift: step }).map((value, at) => (value - here[at]) ** 2));
    const axes = [
      [0.3, 0, 0],
      [0, 0.3, 0],
      [0, 0, 0.3],
    ]
      .slice(0, size)
      .map(roughness);
    const diagonals = [
      [0.212, 0.212, 0],
      [0.212, -0.212, 0],
    ].map(roughness);
    for (const group of [axes, diagonals]) expect(Math.max(...group) / Math.min(...group)).toBeLessThan(1.1);
    expect(Math.abs(Math.log(diagonals[0] / axes[0]))).toBeLessThan(0.2);
  });

  if (steepest) {
    it("is continuous across cells and across zero", () => {
      const row = vec3(uv.x.sub(0.5).mul([1, 0.61, 0.37]).mul(8)).add(
        fragCoord.y.floor().mul([0.37, 0.41, 0.29]).mul([0, 1, 1]),
      );
      const { data } = bake(make(size === 2 ? row.xy : row), { width: 4096, height: 8 });
      const jumps = data.map((value, at) => (at % 4096 ? Math.abs(value - data[at - 1]) : 0));
      expect(jumps.reduce((most, jump) => Math.max(most, jump))).toBeLessThan(
        (steepest * 8 * Math.hypot(1, 0.61, 0.37)) / 4096,
      );
    });
  }

  if (tiles) {
    it("tiles with its period on each axis", () => {
      const period = [3, 5, 4].slice(0, size);
      const tiled = make(scattered(size, 8).mul(64).floor().div(64).add(shift), { period });
      const [here, ...moved] = [
        [0, 0, 0],
        [3, 0, 0],
        [0, -5, 4],
        [1, 0, 0],
      ].map((by) => bake(tiled, { width: 48, height: 48, params: { shift: by } }).data);
      const gaps = moved.map((values) => Math.max(...values.map((value, at) => Math.abs(value - here[at]))));
      expect(gaps.map((gap) => gap < 1e-4)).toEqual([true, true, false]);
    });
  }
});

describe("against its definition in doubles", () => {
  const hashOf = hash(param("cell", [0, 0]), 5);
  const randomAt = (cell) => evaluate(hashOf, { params: { cell } });
  const ease = (t) => 6 * t ** 5 - 15 * t ** 4 + 10 * t ** 3;
  const block = (x, y, low, high) =>
    Array.from({ length: (high - low + 1) ** 2 }, (_, n) => [
      Math.floor(x) + low + (n % (high - low + 1)),
      Math.floor(y) + low + Math.floor(n / (high - low + 1)),
    ]);
  const blend = (x, y, at) =>
    block(x, y, 0, 1).reduce(
      (sum, [i, j]) => sum + at([i, j]) * ease(1 - Math.abs(x - i)) * ease(1 - Math.abs(y - j)),
      0,
    );

  function slope(cell, dx, dy) {
    const t = 4 * randomAt(cell) - 2;
    const wave = (s) => 2 * s - s * Math.abs(s);
    return wave(Math.abs(t) - 1) * dx + wave(t) * dy;
  }

  function sites(x, y) {
    const placed = block(x, y, -3, 3).map(([i, j]) => {
      const bits = randomAt([i, j]) * 2 ** 24;
      return [i + ((bits >> 12) + 0.5) / 4096 - x, j + ((bits & 4095) + 0.5) / 4096 - y];
    });
    return placed.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  }

  const [SKEW, UNSKEW] = [(Math.sqrt(3) - 1) / 2, (3 - Math.sqrt(3)) / 6];
  const ORACLES = {
    value: (x, y) => blend(x, y, randomAt),
    perlin: (x, y) => 0.5 + 0.68 * blend(x, y, ([i, j]) => slope([i, j], x - i, y - j)),
    simplex: (x, y) =>
      block(x + (x + y) * SKEW, y + (x + y) * SKEW, -1, 2).reduce((sum, [i, j]) => {
        const [dx, dy] = [x - i + (i + j) * UNSKEW, y - j + (i + j) * UNSKEW];
        return sum + 46.7 * Math.max(0.5 - dx * dx - dy * dy, 0) ** 4 * slope([i, j], dx, dy);
      }, 0.5),
    "worley f1": (x, y) => Math.min(Math.hypot(...sites(x, y)[0]), 1),
    "worley f2": (x, y) => (Math.hypot(...sites(x, y)[1]) * 2) / 3,
    "worley border": (x, y) => {
      const [a, ...others] = sites(x, y);
      return Math.min(
        1,
        1.5 *
          Math.min(
            ...others.map(
              (b) => (Math.hypot(...b) ** 2 - Math.hypot(...a) ** 2) / (2 * Math.hypot(b[0] - a[0], b[1] - a[1])),
            ),
          ),
      );
    },
  };

  it.each(Object.keys(ORACLES))("%s noise is right", (name) => {
    const [field, random] = [NOISES.find((each) => each.name === name).make(position, { seed: 5 }), randomSource(9)];
    for (let trial = 0; trial < 40; trial++) {
      const point = [random(), random()].map((value) => Math.fround(value * 20 - 10));
      expect(evaluate(field, { position: point })).toBeCloseTo(ORACLES[name](...point), 4);
    }
  });

  it("a Worley id is the same throughout a cell", () => {
    const [x, y] = sites(0.3, 0.4)[0];
    const idAt = (share) => evaluate(noise.worley([0.3 + x * share, 0.4 + y * share], { feature: "id", seed: 5 }));
    expect([idAt(0.5), idAt(1), idAt(30) === idAt(0)]).toEqual([idAt(0), idAt(0), false]);
  });

  it("fractals weigh their octaves by the gain, and fold them as they say", () => {
    const basis = (_, { seed }) => seed.greaterThan(0).select(0.25, 1);
    const options = { octaves: 2, gain: 0.25 };
    const results = ["fbm", "turbulence", "ridged"].map((name) => evaluate(noise[name](basis, [0, 0], options)));
    expect(results).toEqual([1.0625, 1.125, 0.0625].map((sum) => expect.closeTo(sum / 1.25, 6)));
    expect(evaluate(gradient(noise.fbm((p) => p.x.mul(0.01), position, { ...options, lacunarity: 3 })).x)).toBeCloseTo(
      (0.01 * 1.75) / 1.25,
      6,
    );
  });

  it("warp moves a point by at most its strength, differently on each axis", () => {
    const p = scattered(2, 20);
    const { data } = bake(noise.warp(noise.simplex, p, { strength: 0.3 }).sub(p), { width: 40, height: 40 });
    expect(Math.max(...data.map(Math.abs))).toSatisfy((most) => most > 0.25 && most < 0.301);
    expect(Math.abs(mean(data.map((value, at) => (at % 2 ? value * data[at - 1] : 0))))).toBeLessThan(0.001);
  });

  it.each([2, 3])("curl in %i dimensions flows with no sources or sinks", (size) => {
    const p = scattered(size, 20);
    const flow = noise.curl(noise.perlin, p);
    const spread = [..."xyz".slice(0, size)]
      .map((axis) => gradient(flow[axis], p)[axis])
      .reduce((sum, term) => sum.add(term));
    const { data } = bake(vec2(spread.abs(), flow.length()), { width: 16, height: 16 });
    expect(Math.max(...data.filter((_, at) => at % 2 === 0))).toBeLessThan(1e-4);
    expect(mean(data.filter((_, at) => at % 2))).toBeGreaterThan(0.3);
  });
});

onEachDriver("noise in WebGL1", (gpu) => {
  it.each(NOISES)("$name shows the same pattern", async ({ make, tiles }) => {
    const p = position.mul(4.1).add([0.013, 100.007]);
    const picture = vec3(
      make(p, { seed: 2 }),
      make(vec3(p, -3.3), { seed: param("seed", 7), ...(tiles && { period: 3 }) }),
      0,
    );
    const frame = { width: 48, height: 48 };
    expect(
      differingPixels(await gpu.exported(picture, frame, { target: "webgl1" }), render(picture, frame).data, 1),
    ).toBeLessThan(3);
  });
});

it("dates as seeds give patterns of their own, with unrelated axes", () => {
  const pushes = [0, 1, 1000, 2 ** 40 - 1_767_139_200_000].flatMap((later) =>
    evaluate(noise.warp(noise.perlin, [0.3, 0.6], { seed: 1_767_139_200_000 + later }).sub([0.3, 0.6])),
  );
  expect(new Set(pushes.map((push) => push.toFixed(5))).size).toBe(8);
});
