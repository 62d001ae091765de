import fc from "fast-check";
import { cameraFor, noise, pick, position, raymarch, sdf3, select, time, vec3, vec4 } from "isoshade";
import { frame } from "./programs.js";
import { supplier } from "./scenes.js";
import { SURFACES } from "./surfaces.js";

/** A point that sweeps through space as the pixel does through the image. */
export const POINT = vec3(position, position.x.mul(position.y).add(0.1));

/** A primitive with one of its cases' arguments, of which some are params. */
export const solidFrom = (from, name = from.pick(Object.keys(SURFACES)), args = from.pick(SURFACES[name].cases)) =>
  sdf3[name](...from.vary(args));

const method = (name, kinds) => [name, (solid, from) => solid[name](...from.take(kinds))];
const small = (from) => solidFrom(from, from.pick(["sphere", "box", "torus", "capsule"]));

/** Every way to make a solid from a solid. */
export const SOLID_STEPS = Object.fromEntries([
  ...Object.entries({
    translate: "fff",
    rotateX: "a",
    rotateY: "a",
    rotateZ: "a",
    mirrorX: "",
    mirrorY: "",
    mirrorZ: "",
    elongate: "www",
    bend: "f",
    twist: "a",
    offset: "w",
    shell: "w",
    onion: "wn",
    invert: "",
  }).map(([name, kinds]) => method(name, kinds)),
  ...["union", "intersect", "subtract", "xor"].map((name) => [
    name,
    (solid, from) => solid[name](small(from).paint("teal"), from.join()),
  ]),
  ["rotate", (solid, from) => solid.rotate(...from.take("a"), from.take("fsf"))],
  ["mirror", (solid, from) => solid.mirror(from.take("sff"))],
  ["scale", (solid, from) => solid.scale(...from.take(from.pick(["s", "sss"])))],
  ["fit", (solid, from) => solid.intersect(sdf3.box(9)).fit(...from.take("s"))],
  ["morph", (solid, from) => solid.morph(small(from), ...from.take("s"))],
  ["warp", (solid) => solid.warp((p) => p.add(p.yzx.mul(3).add(time).sin().mul(0.1)))],
  ["displace", (solid) => solid.displace((p) => noise.value(p.mul(3)).mul(0.2))],
  [
    "paint",
    (solid, from) => solid.paint((p) => p.fract(), { roughness: from.take("s")[0], metalness: 0.5, glow: 0.1 }),
  ],
  ["named", (solid) => solid.named("part").union(solid.named("part").translate(0.2, 0, 0))],
  ["pipe", (solid) => solid.pipe((same) => same.rotateY(time))],
  ["slice", (solid, from) => solid.slice(...from.take("w")).extrude(1)],
  [
    "extrude",
    (solid, from) =>
      solid.union(from.shape().extrude(...from.take("s"), { [from.pick(["bevel", "chamfer"])]: from.take("w")[0] })),
  ],
  ["revolve", (solid, from) => solid.union(from.shape().revolve())],
  ["select", (solid, from) => select(time.lessThan(...from.take("f")), solid, small(from))],
  ["pick", (solid, from) => pick(time, [solid, small(from), solid.offset(0.1)])],
  ["sdf3.custom", (solid) => sdf3.custom((p) => solid.distance(p).mul(p.x.add(2)))],
  ["sdf3.union", (solid, from) => sdf3.union([solid, small(from).paint("gold"), small(from)], from.join())],
  [
    "sdf3.unionOf",
    (solid, from) =>
      sdf3.unionOf(
        [
          [0.4, 0.1],
          [-0.5, 0.3],
          [0, -0.6],
        ],
        (place) => solid.scale(0.4).translate(...place, 0),
        from.join(),
      ),
  ],
  [
    "sdf3.repeat",
    (solid, from) =>
      sdf3.repeat(
        [...from.take("s"), 0, 1],
        from.pick([solid.scale(0.2), ({ random }) => solid.scale(random.mul(0.2))]),
        {
          ...from.join(),
          ...from.pick([{ reach: 1 }, { count: 2 }]),
        },
      ),
  ],
  ["sdf3.repeatAround", (solid, from) => sdf3.repeatAround(3, solid.scale(0.4).translate(0.6, 0, 0), from.join())],
]);

/** Every way to see a solid, as a vec4. */
export const SOLID_VIEWS = {
  distance: (solid) => vec4(solid.distance(POINT)),
  normal: (solid) => vec4(solid.normal(POINT), 1),
  raymarch(solid, from) {
    const camera = from.pick([
      undefined,
      { eye: from.take("ffa") },
      cameraFor(solid, { azimuth: time, orthographic: true }),
    ]);
    const { flattened, depth } = raymarch(solid, { camera });
    return vec4(flattened.rgb, flattened.a.mul(depth));
  },
};

const nameFrom = (table) => fc.noBias(fc.constantFrom(...Object.keys(table)));

/** Plain data from which `buildSolidScene` makes a picture in one of some views. */
export const solidScene = (...views) =>
  fc.record({
    seed: fc.nat(1e6),
    start: nameFrom(SURFACES),
    steps: fc.array(nameFrom(SOLID_STEPS), { minLength: 1, maxLength: 3 }),
    view: fc.constantFrom(...views),
    frame,
  });

export function buildSolidScene({ seed, start, steps, view, frame }) {
  const from = supplier(seed, 0.3);
  const solid = steps.reduce(
    (soFar, name) => SOLID_STEPS[name](soFar, from),
    solidFrom(from, start, SURFACES[start].cases[0]),
  );
  // The interpreter takes a millisecond for each ray.
  const size = view === "raymarch" ? { width: 11, height: 8 } : {};
  return { picture: SOLID_VIEWS[view](solid, from), options: { ...frame, ...size } };
}
