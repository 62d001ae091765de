import {
  cube,
  cycle,
  evaluate,
  layers,
  mouse,
  position,
  render,
  resolution,
  sdf,
  sphere,
  sprite,
  texture,
  uv,
  vec3,
  vec4,
} from "isoshade";
import { encodePNG } from "isoshade/node";
import { describe, expect, it } from "vitest";
import { differingPixels, expectIdentical, pixelAt } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";
import { randomImage } from "../support/stacks.js";

const imageOf = (width, height, colourAt) => ({
  width,
  height,
  data: Array.from({ length: width * height }, (_, at) => colourAt(at % width, Math.floor(at / width))).flat(),
});
const closeTo = (values) => values.map((value) => expect.closeTo(value, 4));

describe("sampling", () => {
  it.each(["linear", "nearest"])("%s gives an image back byte for byte at its own size", (filter) => {
    const image = randomImage(13, 7, 5);
    expectIdentical(
      render(texture("a").sample(uv, { filter }), { width: 13, height: 7, textures: { a: image } }).data,
      image.data,
    );
  });

  it("white beside transparent black has no dark fringe", () => {
    const a = imageOf(2, 1, (x) => (x ? [0, 0, 0, 0] : [255, 255, 255, 255]));
    expect(
      render(texture("a").sample().over("white"), { width: 64, height: 1, textures: { a } }).data.every(
        (byte) => byte === 255,
      ),
    ).toBe(true);
  });
});

describe("a sprite sheet", () => {
  // Frames of 3×2 in a sheet of 11×5. A texel's red is its frame's number, and the spare ones are 99.
  const a = imageOf(11, 5, (x, y) => [x < 9 && y < 4 ? Math.floor(x / 3) + 3 * Math.floor(y / 2) : 99, y * 50, 0, 255]);
  const framesIn = (options, time, wrap) => {
    const { data } = render(
      texture("a")
        .sheet({ frameSize: [3, 2], ...options })
        .sample(uv.mul(3).sub(1), { wrap }),
      { width: 19, height: 19, time, textures: { a } },
    );
    return [...new Set(data.filter((_, at) => at % 4 === 0))];
  };

  it.each(["clamp", "repeat", "mirror"])(
    "runs from the top left at its rate, and never bleeds with wrap %s",
    (wrap) => {
      expect([0, 0.5, 1, 1.5, 2, 2.5, 3, -0.5].map((time) => framesIn({ rate: 2 }, time, wrap))).toEqual([
        [0],
        [1],
        [2],
        [3],
        [4],
        [5],
        [0],
        [5],
      ]);
    },
  );

  it("takes a count, columns and a fixed frame", () => {
    expect([framesIn({ frames: 4, frame: 5 }), framesIn({ columns: 2, frame: 2 })]).toEqual([[1], [3]]);
  });

  it("shows a frame upright", () => {
    const image = render(
      texture("a")
        .sheet({ frameSize: [3, 2], frame: 4 })
        .sample(),
      { width: 3, height: 2, textures: { a } },
    );
    expect([pixelAt(image, 0, 0)[1], pixelAt(image, 0, 1)[1]]).toEqual([100, 150]);
  });
});

describe("a sprite", () => {
  const at = (picture, point, more) => evaluate(picture, { position: point, width: 200, height: 100, ...more });
  const placed = { centre: [0.5, 0.2], size: [0.8, 0.4] };

  it("gives its picture coordinates of its own, and drops what is outside", () => {
    expect(at(sprite(vec4(uv, position), placed), [0.7, 0.1])).toEqual(closeTo([0.75, 0.25, 1, -0.5]));
    expect(at(sprite(vec4(resolution, mouse), placed), [0.7, 0.1], { mouse: [125, 60] })).toEqual(
      closeTo([40, 20, 20, 10]),
    );
    expect(at(sprite(1, placed).keep, [0.95, 0.1])).toBe(false);
    expect(at(sprite(1, { size: 0 }).keep, [0, 0])).toBe(false);
  });

  it("turns, flips, tints and distorts", () => {
    const picture = vec3(uv, 1);
    expect(at(sprite(picture, { angle: Math.PI / 2 }), [0, 0.5])).toEqual(closeTo([0.75, 0.5, 1, 1]));
    expect(at(sprite(picture, { flip: true, tint: [1, 1, 0.5, 0.2] }), [0.5, 0])).toEqual(
      closeTo([0.25, 0.5, 0.5, 0.2]),
    );
    expect(at(sprite(picture, { distort: (p) => p.yx }), [0.5, 0])).toEqual(closeTo([0.5, 0.75, 1, 1]));
  });

  it("keeps a texture's aspect, and a shape's one-pixel edge", () => {
    expect(at(sprite(texture("a"), { size: 0.5 }).keep, [0.7, 0], { textures: { a: randomImage(3, 1, 1) } })).toBe(
      true,
    );
    const frame = { width: 64, height: 64 };
    const [small, direct] = [sprite(sdf.circle(0.8).fill("white"), { size: 1 }), sdf.circle(0.4).fill("white")].map(
      (each) => render(each.over("black"), frame).data,
    );
    expect(differingPixels(small, direct, 1)).toBe(0);
  });
});

it("clip fades by a mask, and drops what it hides", () => {
  expect(evaluate(vec4("red").clip(0.25))).toEqual([1, 0, 0, 0.25]);
  expect(
    [sdf.circle(1), sdf.circle(1).invert(), false].map((to) => evaluate(vec4("red").clip(1).clip(to).keep)),
  ).toEqual([true, false, false]);
});

it("a solid's material gets its position, normal and depth, from inside too", () => {
  const options = {
    centre: [1, 0, 0],
    rotation: [0, Math.PI / 2, 0],
    camera: { eye: [1, 0, 5], target: [1, 0, 0] },
    blend: "none",
  };
  const seen = (solid, part, more) =>
    evaluate(solid((surface) => vec4(surface[part], surface.depth), { ...options, ...more }).picture);
  for (const [solid, size] of [
    [sphere, { radius: 2 }],
    [cube, { size: 4 }],
  ]) {
    expect(["object", "world", "normal"].map((part) => seen(solid, part, size))).toEqual(
      [
        [-2, 0, 0, 3],
        [1, 0, 2, 3],
        [0, 0, 1, 3],
      ].map(closeTo),
    );
  }
  const inside = { radius: 9, camera: { eye: [0, 1, 0] } };
  expect(["back", "front", "none"].map((cull) => evaluate(layers([sphere(1, { ...inside, cull })]).keep))).toEqual([
    false,
    true,
    true,
  ]);
});

it.each([
  [() => render(texture("hero").sample(), { width: 1, height: 1 }), /the texture "hero" is missing/],
  [
    () => evaluate(texture("a").size, { textures: { a: { width: 2, height: 2, data: new Uint8Array(12) } } }),
    /texture "a": the length of data must be 16/,
  ],
  [() => evaluate(texture("a").size, { textures: { a: "a.png" } }), /texture "a" must be \{ width, height, data \}/],
  [() => render(texture("a"), { width: 1, height: 1 }), /got a texture.*\.sample/],
  [() => texture("a").sample(uv, { wrap: "loop" }), /wrap must be one of/],
  [() => texture("a").sheet({ frameSize: 0 }), /frameSize must be a whole number/],
  [() => layers([{ picture: 1, blend: "overlay" }]), /layers\[0\]\.blend must be one of/],
  [
    () => layers([1, { picture: 1, stencil: { ref: 256 } }]),
    /layers\[1\]\.stencil\.ref must be a whole number from 0 to 255/,
  ],
  [() => layers([{ picture: 1, dept: 1 }]), /"depth".*"dept"/],
  [() => layers([{ picture: 1, depthTest: "less" }]), /depth must be given/],
  [() => sphere(1, { camera: { fov: 45 } }), /fov must be between 0 and π radians/],
  [() => cube(1, { cull: "both" }), /cull must be one of/],
])("%s names the cause", (mistake, message) => {
  expect(mistake).toThrow(message);
});

onEachDriver("the browser's image sources", (gpu) => {
  it("give their pixels, and a change to one shows at the next draw", async () => {
    const image = randomImage(5, 3, 8);
    const results = await gpu.page.evaluate(
      async (url) => {
        const renderer = createRenderer(document.createElement("canvas"));
        const element = Object.assign(new Image(), { src: url });
        const early = await Promise.try(() => renderer.image(new Image())).catch(({ message }) => message);
        await element.decode();
        const canvas = Object.assign(document.createElement("canvas"), { width: 5, height: 3 });
        const context = canvas.getContext("2d");
        const pixels = context.createImageData(5, 3);
        const read = (source) => [...renderer.image(source).data];
        const blank = [read(canvas), read(pixels)];
        context.fillStyle = "#f008";
        context.fillRect(0, 0, 5, 1);
        pixels.data.fill(7);
        const bitmap = await createImageBitmap(canvas);
        return {
          early,
          element: read(element),
          blank,
          canvas: read(canvas),
          bitmap: read(bitmap),
          pixels: read(pixels),
        };
      },
      `data:image/png;base64,${Buffer.from(encodePNG(image)).toString("base64")}`,
    );
    expect(results.early).toMatch(/has no pixels yet/);
    expect(results.element).toEqual([...image.data]);
    expect(results.blank.flat().every((byte) => byte === 0)).toBe(true);
    expect(results.canvas).toEqual(imageOf(5, 3, (_, y) => (y ? [0, 0, 0, 0] : [255, 0, 0, 0x88])).data);
    expect(results.bitmap).toEqual(results.canvas);
    expect(results.pixels).toEqual(Array(60).fill(7));
  });
});

it.each([sphere, cube])("a solid wears a texture as it does that texture's samples", (solid) => {
  const frame = { width: 24, height: 24, textures: { skin: randomImage(5, 3, 7, true) } };
  const [bare, sampled] = [texture("skin"), texture("skin").sample(uv)].map((material) =>
    render(layers([solid(material)]), frame),
  );
  expect(bare).toEqual(sampled);
  expect(new Set(bare.data).size).toBeGreaterThan(20);
});

it.each([0, 3000, 604_800])("a sheet shows each frame for as long as the others, from %i s on", (start) => {
  const textures = { strip: imageOf(8, 1, (x) => [x, 0, 0, 255]) };
  const shown = texture("strip")
    .sheet({ frameSize: 1, frame: cycle(0.8).mul(8) })
    .sample();
  const frames = Array.from(
    { length: 96 },
    (_, at) => render(shown, { width: 1, height: 1, time: start + at / 30, textures }).data[0],
  );
  expect(frames).toEqual(frames.map((_, at) => Math.floor(at / 3) % 8));
});
