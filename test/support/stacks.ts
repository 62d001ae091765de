import fc from "fast-check";
import {
  alphaTest,
  cube,
  frontFacing,
  layers,
  position,
  sdf,
  sphere,
  sprite,
  texture,
  time,
  uv,
  vec3,
  vec4,
} from "isoshade";
import { frame, number } from "./programs.js";
import { randomSource } from "./seeded.js";

export const COMPARISONS = ["never", "less", "equal", "lequal", "greater", "notequal", "gequal", "always"];
export const STENCIL_OPERATIONS = [
  "keep",
  "zero",
  "replace",
  "increment",
  "decrement",
  "invert",
  "increment wrap",
  "decrement wrap",
];
export const BLENDS = ["alpha", "add", "multiply", "screen", "none"];

/** Random bytes, with a good share of them 0 and 255. */
export function randomImage(width, height, seed, opaque = false) {
  const random = randomSource(seed);
  return {
    width,
    height,
    data: Uint8ClampedArray.from({ length: width * height * 4 }, (_, at) =>
      opaque && at % 4 === 3 ? 255 : random() * 400 - 72,
    ),
  };
}

const anyOf = (...values) => fc.noBias(fc.constantFrom(...values));
const byte = fc.oneof(anyOf(0, 1, 2, 254, 255), fc.nat(255));
const mask = fc.oneof(fc.constant(255), fc.nat(255));
const operation = anyOf(...STENCIL_OPERATIONS);
const comparison = fc.oneof(anyOf(...COMPARISONS), anyOf("always", "notequal", "lequal", "gequal"));

/** The fixed-function state of one layer. */
export const layerState = fc.record({
  blend: anyOf(...BLENDS),
  depthTest: comparison,
  depthWrite: fc.boolean(),
  colourWrite: anyOf(true, true, true, false),
  stencil: fc.record({
    func: comparison,
    ref: byte,
    readMask: mask,
    writeMask: mask,
    fail: operation,
    depthFail: operation,
    pass: operation,
  }),
});

const image = fc.tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 }), fc.nat(999));
const sampling = fc.record({ filter: anyOf("linear", "nearest"), wrap: anyOf("clamp", "repeat", "mirror") });

const SOURCES = {
  sample: (from, how, [a, b, c]) => ({
    picture: from.sample(position.mul([a, b]).add(c), how),
    depth: uv.x.mul(a).floor(),
  }),
  sheet: (from, how, [a]) => ({
    picture: alphaTest(from.sheet({ frameSize: [2, 3], rate: a }).sample(uv.mul(1.5), how), 0.3),
    depth: 1,
  }),
  sprite: (from, _, [a, b, c]) => ({
    picture: sprite(from, { centre: [a, 0], angle: b, flip: c > 0, tint: vec4(uv, c, 1), distort: (p) => p.add(time) }),
    depth: c,
  }),
  clipped: (from, how, [a]) => ({
    picture: sprite(from.sample(uv, how).clip(sdf.circle(0.9)), { size: [Math.abs(a), 1.5] }),
    depth: position.y,
  }),
  sphere: (from, how, [a, b], cull) =>
    sphere((at) => vec4(at.normal, 1).mul(from.sample(at.uv, how)), {
      cull,
      centre: [a, 0, 0],
      rotation: [b, a, 1],
      radius: 1.4,
    }),
  cube: (from, how, [a, b, c], cull) =>
    cube(frontFacing.select(from.sample(uv, how), vec4(vec3(position, c), 0.5)), {
      cull,
      rotation: [a, b, c],
      size: [2, 1, 3],
    }),
};

/** Plain data from which `buildStack` makes a picture. */
export const stack = fc.record({
  list: fc.array(
    fc.record({
      source: anyOf(...Object.keys(SOURCES)),
      name: anyOf("a", "b"),
      sampling,
      numbers: fc.tuple(number, number, number),
      cull: anyOf("none", "front", "back"),
      state: layerState,
    }),
    { minLength: 1, maxLength: 4 },
  ),
  images: fc.tuple(image, image),
  clear: fc.record({ clearDepth: anyOf(0.5, 4, 1e30), clearStencil: byte }),
  frame,
});

export function buildStack({ list, images, clear, frame }) {
  const made = list.map(({ source, name, sampling, numbers, cull, state }) => ({
    ...state,
    ...SOURCES[source](texture(name), sampling, numbers, cull),
  }));
  const picture = layers([texture("a").sample(), ...made], clear);
  return { picture, options: { ...frame, textures: { a: randomImage(...images[0]), b: randomImage(...images[1]) } } };
}
