import { evaluate, fn, hash, param, pick, query, sdf, sdf3, select, time, vec3 } from "isoshade";
import { describe, expect, it } from "vitest";
import { combinations, cross, dot, gap, minus, plus, several, times, unit, uphill } from "../support/brute.js";
import { randomSource } from "../support/seeded.js";
import { expectField, LATTICE, SOLIDS, SURFACES, scattered } from "../support/surfaces.js";

const { PI, sin, cos, min, max, abs, sign, SQRT1_2 } = Math;
const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

const ballAt = (centre, radius) => (p) => gap(p, centre) - radius;
const nearestOf = (fields) => (p) => fields.reduce((least, field) => min(least, field(p)), Infinity);

/** Turns a point counter-clockwise about an axis, as two reflections half the angle apart. */
function turn(p, axis, angle) {
  const first = unit(cross(axis, [0.3, 0.5, 0.9]));
  const second = plus(times(first, cos(angle / 2)), cross(unit(axis), first), sin(angle / 2));
  return reflect(reflect(p, first), second);
}

const reflect = (p, normal) => plus(p, normal, (-2 * dot(p, normal)) / dot(normal, normal));

// A brick off the origin has no symmetry to hide a wrong sign or axis.
const [SIZE, CENTRE, OTHER] = [
  [0.9, 0.5, 0.7],
  [0.3, 0.2, -0.1],
  [-0.2, 0.1, 0.3],
];
const [brick, ball] = [sdf3.box(SIZE).translate(CENTRE), sdf3.sphere(0.5).translate(...OTHER)];
const centred = SURFACES.box.surface(SIZE);
const [a, b] = [(p) => centred(minus(p, CENTRE)), ballAt(OTHER, 0.5)];

const ORDINARY = SOLIDS.filter(({ primitive, args }) => args === SURFACES[primitive].cases[0]);

describe("methods", () => {
  const mirrored = (normal) => (p) => min(a(p), a(reflect(p, normal)));
  const stretched = (factors) => (p) => a(p.map((lane, axis) => lane / factors[axis])) * min(...factors.map(abs));

  it.each([
    ["translate", brick.translate(0.1, -0.4, param("z", 0.3)), (p) => a(minus(p, [0.1, -0.4, 0.3]))],
    ["rotateX", brick.rotateX(0.7), (p) => a(turn(p, X, -0.7))],
    ["rotateY", brick.rotateY(param("angle", -2)), (p) => a(turn(p, Y, 2))],
    ["rotateZ", brick.rotateZ(4), (p) => a(turn(p, Z, -4))],
    ["rotate with no axis", brick.rotate(0.7), (p) => a(turn(p, Z, -0.7))],
    ["rotate about any axis", brick.rotate(2.2, [1, -2, 3]), (p) => a(turn(p, [1, -2, 3], -2.2))],
    ["rotate about a very short axis", brick.rotate(1, [1e-25, 0, 2e-25]), (p) => a(turn(p, [1, 0, 2], -1))],
    ["rotate about an axis that varies", brick.rotate(1, param("axis", [3, 1, 0])), (p) => a(turn(p, [3, 1, 0], -1))],
    ["rotate about one that is zero for now", brick.rotate(1, param("axis", [0, 0, 0])), (p) => a(turn(p, Y, -1))],
    ["scale", brick.scale(1.7), stretched([1.7, 1.7, 1.7])],
    ["scale by less than zero", brick.scale(-0.6), stretched([-0.6, -0.6, -0.6])],
    ["scale along each axis", brick.scale(2, -0.5, 1.2), stretched([2, -0.5, 1.2])],
    ["fit", brick.fit(1.8), SURFACES.box.surface([1.8, 1, 1.4])],
    ["fit to each side", brick.fit(5, 5, 0.35), SURFACES.box.surface([0.45, 0.25, 0.35])],
    ["mirrorX", brick.mirrorX(), mirrored(X)],
    ["mirrorY", brick.mirrorY(), mirrored(Y)],
    ["mirrorZ", brick.mirrorZ(), mirrored(Z)],
    ["mirror", brick.mirror([1, 2, -2]), mirrored([1, 2, -2])],
    ["elongate", sdf3.sphere(0.2).elongate(1, 0.2, 0.6), SURFACES.box.surface([1.4, 0.6, 1], 0.2), "outside"],
    ["elongate along x", sdf3.sphere(0.3).elongate(1), SURFACES.capsule.surface([-0.5, 0, 0], [0.5, 0, 0], 0.3)],
    ["twist", brick.twist(1.5), (p) => a(turn(p, Y, -1.5 * p[1]))],
    ["warp", brick.warp((p) => p.add(p.yzx.sin().mul(0.2))), (p) => a(plus(p, [p[1], p[2], p[0]].map(sin), 0.2))],
    ["displace", brick.displace((p) => p.z.mul(5).sin().mul(0.1)), (p) => a(p) - 0.1 * sin(5 * p[2])],
    ["offset", brick.offset(0.1), (p) => a(p) - 0.1],
    ["offset inwards", ball.offset(-0.2), ballAt(OTHER, 0.3)],
    ["shell", brick.shell(0.2), (p) => abs(a(p)) - 0.1],
    ["onion", ball.onion(0.05, 3), (p) => min(...[0, 0.1, 0.2].map((depth) => abs(b(p) + depth) - 0.025))],
    ["invert", brick.invert(), (p) => -a(p)],
    ["morph", brick.morph(ball, 0.25), (p) => 0.75 * a(p) + 0.25 * b(p)],
    ["union", brick.union(ball), (p) => min(a(p), b(p))],
    ["intersect", brick.intersect(ball), (p) => max(a(p), b(p))],
    ["subtract", brick.subtract(ball), (p) => max(a(p), -b(p))],
    ["xor", brick.xor(ball), (p) => min(abs(a(p)), abs(b(p))) * (a(p) < 0 !== b(p) < 0 ? -1 : 1)],
    ["select", select(param("which", 1).greaterThan(2), brick, ball), b],
    ["pick", pick(param("which", 1), [ball, brick, ball]), a],
    ["named and pipe", brick.named("brick").pipe((solid, by) => solid.offset(by), 0.1), (p) => a(p) - 0.1],
    ["sdf3.union", sdf3.union([brick, ball, sdf3.union([])]), (p) => min(a(p), b(p))],
    ["sdf3.custom", sdf3.custom((p) => p.dot([1, 2, 3])), (p) => dot(p, [1, 2, 3])],
  ])("%s follows its definition", (_, solid, field, only = "") => {
    const points = [...LATTICE, ...scattered(150), ...scattered(100, 0.6, 2)];
    expectField(solid, field, 1e-5, only ? points.filter((p) => field(p) > -0.2) : points);
  });

  it.each([
    ["rotateX", X, Y, Z],
    ["rotateY", Y, Z, X],
    ["rotateZ", Z, X, Y],
  ])("a quarter of %s turns counter-clockwise as seen from %j", (method, axis, from, to) => {
    const marker = sdf3.sphere(0.1).translate(from);
    for (const turned of [marker[method](PI / 2), marker.rotate(PI / 2, axis)]) expectField(turned, ballAt(to, 0.1));
  });

  it.each([0.8, -0.8])("a bend of %d takes the x axis to a circle, and leaves z alone", (curvature) => {
    const asked = query(brick.bend(curvature));
    for (const [x, y, z] of scattered(100, 0.9)) {
      const [spoke, angle] = [1 / curvature - y, x * curvature];
      expect(asked.distance(spoke * sin(angle), 1 / curvature - spoke * cos(angle), z)).toBeCloseTo(a([x, y, z]), 5);
    }
  });

  it("a smooth join is the polynomial blend of its parts", () => {
    function blend(first, second) {
      const share = min(max(0.5 + (second - first) / 0.6, 0), 1);
      return share * first + (1 - share) * second - 0.3 * share * (1 - share);
    }
    expectField(brick.union(ball, { smooth: 0.3 }), (p) => blend(a(p), b(p)));
    expectField(sdf3.union([brick, ball], { smooth: 0.3 }), (p) => blend(a(p), b(p)));
    expectField(brick.intersect(ball, { smooth: 0.3 }), (p) => -blend(-a(p), -b(p)));
    expectField(brick.subtract(ball, { smooth: 0.3 }), (p) => -blend(-a(p), b(p)));
  });

  // biome-ignore format: an outline reads best on one line
  it.each([
    [{ chamfer: 0.4 }, [[0.4, 0], [0.2, 0.2], [0.1, 0.3], [0.8, 0]]],
    [{ round: 0.4 }, [[0.4, 0], [0.4 - 0.4 * SQRT1_2, 0.4 - 0.4 * SQRT1_2], [0.08, 0.16]]],
    [{ stairs: 0.4, steps: 2 }, [[0.3, 0], [0.2, 0.1], [0.2, 0.2], [0.1, 0.2], [0, 0.3]]],
  ])("%j fills the corner between a floor and a wall with its outline", (join, outline) => {
    const corner = sdf3.plane(Y).union(sdf3.plane(Z), join);
    expectField(corner, () => 0, 1e-6, outline.map(([y, z], x) => [x, y, z]));
  });

  it("the normal is the way that the distance grows, on the surface too", () => {
    const solid = ball.union(sdf3.torus(0.7, 0.1).rotateX(1), { smooth: 0.2 }).scale(1, 2, 1);
    const asked = query(solid);
    for (const p of scattered(10)) {
      const expected = uphill((q) => asked.distance(...q), p, 2e-3);
      expect(gap(evaluate(solid.normal(p)), expected)).toBeLessThan(2e-3);
    }
    expect(gap(evaluate(sdf3.box(1).normal([0.1, 0.2, -0.5])), [0, 0, -1])).toBeLessThan(1e-6);
  });

  it.each(ORDINARY.filter(({ isBound }) => !isBound))(
    "the normal of $primitive leads straight out from its surface",
    ({ make, distance }) => {
      const asked = query(make());
      for (const from of scattered(12)) {
        const p = plus(from, asked.normal(...from), -asked.distance(...from));
        const gain = distance(plus(p, asked.normal(...p), 0.01)) - distance(p);
        expect(gain / 0.01, `${p}`).toBeCloseTo(1, 2);
      }
    },
  );
});

describe("gathering", () => {
  /** The cells of a grid that is centred on the origin. */
  const cellsOf = (spacing, counts) =>
    combinations(...counts.map((count) => several(count, (at) => at))).map((index) => ({
      index,
      centre: index.map((at, axis) => (at - (counts[axis] - 1) / 2) * spacing[axis]),
    }));
  const copiesOf = (field, spacing, counts) =>
    nearestOf(
      cellsOf(spacing, counts).map(
        ({ centre }) =>
          (p) =>
            field(minus(p, centre)),
      ),
    );
  const POINTS = [...LATTICE, ...scattered(250, 2.5)];
  const [bead, toBead] = [sdf3.sphere(0.2).translate(0.15, -0.1, 0.05), ballAt([0.15, -0.1, 0.05], 0.2)];
  const [A, B] = [
    [-1.3, -0.2, 0.4],
    [1.1, 0.7, -0.9],
  ];
  const [pole, toPole] = [sdf3.capsule(A, B, 0.1), SURFACES.capsule.surface(A, B, 0.1)];

  it("unionOf is the union of a solid for each row", () => {
    const rows = scattered(20).map((centre, at) => [...centre, 0.1 + at / 100]);
    const solid = sdf3.unionOf(rows, ([x, y, z, r], index) => sdf3.sphere(r.add(index.mul(0.005))).translate(x, y, z));
    expectField(solid, nearestOf(rows.map((row, at) => ballAt(row, row[3] + 0.005 * at))));
  });

  it.each([
    ["odd and even counts", [1, 0.8, 1.2], { count: [3, 2, 4] }, [3, 2, 4]],
    ["one count for all", [1, 1, 1], { count: 2 }, [2, 2, 2]],
    ["a count of 1", [1, 1, 1], { count: [3, 1, 2] }, [3, 1, 2]],
    ["counts that vary", [1, 1, 1], { count: param("count", [3, 1, 2]) }, [3, 1, 2]],
    ["a spacing of 0", [1, 0, 0.9], { count: 3 }, [3, 1, 3]],
    ["no spacing at all", [0, 0, 0], {}, [1, 1, 1]],
    ["no end", [1, 0.9, 1.2], {}, [9, 9, 9]],
    ["no end along one axis", [0, 0, 0.8], {}, [1, 1, 11]],
  ])("repeat with %s is the union of its copies", (_, spacing, options, counts) => {
    const copies = copiesOf(toBead, spacing, counts);
    expectField(sdf3.repeat(spacing, bead, options), copies, 1e-5, POINTS);
    expectField(sdf3.repeat(param("spacing", spacing), bead, options), copies, 1e-5, POINTS);
  });

  it("repeat takes one spacing for every axis", () => {
    expectField(sdf3.repeat(0.9, bead, { count: 3 }), copiesOf(toBead, [0.9, 0.9, 0.9], [3, 3, 3]), 1e-5, POINTS);
  });

  /** Never more than the true distance, the same within `near` of the surface, and no less than that beyond it. */
  function expectBound(solid, field, near, points) {
    const actual = query(solid).distances(points.flat());
    const found = points.map((p, at) => ({ p, actual: actual[at], expected: field(p) }));
    expect(found.filter(({ expected }) => expected < near).length).toBeGreaterThan(20);
    expect(found.find(({ actual, expected }) => !(actual < expected + 1e-5))).toBeUndefined();
    expect(found.find(({ actual, expected }) => !(actual > min(expected, near) - 1e-5))).toBeUndefined();
  }

  it.each([
    ["a pole through several cells", pole, toPole, [0.7, 0.9, 0.8], [4, 3, 3]],
    ["a pole in a flat grid", pole, toPole, [0.7, 0, 0.8], [4, 1, 3]],
    ["a ball that is wider than its cell", sdf3.sphere(0.7), ballAt([0, 0, 0], 0.7), [1, 1, 1], [2, 3, 2]],
    ["a ball far from its cell", bead.translate(3, 0, -1), (p) => toBead(minus(p, [3, 0, -1])), [1, 1, 1], [5, 3, 3]],
  ])("repeat of %s is the union of its copies", (_, solid, field, spacing, count) => {
    expectField(sdf3.repeat(spacing, solid, { count }), copiesOf(field, spacing, count), 1e-5, POINTS);
  });

  it("an endless repeat of what overhangs its cell is the union of its copies", () => {
    expectField(sdf3.repeat([0.7, 0, 0.8], pole), copiesOf(toPole, [0.7, 0, 0.8], [17, 1, 17]), 1e-5, POINTS);
  });

  it("like copies that lean within their cells are never nearer than the distance says", () => {
    const ends = [
      [-0.45, -2, 0],
      [0.45, 2, 0.4],
    ];
    const copies = copiesOf(SURFACES.capsule.surface(...ends, 0.04), [1, 0, 1], [13, 1, 13]);
    expectField(sdf3.repeat([1, 0, 1], sdf3.capsule(...ends, 0.04)), copies, 1e-5, POINTS);
  });

  describe("contents that vary by cell", () => {
    const randomAt = query(fn("randomAt", ["vec3 index"], (index) => hash(index, 7)));
    const tower = ({ random }) => sdf3.capsule([0, 0, 0], [0, random.pow(4).mul(4), 0], 0.15);
    const toTower = ({ index, centre }) =>
      SURFACES.capsule.surface(centre, plus(centre, Y, 4 * randomAt.at(index) ** 4), 0.15);
    const points = [...scattered(500, 2.5).map((p) => plus(p, Y, 2)), ...scattered(60, 6, 2)];

    it("give a bound that is exact near the surface", () => {
      const solid = sdf3.repeat([0.6, 0, 0.7], tower, { count: 7, seed: 7 });
      expectBound(solid, nearestOf(cellsOf([0.6, 0, 0.7], [7, 1, 7]).map(toTower)), 0.3, points);
    });

    it("do so with no end", () => {
      const cells = cellsOf([0.6, 0, 0.7], [41, 1, 41]).map(({ index, centre }) => ({
        index: minus(index, [20, 0, 20]),
        centre,
      }));
      expectBound(sdf3.repeat([0.6, 0, 0.7], tower, { seed: 7 }), nearestOf(cells.map(toTower)), 0.3, points);
    });

    it("do so where they overhang, and see their index and centre", () => {
      const blob = ({ index, centre }) =>
        sdf3.sphere(index.x.mul(index.z).mul(0.06).add(0.05)).translate(0, centre.x.mul(0.5), 0);
      const toBlob = ({ index, centre }) => ballAt(plus(centre, Y, centre[0] / 2), index[0] * index[2] * 0.06 + 0.05);
      const copies = nearestOf(cellsOf([0.5, 0.6, 0.5], [6, 2, 5]).map(toBlob));
      expectBound(sdf3.repeat([0.5, 0.6, 0.5], blob, { count: [6, 2, 5] }), copies, 0.25, scattered(600, 2));
    });

    it("do so with a spacing that is 0 for now", () => {
      const solid = sdf3.repeat(param("spacing", [0.6, 0, 0.7]), tower, { count: [7, 1, 7], seed: 7 });
      expectBound(solid, nearestOf(cellsOf([0.6, 0, 0.7], [7, 1, 7]).map(toTower)), 0.3, points);
    });

    it("do so with a spacing of 0 in a vec3", () => {
      const solid = sdf3.repeat(vec3(0.6, 0, 0.7), tower, { count: 7, seed: 7 });
      expectBound(solid, nearestOf(cellsOf([0.6, 0, 0.7], [7, 1, 7]).map(toTower)), 0.3, points);
    });

    it("never put a surface where a spacing that varies is 0", () => {
      const solid = sdf3.repeat(
        param("spacing", [0.6, 0, 0.7]),
        ({ index }) => sdf3.sphere(index.x.mul(0.02).add(0.1)),
        { count: 5 },
      );
      const copies = cellsOf([0.6, 0, 0.7], [5, 1, 5]).map(({ index, centre }) =>
        ballAt(centre, 0.1 + 0.02 * index[0]),
      );
      expectBound(solid, nearestOf(copies), 0.3, scattered(400));
    });

    it("keep to layer 0 along an endless axis whose spacing is 0 for now, even with a smooth join", () => {
      const [fixed, varying] = [[0.6, 0, 0.7], param("spacing", [0.6, 0, 0.7])].map((spacing) =>
        sdf3.repeat(spacing, tower, { smooth: 0.05 }),
      );
      const asked = query(fixed);
      expectField(varying, (p) => asked.distance(...p), 1e-5, scattered(200));
    });

    it("do so where each fills its cell to the edge", () => {
      const wide = ({ index }) =>
        sdf3.sphere(index.x.mod(4).equal(0).select(0.5, 0.02)).translate(0, index.x.mod(4).equal(0).select(0, 3), 0);
      const copies = cellsOf([1, 0, 0], [9, 1, 1]).map(({ index, centre }) =>
        index[0] % 4 ? ballAt(plus(centre, Y, 3), 0.02) : ballAt(centre, 0.5),
      );
      const along = several(200, (at) => [at / 20 - 5, 0.1, 0]);
      expectBound(sdf3.repeat([1, 0, 0], wide, { count: 9 }), nearestOf(copies), 0.5, along);
    });

    it("do so where they reach to the edge of the cells that are searched", () => {
      const wide = ({ index }) =>
        sdf3.sphere(index.x.mod(8).equal(0).select(1.45, 0.02)).translate(0, index.x.mod(8).equal(0).select(0, 3), 0);
      const copies = cellsOf([1, 0, 0], [9, 1, 1]).map(({ index, centre }) =>
        index[0] % 8 ? ballAt(plus(centre, Y, 3), 0.02) : ballAt(centre, 1.45),
      );
      const along = several(200, (at) => [at / 20 - 5, 0.1, 0]);
      expectBound(sdf3.repeat([1, 0, 0], wide, { count: 9 }), nearestOf(copies), 0.5, along);
    });
  });

  it.each([1, 2, 5, 12])("repeatAround makes %d copies, counter-clockwise as seen from above", (count) => {
    const turnOf = (copy) => (2 * PI * copy) / count;
    expectField(
      sdf3.repeatAround(count, pole),
      nearestOf(several(count, (copy) => (p) => toPole(turn(p, Y, -turnOf(copy))))),
    );
    expectField(
      sdf3.repeatAround(count, ({ index }) => sdf3.sphere(index.mul(0.03)).translate(0.8, 0.1, 0)),
      nearestOf(several(count, (copy) => ballAt(turn([0.8, 0.1, 0], Y, turnOf(copy)), 0.03 * copy))),
    );
  });
});

describe("bounds", () => {
  /** From far enough away, the distance tells how far a solid goes towards the viewer. */
  const extentOf = (distance, direction) => 1e5 - distance(times(direction, 1e5));

  it.each(SOLIDS.filter(({ isEndless }) => !isEndless))(
    "those of $name touch it, upright and turned",
    ({ make, distance }) => {
      for (const angle of [0, 2.3]) {
        const { min: low, max: high } = (angle ? make().rotate(angle, [1, -2, 3]) : make()).bounds();
        for (const [axis, direction] of [X, Y, Z].map((each) => turn(each, [1, -2, 3], -angle)).entries()) {
          expect(high[axis]).toBeCloseTo(extentOf(distance, direction), 3);
          expect(low[axis]).toBeCloseTo(-extentOf(distance, times(direction, -1)), 3);
        }
      }
    },
  );

  const END = Infinity;
  it.each([
    ["a floor", sdf3.plane(Y, -1), [-END, -END, -END, END, -1, END]],
    ["a gyroid", sdf3.gyroid(1, 0.1), [-END, -END, -END, END, END, END]],
    ["a crop of a gyroid", sdf3.gyroid(1, 0.1).intersect(sdf3.box(2)), [-1, -1, -1, 1, 1, 1]],
    ["nothing", sdf3.union([]), [END, END, END, -END, -END, -END]],
    ["an extrusion", sdf.box([2, 1]).translate(1, 0).extrude(3), [0, -0.5, -1.5, 2, 0.5, 1.5]],
    ["an extrusion with no end", sdf.halfPlane([0, 1]).extrude(2), [-END, -END, -1, END, 0, 1]],
    ["a revolution", sdf.circle(0.5).translate(2, 1).revolve(), [-2.5, 0.5, -2.5, 2.5, 1.5, 2.5]],
    ["a grid", sdf3.repeat([2, 0, 3], sdf3.sphere(0.5), { count: 3 }), [-2.5, -0.5, -3.5, 2.5, 0.5, 3.5]],
    ["an endless layer", sdf3.repeat([2, 0, 3], sdf3.sphere(0.5)), [-END, -0.5, -END, END, 0.5, END]],
    ["a ring of copies", sdf3.repeatAround(4, sdf3.sphere(0.5).translate(2, 0, 0)), [-2.5, -0.5, -2.5, 2.5, 0.5, 2.5]],
    ["a moving ball", sdf3.sphere(1).translate(0, 0, time), [-1, -1, 1, 1, 1, 3]],
  ])("those of %s are known", (_, solid, ends) => {
    const { min: low, max: high } = solid.bounds({ time: 2 });
    expect([...low, ...high]).toEqual(ends.map((end) => (Number.isFinite(end) ? expect.closeTo(end, 5) : end)));
  });

  it("no point of a random composition lies outside them", () => {
    const random = randomSource(5);
    const between = (low, high) => low + random() * (high - low);
    const anyOf = (list) => list[Math.floor(random() * list.length)];
    const vector = (reach) => several(3, () => between(-reach, reach));
    const ordinary = ORDINARY.filter(({ isEndless }) => !isEndless);
    const any = () => anyOf(ordinary).make().translate(vector(0.5));
    const join = () => anyOf([undefined, { [anyOf(["smooth", "chamfer", "round", "stairs"])]: between(0.1, 0.6) }]);
    const steps = [
      (s) => s.translate(vector(0.8)),
      (s) => s.rotate(between(0, 7), vector(1)),
      (s) => s.scale(several(3, () => between(0.5, 1.6) * sign(between(-1, 2)))),
      (s) => s.mirror(vector(1)),
      (s) => s.elongate(...vector(0.8).map(abs)),
      (s) => s.twist(between(-3, 3)),
      (s) => s.bend(between(-1.5, 1.5)),
      (s) => s.displace((p) => p.x.mul(5).sin().mul(0.15)),
      (s) => s.offset(between(-0.1, 0.4)),
      (s) => s.offset(between(0.1, 0.4)),
      (s) => s.shell(between(0.1, 0.5)),
      (s) => s.onion(0.1),
      (s) => s.morph(any(), random()),
      (s) => s[anyOf(["union", "intersect", "subtract", "xor"])](any(), join()),
      (s) => s.slice(between(-0.2, 0.2)).extrude(between(0.3, 2), { [anyOf(["bevel", "chamfer"])]: between(0, 0.2) }),
      (s) => s.slice().revolve(),
      (s) => sdf3.repeat([between(0.8, 2), 0, between(0.8, 2)], s, { count: 2, ...join() }),
      (s) => sdf3.repeat([between(0.8, 2), 0, 0], ({ index }) => s.translate(0, index.x.mul(0.5), 0), { count: 3 }),
      (s) => sdf3.repeatAround(3, s, join()),
    ];
    const cloud = scattered(3000, 1);
    let seen = 0;
    for (let trial = 0; trial < Number(process.env.ISOSHADE_RUNS ?? 60); trial++) {
      const chosen = several(1 + (trial % 3), () => anyOf(steps));
      const solid = chosen.reduce((soFar, step) => step(soFar), any());
      const { min: low, max: high } = solid.bounds();
      const [from, to] = [low, high].map((corner) => corner.map((end) => max(-5, min(5, end))));
      const points = cloud.map((p) =>
        p.map((lane, axis) => (from[axis] + to[axis] + lane * (abs(to[axis] - from[axis]) + 0.6)) / 2),
      );
      const flags = query(solid).containsEach(points.flat());
      const inside = points.filter((_, at) => flags[at]);
      if (inside.length > 0 && [...low, ...high].every(Number.isFinite)) seen++;
      const stray = inside.find((p) => p.some((lane, axis) => lane < low[axis] - 1e-4 || lane > high[axis] + 1e-4));
      expect(stray, `${trial}: ${chosen.join("; ")}`).toBeUndefined();
    }
    expect(seen).toBeGreaterThan(45);
  });

  it.each([
    ["an ellipsoid", sdf3.ellipsoid(1, 0.1, 0.5)],
    ["a turned ellipsoid", sdf3.ellipsoid(1, 0.1, 0.5).rotateZ(0.15)],
    ["a chamfered extrusion", sdf.circle(0.5).extrude(0.4, { chamfer: 0.2 }).rotateX(0.7)],
    ["an extrusion of a stretched shape", sdf.circle(0.3).scale(3, 1).extrude(0.4)],
    ["a twisted bar", sdf3.box([1, 1, 0.1]).twist(5)],
    ["towers that differ", sdf3.repeat([0.3, 0, 0.3], ({ random }) => sdf3.sphere(random.mul(0.1)), { count: 3 })],
  ])("those of %s still hold it when it is grown", (_, solid) => {
    const grown = solid.offset(0.5);
    const { min: low, max: high } = grown.bounds();
    const onFaces = scattered(3000, 1).map((p, at) =>
      p
        .with(at % 3, 1.001 * sign(p[at % 3]))
        .map((lane, axis) => (low[axis] + high[axis] + lane * (high[axis] - low[axis])) / 2),
    );
    expect(min(...query(grown).distances(onFaces.flat()))).toBeGreaterThan(0);
  });
});

const disc = sdf.circle(1);

it.each([
  [() => ball.union(disc), /union: the other solid must be a solid, .* but got a shape/],
  [() => disc.union(ball), /union: the other shape must be a shape, .* but got a solid/],
  [() => ball.morph(disc, 0.5), /morph: the other solid must be a solid, .* but got a shape/],
  [() => ball.union(ball, ball), /union: takes one other/],
  [() => sdf3.union([ball, disc]), /solids\[1\] must be a solid, .* but got a shape/],
  [() => sdf.union([disc, ball]), /shapes\[1\] must be a shape, .* but got a solid/],
  [() => sdf3.union(ball, ball), /must be an array of solids/],
  [() => query(sdf3.unionOf([[1]], () => disc)), /unionOf: the callback's result must be a solid/],
  [() => sdf3.repeat(1, disc), /repeat: the contents must be a solid/],
  [() => query(sdf3.repeat(1, () => disc)), /repeat: the callback's result must be a solid/],
  [() => sdf.repeat(1, ball), /repeat: the contents must be a shape/],
  [() => sdf3.repeatAround(3, disc), /repeatAround: the contents must be a solid/],
  [() => select(time.greaterThan(1), ball, disc), /beside a solid, each choice must be a solid/],
  [() => ball.fill("red"), /\.fill\(\) is not for solids.*\.paint/],
  [() => ball.translate(1, 2), "translate: the offset must be a vec3, but got an array of 2."],
  [() => ball.scale([1, 2]), "scale: the factor must be a vec3"],
  [() => ball.distance([1, 2]), "distance: p must be a vec3"],
  [() => query(ball.warp((p) => p.xy)), "warp: the result must be a vec3"],
  [() => query(sdf3.custom((p) => p)), "custom: the field's result must be a float"],
  [() => ball.translate(1, 2, 3, 4), "translate got 1 argument too many."],
  [() => sdf3.box([1, 2]), "box: size must be a vec3"],
  [() => sdf3.box(1, 2, 3), "sdf3.box(size, radius) got 1 argument too many."],
  [() => sdf3.ellipsoid(1, 2), "ellipsoid: radii must be a vec3"],
  [() => sdf3.capsule([0, 0], [1, 1], 0.1), "capsule: a must be a vec3"],
  [() => sdf3.repeat([1, 1], ball), "repeat: spacing must be a vec3"],
  [() => sdf3.repeat(1, ball, { count: [2, 2] }), "repeat: count must be a vec3"],
  [() => sdf3.sphere(-1), "sphere: radius must be 0 or more, but got -1."],
  [() => sdf3.sphere(Number.NaN), "sphere: radius must be finite"],
  [() => sdf3.torus(1), "torus: tubeRadius must be a float, but got undefined."],
  [() => sdf3.box([1, -1, 1]), "box: size must be 0 or more"],
  [() => sdf3.box(1, -0.1), "box: radius must be 0 or more"],
  [() => sdf3.prism(2, 1, 1), "prism: sides must be a whole number from 3"],
  [() => sdf3.repeat(-1, ball), "repeat: spacing must be 0 or more"],
  [() => sdf3.repeat(1, ball, { count: 0 }), "repeat: count must be a whole number from 1"],
  [() => ball.shell(-1), "shell: the thickness must be 0 or more"],
  [() => ball.elongate(1, -1), "elongate: y must be 0 or more"],
  [() => disc.extrude(-1), "extrude: the depth must be 0 or more"],
  [() => disc.extrude(1, { bevel: -1 }), "extrude: bevel must be 0 or more"],
  [() => disc.extrude(1, 0.1), "extrude: the options must be an object with bevel, chamfer"],
  [() => ball.rotate(1, [0, 0, 0]), "rotate: the axis must be a direction that is not zero"],
  [() => ball.rotate([0, 1, 0], 1), "rotate: the axis must be a vec3"],
  [() => ball.mirror([0, 0, 0]), "mirror: the normal must be a direction that is not zero"],
  [() => sdf3.plane([0, 0, 0]), "plane: normal must be a direction that is not zero"],
  [() => disc.extrude(1, { bevil: 0.1 }), /"bevel".* but got "bevil"/],
  [() => disc.extrude(1, { bevel: 0.1, chamfer: 0.1 }), "got both bevel and chamfer"],
  [() => ball.union(ball, { smoth: 0.1 }), /"smooth".* but got "smoth"/],
  [() => sdf3.repeat(1, ball, { cont: 3 }), /"count".* but got "cont"/],
  [() => sdf3.plane().fit(1), /fit: .* no known end/],
])("%s says what is wrong", (mistake, message) => {
  expect(mistake).toThrow(message);
});
