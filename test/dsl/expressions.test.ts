import * as iso from "isoshade";
import { describe, expect, it } from "vitest";
import { pixelAt } from "../support/compare.js";

const {
  alphaTest,
  bake,
  discardIf,
  evaluate,
  float,
  fn,
  fragCoord,
  loop,
  mat2,
  mouse,
  param,
  position,
  render,
  resolution,
  time,
  uv,
  vec2,
  vec3,
  vec4,
} = iso;
const colourOf = (picture, options) => pixelAt(render(picture, { width: 1, height: 1, ...options }), 0, 0);

describe("values", () => {
  it("constructors join, spread and keep column order", () => {
    expect(evaluate(vec4(1, vec2(2, 3), 4).wzyx)).toEqual([4, 3, 2, 1]);
    expect(evaluate(vec3(2).rg)).toEqual([2, 2]);
    expect(evaluate(mat2(3))).toEqual([3, 0, 0, 3]);
    expect(evaluate(mat2([1, 2], [3, 4]).mul([1, 0]))).toEqual([1, 2]);
    expect(evaluate(vec3([time, 5, 6]), { time: 4 })).toEqual([4, 5, 6]);
  });

  it("a CSS colour goes wherever a colour does", () => {
    expect(colourOf("gold")).toEqual([255, 215, 0, 255]);
    expect(colourOf(vec4("#12345678"))).toEqual([0x12, 0x34, 0x56, 0x78]);
    expect(colourOf(vec4("red", 0.2))).toEqual([255, 0, 0, 51]);
    expect(colourOf(vec3(0).mix("rgb(0 200 100)", 0.5))).toEqual([0, 100, 50, 255]);
    expect(colourOf(param("ink", "red"), { params: { ink: "hsl(120 100% 50%)" } })).toEqual([0, 255, 0, 255]);
  });

  it("pipe passes the value on, and a template shows its type", () => {
    expect(evaluate(vec2(0.3, 0.5).pipe(iso.tileIndex, 10))).toEqual([3, 5]);
    expect(`${uv}`).toBe("[vec2 expression]");
  });
});

describe("inputs", () => {
  it("are at pixel centres, with y up and the top row first", () => {
    const size = { width: 4, height: 2 };
    expect([...bake(fragCoord, size).data.subarray(0, 4)]).toEqual([0.5, 1.5, 1.5, 1.5]);
    expect([...bake(uv, size).data.subarray(0, 2)]).toEqual([0.125, 0.75]);
    expect([...bake(position, size).data.subarray(14)]).toEqual([1.5, -0.5]);
    expect([...bake(vec4(resolution, mouse), { ...size, mouse: [3, 1] }).data.subarray(0, 4)]).toEqual([4, 2, 3, 1]);
  });

  it.each([{ fragCoord: [150, 25] }, { uv: [0.75, 0.25] }, { position: [1, -0.5] }])("all follow from %j", (point) => {
    const at = (input) => evaluate(input, { width: 200, height: 100, ...point });
    expect([at(fragCoord), at(uv), at(position)]).toEqual([
      [150, 25],
      [0.75, 0.25],
      [1, -0.5],
    ]);
  });

  it("a param that folds away may still be set", () => {
    expect(evaluate(param("a", 1).mul(0), { params: { a: 5 } })).toBe(0);
  });
});

describe("pictures", () => {
  it("a channel is clamped and rounded half up", () => {
    expect(colourOf(vec4(-1, 0.5, 2, 127.4 / 255))).toEqual([0, 128, 255, 127]);
  });

  it("bake neither clamps nor rounds, and has a channel for each component", () => {
    expect(bake(float(-2.5), { width: 2, height: 1 })).toEqual({
      width: 2,
      height: 1,
      channels: 1,
      data: new Float32Array([-2.5, -2.5]),
    });
  });

  it("a dropped pixel is 0, 0, 0, 0, and transparent under and over another picture", () => {
    const dropped = alphaTest([1, 0, 0, 0.4], 0.5);
    expect(colourOf(dropped)).toEqual([0, 0, 0, 0]);
    expect(colourOf(alphaTest([1, 0, 0, 0.5], 0.5))).toEqual([255, 0, 0, 128]);
    expect(colourOf(dropped.over("blue"))).toEqual([0, 0, 255, 255]);
    expect(colourOf(vec4(0, 1, 0, 0.2).over(dropped))).toEqual([0, 255, 0, 51]);
    expect(evaluate(dropped.over(discardIf(1, true)).keep)).toBe(false);
    expect(colourOf(discardIf(dropped, false))).toEqual([0, 0, 0, 0]);
  });

  it("a half-covered white edge over white has no dark fringe", () => {
    expect(colourOf(float(0.5).fill("white").over("white"))).toEqual([255, 255, 255, 255]);
    expect(colourOf(float(0.5).fill("white").over("transparent"))).toEqual([255, 255, 255, 128]);
  });
});

describe("functions and loops", () => {
  it("a loop's state changes all at once", () => {
    const { a } = loop(10, { a: 0, b: param("one", 1) }, ({ a, b }) => ({ a: b, b: a.add(b) }));
    const [x, y] = loop(3, [float(1), param("two", 2)], ([x, y]) => [y, x]);
    expect(evaluate(vec3(a, x, y))).toEqual([55, 2, 1]);
  });

  it("a vector unpacks into its components, as when it is a loop's state", () => {
    expect(evaluate(loop(10, [0, 1], ([a, b]) => [b, a.add(b)]))).toEqual([55, 89]);
    expect([...vec3(4, 5, 6)].map((part) => evaluate(part))).toEqual([4, 5, 6]);
    expect([vec3(time, 1, 2), time]).toEqual([vec3(time, 1, 2), time]);
  });

  it.each([0, 1, 2, 7])("a loop of %i turns counts from 0", (count) => {
    expect(evaluate(loop(count, 100, (sum, i) => sum.add(i)))).toBe(100 + (count * (count - 1)) / 2 + 0);
  });

  it("bodies see the variables around them, at any depth", () => {
    const total = loop(3, 0, (outer, i) => {
      const weigh = fn("weigh", ["float j"], (j) => i.mul(10).add(j).mul(time));
      return outer.add(loop(4, 0, (inner, j) => inner.add(weigh(j))));
    });
    expect(evaluate(total, { time: 2 })).toBe(2 * (4 * 30 + 3 * 6));
  });

  it("a function may use hundreds of outside values", () => {
    const sum = fn("sum", ["float x"], (x) =>
      Array.from({ length: 400 }).reduce((total, _, at) => total.add(time.add(at)), x),
    );
    expect(evaluate(sum(uv.x), { uv: [0, 0], time: 1 })).toBe((400 * 401) / 2);
    expect(iso.toGLSL(sum(uv.x))).toContain("float sum(float x) {");
  });
});
