import { bake, evaluate, position, sdf, vec3 } from "isoshade";
import { expect, it } from "vitest";
import { bruteDistance, OUTLINES, randomArguments } from "../support/outlines.js";
import { randomSource } from "../support/seeded.js";

// An odd grid puts points right on the axes and diagonals, where shapes are folded and chords lie.
const GRIDS = [
  [position.mul(1.3), 15],
  [position.mul(0.7).add([0.013, -0.007]), 10],
];

function worstError(shape, runs, open, grown) {
  let worst = { error: 0 };
  for (const [p, side] of GRIDS) {
    const { data } = bake(vec3(p, shape.distance(p)), { width: side, height: side });
    for (let at = 0; at < data.length; at += 3) {
      const [x, y, actual] = data.subarray(at, at + 3);
      const expected = bruteDistance(runs, open, x, y) - grown;
      const error = Math.abs(Math.min(actual, 1e6) - Math.min(expected, 1e6));
      if (!(error <= worst.error)) worst = { error, x, y, actual, expected };
    }
  }
  return worst;
}

it.each(Object.entries(OUTLINES))(
  "%s is within 1e-4 of brute force, sign included, degenerate or not",
  (name, outline) => {
    const random = randomSource(name.length * 31 + name.charCodeAt(0));
    for (const args of [...Array.from({ length: 6 }, () => randomArguments(outline.args, random)), ...outline.edge]) {
      const worst = worstError(sdf[name](...args), outline.runs(...args), outline.open, outline.grown?.(...args) ?? 0);
      expect(worst.error, JSON.stringify({ args, ...worst })).toBeLessThan(1e-4);
    }
  },
);

it("every shape has an outline to be checked against", () => {
  const builders = ["custom", "union", "unionOf", "repeat", "repeatAround", "repeatBricks", "repeatHexagons", "path"];
  expect(Object.keys(sdf).sort()).toEqual([...Object.keys(OUTLINES), ...builders].sort());
  expect(Object.keys(OUTLINES).length).toBeGreaterThanOrEqual(40);
});

it("an edge too short to have a direction leaves the distance true far from it", () => {
  const speck = sdf.triangle([0, 0], [4e-16, 2e-16], [8e-16, 1e-16]);
  expect(evaluate(speck.distance([3, 4]))).toBeCloseTo(5, 5);
  const blunt = sdf.polygon([
    [0, -1e-20],
    [0, 1e-20],
    [1, 1],
    [1, -1],
  ]);
  for (const [x, distance] of [
    [-3, 3],
    [0.5, -Math.SQRT2 / 4],
    [4, 3],
  ])
    expect(evaluate(blunt.distance([x, 0]))).toBeCloseTo(distance, 5);
});
