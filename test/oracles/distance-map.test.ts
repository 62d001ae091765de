import { bake, cycle, distanceMap, fn, needsOf, param, position, sdf, sprite, texture, time } from "isoshade";
import { expect, it } from "vitest";

const SIZE = { width: 60, height: 40 };

it.each([
  ["a shape", sdf.circle(0.5), (radius) => radius - 10],
  ["a fill", sdf.circle(0.5).fill("red").over("blue"), (radius) => radius - 10],
  ["a stroke", sdf.circle(0.5).stroke("red", 0.2), (radius) => Math.abs(radius - 10) - 2],
  ["a sprite", sprite(sdf.circle(0.25).fill("red"), { size: 4 }), (radius) => radius - 10],
])("the distance map of %s falls evenly through a half at its edge", (_, source, pixelsOutside) => {
  const { data } = bake(distanceMap(source, { spread: 6 }), SIZE);
  for (const [at, value] of data.entries()) {
    const outside = pixelsOutside(Math.hypot((at % 60) - 29.5, Math.floor(at / 60) - 19.5));
    expect(value).toBeCloseTo(Math.min(Math.max(0.5 - outside / 12, 0), 1), 5);
  }
});

it("a shape that is displaced by floats outside 0..1 has no known bounds", () => {
  const shape = sdf.circle(0.5).displace((p) => texture("bumps").sample(p).r);
  const rightAt = (value) => shape.bounds({ textures: { bumps: bake(value, { width: 1, height: 1 }) } }).max[0];
  expect([rightAt(0.75), rightAt(3)]).toEqual([1.5, Infinity]);
});

it("a picture's period is when all of its cycles line up", () => {
  const many = fn("many", ["float x"], (x) =>
    Array.from({ length: 40 }, (_, at) => param(`p${at}`, at)).reduce((sum, each) => sum.add(each), x.mul(cycle(0.25))),
  );
  const pictures = [
    cycle(2),
    cycle(0.4).add(cycle(0.6)),
    many(position.x),
    cycle(1).add(cycle(Math.PI)),
    cycle(1).add(time),
    0,
  ];
  const periods = pictures.map((picture) => needsOf(picture).period);
  expect(periods).toEqual([2, 1.2, 0.25, undefined, undefined, undefined]);
});
