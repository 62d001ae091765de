import { bake, evaluate, float, fragCoord, hash, param, render, vec2, vec3, vec4 } from "isoshade";
import { describe, expect, it } from "vitest";
import { expectIdentical } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";

const SIZE = { width: 192, height: 192 };
const COUNT = SIZE.width * SIZE.height;
const cell = fragCoord.floor().sub(96);
const index = cell.x.add(cell.y.mul(192));
const sample = (expr, params) => bake(expr, { ...SIZE, params }).data;

/** How many standard deviations the correlation of two uniform samples is from none. */
function correlationScore(a, b) {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] - 0.5) * (b[at] - 0.5) * 12;
  return Math.abs(sum / Math.sqrt(a.length));
}

/** The same for a chi-squared test of some whole numbers below `bins`. */
function uniformityScore(values, bins) {
  const counts = new Array(bins).fill(0);
  for (const value of values) counts[value]++;
  const mean = values.length / bins;
  return (
    Math.abs(counts.reduce((sum, count) => sum + (count - mean) ** 2 / mean, 0) - (bins - 1)) /
    Math.sqrt(2 * (bins - 1))
  );
}

describe("hash", () => {
  it("is the documented five rounds, worked out in big integers", () => {
    const stir = (h, key) => {
      const mixed = BigInt.asUintN(24, h * (2n * h + 1n) + BigInt(key));
      return (mixed % 4096n) * 4096n + mixed / 4096n;
    };
    for (const [x, y, seed] of [
      [0, 0, 0],
      [3, -7, 0],
      [-8_000_000, 123_456, 42],
    ]) {
      const state = [seed, 0xbb67ae, x, y, 0x3c6ef3, 0xa54ff5, 0x510e52].reduce(stir, 0x6a09e6n);
      expect(evaluate(hash([x, y], seed))).toBe(Number(state) / 2 ** 24);
    }
  });

  it.each([
    ["whole floats", index],
    ["cells", cell],
    ["pixel centres", fragCoord],
    ["fractions", cell.div(193)],
    ["tiny numbers", cell.mul(1e-25)],
    ["huge numbers", cell.mul(1e25)],
    ["the last of three", vec3(1, 2, index)],
    ["the first of four", vec4(index, 0, 0, 0)],
  ])("is uniform in its high and low bits over %s", (_, p) => {
    const values = sample(hash(p));
    expect(values.every((value) => value >= 0 && value < 1)).toBe(true);
    expect(
      uniformityScore(
        values.map((value) => Math.floor(value * 256)),
        256,
      ),
    ).toBeLessThan(4.5);
    expect(
      uniformityScore(
        values.map((value) => (value * 2 ** 24) % 256),
        256,
      ),
    ).toBeLessThan(4.5);
  });

  it.each(["x", "y", "seed"])("flips every output bit half the time when one bit of %s flips", (which) => {
    const size = { width: 64, height: 64 };
    const [x, y, seed] = [1, 2, 3].map((stream) =>
      hash(fragCoord, stream)
        .mul(2 ** 23)
        .floor(),
    );
    const bit = param("bit", 0);
    const flip = (value, name) =>
      name === which ? value.add(bit.mul(value.div(bit).floor().mod(2).mul(-2).add(1))) : value;
    const pair = vec2(hash([x, y], seed), hash([flip(x, "x"), flip(y, "y")], flip(seed, "seed"))).mul(2 ** 24);
    for (let input = 0; input < 23; input++) {
      const { data } = bake(pair, { ...size, params: { bit: 2 ** input } });
      for (let output = 0; output < 24; output++) {
        let flips = 0;
        for (let at = 0; at < data.length; at += 2) flips += ((data[at] ^ data[at + 1]) >> output) & 1;
        expect(Math.abs(flips / 4096 - 0.5), `bit ${input} to bit ${output}`).toBeLessThan(0.04);
      }
    }
  });

  it("is unrelated between neighbours, near and far", () => {
    const [here, there] = [sample(hash(cell)), hash(cell.add(param("by", [0, 0])))];
    for (const by of [
      [1, 0],
      [0, 1],
      [1, 1],
      [1, -1],
      [2, 0],
      [4096, 0],
      [0, 4096],
      [2 ** 18, 2 ** 18],
      [2 ** 22, -(2 ** 22)],
      [0.5, 0],
    ]) {
      const moved = sample(there, { by });
      expect(correlationScore(here, moved), `${by}`).toBeLessThan(4.5);
      expect(
        uniformityScore(
          here.map((value, at) => Math.floor(value * 16) * 16 + Math.floor(moved[at] * 16)),
          256,
        ),
      ).toBeLessThan(4.5);
    }
  });

  it("is unrelated between seeds, and between a point and its mirror images", () => {
    const base = sample(hash(cell));
    const others = [1, 2, -1, 0.5, 4096, 1e-3].map((seed) => hash(cell, seed));
    for (const other of [...others, hash(cell.sub([1, 0]), 1), hash(cell.neg())])
      expect(correlationScore(base, sample(other))).toBeLessThan(4.5);
    expect(new Set(base).size).toBeGreaterThan(COUNT * 0.995);
  });
});

onEachDriver("hash in WebGL1", (gpu) => {
  it.each([
    ["floats", index],
    ["cells", cell],
    ["cells near the largest small key", cell.add([2 ** 23, -(2 ** 23)])],
    ["huge whole numbers", cell.mul([2 ** 30, 2 ** 70])],
    ["vec3s", vec3(cell, -5)],
    ["vec4s", vec4(cell, cell.mul(4097))],
  ])("gives the same 24 bits for %s", async (_, p) => {
    const value = hash(p, float(param("seed", 7)));
    const bytes = vec3(value, value.mul(256).fract(), value.mul(65_536).fract()).mul(256).floor().div(255);
    expectIdentical(await gpu.exported(bytes, SIZE, { target: "webgl1" }), render(bytes, SIZE).data);
  });
});
