import * as iso from "isoshade";
import { describe, expect, it } from "vitest";
import { pixelAt } from "../support/compare.js";

const { bake, evaluate, noise, palette, position, render, sdf, vec2 } = iso;
const SIDE = 200;
const PIXEL = 2 / SIDE;
const sum = (expr, side = SIDE) =>
  bake(expr, { width: side, height: side }).data.reduce((total, value) => total + value, 0);
const closeTo = (values) => values.map((value) => expect.closeTo(value, 3));

describe("antialiasing", () => {
  it.each(
    [0.1, 1, 10].flatMap((scale) => [
      [scale, 1],
      [scale, 0.3],
      [scale, 1.8],
    ]),
  )("a disc at scale %d, stretched by %d, covers its area within 0.5%%", (scale, stretch) => {
    for (const radius of scale === 0.1 ? [5, 1.5] : [0.5 / scale]) {
      const shape = sdf
        .circle(radius)
        .scale(...(stretch === 1 ? [scale] : [scale * stretch, scale]))
        .rotate(0.4);
      const area = (Math.PI * (radius * scale) ** 2 * stretch) / PIXEL ** 2;
      expect(Math.abs(sum(shape.mask()) / area - 1)).toBeLessThan(0.005);
    }
  });

  // Across a ramp one pixel wide, c(1 - c) adds up to 1/6 for each pixel of outline.
  it.each([
    ["plain", sdf.circle(0.6)],
    ["scaled up", sdf.circle(0.006).scale(100)],
    ["scaled down", sdf.circle(60).scale(0.01)],
    ["stretched", sdf.ellipse([0.15, 0.6]).scale(4, 1)],
    ["warped", sdf.circle(0.216).warp((p) => p.mul(p.dot(p)))],
    ["warped through uv", sdf.circle(0.3).warp(() => iso.uv.sub(0.5))],
    ["displaced", sdf.circle(0.6).displace((p) => p.length().sub(0.6).mul(-4))],
    ["custom", sdf.custom((p) => p.dot(p).sub(0.36).mul(9))],
    [
      "warped inside a repeat",
      sdf.repeat(
        9,
        sdf.circle(6).warp((p) => p.mul(10)),
      ),
    ],
  ])("the edge of a %s disc is one pixel wide", (_, shape) => {
    const cover = shape.mask();
    expect((6 * sum(cover.mul(cover.neg().add(1)))) / ((2 * Math.PI * 0.6) / PIXEL)).toBeCloseTo(1, 1);
  });

  it.each([0.1, 0.01, 0.002])("a stroke %d wide lays down that much ink", (width) => {
    expect((sum(sdf.circle(0.6).stroke("white", width).a) * PIXEL ** 2) / (2 * Math.PI * 0.6 * width)).toBeCloseTo(
      1,
      1,
    );
  });

  it("a stroke on a warped shape stays within its width of the field's zero", () => {
    for (const shape of [sdf.box([1.6, 0.3]).bend(1.8), sdf.circle(0.3).displace((p) => p.x.mul(20).sin().mul(0.1))])
      expect(sum(shape.stroke("white", 0.1).a.mul(shape.distance().abs().step(0.15)))).toBe(0);
  });

  it("an off-centre disc tiled every 15 px has no seam at the cell borders", () => {
    const [size, disc] = [{ width: 60, height: 60 }, sdf.circle(0.17).translate(0.2, 0.13)];
    const copies = Array.from({ length: 49 }, (_, n) =>
      disc.translate(((n % 7) - 3) * 0.5, (Math.floor(n / 7) - 3) * 0.5),
    );
    const [tiled, placed] = [sdf.repeat(0.5, disc), sdf.union(copies)].map((shape) => bake(shape.mask(), size).data);
    expect(Math.max(...tiled.map((value, at) => Math.abs(value - placed[at])))).toBeLessThan(1e-4);
  });

  it("a white edge over white has no dark fringe", () => {
    expect(
      render(sdf.star(5, 0.8).fill("white").over("white"), { width: 40, height: 40 }).data.every(
        (byte) => byte === 255,
      ),
    ).toBe(true);
  });
});

describe("paint", () => {
  const colourAt = (picture, x, y) => evaluate(picture, { position: [x, y] });
  const disc = sdf.circle(0.5);

  it("may be a function of the point", () => {
    expect(
      colourAt(
        disc.translate(0.2, 0).fill((p) => iso.vec3(p, 1)),
        0.25,
        0.125,
      ),
    ).toEqual([0.25, 0.125, 1, 1]);
  });

  it("a shadow is half strength at the moved edge, and a glow fades as a cube", () => {
    const shadow = disc.shadow("#0008", { offset: [0.2, 0], blur: 0.1 });
    expect([0.59, 0.7, 0.81].map((x) => colourAt(shadow, x, 0)[3])).toEqual(closeTo([0x88 / 255, 0x44 / 255, 0]));
    expect([0, 0.6, 0.71].map((x) => colourAt(disc.glow("red", 0.2), x, 0)[3])).toEqual(closeTo([1, 0.125, 0]));
  });

  it("contours are cool inside, warm outside, darker on a line and white at zero", () => {
    const [inside, between, onLine, onEdge] = [0.25, 0.75, 0.8, 0.5].map((x) => colourAt(iso.contours(disc), x, 0));
    expect([inside[2] > inside[0], between[0] > between[2], onLine[0] < between[0] * 0.8]).toEqual([true, true, true]);
    expect(onEdge).toEqual([1, 1, 1]);
  });
});

describe("colour", () => {
  it("a palette runs through its stops and holds its ends", () => {
    const at = (t, stops) => evaluate(palette(t, stops));
    expect([-1, 0.25, 0.5, 2].map((t) => at(t, ["red", "lime", "blue"]))).toEqual([
      [1, 0, 0, 1],
      [0.5, 0.5, 0, 1],
      [0, 1, 0, 1],
      [0, 0, 1, 1],
    ]);
    expect(
      [0.29, 0.3].map((t) =>
        at(t, [
          [0.3, "red"],
          [0.3, "blue"],
        ]),
      ),
    ).toEqual([
      [1, 0, 0, 1],
      [0, 0, 1, 1],
    ]);
    expect(at(0.5, ["red", "transparent"])).toEqual([1, 0, 0, 0.5]);
    expect(at(0.5, ["gold"])[0]).toBe(1);
  });

  it("blends in the space that is asked for", () => {
    const grey = (space) =>
      pixelAt(render(palette(0.5, ["black", "white"], { space }), { width: 1, height: 1 }), 0, 0)[0];
    expect(["srgb", "linear", "oklab"].map(grey)).toEqual([128, 188, 99]);
  });

  it("gradients lay their stops along a line, a radius and a turn", () => {
    const stops = ["black", "white"];
    const all = [
      iso.linearGradient(position, [0, 1], [0, -1], stops),
      iso.radialGradient(position, [0, 1], 2, stops),
      iso.conicGradient(position, [0.5, 0.5], Math.PI / 2, stops),
    ];
    expect(all.map((each) => evaluate(each.r, { position: [0, 0.5] }))).toEqual(closeTo([0.25, 0.25, 0.25]));
    expect(evaluate(iso.cosinePalette(0.5))).toEqual(closeTo([0, 0.75, 0.75]));
  });

  it.each([
    ["#ff0000", [0, 1, 1], [0.628, 0.2249, 0.1258]],
    ["#00ff00", [1 / 3, 1, 1], [0.8664, -0.2339, 0.1795]],
    ["#0000ff", [2 / 3, 1, 1], [0.452, -0.0325, -0.3115]],
    ["#ff00ff", [5 / 6, 1, 1], [0.7017, 0.2746, -0.1692]],
    ["#808080", [0, 0, 0.502], [0.5999, 0, 0]],
    ["#000000", [0, 0, 0], [0, 0, 0]],
  ])("%s has its published HSV and OKLab values, and comes back", (colour, [h, s, v], [l, a, b]) => {
    const rgb = evaluate(iso.vec3(colour));
    expect(evaluate(iso.rgbToHsv(colour))).toEqual(closeTo([h, s, v]));
    expect(evaluate(iso.rgbToOklab(colour))).toEqual(closeTo([l, a, b]));
    const lab = iso.rgbToOklab(colour);
    const polar = iso.oklch(lab.x, lab.yz.length(), iso.angle(lab.yz).div(2 * Math.PI));
    for (const back of [
      iso.hsv(h - 2, s, v),
      iso.hsvToRgb([h, s, v]),
      iso.oklabToRgb(lab),
      polar,
      iso.linearToSrgb(iso.srgbToLinear(colour)),
    ]) {
      expect(evaluate(back)).toEqual(closeTo(rgb));
    }
  });

  it("sRGB decodes by its standard's two pieces", () => {
    expect(evaluate(iso.srgbToLinear([0.02, 0.5, 1]))).toEqual(
      [0.02 / 12.92, ((0.5 + 0.055) / 1.055) ** 2.4, 1].map((value) => expect.closeTo(value, 6)),
    );
  });
});

describe("gradient", () => {
  const { fn, gradient, loop, mat2, uv, vec3 } = iso;
  const UNARY =
    "sin cos tan asin acos atan exp exp2 log log2 sqrt inversesqrt sinh cosh tanh asinh atanh abs neg fract floor ceil round sign radians";
  const scaled = fn("scaled", ["vec2 p", "float by"], (p, by) => p.x.mul(by).sin().mul(position.y));
  const { x, y } = position;

  it.each([
    ...UNARY.split(" ").map((name) => [name, iso[name](x.mul(y).add(0.3))]),
    ...["add", "sub", "mul", "div", "min", "max", "mod", "pow", "atan"].map((name) => [
      name,
      iso[name](x.add(1.3), y.mul(0.5).add(0.7)),
    ]),
    ["acosh", x.add(2).acosh()],
    ["clamp, mix and smoothstep", x.clamp(y.neg(), 1).mix(y, x.smoothstep(y.neg(), 1))],
    [
      "vectors",
      vec3(position, 1)
        .cross([1, 2, x])
        .normalize()
        .reflect([0, 1, 0])
        .dot(vec3(y))
        .add(position.distance([1, y])),
    ],
    [
      "matrices",
      mat2(x, y, -1, 2)
        .inverse()
        .mul(mat2(y).add(1))
        .mul(position)
        .x.add(mat2(position, [1, x]).determinant()),
    ],
    ["select", x.greaterThan(0.3).select(position, position.yx.mul(3)).x],
    ["uv and fragCoord", uv.x.mul(uv.y).add(iso.fragCoord.y.mul(0.01))],
    ["a function", scaled(position, y).add(scaled([1, 2], 3))],
    [
      "a loop",
      loop(4, { p: position, sum: 0, on: true }, ({ p, sum, on }, i) => ({
        p: p.yx.add(i).sin(),
        sum: sum.add(on.select(p.x.mul(x), 0)),
        on: on.not(),
      })).sum,
    ],
    ["a gradient", gradient(x.mul(y).sin()).x],
    [
      "shapes",
      sdf
        .heart(1)
        .union(sdf.ellipse([0.9, 0.2]), { smooth: 0.3 })
        .distance(),
    ],
    ["unionOf", sdf.unionOf([[0], [1]], ([at]) => sdf.box(0.2).translate(at, 0), { smooth: 1 }).distance()],
    ...["value", "perlin", "simplex", "worley"].map((name) => [
      `${name} noise`,
      noise[name](vec3(position.mul(2), 0.3)),
    ]),
  ])("of %s matches finite differences", (_, value) => {
    const [slope, h] = [gradient(value), 2 ** -10];
    for (const point of [
      [0.21, 0.43],
      [0.57, 0.12],
    ]) {
      const at = (dx, dy, expr = value) =>
        evaluate(expr, { position: [point[0] + dx, point[1] + dy], width: 300, height: 200 });
      const estimate = [(at(h, 0) - at(-h, 0)) / (2 * h), (at(0, h) - at(0, -h)) / (2 * h)];
      for (const [axis, actual] of at(0, 0, slope).entries())
        expect(Math.abs(actual - estimate[axis])).toBeLessThan(2e-3 * Math.max(1, Math.abs(actual)));
    }
  });

  it("takes any expression to differentiate by, inside a function too", () => {
    const q = position.mul(3);
    expect(evaluate(gradient(q.dot(q), q), { position: [1, 2] })).toEqual([6, 12]);
    expect(evaluate(gradient(iso.time.pow(3), iso.time), { time: 2 })).toBe(12);
    expect(evaluate(fn("f", ["vec2 p"], (p) => gradient(p.x.mul(p.y), p))([2, 5]))).toEqual([5, 2]);
    expect(() => fn("f", ["vec2 p"], (p) => gradient(p.x))(position)).toThrow(/gradient\(value, p\)/);
  });

  it("a shape's normal points outwards, inside, outside and right on the edge", () => {
    const square = sdf.polygon([
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ]);
    for (const x of [0.8, 1, 1.5]) expect(evaluate(square.normal([x, 0.25]))).toEqual(closeTo([1, 0]));
    expect(evaluate(sdf.circle(1).scale(2, 1).normal(vec2(Math.SQRT2, Math.SQRT1_2)))).toEqual(
      closeTo([1 / Math.sqrt(5), 2 / Math.sqrt(5)]),
    );
  });
});
