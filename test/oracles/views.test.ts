import {
  contours,
  cube,
  cycle,
  deserialize,
  distanceField,
  evaluate,
  fn,
  layers,
  loop,
  magnify,
  mouse,
  needsOf,
  param,
  position,
  render,
  sdf,
  serialize,
  sphere,
  sprite,
  texture,
  time,
  toGLSL,
  uv,
  vec3,
  vec4,
} from "isoshade";
import { expect, it } from "vitest";
import { differingPixels, expectIdentical } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";
import { randomSource } from "../support/seeded.js";

const WEEK = 7 * 86_400;
const spinning = sdf
  .star(5, 0.8)
  .rotate(cycle(2.7).mul(2 * Math.PI))
  .fill("gold");

it.each([0.37, 2.7, 60, 86_400])("cycle(%d) is the fraction of the time over the period, for ten years", (period) => {
  const [random, phase] = [randomSource(3), cycle(period)];
  for (const reach of [1, -1e4, 1e4, WEEK, 520 * WEEK]) {
    for (let trial = 0; trial < 100; trial++) {
      const seconds = random() * reach + random();
      const error = evaluate(phase, { time: seconds }) - seconds / period;
      expect(Math.abs(error - Math.round(error))).toBeLessThan(3e-4 / period + 2e-4);
    }
  }
});

it("cycle refuses a period that is not a number above 0", () => {
  for (const period of [0, -1, time]) expect(() => cycle(period)).toThrow(/cycle: the period must be a plain number/);
});

onEachDriver("after a week", (gpu) => {
  it("consecutive frames of a looping animation differ, and agree with the CPU", async () => {
    const frames = [0, 1, 2, 3].map((frame) => ({ width: 48, height: 48, time: WEEK + frame / 60 }));
    const drawn = (await gpu.throughEach(spinning, frames, ["read"])).flat();
    for (const [at, bytes] of drawn.entries()) expectIdentical(bytes, render(spinning, frames[at]).data);
    for (const at of [1, 2, 3]) expect(differingPixels(drawn[at], drawn[at - 1])).toBeGreaterThan(20);
  });

  it("a pasted shader needs only u_time for an hour, and u_timeRest from then on", async () => {
    for (const seconds of [3599.1, WEEK + 0.02]) {
      const frame = { width: 48, height: 48, time: seconds };
      const rest = seconds > 3600 ? { u_timeRest: seconds - Math.fround(seconds) } : {};
      expectIdentical(
        await gpu.paste(toGLSL(spinning, { alpha: "straight" }), frame, rest),
        render(spinning, frame).data,
      );
    }
  });

  it("a region read on the GPU is that of the CPU", async () => {
    const frame = { width: 300, height: 200, region: { x: 90, y: 31, width: 40, height: 23 } };
    expectIdentical(
      await gpu.read(magnify(spinning, 1.7, [0.1, 0.2]), frame),
      render(magnify(spinning, 1.7, [0.1, 0.2]), frame).data,
    );
  });
});

it("magnify shows a part of a larger image", () => {
  const picture = spinning.over(uv.x.mul(0.5).add(mouse.x.mul(0.001)));
  const part = render(picture, {
    width: 240,
    height: 160,
    mouse: [130, 0],
    region: { x: 130, y: 40, width: 60, height: 40 },
  });
  expect(differingPixels(render(magnify(picture, 4, [0.5, 0.25]), { width: 60, height: 40 }).data, part.data, 1)).toBe(
    0,
  );
});

it("the contours of a picture are those of the shapes painted in it", () => {
  const [a, b, size] = [sdf.circle(0.4), sdf.box(0.5).translate(0.5, 0), { width: 40, height: 30 }];
  expectIdentical(
    render(contours(a.fill("red").over(b.stroke("blue"))), size).data,
    render(contours(a.union(b)), size).data,
  );
  expect(() => contours("red")).toThrow(/a picture in which a shape is filled/);
});

it("a picture's distance field is the distance to the nearest shape painted in it", () => {
  const picture = sdf.circle(1).fill("red").over(sdf.circle(2).translate(8, 0).stroke("blue"));
  const at = (x) => evaluate(distanceField(picture), { position: [x, 0] });
  expect([0, 3, 4, 8].map(at)).toEqual([-1, 2, 2, -2]);
});

const disc = (x = 0) => sdf.circle(0.5).translate(x, 0).fill("red");

it.each([
  ["a sprite, in the outer units", sprite(disc(), { size: 1, centre: [1, 0] }), [1.4, 0], 0.15],
  ["a sprite, within its rectangle", sprite(sdf.box(40).fill("red"), { size: [0.2, 0.4] }), [0.6, 0], 0.5],
  ["a sprite that clips", sprite(vec3(1).clip(sdf.circle(40)), { size: 0.2 }), [0.6, 0], 0.5],
  ["sprites in sprites", sprite(sprite(disc(), { size: 1 }), { size: 1 }), [0.225, 0], 0.1],
  ["a magnified picture", magnify(disc(), 2), [2, 0], 1],
  ["every turn of a loop", loop(3, vec4(0), (below, i) => disc(i.mul(4)).over(below)), [5, 0], 0.5],
  ["only the last turn of a loop that paints over nothing", loop(3, vec4(0), (_, i) => disc(i.mul(2))), [0, 0], 3.5],
  [
    "only the state of a loop that is used",
    loop(2, { a: vec4(0), b: disc(3) }, ({ a, b }, i) => ({ a: disc(i).over(a), b: disc(i.add(3)).over(b) })).a,
    [3, 0],
    1.5,
  ],
  ["a picture beside a sprite of no size", sprite(disc(), { size: 0, centre: [-1, 0] }).over(disc(1)), [3, 0], 1.5],
  ["every call of a function", ((at) => at(0).over(at(4)))(fn("dot", ["float x"], disc)), [3, 0], 0.5],
  [
    "a loop in a sprite",
    sprite(
      loop(2, vec4(0), (below, i) => disc(i).over(below)),
      { size: [8, 4] },
    ),
    [3.5, 0],
    0.5,
  ],
  ["a solid's surface, not at all", layers([disc(5), sphere(disc()), cube(() => disc())]), [0, 0], 4.5],
])("the distance field has the shapes of %s", (_, picture, position, distance) => {
  expect(evaluate(distanceField(picture), { position })).toBeCloseTo(distance, 5);
  expect(toGLSL(contours(picture))).toContain("void main");
});

it("needsOf lists what a picture reads", () => {
  expect(needsOf(texture("a").sample(position.mul(param("zoom", 2, { max: 9 })).add(time)))).toEqual({
    params: [{ name: "zoom", type: "float", initial: [2], max: 9 }],
    textures: ["a"],
    isAnimated: true,
    readsMouse: false,
  });
});

it("deserialize refuses what serialize did not make, such as a cycle", () => {
  const data = serialize(uv.x);
  for (const broken of [null, {}, { ...data, roots: [] }, { ...data, nodes: [["swizzle", "float", 1, [0], [0]]] }])
    expect(() => deserialize(broken)).toThrow(/must be the result of serialize/);
});
