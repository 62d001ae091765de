import * as iso from "isoshade";
import { describe, expect, it } from "vitest";
import { differingPixels } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";
import { randomSource } from "../support/seeded.js";

const { bake, evaluate, param, uv } = iso;

/** The worst error of a function over a range, against the same function in doubles. */
function worstError(name, oracle, [low, high], { relative = false, logarithmic = false } = {}) {
  const spread = (a, b) => uv.x.mul(b - a).add(a);
  const x = logarithmic ? spread(Math.log2(low), Math.log2(high)).exp2() : spread(low, high);
  const { data } = bake(iso.vec2(x, iso[name](x)), { width: 30_011, height: 1 });
  let worst = 0;
  for (let at = 0; at < data.length; at += 2) {
    const truth = oracle(data[at]);
    worst = Math.max(worst, Math.abs(data[at + 1] - truth) / (relative ? Math.abs(truth) || 1 : 1));
  }
  return worst;
}

describe("against Math in doubles", () => {
  it.each(["sin", "cos"])("%s is within 1e-6 up to 1,000, and within 1e-5 up to 100,000", (name) => {
    expect(worstError(name, Math[name], [-7, 7])).toBeLessThan(2.5e-7);
    expect(worstError(name, Math[name], [-1000, 1000])).toBeLessThan(1e-6);
    expect(worstError(name, Math[name], [-1e5, 1e5])).toBeLessThan(1e-5);
  });

  it.each(["sin", "cos"])("%s stays in -1..1 for every input", (name) => {
    const x = uv.x.mul(200).sub(100).exp2().mul(uv.y.sub(0.5));
    expect(bake(x[name](), { width: 9001, height: 4 }).data.every((value) => Math.abs(value) <= 1)).toBe(true);
  });

  it.each([
    ["atan", [-100, 100]],
    ["atan", [1e-20, 1e20], true],
    ["tan", [-1.5, 1.5]],
    ["asin", [-1, 1]],
    ["acos", [-1, 1]],
    ["exp", [-60, 60]],
    ["log", [1e-25, 1e25], true],
    ["log", [0.5, 2]],
    ["log2", [1e-6, 1e6], true],
    ["sinh", [-30, 30]],
    ["sinh", [-0.3, 0.3]],
    ["cosh", [-30, 30]],
    ["tanh", [-200, 200]],
    ["tanh", [-0.5, 0.5]],
    ["asinh", [1e-10, 1e25], true],
    ["acosh", [1.01, 1e25], true],
    ["atanh", [-0.999, 0.999]],
  ])("%s over %j is within 1e-5 relative", (name, range, logarithmic = false) => {
    expect(worstError(name, Math[name], range, { relative: true, logarithmic })).toBeLessThan(1e-5);
  });

  it("pow is within 1e-5 relative for bases from 0.001 to 1,000 and exponents within ±8", () => {
    const [x, y] = [uv.x.mul(20).sub(10).exp2(), uv.y.mul(16).sub(8)];
    const { data } = bake(iso.vec3(x, y, x.pow(y)), { width: 301, height: 101 });
    let worst = 0;
    for (let at = 0; at < data.length; at += 3)
      worst = Math.max(worst, Math.abs(data[at + 2] / data[at] ** data[at + 1] - 1));
    expect(worst).toBeLessThan(1e-5);
  });

  it("gives the landmarks exactly", () => {
    const landmarks = [
      iso.sin(0),
      iso.cos(0),
      iso.cos(Math.PI),
      iso.sin(Math.PI / 2),
      iso.exp(0),
      iso.log(1),
      iso.log2(8),
      iso.exp2(10),
      iso.pow(3, 4),
    ];
    expect(landmarks.map((value) => evaluate(value))).toEqual([0, 1, -1, 1, 1, 0, 3, 1024, 81]);
  });
});

const each =
  (f) =>
  (...args) => {
    const size = Math.max(...args.map((arg) => [arg].flat().length));
    return Array.from({ length: size }, (_, at) => f(...args.map((arg) => arg[at] ?? arg)));
  };
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const scaled = (v, s) => v.map((value) => value * s);
const minus = each((a, b) => a - b);
const times = ([a, b, c, d], [x, y]) => [a * x + c * y, b * x + d * y];
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

// Each operation from its definition in the GLSL specification, with the sizes of its arguments. A mat2 is "m".
const ORACLES = [
  ["add", "31", each((a, b) => a + b)],
  ["sub", "13", minus],
  ["mul", "44", each((a, b) => a * b)],
  ["div", "22", each((a, b) => a / b)],
  ["min", "12", each(Math.min)],
  ["max", "21", each(Math.max)],
  ["mod", "33", each((x, y) => x - y * Math.floor(x / y))],
  ["step", "21", each((edge, x) => Number(x >= edge))],
  ["atan", "22", each(Math.atan2)],
  ["pow", "22", each((x, y) => x ** y || 0)],
  ["clamp", "311", each(clamp)],
  ["mix", "331", each((a, b, t) => a + (b - a) * t)],
  [
    "smoothstep",
    "112",
    each((a, b, x) => clamp((x - a) / (b - a), 0, 1) ** 2 * (3 - 2 * clamp((x - a) / (b - a), 0, 1))),
  ],
  ["neg", "2", each((x) => -x)],
  ...["abs", "sign", "floor", "ceil", "trunc", "round", "sin", "cos", "exp", "sinh", "cosh", "tanh", "asinh"].map(
    (name) => [name, "3", each(Math[name])],
  ),
  ["roundEven", "2", each(Math.round)],
  ["fract", "2", each((x) => x - Math.floor(x))],
  ["sqrt", "2", each((x) => Math.sqrt(x) || 0)],
  ["inversesqrt", "2", each((x) => (x > 0 ? x ** -0.5 : 2 ** 100))],
  ["exp2", "2", each((x) => 2 ** x)],
  ["log2", "2", each((x) => (x > 0 ? Math.log2(x) : -(2 ** 100)))],
  ["asin", "2", each((x) => Math.asin(clamp(x, -1, 1)))],
  ["acos", "2", each((x) => Math.acos(clamp(x, -1, 1)))],
  ["acosh", "2", each((x) => Math.acosh(Math.max(x, 1)))],
  ["radians", "2", each((x) => (x * Math.PI) / 180)],
  ["degrees", "2", each((x) => (x * 180) / Math.PI)],
  ["dot", "44", dot],
  ["length", "3", (v) => Math.hypot(...v)],
  ["distance", "22", (a, b) => Math.hypot(...minus(a, b))],
  ["normalize", "3", (v) => scaled(v, 1 / Math.hypot(...v))],
  ["cross", "33", (a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i])],
  ["faceforward", "222", (n, i, reference) => scaled(n, dot(reference, i) < 0 ? 1 : -1)],
  ["reflect", "33", (i, n) => minus(i, scaled(n, 2 * dot(n, i)))],
  [
    "refract",
    "221",
    (i, n, eta) => {
      const k = 1 - eta * eta * (1 - dot(n, i) ** 2);
      return k < 0 ? [0, 0] : minus(scaled(i, eta), scaled(n, eta * dot(n, i) + Math.sqrt(k)));
    },
  ],
  ["mul", "m2", times],
  ["mul", "2m", (v, m) => [dot(v, m.slice(0, 2)), dot(v, m.slice(2))]],
  ["mul", "mm", (a, b) => [...times(a, b.slice(0, 2)), ...times(a, b.slice(2))]],
  ["matrixCompMult", "mm", each((a, b) => a * b)],
  ["outerProduct", "22", (c, r) => [...scaled(c, r[0]), ...scaled(c, r[1])]],
  ["transpose", "m", ([a, b, c, d]) => [a, c, b, d]],
  ["determinant", "m", ([a, b, c, d]) => a * d - b * c],
  ["inverse", "m", ([a, b, c, d]) => scaled([d, -b, -c, a], 1 / (a * d - b * c))],
  ["lessThan", "11", (a, b) => a < b],
  ["lessThanEqual", "11", (a, b) => a <= b],
  ["greaterThan", "11", (a, b) => a > b],
  ["greaterThanEqual", "11", (a, b) => a >= b],
];

const RECEIVER_LAST = ["step", "smoothstep"];

describe.each(ORACLES)("%s of sizes %s", (name, sizes, oracle) => {
  it("follows its definition as a function and a method, on literals and params", () => {
    const random = randomSource(name.length);
    const draw = () => Math.fround(random() * 6 - 3);
    for (let trial = 0; trial < 25; trial++) {
      const values = [...sizes].map((size) =>
        size === "1" ? draw() : Array.from({ length: Number(size) || 4 }, draw),
      );
      const typed = (value, at) => (sizes[at] === "m" ? iso.mat2(iso.vec4(value)) : value);
      const params = values.map((value, at) => typed(param(`a${at}`, value), at));
      const [receiver, ...rest] = RECEIVER_LAST.includes(name) ? [params.at(-1), ...params.slice(0, -1)] : params;
      const actual = evaluate(iso[name](...params));
      expect(evaluate(receiver[name](...rest))).toEqual(actual);
      expect(evaluate(iso[name](...values.map(typed)))).toEqual(actual);
      for (const [at, truth] of [oracle(...values)].flat().entries()) {
        expect(Math.abs([actual].flat()[at] - truth)).toBeLessThanOrEqual(2e-5 * Math.max(1, Math.abs(truth)));
      }
    }
  });
});

it("logic, equality and select follow their truth tables", () => {
  for (const [a, b] of [
    [false, false],
    [false, true],
    [true, false],
    [true, true],
  ]) {
    const [p, q] = [param("p", a), param("q", b)];
    const results = [
      p.and(q),
      p.or(q),
      p.not(),
      p.equal(q),
      p.notEqual(q),
      iso.vec2(iso.float(p), 1).equal([iso.float(q), 1]),
      p.select(2, 3),
      iso.bool(iso.float(p)),
    ];
    expect(results.map((result) => evaluate(result))).toEqual([
      a && b,
      a || b,
      !a,
      a === b,
      a !== b,
      a === b,
      a ? 2 : 3,
      a,
    ]);
  }
});

it("rounds halves as it says, and the floats beside them to the nearest", () => {
  const values = [0.5, 1.5, 2.5, -0.5, -1.5, 0.49999997, 2 ** 23 + 1, -1e-20];
  expect(values.map((x) => evaluate(iso.round(x)))).toEqual([1, 2, 3, 0, -1, 0, 2 ** 23 + 1, 0]);
  expect(values.map((x) => evaluate(iso.roundEven(x)))).toEqual([0, 2, 2, 0, -2, 0, 2 ** 23 + 1, 0]);
});

onEachDriver("native GLSL", (gpu) => {
  it("means the same as exact GLSL for every operation, outside GLSL's domains too", async () => {
    const frame = { width: 24, height: 20 };
    const { x, y } = iso.position.mul(2.3).add([0.013, 0.007]);
    const lanes = [x, y, x.add(y).mul(0.61), y.sub(x.mul(0.37))];
    const extras = ["tan", "atan", "log", "atanh"].map((name) => [name, "2"]);
    for (const [name, sizes] of [...ORACLES, ...extras]) {
      const args = [...sizes].map((size, at) => {
        const parts = lanes.map((_, lane) => lanes[(lane + at) % 4].add(at * 0.21 * lane)).slice(0, Number(size) || 4);
        return size === "1" ? parts[0] : iso[size === "m" ? "mat2" : `vec${size}`](...parts);
      });
      const result = iso[name](...args);
      const wide =
        { bool: () => iso.vec4(iso.float(result)), vec2: () => result.xyxy, vec3: () => result.xyzx }[
          result.type
        ]?.() ?? iso.vec4(result);
      const picture = wide.mul(0.15).add(0.5);
      for (const target of ["webgl1", "webgl2"]) {
        const native = await gpu.exported(picture, frame, { target, precision: "native" });
        expect(differingPixels(native, iso.render(picture, frame).data, 2), `${name} on ${target}`).toBe(0);
      }
    }
  });
});

it.each([1e-30, 1e-16, 1e-9, 1e20, 1e29])("normalize gives a unit vector at a length of %d", (size) => {
  const [x, y] = evaluate(param("v", [3 * size, 4 * size]).normalize());
  expect(Math.hypot(x - 0.6, y - 0.8)).toBeLessThan(1e-6);
});
