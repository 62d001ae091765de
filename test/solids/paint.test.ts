import { bake, evaluate, param, pick, raymarch, sdf, sdf3, select, vec3, vec4 } from "isoshade";
import { expect, it } from "vitest";

const [RED, BLUE, GREEN] = [
  [1, 0, 0],
  [0, 0, 1],
  [0, 1, 0],
];
const CAMERA = { eye: [0, 0, 9], orthographic: 8 };
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 2));

/** What a material function finds where the line through (x, y) along z meets a solid. */
function seen(solid, x, y = 0, read = ({ colour }) => colour, params = {}) {
  const { colour } = raymarch(solid, { camera: CAMERA, material: read, samples: 1 });
  return evaluate(colour.rgb, { position: [x / 4, y / 4], params });
}

const [left, right] = [sdf3.sphere(1).translate(-0.8, 0, 0), sdf3.sphere(1).translate(0.8, 0, 0)];

it("gives each part of a sharp union its own paint and finish", () => {
  const pair = left.paint(RED, { roughness: 0.1 }).union(right.paint(BLUE, { metalness: 1, glow: 0.5 }));
  const finishOf = ({ roughness, metalness, glow }) => vec3(roughness, metalness, glow);
  expect([-0.05, 0.05].map((x) => seen(pair, x))).toEqual([RED, BLUE]);
  expect([-1, 1].map((x) => seen(pair, x, 0, finishOf))).toEqual([near([0.1, 0, 0]), near([0.4, 1, 0.5])]);
});

it.each([
  ["union", (a, b, join) => a.union(b, join)],
  ["sdf3.union", (a, b, join) => sdf3.union([a, b], join)],
  [
    "unionOf",
    (_, __, join) =>
      sdf3.unionOf(
        [
          [-0.8, 1],
          [0.8, 0],
        ],
        ([x, red]) => sdf3.sphere(1).translate(x, 0, 0).paint(vec3(BLUE).mix(RED, red)),
        join,
      ),
  ],
  [
    "repeat",
    (_, __, join) =>
      sdf3.repeat([1.6, 0, 0], ({ index }) => sdf3.sphere(1).paint(pick(index.x, [RED, BLUE])), { count: 2, ...join }),
  ],
])("blends through a smooth %s, by how much nearer each part is", (_, joined) => {
  const blob = joined(left.paint(RED), right.paint(BLUE), { smooth: 0.8 });
  for (const x of [-1.2, -0.3, -0.1, 0, 0.2, 1.2]) {
    const [, , z] = seen(blob, x, 0, ({ world }) => world.mul(0.5)).map((lane) => 2 * lane);
    const share = Math.min(Math.max(0.5 + (Math.hypot(x + 0.8, z) - Math.hypot(x - 0.8, z)) / 1.6, 0), 1);
    expect(seen(blob, x)).toEqual(near([1 - share, 0, share]));
  }
});

it("leaves painted parts as they are, and fills the rest from outside", () => {
  const pair = left.paint(RED).union(right);
  expect([-1, 1].map((x) => seen(pair.paint(GREEN), x))).toEqual([RED, GREEN]);
  const { colour } = raymarch(pair, {
    camera: CAMERA,
    material: { colour: BLUE, glow: 0.5 },
    light: { intensity: 0, ambient: 0 },
  });
  expect(evaluate(colour.rgb, { position: [0.25, 0] })).toEqual(near([0, 0, 0.735]));
});

it("gives a cut face the cutter's paint, or failing that the solid's own", () => {
  const [block, bite] = [sdf3.box(2).paint(RED), sdf3.sphere(0.5).translate(0, 0, 1)];
  for (const join of [undefined, { smooth: 0.1 }, { chamfer: 0.1 }]) {
    expect([0, 0.9].map((x) => seen(block.subtract(bite.paint(BLUE), join), x))).toEqual([near(BLUE), near(RED)]);
    expect([0, 0.5].map((x) => seen(block.subtract(bite, join), x))).toEqual([near(RED), near(RED)]);
    expect(seen(sdf3.sphere(0.9).intersect(block, join), 0)).toEqual(near(RED));
  }
});

it("moves a pattern with the solid, and lays a paint with alpha over what is outside it", () => {
  const stamped = sdf3
    .box(2)
    .paint((p) => vec4(RED, p.x.step(0).mul(0.5)))
    .paint(BLUE);
  const moved = stamped
    .rotateZ(Math.PI / 2)
    .scale(2)
    .translate(1, 0, 0);
  expect([-0.5, 0.5].map((y) => seen(moved, 1, y))).toEqual([BLUE, near([0.5, 0, 0.5])]);
});

it("follows a choice, a morph, a mirror, a circle of copies and a slice", () => {
  const [red, blue] = [sdf3.sphere(1).paint(RED), sdf3.box(1).paint(BLUE)];
  const chosen = select(param("isRed", true), red, blue);
  expect([true, false].map((isRed) => seen(chosen, 0, 0, undefined, { isRed }))).toEqual([RED, BLUE]);
  expect(seen(red.morph(blue, 0.25), 0)).toEqual(near([0.75, 0, 0.25]));
  expect(seen(red.translate(2, 0, 0).union(blue).mirrorX(), -2)).toEqual(RED);
  const ring = sdf3.repeatAround(2, ({ index }) =>
    sdf3
      .sphere(1)
      .translate(2, 0, 0)
      .paint(pick(index, [RED, GREEN])),
  );
  expect([2, -2].map((x) => seen(ring, x))).toEqual([RED, GREEN]);
  expect(seen(red.slice().union(sdf.circle(1).translate(2, 0)).extrude(1), 0)).toEqual(RED);
});

const SLAB = sdf3.box([9, 9, 1]);

it.each([
  ["a pattern", SLAB.paint((p) => p.x.add(p.y.mul(0.3)).step(0))],
  [
    "an inlay",
    SLAB.paint("white").union(
      SLAB.offset(1e-3)
        .intersect(sdf3.plane([1, 0.3, 0]))
        .paint("black"),
    ),
  ],
])("antialiases the edges of %s", (_, striped) => {
  const { data } = bake(raymarch(striped, { camera: CAMERA, material: ({ colour }) => colour }).colour.r, {
    width: 32,
    height: 32,
  });
  const errors = [...data].map((shown, at) => {
    const across = (at % 32) - 15.5 + 0.3 * (15.5 - Math.floor(at / 32));
    return Math.abs(shown - Math.min(Math.max(across + 0.5, 0), 1));
  });
  expect(Math.max(...errors)).toBeLessThan(0.2);
});
