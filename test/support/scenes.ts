import fc from "fast-check";
import { noise, param, pick, position, sdf, select, time, vec3, vec4 } from "isoshade";
import { asVec4, HARD_NUMBERS } from "../../src/verify/programs.js";
import { OUTLINES, randomArguments } from "./outlines.js";
import { randomPath } from "./paths.js";
import { frame } from "./programs.js";
import { randomSource } from "./seeded.js";

/** Hands out arguments as literals or params, now and then replacing a param's value with a hard number. */
export function supplier(seed, paramShare = 0.5) {
  const random = randomSource(seed);
  let count = 0;
  function vary(value) {
    if (Array.isArray(value)) return value.map(vary);
    if (random() >= paramShare) return value;
    return param(
      `s${seed}_${count++}`,
      random() < 0.1 ? HARD_NUMBERS[Math.floor(random() * HARD_NUMBERS.length)] : value,
    );
  }
  const take = (kinds) => randomArguments(kinds, random).map((value, at) => (kinds[at] === "N" ? value : vary(value)));
  const oneOf = (list) => list[Math.floor(random() * list.length)];
  const join = () =>
    oneOf([{}, ...["smooth", "chamfer", "round", "stairs"].map((style) => ({ [style]: take("w")[0] }))]);
  return {
    take,
    vary,
    pick: oneOf,
    join,
    random,
    shape: (name = oneOf(Object.keys(OUTLINES))) => sdf[name](...take(OUTLINES[name].args)),
  };
}

const method = (name, kinds) => [name, (shape, from) => shape[name](...from.take(kinds))];
const sized =
  (shape) =>
  ({ random }) =>
    shape.scale(random.mul(0.4));

/** Every way to make a shape from a shape. */
export const STEPS = Object.fromEntries([
  ...Object.entries({
    translate: "p",
    rotate: "a",
    mirrorX: "",
    mirrorY: "",
    mirror: "a",
    elongate: "ww",
    bend: "f",
    offset: "f",
    outline: "w",
    onion: "wn",
    invert: "",
  }).map(([name, kinds]) => method(name, kinds)),
  ...["union", "intersect", "subtract", "xor"].map((name) => [
    name,
    (shape, from) => shape[name](from.shape(), from.join()),
  ]),
  ["scale", (shape, from) => shape.scale(...from.take(from.pick(["s", "sf"])))],
  ["morph", (shape, from) => shape.morph(from.shape("box"), ...from.take("s"))],
  ["warp", (shape) => shape.warp((p) => p.add(p.yx.mul(3).add(time).sin().mul(0.1)))],
  ["displace", (shape) => shape.displace((p) => noise.value(p.mul(3)).mul(0.2))],
  ["named", (shape) => shape.named("part").union(shape.named("part").translate(0.2, 0))],
  ["fit", (shape, from) => shape.intersect(sdf.box(9)).fit(...from.take("S"))],
  ["pipe", (shape) => shape.pipe((same) => same.rotate(time))],
  ["select", (shape, from) => select(time.lessThan(...from.take("f")), shape, from.shape())],
  ["pick", (shape, from) => pick(position.x.add(1).mul(2), [shape, from.shape("circle"), shape.offset(0.1)])],
  [
    "sdf.path",
    (shape, from) => {
      const path = sdf.path(randomPath(from.random() * 1e6, { commands: 2, closes: 0.5, steps: 1 }).d);
      const line = from.pick([path, path.trim(...from.take("fs")), path.dash(from.take("sw"), ...from.take("f"))]);
      return shape.xor(from.pick([line, line.outline(...from.take("w"), { cap: "square", join: "miter" })]));
    },
  ],
  ["sdf.custom", (shape) => sdf.custom((p) => shape.distance(p).mul(p.x.add(2)))],
  ["sdf.union", (shape, from) => sdf.union([shape, from.shape("circle"), from.shape("segment")], from.join())],
  [
    "a run of like shapes",
    (shape, from) => {
      const copies = Array.from({ length: 14 }, () => randomArguments("wap", from.random));
      return sdf.union(
        copies.map(([size, turn, place]) => shape.scale(size).rotate(turn).translate(place)),
        from.join(),
      );
    },
  ],
  [
    "sdf.unionOf",
    (shape, from) => {
      const rows = Array.from({ length: from.pick([2, 5, 40]) }, () => randomArguments("ffwff", from.random));
      return sdf.unionOf(rows, ([x, y, size, , turn]) => shape.scale(size).rotate(turn).translate(x, y), from.join());
    },
  ],
  [
    "sdf.repeat",
    (shape, from) =>
      sdf.repeat(...from.take("S"), sized(shape), {
        ...from.join(),
        ...from.pick([{}, { count: from.take("nn") }, { reach: 0 }]),
      }),
  ],
  ["sdf.repeatBricks", (shape, from) => sdf.repeatBricks(...from.take("S"), sized(shape), { seed: from.take("f")[0] })],
  ["sdf.repeatHexagons", (shape, from) => sdf.repeatHexagons(...from.take("s"), sized(shape))],
  [
    "sdf.repeatAround",
    (shape, from) => sdf.repeatAround(from.pick([1, 3, 7]), sized(shape.translate(1, 0)), from.join()),
  ],
]);

/** Every way to see a shape. */
export const VIEWS = {
  distance: (shape) => vec4(shape.distance(), shape.cellAt ? asVec4(shape.cellAt().index).xy : [0, 0], 1),
  normal: (shape) => vec4(shape.normal(), 0, 1),
  mask: (shape) => vec4(shape.mask()),
  fill: (shape) => shape.fill((p) => vec3(p, 1)).over("#1238"),
  stroke: (shape, from) => shape.stroke("gold", ...from.take("w")),
  shadow: (shape, from) => shape.shadow("navy", { offset: from.take("p")[0], blur: from.take("w")[0] }),
  glow: (shape, from) => shape.glow("red", ...from.take("s")),
};

/** Every noise, as a vec4 from a supplier. */
export const NOISE_VIEWS = Object.fromEntries(
  Object.keys(noise).map((name) => [
    name,
    (from, size = from.pick([2, 3])) => {
      const [scale, z, seed, period, gain] = from.take("afnns");
      const p = size === 2 ? position.mul(scale) : vec3(position.mul(scale), z);
      const options = { seed, ...(name !== "simplex" && from.pick([{}, { period }])) };
      if (name === "worley")
        return vec4(noise.worley(p, { ...options, jitter: gain, feature: from.pick(["f1", "f2", "id", "border"]) }));
      if (["value", "perlin", "simplex"].includes(name)) return vec4(noise[name](p, options));
      return asVec4(
        noise[name](noise[from.pick(["value", "perlin"])], p, { ...options, gain, octaves: name === "curl" ? 1 : 2 }),
      );
    },
  ]),
);

const nameFrom = (table) => fc.noBias(fc.constantFrom(...Object.keys(table)));

/** Plain data from which `buildScene` makes a picture. */
export const scene = fc.record({
  seed: fc.nat(1e6),
  start: nameFrom(OUTLINES),
  steps: fc.array(nameFrom(STEPS), { maxLength: 3 }),
  view: nameFrom(VIEWS),
  noise: fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: nameFrom(NOISE_VIEWS) }),
  frame,
});

export function buildScene({ seed, start, steps, view, noise, frame }) {
  const from = supplier(seed, 0.3);
  const shape = steps.reduce((soFar, name) => STEPS[name](soFar, from), from.shape(start));
  const picture = VIEWS[view](shape, from);
  return { picture: noise ? picture.mul(NOISE_VIEWS[noise](from)) : picture, options: frame };
}
