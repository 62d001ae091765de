import fc from "fast-check";
import { bake, float, loop, param, position, render, sdf, time, uv, vec4 } from "isoshade";
import { expect, it, vi } from "vitest";
import { buildProgram, HARD_NUMBERS } from "../../src/verify/programs.js";
import { expectIdentical } from "../support/compare.js";
import { expectEnginesAgree } from "../support/engine.js";
import { EXAMPLES } from "../support/examples.js";
import { longProgram, program } from "../support/programs.js";
import { buildScene, scene, supplier } from "../support/scenes.js";
import { randomSource, seeded } from "../support/seeded.js";
import { sizeFor } from "../support/sizes.js";
import { buildStack, stack } from "../support/stacks.js";

/** A small window on an image that may be far larger, where tiles are fine enough for intervals to decide things. */
const view = fc.record({
  size: fc.option(fc.tuple(fc.integer({ min: 40, max: 4000 }), fc.integer({ min: 40, max: 4000 }))),
  corner: fc.noBias(fc.tuple(fc.nat(999), fc.nat(999))),
  prefersPseudoMin: fc.boolean(),
});

function check({ picture, options }, { size, corner, prefersPseudoMin }) {
  const [x, y] = corner.map((share, axis) => Math.floor(((size?.[axis] - 37) * share) / 1000));
  const window = size && { width: size[0], height: size[1], region: { x, y, width: 37, height: 19 } };
  expectEnginesAgree(picture, { ...options, ...window }, { prefersPseudoMin });
}

it.each([
  ["programs", program, buildProgram, 300],
  ["long programs", longProgram, buildProgram, 20],
  ["scenes", scene, buildScene, 50],
  ["stacks", stack, buildStack, 50],
])(
  "random %s give the interpreter's floats and bytes, pruned or not, whole or in a region",
  { timeout: 0 },
  (_, arbitrary, build, runs) => {
    fc.assert(
      fc.property(arbitrary, view, (data, how) => check(build(data), how)),
      seeded(runs, 5),
    );
  },
);

it("random unions of many rows do too, in any order and with any join", () => {
  const property = fc.property(fc.nat(1e6), view, (seed, how) => {
    const from = supplier(seed, 0.3);
    const rows = Array.from({ length: from.pick([10, 30]) }, () => [
      from.random() * 2 - 1,
      from.random() * 2 - 1,
      from.random() * 0.3,
    ]);
    if (from.random() < 0.5) rows.sort(([a], [b]) => a - b);
    const part = from.shape(from.pick(["circle", "box", "ring"]));
    const shape = from.pick([
      sdf.unionOf(rows, ([x, y, r]) => part.scale(r).translate(x, y), from.join()),
      sdf.repeatAround(12, part.scale(0.2).translate(0.6, 0), from.join()),
      sdf.polygon([...rows, ...rows].map(([x, y], at) => [x + at / 100, y])),
    ]);
    check(
      {
        picture: vec4(shape.mask(), shape.distance().min(0.1), shape.cellAt?.().index ?? 0, 1),
        options: { width: 41, height: 35 },
      },
      how,
    );
  });
  fc.assert(property, seeded(25, 6));
});

it.each(EXAMPLES)("%s is the same in windows all over a large image", (name, picture, textures) => {
  const random = randomSource(name.length);
  const options = { width: 1100, height: 700, time: 1.25, textures };
  // Of a dear picture only the middle is drawn. The image stays large, since a small one is not pruned.
  const { width, height } = sizeFor(picture, 1100, 700);
  const [left, top, length] = [(1100 - width) >> 1, (700 - height) >> 1, Math.ceil(width / 11)];
  const whole = render(picture, { ...options, region: { x: left, y: top, width, height } }).data;
  for (let trial = 0; trial < 12; trial++) {
    const [x, y] = [Math.floor(random() * (width - length)), Math.floor(random() * height)];
    const region = { x: left + x, y: top + y, width: length, height: 1 };
    const start = (y * width + x) * 4;
    expectIdentical(
      whole.subarray(start, start + length * 4),
      render(picture, { ...options, region, engine: "reference" }).data,
    );
  }
});

it("params of any size are right, and cause at most two more compilations", () => {
  const picture = vec4(position.mul(param("a", 1)).mul(param("a", 1)), uv.x.div(param("a", 1)), time);
  const options = { width: 64, height: 64 };
  const compiles = vi.spyOn(WebAssembly, "Module");
  for (const a of [1, 2, 3]) bake(picture, { ...options, time: a, params: { a } });
  expect(compiles).toHaveBeenCalledTimes(1);
  for (const a of HARD_NUMBERS) {
    expectIdentical(
      bake(picture, { ...options, params: { a } }).data,
      bake(picture, { ...options, params: { a }, engine: "reference" }).data,
    );
  }
  expect(compiles).toHaveBeenCalledTimes(3);
  compiles.mockRestore();
});

it("a product that underflows is flushed wherever that can be seen", () => {
  const small = position.mul(1e-16);
  const [square, cross] = [small.x.mul(small.x), small.x.mul(small.y)];
  for (const seen of [
    square.mul(1e30),
    square.add(cross).mul(1e30).add(0.5),
    square.sqrt().mul(1e15).add(1),
    float(cross.lessThan(0)),
    cross.floor(),
    float(1e-30).div(square),
    cross.add(1e-26),
  ]) {
    expectEnginesAgree(seen.mul(1), { width: 21, height: 13 });
  }
});

it("a program long enough to be split into functions agrees", () => {
  const early = position.x.mul(position.y);
  const chain = Array.from({ length: 2500 }).reduce(
    (x, _, at) =>
      x
        .mul(0.999)
        .add(at % 7 ? uv.y : early)
        .min(5),
    early,
  );
  expectEnginesAgree(
    vec4(
      chain,
      early,
      loop(20, chain, (x) => x.mul(0.9)),
      1,
    ),
    { width: 18, height: 5 },
  );
});

it("a region must lie within the image", () => {
  expect(() => render(1, { width: 8, height: 8, region: { x: 4, y: 0, width: 5, height: 1 } })).toThrow(
    /region\.width must be a whole number from 1 to 4/,
  );
});
