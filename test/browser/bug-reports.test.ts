import * as iso from "isoshade";
import { describe, expect, it } from "vitest";
import { differingPixels, expectAgreement, expectIdentical } from "../support/compare.js";
import { graphOf, onEachDriver } from "../support/gpu.js";

// Faults that users of other shader libraries have reported, each standing for its kind.

const { angle, compile, evaluate, float, fn, loop, param, position, render, toGLSL, uv, vec2, vec4 } = iso;
const HUGE = 2 ** 100;
const DOT = { width: 1, height: 1 };

const ARITHMETIC = [
  ["smoothstep", [1, 0, 0.25], 0.84375],
  ["smoothstep", [0.5, 0.5, 0.4], 0],
  ["smoothstep", [0.5, 0.5, 0.5], 1],
  ["smoothstep", [0.5, 0.5, 0.6], 1],
  ["pow", [-0.25, 2], 0.0625],
  ["pow", [-2, 3], -8],
  ["pow", [-2, -1], -0.5],
  ["pow", [-2, 0.5], 0],
  ["pow", [0, 0], 1],
  ["pow", [0, 2.2], 0],
  ["pow", [0, -1], HUGE],
  ["sqrt", [-1], 0],
  ["inversesqrt", [0], HUGE],
  ["log2", [0], -HUGE],
  ["exp", [1000], HUGE],
  ["tanh", [1000], 1],
  ["acos", [1.001], 0],
  ["atan", [0, 0], 0],
  ["atan", [0, -1], Math.fround(Math.PI)],
  ["normalize", [0], 0],
  ["div", [3, 0], HUGE],
  ["div", [-3, 0], -HUGE],
  ["div", [3, -0], HUGE],
  ["div", [0, 0], 0],
  ["mod", [-1, 3], 2],
  ["mod", [6, 6], 0],
  ["mod", [1, -3], -2],
  ["mod", [1, 0], 0],
  ["mod", [-1e-10, 4], 4 - 2 ** -22],
  ["fract", [-1e-10], 1 - 2 ** -24],
  ["clamp", [0.5, 1, 0], 0],
];

const ofParams = (name, args, row = 0) => iso[name](...args.map((value, at) => param(`a${row}_${at}`, value)));
const defaults = ({ uniforms }) =>
  Object.fromEntries(uniforms.filter((each) => each.param).map((each) => [each.name, each.default]));

it.each(ARITHMETIC)("%s of %j is %d on the CPU, from literals and from params", (name, args, expected) => {
  expect(evaluate(iso[name](...args))).toBe(expected);
  expect(evaluate(ofParams(name, args))).toBe(expected);
});

it.each([Number.NaN, Infinity, -Infinity])("%d is refused as a literal, a param and an input", (value) => {
  expect(() => uv.mul(value)).toThrow(/must be finite/);
  expect(() => vec2([0, value])).toThrow(/must be finite/);
  expect(() => param("a", value)).toThrow(/must be finite/);
  expect(() => render(param("a", 1), { ...DOT, params: { a: value } })).toThrow(/param "a" must be finite/);
  expect(() => render(1, { ...DOT, time: value })).toThrow(/time must be finite/);
});

describe("x = (x + x) × 0.5, over and over", () => {
  const doubled = (times) => Array.from({ length: times }).reduce((x) => x.add(x).mul(0.5), uv.x);

  it.each(["exact", "native"])("gives %s text that is linear in the count", (precision) => {
    const [short, long] = [60, 600].map((times) => toGLSL(doubled(times), { precision }).length);
    expect(short).toBeLessThan(10_000);
    expect(long).toBeLessThan(short * 11);
  });

  it("is evaluated once a node", () => {
    expect(evaluate(doubled(600), { uv: [0.25, 0] })).toBe(0.25);
  });
});

/** A value for each row of `ARITHMETIC`, each in its own column, so that a driver compiles one shader for them all. */
const inColumns = (valueFor) =>
  ARITHMETIC.reduce(
    (rest, row, at) =>
      iso.fragCoord.x
        .floor()
        .equal(at)
        .select(valueFor(...row, at), rest),
    float(-7),
  );
const COLUMNS = { width: ARITHMETIC.length, height: 1 };

/** The first channel of each column, beside what it was made from. */
const labelled = (data, channels) => ARITHMETIC.map(([name, args], at) => [`${name} ${args}`, data[at * channels]]);
const ALL_RIGHT = labelled(
  ARITHMETIC.map(() => 255),
  1,
);

onEachDriver("reported faults", (gpu) => {
  it("arithmetic at the edge of its domain is right in exact GLSL, from uniforms and constants", async () => {
    const isRight = inColumns((name, args, expected, row) => float(ofParams(name, args, row).equal(expected)));
    const results = inColumns((name, args, _, row) => ofParams(name, args, row));
    expect(labelled(await gpu.bake(results, COLUMNS), 1)).toEqual(
      labelled(
        ARITHMETIC.map(([, , value]) => value),
        1,
      ),
    );
    expect(labelled(await gpu.exported(isRight, COLUMNS), 4)).toEqual(ALL_RIGHT);
  });

  it.each(["webgl1", "webgl2"])("and in native %s, from literals, constants and uniforms", async (target) => {
    const isNear = (resultOf) =>
      inColumns((name, args, expected, row) => {
        const result = resultOf(name, args, row);
        const near =
          Math.abs(expected) === HUGE
            ? result.mul(Math.sign(expected)).greaterThan(1e29)
            : result.distance(expected).lessThan(1e-3);
        return float(/mod|fract/.test(name) && expected > 0 ? near.and(result.lessThan(args[1] ?? 1)) : near);
      });
    const [settings, fromParams] = [{ target, precision: "native" }, isNear(ofParams)];
    const compiled = compile(fromParams, settings);
    const drawn = [
      await gpu.exported(
        isNear((name, args) => iso[name](...args)),
        COLUMNS,
        settings,
      ),
      await gpu.exported(fromParams, COLUMNS, settings),
      await gpu.paste(compiled.fragment, COLUMNS, defaults(compiled)),
    ];
    expect(drawn.map((bytes) => labelled(bytes, 4))).toEqual([ALL_RIGHT, ALL_RIGHT, ALL_RIGHT]);
  });

  it.each(["exact", "native"])(
    "the centre of a 65×65 image has angle 0 and a white glow in %s GLSL",
    async (precision) => {
      const picture = vec4(
        angle(position).add(0.2),
        float(0.02).div(position.length()),
        position.normalize().length(),
        1,
      );
      const bytes = await gpu.exported(picture, { width: 65, height: 65 }, { precision });
      expect([...bytes.subarray((32 * 65 + 32) * 4, (32 * 65 + 33) * 4)]).toEqual([51, 255, 0, 255]);
    },
  );

  it("a function may read hundreds of params", async () => {
    const sum = fn("sum", ["float x"], (x) =>
      Array.from({ length: 300 }).reduce((total, _, at) => total.add(param(`p${at % 100}`, 0.001)), x),
    );
    await expectAgreement(gpu, sum(uv.x).add(param("p0", 0.001)), { width: 3, height: 1 });
  });

  it("awkward literals compile and read back", async () => {
    const one = param("one", 1);
    for (const values of [
      [1e30, 1e-7, -1e21, 123456792],
      [7.038531e-26, 1.00000012, 16777216, 0.1],
    ]) {
      expect([...(await gpu.bake(vec4(...values).mul(one), DOT))]).toEqual(values.map(Math.fround));
    }
    const negated = vec4(one.neg().neg(), one.sub(-2), one.sub(one.neg().mul(-3)).neg(), float(-4).neg().mul(one));
    expect([...(await gpu.bake(negated, DOT))]).toEqual([1, 3, 2, 4]);
    expect([...(await gpu.exported(negated.div(5), DOT, { target: "webgl1" }))]).toEqual([51, 153, 102, 204]);
  });

  it("any name works for a param, a function, an argument or a variable, and distinct names stay distinct", async () => {
    const names = [
      "packed",
      "__val",
      "val",
      "_val_",
      "gl_x",
      "main",
      "größe",
      "grosse",
      "a b",
      "a_b",
      "a-b",
      "大小",
      "色",
      "1st",
      "time",
      "u_time",
      "sin",
      "vec",
      "fragColor",
      "iso_zero",
      "__proto__",
      "constructor",
      "x;\n#error */",
      "webgl_x",
      "textureSize",
      "packHalf2x16",
      "sampler2D",
      "GL_ES",
      "n".repeat(2000),
    ];
    const { x } = iso.fragCoord.floor();
    const picture = names.reduce((rest, name, at) => {
      const pick = fn(name, [`float ${name}`], (value) => value.mul(0.5).named(name).add(value.mul(0.5)));
      const total = loop(2, { [name]: 0 }, (state) => ({ [name]: state[name].add(pick(param(name, (at + 1) / 102))) }));
      return x.equal(at).select(total[name], rest);
    }, iso.time.mul(0.001));
    const frame = { width: names.length, height: 1 };
    const expected = render(picture, frame).data;
    expect(names.map((_, at) => expected[at * 4])).toEqual(names.map((_, at) => (at + 1) * 5));
    expectIdentical(await gpu.read(picture, frame), expected);
    expectIdentical(await gpu.exported(picture, frame), expected);
    expectIdentical(await gpu.exported(picture, frame, { target: "webgl1" }), expected);
    const changed = { ...frame, params: Object.fromEntries(names.map((name, at) => [name, 0.4 - at / 102])) };
    expectIdentical(await gpu.read(picture, changed), render(picture, changed).data);
  });

  it("a union of 1,000 circles compiles, though the browser limits nesting to 256", async () => {
    const centres = Array.from({ length: 1000 }, (_, at) => [Math.sin(at * 2.4), Math.cos(at * 1.7)]);
    const squared = (offset) => offset.dot(offset);
    const union = centres
      .reduce((nearest, centre) => nearest.min(squared(position.sub(centre))), float(1))
      .sqrt()
      .mul(20);
    const frame = { width: 12, height: 9 };
    const expected = render(union, frame).data;
    expectIdentical(await gpu.exported(union, frame), expected);
    expect(differingPixels(await gpu.exported(union, frame, { target: "webgl1" }), expected, 1)).toBe(0);
  });

  it("the most loop iterations that are allowed all run", async () => {
    const count = (times, body) => loop(times, 0, (sum, i) => sum.add(body(i.add(uv.x))));
    await expectAgreement(
      gpu,
      count(64_999, (x) => x.min(1)),
      DOT,
    );
    await expectAgreement(
      gpu,
      count(253, (x) => count(253, (y) => x.add(y).min(1))),
      DOT,
    );
    await expectAgreement(
      gpu,
      count(16_000, (x) => count(2, (y) => x.add(y).min(1))),
      DOT,
    );
    expect(() => toGLSL(count(300, (x) => count(300, (y) => x.add(y))))).toThrow(/at most 65000 loop iterations/);
  });

  it("a y-up ramp two rows high is 191 above 64 on the canvas, in a framebuffer and on the CPU", async () => {
    const frame = { width: 1, height: 2 };
    const onCanvas = await gpu.page.evaluate((graph) => {
      const canvas = document.createElement("canvas");
      createRenderer(canvas).draw(revive(graph), { width: 1, height: 2 });
      const context = new OffscreenCanvas(1, 2).getContext("2d");
      context.drawImage(canvas, 0, 0);
      return [...context.getImageData(0, 0, 1, 2).data];
    }, graphOf(uv.y));
    for (const bytes of [
      onCanvas,
      await gpu.read(uv.y, frame),
      await gpu.exported(uv.y, frame),
      render(uv.y, frame).data,
    ]) {
      expect([bytes[0], bytes[4]]).toEqual([191, 64]);
    }
  });
});
