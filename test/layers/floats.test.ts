import {
  bake,
  evaluate,
  fn,
  gradient,
  hash,
  LIMITS,
  position,
  query,
  render,
  sdf,
  sprite,
  texture,
  uv,
  vec4,
} from "isoshade";
import { describe, expect, it } from "vitest";
import { expectAgreement, expectIdentical } from "../support/compare.js";
import { expectEnginesAgree } from "../support/engine.js";
import { graphOf, onEachDriver, onOneDriver, optionsOf } from "../support/gpu.js";
import { randomSource } from "../support/seeded.js";

const SIZE = { width: 23, height: 13 };
const ENDS = [
  0,
  1e-45,
  2 ** -126,
  2 ** -103,
  2 ** -103 + 2 ** -126,
  1 - 2 ** -24,
  1,
  2 ** 100 - 2 ** 76,
  2 ** 100,
  3e38,
];

function imageOf(channels, valueAt, size = SIZE) {
  const random = randomSource(channels);
  const data = Float32Array.from({ length: size.width * size.height * channels }, (_, at) => valueAt(random, at));
  return { ...size, channels, data };
}

/** The ends of the range with both signs, and then every exponent with random digits. */
const hard = (channels) =>
  imageOf(channels, (random, at) =>
    at < 2 * ENDS.length ? ENDS[at >> 1] * (-1) ** at : (1 + random()) * 2 ** ((at % 254) - 127) * (-1) ** (at >> 1),
  );
const mild = (channels) => imageOf(channels, (random) => 20 * random() - 10);
const faint = imageOf(4, (random, at) =>
  at % 4 < 3 ? 20 * random() - 10 : Math.min(Math.max(3 * random() - 1, 0), 1),
);

/** An image as the manual says that it reads. */
function asRGBA({ channels, data }) {
  const held = [...data].map((value) =>
    Math.abs(value) <= 2 ** -103 ? 0 : Math.min(Math.max(value, -(2 ** 100)), 2 ** 100),
  );
  return Array.from({ length: held.length / channels }, (_, at) => {
    const [x, y, z = 0, w = 1] = held.slice(at * channels, (at + 1) * channels);
    return channels === 1 ? [x, x, x, 1] : [x, y, z, w];
  }).flat();
}

const map = texture("map");
const nearest = map.sample(uv, { filter: "nearest" });
const given = (image, size = SIZE) => ({ ...size, textures: { map: image } });
const row = (channels, ...data) => ({
  width: data.length / channels,
  height: 1,
  channels,
  data: Float32Array.from(data),
});

/** Magnified on the left and minified on the right, through a sheet and a wrap. */
const filtered = map.sheet({ frameSize: [9, 5], frame: 3 }).sample(uv.mul(uv.x.mul(4)).sub(0.3), { wrap: "repeat" });

describe("a texture of floats", () => {
  it.each([1, 2, 3, 4])("with %i channels gives its very floats at the centres, by every filter", (channels) => {
    for (const filter of ["nearest", "bilinear", "linear"])
      expectIdentical(bake(map.sample(uv, { filter }), given(hard(channels))).data, asRGBA(hard(channels)), filter);
    expect(evaluate(map.size, given(hard(channels)))).toEqual([SIZE.width, SIZE.height]);
  });

  it("keeps the floats of an opaque picture, and of a view into a larger array", () => {
    const image = bake(vec4(hash(uv).sub(0.5), uv, 1), SIZE);
    const data = Float32Array.of(7, ...image.data).subarray(1);
    expectIdentical(bake(map.sample(), given({ ...image, data })).data, image.data);
  });

  it("weighs colour by a fourth channel only if all of that lies within 0..1", () => {
    const between = (image) => evaluate(map.sample([0.5, 0.5]), given(image));
    expect(between(row(4, 8, 0, -4, 1, 0, 8, 0, 0))).toEqual([8, 0, -4, 0.5].map((each) => expect.closeTo(each, 4)));
    expect(between(row(4, 8, 0, -4, 0, 0, 8, 0, 0))).toEqual([4, 4, -2, 0]);
    expect(between(row(4, 8, 0, -4, 2, 0, 8, 0, 0))).toEqual([4, 4, -2, 1]);
    expect(between(row(4, 8, 0, -4, -1, 0, 8, 0, 0))).toEqual([4, 4, -2, -0.5]);
  });

  it("is wrapped, minified, cut and placed as bytes of the same values are", () => {
    const bytes = render(vec4(hash(uv), uv, hash(uv.yx)), SIZE);
    const floats = { ...SIZE, channels: 4, data: Float32Array.from(bytes.data, (byte) => byte / 255) };
    const mirrored = map.sample(position.mul(3), { wrap: "mirror" });
    for (const picture of [filtered, mirrored, sprite(map, { angle: 0.4, size: 1.2 })]) {
      const [a, b] = [floats, bytes].map((image) => bake(picture, given(image)).data);
      expect(Math.max(...a.map((value, at) => Math.abs(value - b[at])))).toBeLessThan(1e-3);
    }
  });

  it("has the slope of what was baked", () => {
    const ramp = bake(uv.dot([-300, 40]), SIZE);
    const slope = evaluate(gradient(map.sample().r, uv), { ...given(ramp), uv: [0.31, 0.43] });
    expect(slope).toEqual([expect.closeTo(-300, 2), expect.closeTo(40, 2)]);
  });

  it("serves bounds and queries, whose format may change with an update", () => {
    const disc = sdf.circle(map.sample([0.5, 0.5]).g);
    expect(disc.bounds({ textures: { map: row(2, 0, 7) } }).max).toEqual([7, 7]);
    const asked = query(disc, { textures: { map: row(1, 3) } });
    const green = query(
      fn("green", ["vec2 p"], (p) => map.sample(p).g),
      { textures: { map: row(1, -3) } },
    );
    expect([asked.distance(0, 0), green.at([0, 0])]).toEqual([-3, -3]);
    for (const [image, radius] of [
      [render(1, { width: 1, height: 1 }), 1],
      [row(3, 1, 5, 2), 5],
    ]) {
      for (const each of [asked, green]) each.update({ textures: { map: image } });
      expect([asked.distance(0, 0), green.at([0, 0])]).toEqual([-radius, radius]);
    }
  });

  it("is the same in each engine", () => {
    for (const image of [hard(1), hard(2), hard(4), faint]) expectEnginesAgree(filtered, given(image));
    expectEnginesAgree(sdf.custom(() => nearest.r).fill("gold"), given(hard(3), { width: 70, height: 40 }));
  });

  it("is refused with its own size, or the place of its bad value", () => {
    const wide = imageOf(2, () => 0, { width: LIMITS.floatTextureSide + 1, height: 1 });
    for (const [image, message] of [
      [
        { ...mild(3), data: mild(3).data.with(76, Number.NaN) },
        /"map": data\[76\] \(channel 1 at column 2, row 1\).*NaN/,
      ],
      [row(1, 0, -Infinity), /data\[1\].*-Infinity/],
      [{ ...mild(3), channels: 2 }, /length of data must be 598 /],
      [{ ...mild(1), channels: undefined }, /channels must be a whole number from 1 to 4/],
      [{ ...mild(1), data: new Float64Array(4) }, /floats in a Float32Array/],
      [{ width: 1, height: 1, channels: 4, data: [0.25, 0.25, 0.25, 1] }, /must be a Float32Array to hold floats/],
      [wide, /width must be a whole number from 1 to 8192, but got 8193/],
    ])
      expect(() => render(nearest, given(image))).toThrow(message);
  });
});

onEachDriver("a texture of floats", (gpu) => {
  it("gives every float back, whichever format came before", async () => {
    const images = [1, 2, 3, 4].map(hard);
    const drawn = await gpu.throughEach(
      nearest,
      images.map((image) => given(image)),
      ["bake"],
    );
    for (const [at, [floats]] of drawn.entries()) expectIdentical(floats, asRGBA(images[at]));
  });

  it("is filtered to the CPU's very bits", async () => {
    for (const image of [hard(1), hard(4), faint]) await expectAgreement(gpu, filtered, given(image));
  });

  it("keeps its low digits in native precision, on WebGL1 and on a mesh", async () => {
    const digits = nearest.rgb.mul(1024).fract();
    const frames = [mild(3), render(0.4, SIZE), mild(1)].map((image) => given(image));
    const job = { graph: graphOf(digits), settings: optionsOf(frames), size: SIZE };
    const drawn = await gpu.page.evaluate(({ graph, settings, size }) => {
      const [picture, all] = [revive(graph), reviveOptions(settings)];
      return ["webgl", "webgl2"].flatMap((kind) => {
        const gl = Object.assign(document.createElement("canvas"), size).getContext(kind, {
          antialias: false,
          preserveDrawingBuffer: true,
        });
        const regl = createREGL({ gl });
        const renderer = createRenderer(regl, { precision: "native" });
        // Its v runs down, as regl reads the bottom row first.
        const material = createMaterial(regl, picture, {
          positions: [-1, -1, 0, 3, -1, 0, -1, 3, 0],
          uvs: [0, 1, 2, 1, 0, -1],
          depth: { enable: false },
        });
        const onMesh = (options) => material.draw(options) ?? [...regl.read()];
        return [all.map((options) => [...renderer.read(picture, options).data]), all.map(onMesh)];
      });
    }, job);
    for (const images of drawn) {
      // A native shader leaves the last rounding to the driver.
      for (const at of frames.keys()) {
        const expected = render(digits, frames[at]).data;
        expect(Math.max(...images[at].map((byte, place) => Math.abs(byte - expected[place])))).toBeLessThan(2);
      }
    }
  });

  it("gives a hash the CPU's key in native precision", async () => {
    const hashed = hash(nearest.rg).step(0.5);
    const options = given(mild(2));
    expectIdentical(await gpu.read(hashed, { ...options, precision: "native" }), render(hashed, options).data);
  });
});

onOneDriver("a renderer", (gpu) => {
  it("gives floats as bytes at their own size, and speaks of that size when the driver's is too small", async () => {
    const [image, message] = await gpu.page.evaluate(() => {
      const regl = createREGL({ gl: document.createElement("canvas").getContext("webgl2") });
      const renderer = createRenderer(regl);
      const floats = (width) => ({
        width,
        height: 1,
        channels: 2,
        data: new Float32Array(2 * width).fill(0.2).fill(9, 1),
      });
      const { data, ...size } = renderer.image(floats(1));
      regl.limits.maxTextureSize = 64;
      try {
        renderer.image(floats(33));
      } catch (error) {
        return [{ ...size, data: [...data] }, error.message];
      }
    });
    expect(image).toEqual({ width: 1, height: 1, data: [51, 255, 0, 255] });
    expect(message).toMatch(/is 33×1, but this driver allows 32×64/);
  });

  it("unpacks and filters floats exactly under a hostile driver", async () => {
    await gpu.page.evaluate(() => turnHostile());
    await expectAgreement(gpu, filtered, given(hard(2)));
  });
});
