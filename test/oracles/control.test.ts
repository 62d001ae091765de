import fc from "fast-check";
import * as iso from "isoshade";
import { describe, expect, it } from "vitest";
import { expectEnginesAgree } from "../support/engine.js";
import { seeded } from "../support/seeded.js";

const { alphaTest, bake, evaluate, fn, fragCoord, gradient, loop, mat3, param, pick, position, query, rotate2d } = iso;
const { sdf, select, time, uv, vec2, vec3 } = iso;

describe("loop with until", () => {
  const halveOrTriple = ({ n, steps }) => ({
    n: n.mod(2).equal(0).select(n.mul(0.5), n.mul(3).add(1)),
    steps: steps.add(1),
  });
  const collatz = (count, start) =>
    loop(count, { n: start, steps: 0 }, halveOrTriple, { until: ({ n }) => n.equal(1) }).steps;

  function plainCollatz(count, start) {
    let steps = 0;
    for (let n = start; n !== 1 && steps < count; steps++) n = n % 2 ? 3 * n + 1 : n / 2;
    return steps;
  }

  it("is given the index, and stays stopped once that has moved on", () => {
    const doublings = loop(9, 1, (x) => x.mul(2), { until: (_, i) => i.equal(fragCoord.x.floor()) });
    for (const engine of ["fast", "reference"])
      expect([...bake(doublings, { width: 11, height: 1, engine }).data]).toEqual([
        1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 512,
      ]);
  });

  it.each([0, 1, 5, 60, 200])("of at most %i turns stops where a JavaScript loop does", (count) => {
    const expected = Array.from({ length: 150 }, (_, at) => plainCollatz(count, at + 1));
    for (const engine of ["fast", "reference"])
      expect([...bake(collatz(count, fragCoord.x.ceil()), { width: 150, height: 1, engine }).data]).toEqual(expected);
    expect([1, 6, 27].map((start) => evaluate(collatz(count, start)))).toEqual([0, 5, 26].map((at) => expected[at]));
  });

  it("leaves early on the CPU: 4,096 pixels of 60,000 long turns would otherwise take hours", () => {
    const long = (x) =>
      Array.from({ length: 700 })
        .reduce((sum) => sum.add(x), x)
        .mul(2 / 701);
    const doubled = loop(60_000, uv.x, long, { until: (x) => x.greaterThan(1) });
    for (const [engine, side] of [
      ["fast", 1024],
      ["reference", 64],
    ])
      expect(bake(doubled, { width: side, height: side, engine }).data.every((x) => x > 1 && x < 2.01)).toBe(true);
  });

  it("keeps the state that only the condition reads, and a condition may be the same at every turn", () => {
    const counted = loop(9, { sum: 0, clock: time }, ({ sum, clock }) => ({ sum: sum.add(10), clock: clock.add(1) }), {
      until: ({ clock }) => clock.greaterThan(3),
    });
    expect(evaluate(counted.sum, { time: 1 })).toBe(30);
    const gated = loop(20, uv.x, (x) => x.add(1), { until: () => uv.y.lessThan(0.5) });
    expect([0.25, 0.75].map((y) => evaluate(gated, { uv: [0, y] }))).toEqual([0, 20]);
    expectEnginesAgree(gated.add(collatz(30, fragCoord.x.ceil())).mul(0.02), { width: 70, height: 40 });
  });

  it("has the slope of the turns that ran", () => {
    const power = loop(20, position.x, (x) => x.mul(position.x), { until: (x) => x.greaterThan(7) });
    expect(evaluate(gradient(power), { position: [2, 0] })).toEqual([12, 0]);
  });
});

describe("pick", () => {
  const plainPick = (index, list) => list[Math.min(Math.max(Math.floor(index), 0), list.length - 1)];
  const item = fc.integer({ min: -999, max: 999 }).map((n) => n / 8);

  it("gives the item at the floor of the index, clamped, from a table or from expressions", () => {
    const matches = fc.property(fc.array(item, { minLength: 1, maxLength: 40 }), (list) => {
      const expected = Array.from({ length: 400 }, (_, x) => plainPick((x + 0.5) / 8 - 3.0625, list));
      for (const items of [list, list.map((value) => time.add(value))])
        expect([...bake(pick(fragCoord.x.div(8).sub(3.0625), items), { width: 400, height: 1 }).data]).toEqual(
          expected,
        );
    });
    fc.assert(matches, { ...seeded(0), numRuns: 30 });
  });

  it("takes colours, bools, matrices, and floats among vectors", () => {
    const at = (index, list) => evaluate(pick(time, list), { time: index });
    expect(at(1, ["red", "#00f", "lime"])).toEqual([0, 0, 1, 1]);
    expect(at(1e20, [vec3(0), 0.5, "red"])).toEqual([1, 0, 0]);
    expect(at(1.5, [[1, 2], 7, [3, 4]])).toEqual([7, 7]);
    expect([0, 1, 2].map((index) => at(index, [true, false, true]))).toEqual([true, false, true]);
    expect(
      at(
        2,
        [1, 2, 3].map((n) => mat3(n)),
      ),
    ).toEqual([3, 0, 0, 0, 3, 0, 0, 0, 3]);
  });

  it("reads a long table at any index, with tiles pruned or not", () => {
    const table = Array.from({ length: 5000 }, (_, at) => Math.sin(at) / 2 + 0.5);
    expectEnginesAgree(vec3(pick(uv.x.mul(uv.y).mul(6000), table), pick(uv.y.mul(3), table), 0), {
      width: 130,
      height: 70,
    });
  });

  it("chooses shapes, as select does", () => {
    const discs = [1, 2, 3].map(sdf.circle);
    expect(evaluate(pick(time, discs).translate(1, 0).distance([5, 0]), { time: 1 })).toBe(2);
    expect(evaluate(time.lessThan(1).select(discs[0], discs[2]).distance([5, 0]), { time: 2 })).toBe(2);
  });

  it("chooses pictures with their dropped pixels, as select does", () => {
    const [dropped, kept] = [0.9, 0.1].map((least) => alphaTest([1, 0, 0, 0.5], least));
    const picked = pick(time, [dropped, "blue", kept]);
    expect([0, 1, 2].map((t) => evaluate(picked.keep, { time: t }))).toEqual([false, true, true]);
    expect(evaluate(picked, { time: 1 })).toEqual([0, 0, 1, 1]);
    expect(evaluate(select(false, 0.5, kept))).toEqual([1, 0, 0, 0.5]);
  });
});

describe("mat3", () => {
  const numbers = (length) => fc.array(fc.integer({ min: -9, max: 9 }), { minLength: length, maxLength: length });
  const at = (m, row, column) => m[3 * column + row];
  const matrix = (entry) => Array.from({ length: 9 }, (_, lane) => entry(lane % 3, Math.floor(lane / 3)) + 0);
  const sum = (term) => term(0) + term(1) + term(2) + 0;
  const diagonal = (m, step) => (k) => at(m, 0, k) * at(m, 1, (k + step) % 3) * at(m, 2, (k + 2 * step) % 3);

  it("does what the textbook says, on constants and on values that vary", () => {
    const matches = fc.property(numbers(9), numbers(9), numbers(3), numbers(3), fc.boolean(), (a, b, u, v, varies) => {
      const [A, B, U] = [a, b, u].map((list) =>
        (list.length === 9 ? mat3 : vec3)(...list.map((n) => (varies ? time.add(n) : n))),
      );
      const determinant = sum(diagonal(a, 1)) - sum(diagonal(a, 2));
      expect(evaluate(A.mul(B))).toEqual(matrix((r, c) => sum((k) => at(a, r, k) * at(b, k, c))));
      expect(evaluate(A.mul(v))).toEqual([0, 1, 2].map((r) => sum((k) => at(a, r, k) * v[k])));
      expect(evaluate(U.mul(A))).toEqual([0, 1, 2].map((c) => sum((k) => u[k] * at(a, k, c))));
      expect(evaluate(A.transpose())).toEqual(matrix((r, c) => at(a, c, r)));
      expect(evaluate(U.outerProduct(v))).toEqual(matrix((r, c) => u[r] * v[c]));
      expect(evaluate(A.matrixCompMult(B).sub(B.mul(2)).neg())).toEqual(
        matrix((r, c) => (2 - at(a, r, c)) * at(b, r, c)),
      );
      expect(evaluate(A.determinant())).toBe(determinant);
      expect(evaluate(A.equal(B))).toBe(a.join() === b.join());
      if (determinant)
        expect(evaluate(A.inverse().mul(A))).toEqual(
          matrix((r, c) => Number(r === c)).map((n) => expect.closeTo(n, 3)),
        );
    });
    fc.assert(matches, { ...seeded(0), numRuns: 100 });
  });

  it("goes through functions, loops and gradients", () => {
    const square = fn("square", ["mat3 m"], (m) => m.mul(m));
    const power = loop(2, mat3([position.x, 0, 0], [0, 1, 0], [0, 0, 1]), (m) => square(m));
    expect(evaluate(gradient(power.determinant()), { position: [2, 0] })).toEqual([32, 0]);
  });
});

it("a constant quarter turn is exact", () => {
  const turned = (angle) => evaluate(rotate2d(position, angle), { position: [1e6, 0.1] });
  const y = Math.fround(0.1);
  expect([1, 2, 3, 4, -1, 9].map((n) => turned((n * Math.PI) / 2))).toEqual([
    [y, -1e6],
    [-1e6, -y],
    [-y, 1e6],
    [1e6, y],
    [-y, 1e6],
    [y, -1e6],
  ]);
  expect(turned(iso.radians(270))).toEqual([-y, 1e6]);
  expect(turned(Math.PI / 2 + 1e-5)[0]).toBeLessThan(-5);
});

describe("a fn", () => {
  const polar = fn("polar", ["vec2 p", "bool flips"], (p, flips) => ({
    radius: p.length().mul(param("scale", 1)),
    mirrored: flips.select(p.yx, p),
    isNear: p.length().lessThan(time),
  }));

  it("returns several values in an object or an array, and two to four floats as a vector", () => {
    const { radius, mirrored } = polar(position, true);
    expect(evaluate(vec3(radius, mirrored), { position: [3, 4] })).toEqual([5, 4, 3]);
    expect(evaluate(gradient(radius.add(mirrored.x)), { position: [0, 2] })).toEqual([0, 2]);
    const [twice, same] = fn("both", ["vec2 p"], (p) => [p.mul(2), p.x])(position);
    expect(evaluate(vec3(twice, same), { position: [1, 2] })).toEqual([2, 4, 1]);
    expect(fn("pair", ["float x"], (x) => [x, 1])(time).type).toBe("vec2");
  });

  it("is queried in plain numbers, one call or many", () => {
    const asked = query(polar, { time: 6 });
    expect(asked.at([3, 4], true)).toEqual({ radius: 5, mirrored: [4, 3], isNear: true });
    asked.update({ params: { scale: 2 } });
    expect([...asked.each([3, 4, 0, 6, 8, 1])]).toEqual([10, 3, 4, 1, 20, 8, 6, 0]);
    expect(query(fn("seven", [], () => 7)).at()).toBe(7);
    const many = Array.from({ length: 1500 }, (_, n) => n);
    expect(query(fn("pair", ["float x"], (x) => vec2(x, x.neg()))).each(many, Array(3000))).toEqual(
      many.flatMap((n) => [n, 0 - n]),
    );
  });
});

it.each([
  [() => pick(0, []), /list must be an array of one item or more/],
  [() => pick(uv, [1]), /index must be a float/],
  [() => pick(time, [uv, vec3(1)]), /list\[1\] must be a vec2, like the others/],
  [() => pick(time, [sdf.circle(1), "red"]), /beside a shape, each choice must be a shape/],
  [() => select(true, alphaTest(1, 0), sdf.circle(1)), /paint it with \.fill/],
  [() => select(time, sdf.circle(1), sdf.circle(2)), /condition must be a bool/],
  [() => loop(2, 0, (x) => x, { until: time.lessThan(1) }), /until must be a function of the state/],
  [() => loop(2, 0, (x) => x, { until: (x) => x }), /result of until must be a bool/],
  [() => loop(2, 0, (x) => x, { while: () => true }), /one of "until"/],
  [() => mat3(1).mul(uv), /a mat3 with a vec3/],
  [() => mat3(1, 2), /needs 9 components/],
  [() => query((x) => x), /a shape, such as .* or the result of fn/],
  [() => query(fn("f", ["vec2 p"], (p) => p)).at(1, 2), /1 argument too many/],
  [() => query(fn("f", ["vec2 p"], (p) => p)).at([1]), /f: p must be an array of 2 numbers/],
  [() => query(fn("f", ["vec2 p"], (p) => p)).each([1, 2, 3]), /2 numbers for each call/],
  [() => query(fn("f", ["float x"], (x) => x)).at(Number.NaN), /finite/],
  [() => query(fn("f", ["float x"], (x) => x.add(uv.x))), /fn f reads uv.*as an argument/],
  [() => iso.toGLSL(fn("length", [], () => 1)), /name of a fn must be one that GLSL allows/],
  [() => iso.toGLSL([fn("f", [], () => 1), fn("f", [], () => 2)]), /unlike the others/],
  [
    () =>
      iso.toGLSL(
        fn("f", [], () => 1),
        { target: "unity" },
      ),
    /takes no target/,
  ],
  [
    () =>
      iso.toGLSL(
        fn("f", [], () => 1),
        { version: 100, precision: "exact" },
      ),
    /needs integers/,
  ],
])("%s names the cause", (mistake, message) => {
  expect(mistake).toThrow(message);
});

it("a vec3 that is chosen beside a vec4 is opaque", () => {
  const glass = iso.vec4(1, 0, 0, 0.5);
  expect(evaluate(select(time.lessThan(1), vec3(0.25), glass))).toEqual([0.25, 0.25, 0.25, 1]);
  expect(evaluate(pick(time, [[0, 1, 0], glass, "blue"]))).toEqual([0, 1, 0, 1]);
});

it("a matrix may be given as one array", () => {
  expect(evaluate(mat3([1, 2, 3, 4, 5, 6, 7, 8, 9]).mul([0, 1, 0]))).toEqual([4, 5, 6]);
});
