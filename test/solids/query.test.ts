import { fn, param, query, sdf, sdf3, time, toGLSL } from "isoshade";
import { describe, expect, it } from "vitest";
import { dot, firstCrossing, gap, minus, plus, times, unit } from "../support/brute.js";
import { scattered } from "../support/surfaces.js";

const { sqrt, sin, cos, hypot, abs, min, max } = Math;
const near = (numbers, digits = 5) => numbers.map((each) => expect.closeTo(each, digits));

describe("points", () => {
  const CENTRE = [0.25, -0.5, 0.125];
  const ball = query(sdf3.sphere(1).translate(CENTRE));
  const points = scattered(60);

  it("each has the distance, the side and the normal that geometry gives", () => {
    for (const p of points) {
      expect(ball.distance(...p)).toBeCloseTo(gap(p, CENTRE) - 1, 5);
      expect(ball.contains(...p)).toBe(gap(p, CENTRE) < 1);
      expect(ball.normal(...p)).toEqual(near(unit(minus(p, CENTRE))));
    }
  });

  it("one on the surface is contained", () => {
    expect([ball.contains(1.25, -0.5, 0.125), ...ball.containsEach([1.25, -0.5, 0.125])]).toEqual([true, 1]);
  });

  it("a list has the answers of its points", () => {
    const list = points.flat();
    expect([...ball.distances(list)]).toEqual(points.map((p) => ball.distance(...p)));
    expect([...ball.containsEach(new Float32Array(list))]).toEqual(points.map((p) => Number(ball.contains(...p))));
    expect([...ball.normals(list)]).toEqual(points.flatMap((p) => ball.normal(...p)));
    expect(ball.distances([])).toHaveLength(0);
  });

  it("answers go where they are asked to", () => {
    const [one, three] = [new Float64Array(1), new Float32Array(3)];
    expect(ball.distances([0.25, 2.5, 0.125], one)).toBe(one);
    expect(ball.normal(0.25, 2.5, 0.125, three)).toBe(three);
    expect([...one, ...three]).toEqual(near([2, 0, 1, 0]));
  });

  it("update changes every answer, and keeps what it leaves out", () => {
    const moving = query(sdf3.sphere(param("radius", 1)).translate(time, 0, 0), { time: 1 });
    const answers = () => [
      moving.distance(1, 4, 0),
      ...moving.normal(1, 4, 0),
      ...moving.containsEach([5, 0, 0]),
      moving.raycast([20, 0, 0], [-1, 0, 0]).distance,
    ];
    expect(answers()).toEqual(near([3, 0, 1, 0, 0, 18], 4));
    moving.update({ params: { radius: 2 } });
    expect(answers()).toEqual(near([2, 0, 1, 0, 0, 17], 4));
    moving.update({ time: 4 });
    expect(answers()).toEqual(near([3, -0.6, 0.8, 0, 1, 14], 4));
  });
});

// Where a ray from outside, with a unit direction, first meets a solid about the origin. A miss is Infinity.

const onSphere = (radius) => (origin, direction) => {
  const along = -dot(origin, direction);
  const room = radius ** 2 - gap(plus(origin, direction, along), [0, 0, 0]) ** 2;
  return room >= 0 && along > 0 ? along - sqrt(room) : Infinity;
};

const onBox = (halves) => (origin, direction) =>
  min(
    ...halves.flatMap((half, axis) =>
      [-half, half]
        .map((level) => (level - origin[axis]) / direction[axis])
        .filter(
          (t) => t >= 0 && plus(origin, direction, t).every((lane, each) => each === axis || abs(lane) <= halves[each]),
        ),
    ),
  );

const onPlane = (normal, offset) => (origin, direction) =>
  dot(direction, normal) < 0 ? (offset - dot(origin, normal)) / dot(direction, normal) : Infinity;

const byStepping = (level) => (origin, direction) => firstCrossing(level, origin, direction, 5, 2e-3);

/** Seeded rays from this far out, towards points about the origin. */
function raysFrom(away, spread, count = 80) {
  const targets = scattered(count, spread, 8);
  return scattered(count, 1, 9).map((p, at) => {
    const origin = times(unit(p), away).map(Math.fround);
    return [origin, unit(minus(targets[at], origin))];
  });
}

function expectHits(solid, expectedOf, rays, tolerance) {
  const asked = query(solid);
  const found = rays.map((ray) => ({
    ray,
    actual: asked.raycast(...ray)?.distance ?? Infinity,
    expected: expectedOf(...ray),
  }));
  expect(found.filter(({ actual, expected }) => actual !== expected && !(abs(actual - expected) < tolerance))).toEqual(
    [],
  );
  expect(found.filter(({ expected }) => expected < Infinity).length).toBeGreaterThan(rays.length / 8);
}

describe("raycast", () => {
  const [ball, cube, floor] = [sdf3.sphere(1), sdf3.box(2), sdf3.plane()].map((solid) => query(solid));
  const quartic = (p) => (dot(p, p) + 0.7 ** 2 - 0.25 ** 2) ** 2 - 4 * 0.7 ** 2 * (p[0] ** 2 + p[2] ** 2);
  const inBar = ([x, y, z], angle) =>
    max(abs(x * cos(angle) - z * sin(angle)) - 0.7, abs(y) - 0.9, abs(x * sin(angle) + z * cos(angle)) - 0.15);
  const ripple = (p) => p.x.mul(14).sin().mul(p.y.mul(11).sin()).mul(0.15);

  it.each([
    ["a sphere", sdf3.sphere(0.8), onSphere(0.8)],
    ["a box", sdf3.box([1.6, 0.6, 1]), onBox([0.8, 0.3, 0.5])],
    ["a torus", sdf3.torus(0.7, 0.25), byStepping(quartic)],
    ["an ellipsoid", sdf3.ellipsoid(1, 0.2, 0.7), byStepping(([x, y, z]) => hypot(x, y / 0.2, z / 0.7) - 1)],
    ["a squashed sphere", sdf3.sphere(1).scale(1, 0.2, 0.7), byStepping(([x, y, z]) => hypot(x, y / 0.2, z / 0.7) - 1)],
    ["a thin shell", sdf3.sphere(0.8).shell(1e-4), onSphere(0.80005)],
    ["a shell with no thickness", sdf3.sphere(0.8).shell(0), onSphere(0.8)],
    ["a sheet with no thickness", sdf3.box([1.6, 0, 1.8]), onBox([0.8, 0, 0.9])],
    ["an extrusion", sdf.box([1.6, 0.6]).extrude(1), onBox([0.8, 0.3, 0.5])],
    ["a twisted bar", sdf3.box([1.4, 1.8, 0.3]).twist(4), byStepping((p) => inBar(p, 4 * p[1]))],
    [
      "a displaced sphere",
      sdf3.sphere(0.7).displace(ripple),
      byStepping((p) => hypot(...p) - 0.7 - 0.15 * sin(14 * p[0]) * sin(11 * p[1])),
    ],
    [
      "a twisted bar in a wider scene",
      sdf3.box([1.4, 1.8, 0.3]).twist(4).union(sdf3.sphere(20).invert()),
      (origin, way) =>
        min(
          byStepping((p) => inBar(p, 4 * p[1]))(origin, way),
          40 - onSphere(20)(plus(origin, way, 40), times(way, -1)),
        ),
    ],
    ["a steep custom field", sdf3.custom((p) => p.length().sub(0.8).mul(5)), onSphere(0.8)],
  ])("hits and misses %s where geometry says", (_, solid, expectedOf) => {
    expectHits(solid, expectedOf, raysFrom(3, 0.9), 1e-4);
  });

  it("hits a tilted plane from above, and misses it going up", () => {
    const normal = unit([1, 2, -2]);
    const rays = scattered(80).map((direction) => [[1, 1, 0], unit(direction)]);
    expectHits(
      sdf3.plane([1, 2, -2], -0.5),
      onPlane(normal, -0.5),
      rays.filter(([, way]) => abs(dot(way, normal)) > 0.05),
      1e-3,
    );
  });

  it("hits a floor at a very shallow angle", () => {
    for (const slope of [1e-1, 1e-2, 1e-3, 1e-4])
      expect(floor.raycast([0, 1, 0], [1, -slope, 0]).point[0] * slope, `${slope}`).toBeCloseTo(1, 3);
  });

  it("gives the point and the normal, and a distance that the direction's length does not change", () => {
    for (const length of [1, 1e-200, 0.01, 7, 1e200]) {
      const { distance, point, normal } = ball.raycast([0.6, 0, 5], new Float64Array([0, 0, -length]));
      expect([distance, ...point, ...normal]).toEqual(near([4.2, 0.6, 0, 0.8, 0.6, 0, 0.8]));
    }
  });

  it.each([
    ["a box", sdf3.box(2), 1],
    ["a sheet with no thickness", sdf3.box([2, 0, 2]), 0],
    ["a thin shell", sdf3.box(2).shell(1e-6), 1],
  ])("the normal of a hit on %s faces the ray", (_, solid, level) => {
    const asked = query(solid);
    for (const [x, side, z] of scattered(40, 0.9)) {
      const origin = [0.3, Math.sign(side) * 4, -0.2];
      const { normal } = asked.raycast(origin, minus([x, Math.sign(side) * level, z], origin));
      expect(normal).toEqual(near([0, Math.sign(side), 0]));
    }
  });

  it("misses what is behind it, beside it or not there", () => {
    expect(ball.raycast([0, 0, 3], [0, 0, 1])).toBeNull();
    expect(ball.raycast([1.001, 0, 3], [0, 0, -1])).toBeNull();
    expect(query(sdf3.torus(1, 0.2)).raycast([0, 3, 0], [0, -1, 0])).toBeNull();
    expect(query(sdf3.union([])).raycast([0, 0, 3], [0, 0, -1])).toBeNull();
  });

  it("misses along an aisle of an endless grid", () => {
    expect(query(sdf3.repeat(1, sdf3.sphere(0.2))).raycast([0.5, 0.5, 0], [0, 0, 1])).toBeNull();
  });

  it("misses beside an endless floor, and hits a wall that is far along it", () => {
    const yard = sdf3.plane().union(sdf3.box(2).translate(2e4, 0, 0));
    expect(query(yard).raycast([0, 0.5, 0], [-1, 0, 0])).toBeNull();
    expect(query(yard).raycast([0, 0.5, 0], [1, 0, 0]).distance).toBeCloseTo(19_999, 1);
  });

  it("goes no further than far", () => {
    const within = (far) => [ball, floor].map((asked) => asked.raycast([0, 3, 0], [0, -2, 0], far)?.distance);
    expect(within(0)).toEqual([undefined, undefined]);
    expect(within(1.999)).toEqual([undefined, undefined]);
    expect(within(2.001)).toEqual([expect.closeTo(2, 5), undefined]);
    expect(within(3.001)).toEqual(near([2, 3]));
  });

  it("ends where it starts, if that is inside or on the surface", () => {
    for (const asked of [ball, cube, query(sdf3.plane([0, 1, 0], 1))])
      for (const origin of [
        [0.1, 0.5, 0.2],
        [0, 1, 0],
      ])
        for (const far of [undefined, 0])
          expect(asked.raycast(origin, [1, 1, 0], far)).toMatchObject({ distance: 0, point: origin });
  });

  it("hits the far wall from within a hollow", () => {
    expect(query(sdf3.sphere(1).shell(0.01)).raycast([0, 0, 0.5], [0, 0, -1]).distance).toBeCloseTo(1.495, 5);
    expect(query(sdf3.box(2).invert()).raycast([0, 0, 0.5], [0, 0, -1]).normal).toEqual(near([0, 0, 1]));
  });

  it.each([1e-1, 1e-2, 1e-3, 1e-4])("runs %d above a face without hitting it, and on to what is beyond", (height) => {
    expect(cube.raycast([-3, 1 + height, 0], [1, 0, 0])).toBeNull();
    expect(floor.raycast([0, height, 0], [1, 0, 0])).toBeNull();
    const walled = query(sdf3.box(2).union(sdf3.box([0.01, 4, 4]).translate(0.9, 0, 0)));
    expect(walled.raycast([-3, 1 + height, 0], [1, 0, 0])?.distance).toBeCloseTo(3.895, 4);
  });

  it("hits the edge of a face that it runs right along", () => {
    expect(cube.raycast([-3, 1, 0], [1, 0, 0]).distance).toBeCloseTo(2, 4);
  });

  it.each([1e2, 1e4, 1e6])("hits and misses from %d away as it does from close by", (away) => {
    expectHits(sdf3.sphere(0.8), onSphere(0.8), raysFrom(away, 0.9), 1e-4);
  });

  it.each([1e-6, 1e-3, 1e3, 1e6, 1e8])("hits and misses solids of size %d", (size) => {
    const rays = raysFrom(3 * size, 0.9 * size);
    expectHits(sdf3.sphere(0.8 * size), onSphere(0.8 * size), rays, 1e-4 * size);
    expectHits(sdf3.box(1).scale(size), onBox([size / 2, size / 2, size / 2]), rays, 1e-4 * size);
  });
});

const asked = query(sdf3.sphere(1));

it.each([
  [() => asked.distance(1, 2), /number/],
  [() => asked.contains([1, 2, 3]), /number/],
  [() => asked.distances([1, 2, 3, 4]), /3/],
  [() => asked.raycast([0, 0], [0, 0, 1]), /raycast: the origin must be an array of 3 numbers/],
  [() => asked.raycast([0, 0, Number.NaN], [0, 0, 1]), /raycast: the origin.*NaN/],
  [() => asked.raycast([0, 0, 3], [0, 0, 0]), /raycast: the direction must be a vector that is not zero/],
  [() => asked.raycast([0, 0, 3], [0, 0, 1], -1), /raycast: far must be a distance of 0 or more/],
  [() => asked.raycast([0, 0, 3], [0, 0, 1], { far: 2 }), /raycast: far must be/],
])("%s says what is wrong", (mistake, message) => {
  expect(mistake).toThrow(message);
});

it("a solid's distance exports as a function of a point", () => {
  const solid = sdf3.box(1, 0.1).subtract(sdf.circle(0.3).extrude(2)).twist(0.5);
  expect(toGLSL(fn("f", ["vec3 p"], (p) => solid.distance(p)))).toContain("float f(vec3 p)");
});
