import {
  bake,
  discardIf,
  dither,
  evaluate,
  float,
  fn,
  fragCoord,
  loop,
  noise,
  normalMap,
  palette,
  param,
  position,
  render,
  sdf,
  texture,
  time,
  toGLSL,
  uv,
  vec3,
  vec4,
} from "isoshade";
import { describe, expect, it } from "vitest";
import { differingPixels, expectIdentical, pixelAt } from "../support/compare.js";
import { randomSource } from "../support/seeded.js";

const range = (count) => Array.from({ length: count }, (_, n) => n);

describe("opacity", () => {
  it("scales the alpha of a grey, an opaque colour and a vec4, by a share that is clamped", () => {
    expect(evaluate(float(0.25).opacity(0.5))).toEqual([0.25, 0.25, 0.25, 0.5]);
    expect(evaluate(vec3(1, 0, 0.5).opacity(0.25))).toEqual([1, 0, 0.5, 0.25]);
    const faded = vec4(1, 0, 0, 0.5).opacity(time);
    expect([-1, 0.5, 7].map((at) => evaluate(faded, { time: at })[3])).toEqual([0, 0.25, 0.5]);
  });

  it("drops the pixels that the picture drops, and no others", () => {
    const { data } = render(discardIf("red", uv.x.lessThan(0.5)).opacity(0), { width: 2, height: 1 });
    expect([...data]).toEqual([0, 0, 0, 0, 255, 0, 0, 0]);
  });
});

describe("dither", () => {
  /** The most columns in a row in which every pixel has the same red. */
  function widestBand({ width, height, data }) {
    const plain = range(width).map((x) => new Set(range(height).map((y) => data[(y * width + x) * 4])));
    let [widest, run] = [0, 0];
    for (const [x, reds] of plain.entries()) {
      run = reds.size > 1 ? 0 : 1 + (plain[x - 1]?.has([...reds][0]) ? run : 0);
      widest = Math.max(widest, run);
    }
    return widest;
  }

  it("breaks up the bands of a dark gradient", () => {
    const [ramp, frame] = [palette(uv.x, ["#101018", "#14141c"]), { width: 512, height: 64 }];
    expect(widestBand(render(ramp, frame))).toBe(128);
    expect(widestBand(render(dither(ramp), frame))).toBeLessThanOrEqual(2);
  });

  it.each([
    ["near the origin", { width: 64, height: 64 }],
    ["in the far corner", { width: 32_768, height: 32_768, region: { x: 32_704, y: 0, width: 64, height: 64 } }],
  ])("gives 8×8 pixels the unrounded colour and alpha as their mean, %s", (_, frame) => {
    const picture = dither(param("colour", [0, 0, 0, 0]));
    for (const levels of [
      [0.1, 17.25, 100.5, 254.9],
      [0.97, 63.61, 200.02, 0.33],
    ]) {
      const image = render(picture, { ...frame, params: { colour: levels.map((level) => level / 255) } });
      for (const corner of range(56)) {
        const square = range(64).map((n) => pixelAt(image, corner + (n % 8), ((corner * 5) % 56) + (n >> 3)));
        for (const [channel, level] of levels.entries()) {
          const errors = square.map((pixel) => pixel[channel] - level);
          expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1);
          expect(Math.abs(errors.reduce((sum, error) => sum + error) / 64)).toBeLessThan(0.04);
        }
      }
    }
  });

  it("changes no whole byte, not even as a float", () => {
    const [bytes, frame] = [vec4(fragCoord.x.floor().div(255)), { width: 256, height: 256 }];
    expectIdentical(bake(dither(bytes), frame).data, bake(bytes, frame).data);
    expect(new Set(new Uint32Array(render(dither("#123"), frame).data.buffer)).size).toBe(1);
  });

  it("stands still, keeps dropped pixels, and leaves an opaque export opaque", () => {
    const picture = dither(discardIf(0.3, uv.x.lessThan(0.5)));
    const [first, later] = [0, 1.7].map((at) => render(picture, { width: 8, height: 8, time: at }));
    expectIdentical(later.data, first.data);
    expect([pixelAt(first, 3, 0), pixelAt(first, 4, 0)[3]]).toEqual([[0, 0, 0, 0], 255]);
    expect(toGLSL(dither(uv.x), { precision: "native" })).toMatch(/fragColor = vec4\(.*, 1\.0\);/);
  });
});

describe("normalMap", () => {
  const encoded = (normal) => normal.map((part) => part / Math.hypot(...normal) / 2 + 0.5);

  /** The greatest gap from `normalAt(column, row)`, with rows counted from the top, wherever that gives one. */
  function worstGap(map, frame, normalAt) {
    const { data } = bake(map, frame);
    const gaps = range(frame.width * frame.height).flatMap((at) => {
      const normal = normalAt(at % frame.width, Math.floor(at / frame.width));
      return normal ? encoded(normal).map((part, axis) => Math.abs(part - data[at * 3 + axis])) : [];
    });
    return gaps.reduce((most, gap) => Math.max(most, gap));
  }

  it.each([
    [48, 48],
    [151, 90],
  ])("gives a sphere's normals at %i×%i, in both conventions", (width, height) => {
    const dome = float(1).sub(position.dot(position)).sqrt();
    for (const [green, sign] of [
      [undefined, 1],
      ["down", -1],
    ]) {
      const gap = worstGap(normalMap(dome, { green }), { width, height }, (column, row) => {
        const [x, y] = [(2 * column + 1 - width) / height, (height - 2 * row - 1) / height];
        return Math.hypot(x, y) < 0.9 && [x, sign * y, Math.sqrt(1 - x * x - y * y)];
      });
      // A central difference is off by the square of its step.
      expect(gap).toBeLessThan(3 / height ** 2);
    }
  });

  const [width, height] = [23, 14];
  const imageOf = (byteAt) => ({
    width,
    height,
    data: Uint8ClampedArray.from(range(width * height).flatMap((at) => [byteAt(at), 0, 0, 255])),
  });

  it.each(["linear", "bilinear"])("is the central difference of a texture's texels, with the filter %s", (filter) => {
    const random = randomSource(3);
    const image = imageOf(() => random() * 255);
    const texel = (column, row) => pixelAt(image, (column + width) % width, (row + height) % height)[0] / 255;
    const map = normalMap(texture("bumps").sample(uv, { filter, wrap: "repeat" }).r, { strength: 0.2 });
    const run = (2 * (2 / height)) / 0.2;
    const gap = worstGap(map, { width, height, textures: { bumps: image } }, (x, y) => [
      texel(x - 1, y) - texel(x + 1, y),
      texel(x, y + 1) - texel(x, y - 1),
      run,
    ]);
    expect(gap).toBeLessThan(1e-5);
  });

  it("is 128, 128, 255 where it is flat, though a filter rounds", () => {
    const frame = { width: 101, height: 67, textures: { level: imageOf(() => 201) } };
    for (const flat of [0.3, time, texture("level").sample().r])
      expect(new Set(new Uint32Array(render(normalMap(flat), frame).data.buffer))).toEqual(new Set([0xffff8080]));
  });

  it("finds the edges of a mask, and a slope in fragCoord", () => {
    const image = render(normalMap(sdf.box(1).mask(), { strength: 0.25 }), { width: 16, height: 16 });
    const sides = [pixelAt(image, 3, 8), pixelAt(image, 12, 8), pixelAt(image, 8, 3), pixelAt(image, 8, 8)];
    expect(sides).toEqual([
      [37, 128, 218, 255],
      [218, 128, 218, 255],
      [128, 218, 218, 255],
      [128, 128, 255, 255],
    ]);
    expect(worstGap(normalMap(fragCoord.x), { width: 4, height: 4 }, () => [-2, 0, 1])).toBeLessThan(1e-6);
  });

  it("has no seam if the height has none", () => {
    const heightAt = (p) => noise.fbm(noise.perlin, p.mul(3), { period: 3, octaves: 2 });
    const tile = render(normalMap(heightAt(uv)), { width: 30, height: 30 });
    const four = render(normalMap(heightAt(uv.mul(2)), { strength: 0.5 }), { width: 60, height: 60 });
    const repeated = range(3600).flatMap((at) => pixelAt(tile, at % 30, Math.floor(at / 60) % 30));
    expect(differingPixels(four.data, repeated, 1)).toBe(0);
  });

  it("exports the height once", () => {
    expect(toGLSL(normalMap(position.x.mul(position.y).sin()), { precision: "native" }).match(/\bsin\(/g)).toHaveLength(
      1,
    );
  });

  it("works in a loop, and in a fn whose argument is only the strength", () => {
    const inLoop = loop(2, vec3(0), (_, i) => normalMap(position.x.mul(i)));
    const inFn = fn("tilted", ["float strength"], (strength) => normalMap(position.x, { strength }))(1);
    for (const map of [inLoop, inFn])
      expect(worstGap(map, { width: 4, height: 4 }, () => [-1, 0, 1])).toBeLessThan(1e-6);
  });

  it("sees the point that a custom shape or a fractal's basis is given", () => {
    const red = 0.5 - Math.SQRT1_2 / 2;
    const [shape, basis] = [sdf.custom((p) => normalMap(p.x).r), (p) => normalMap(p.x).r];
    for (const value of [shape.distance(), noise.fbm(basis, position, { octaves: 1 })])
      expect(evaluate(value, { position: [0.25, 0] })).toBeCloseTo(red, 4);
  });
});

it.each([
  [() => sdf.circle(1).opacity(0.5), /is for pictures\. Paint the shape first/],
  [() => uv.opacity(0.5), /opacity: the picture must be a picture/],
  [() => vec3(1).opacity("50%"), /opacity: the share must be a float/],
  [() => dither(sdf.circle(1)), /dither: the picture must be .* a shape \(paint it/],
  [() => normalMap(sdf.circle(1)), /got a shape\. For a bevel/],
  [() => normalMap(texture("a").sample()), /take one channel/],
  [() => normalMap(uv.x, { green: "DirectX" }), /green must be one of "up", "down"/],
  [() => normalMap(uv.x, { scale: 2 }), /an option must be one of "strength", "green"/],
  [() => fn("f", ["vec2 p"], (p) => normalMap(p.x))(position), /call normalMap outside/],
  [() => fn("f", ["vec2 p"], (p) => normalMap(p.x.add(position.y)))(position), /call normalMap outside/],
  [() => loop(2, vec3(position, 0), (state) => normalMap(state.x)), /call normalMap outside/],
])("%s says what is wrong", (mistake, message) => {
  expect(mistake).toThrow(message);
});
