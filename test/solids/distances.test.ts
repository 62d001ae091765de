import { readFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "fontkit";
import { param, query, sdf, sdf3 } from "isoshade";
import { readFont, text } from "isoshade/text";
import { describe, expect, it } from "vitest";
import {
  bow,
  chain,
  cross,
  enclosed,
  minus,
  mix,
  patch,
  plus,
  quad,
  several,
  turned,
  unit,
  uphill,
} from "../support/brute.js";
import { ROOT } from "../support/cli.js";
import { bruteDistance, OUTLINES } from "../support/outlines.js";
import { expectField, LATTICE, SOLIDS, SURFACES, scattered } from "../support/surfaces.js";

const { PI, abs, hypot, sign, sin, cos } = Math;
const TOLERANCE = 1e-4;

const asParam = (value, at) => param(`argument${at}`, value);

/** Points all about a solid, and some that its own field leads to just outside and just inside its surface. */
function pointsAbout(solid) {
  const asked = query(solid);
  const near = scattered(64, 1.1, 3).map((p, at) =>
    plus(p, asked.normal(...p), [1e-3, -1e-3, 0.02, -0.05][at % 4] - asked.distance(...p)).map(Math.fround),
  );
  return [...LATTICE, ...scattered(70), ...scattered(40, 0.5, 2), ...near];
}

const errorOf = (actual, expected) => abs(actual - expected);

/** How far a bound is from lying between zero and the true distance. One that stays at zero is no use. */
const excessOf = (actual, expected) =>
  abs(expected) > 1e-3 && sign(actual) !== sign(expected) ? abs(expected) : abs(actual) - abs(expected);

/** Checks some solids that should all be the same against one brute-force distance. */
function expectTrue(solids, brute, measure = errorOf) {
  const points = pointsAbout(solids[0]);
  const expected = points.map(brute);
  for (const [version, solid] of solids.entries()) {
    let worst = { error: 0 };
    for (const [at, actual] of query(solid).distances(points.flat()).entries()) {
      const error = measure(actual, expected[at]);
      if (!(error <= worst.error)) worst = { error, p: points[at], actual, expected: expected[at], version };
      if (Number.isNaN(error)) break;
    }
    expect(worst.error, JSON.stringify(worst)).toBeLessThan(TOLERANCE);
  }
}

const casesOf = (isWanted) => SOLIDS.filter(isWanted).map((each) => [each.name, each]);

it("every solid has a surface to be checked against", () => {
  const builders = ["custom", "union", "unionOf", "repeat", "repeatAround"];
  expect(Object.keys(sdf3).sort()).toEqual([...Object.keys(SURFACES), ...builders].sort());
});

it.each(casesOf(({ isBound }) => !isBound))(
  "%s is within 1e-4 of brute force, sign included, from numbers and from params",
  (_, { make, distance }) => expectTrue([make(), make(asParam)], distance),
);

it.each([1e-3, 1e-4, 1e-5, 1e-6, 0])("a triangle only %d wide is true over its face and past its ends", (width) => {
  const [a, b] = [
    [-0.4, -0.3, 0.2],
    [0.5, 0.4, -0.1],
  ];
  const across = unit(cross(minus(b, a), [1, 2, 3]));
  const [up, c] = [unit(cross(minus(b, a), across)), plus(mix(a, b, 0.4), across, width)];
  const points = scattered(300, 0.5).map(([s, t, height]) =>
    plus(mix(mix(a, b, 2 * s + 0.5), c, t + 0.5), up, height * width * 100),
  );
  for (const corners of [
    [a, b, c],
    [b, c, a],
    [c, a, b],
  ])
    expectField(sdf3.triangle(...corners, 0), SURFACES.triangle.surface(...corners, 0), TOLERANCE, points);
});

describe("the bounds", () => {
  it.each(casesOf(({ primitive }) => primitive === "ellipsoid"))(
    "%s has the right sign, and is never more than the true distance",
    (_, { make, distance }) => expectTrue([make(), make(asParam)], distance, excessOf),
  );

  it.each([[[0.9, 0.4, 0.6]], [[1, 0.2, 0.8]], [[0.3, 1, 0.3]]])(
    "an ellipsoid of %j is true at its surface",
    (radii) => {
      const asked = query(sdf3.ellipsoid(...radii));
      const level = (p) => hypot(...p.map((lane, axis) => lane / radii[axis]));
      for (const p of scattered(100)) {
        const onSurface = p.map((lane) => lane / level(p));
        for (const height of [-3e-4, 3e-4])
          expect(asked.distance(...plus(onSurface, uphill(level, onSurface), height)) / height).toBeCloseTo(1, 1.7);
      }
    },
  );

  it("an ellipsoid with equal radii is a ball", () => {
    expectField(sdf3.ellipsoid(0.6), (p) => hypot(...p) - 0.6, 1e-5, [...LATTICE, ...scattered(100)]);
  });

  it.each(casesOf(({ primitive }) => primitive === "gyroid"))(
    "%s holds all within half its thickness of the nodal surface, and is never further than that",
    (_, { make, distance }) => expectTrue([make(), make(asParam)], distance, (actual, expected) => actual - expected),
  );

  it("a gyroid's wall is not much thicker than asked, and its field repeats and is no steeper than a distance", () => {
    const [gyroid, brute] = [sdf3.gyroid(1.5, 0.1), SURFACES.gyroid.surface(1.5, 0.1)];
    const asked = query(gyroid);
    const at = (p) => asked.distance(...p);
    const clear = scattered(200).filter((p) => brute(p) > 0.02);
    expect(clear.length).toBeGreaterThan(100);
    expect(clear.filter((p) => !(at(p) > 0))).toEqual([]);
    for (const axis of [0, 1, 2]) expectField(gyroid, (p) => at(p.with(axis, p[axis] + 1.5)));
    const rises = scattered(300).map((p) => at(plus(p, asked.normal(...p), 0.01)) - at(p));
    expect(Math.max(...rises)).toBeLessThan(0.01 + 1e-6);
  });
});

it.each(casesOf(({ primitive, args }) => args === SURFACES[primitive].cases[0] && !/plane|gyroid/.test(primitive)))(
  "%s keeps its form when all its lengths are far shorter or far longer",
  (_, { primitive, make }) => {
    const notLength = { sphereSector: 1, torusArc: 2, prism: 0 }[primitive];
    const points = scattered(100).flat();
    const usual = query(make()).distances(points);
    for (const factor of [2 ** -18, 2 ** 20]) {
      const resized = make((value, at) =>
        at === notLength ? value : Array.isArray(value) ? value.map((lane) => lane * factor) : value * factor,
      );
      const distances = query(resized).distances(points.map((lane) => lane * factor));
      expect(Math.max(...distances.map((each, at) => abs(each / factor - usual[at]))), `${factor}`).toBeLessThan(
        TOLERANCE,
      );
    }
  },
);

// biome-ignore format: an outline reads best on one line
const [ELL, FRAME] = [
  [[[-0.7, -0.6], [0.8, -0.6], [0.8, -0.1], [-0.1, 0], [-0.2, 0.9], [-0.7, 0.7]]],
  [[[0.2, -0.7], [1, -0.6], [0.9, 0.8], [0.3, 0.6]], [[0.5, -0.3], [0.5, 0.3], [0.75, 0]]],
];

const pathOf = (runs) =>
  sdf.path(runs.map((run) => `M${run.join("L")}Z`).join(""), { fillRule: "evenodd", viewBox: [-1, -1, 2, 2] });
/** SVG's y runs downwards. */
const flipped = (runs) => runs.map((run) => run.map(([x, y]) => [x, -y]));
const isIn = (runs, x, y) => bruteDistance(runs, false, x, y) < 0;

/** The walls as triangles, and each face wherever a point is over it. */
function slabOf(runs, depth) {
  const half = depth / 2;
  const walls = runs.flatMap((run) =>
    run.flatMap((a, at) => quad([...a, -half], [...a, half], [...run.at(at - 1), half], [...run.at(at - 1), -half])),
  );
  const faces = [-half, half].map(
    (level) =>
      ([x, y, z]) =>
        isIn(runs, x, y) ? abs(z - level) : Infinity,
  );
  return enclosed([...faces, ...walls], ([x, y, z]) => abs(z) < half && isIn(runs, x, y));
}

/** The bands that the edges sweep out. Those on the axis sweep out none. */
const sweptBy = (runs) =>
  enclosed(turned(runs.flatMap((run) => chain(...run, run[0])).filter((edge) => edge(0.5)[0] > 0)), ([x, y, z]) =>
    isIn(runs, hypot(x, z) + 1e-12, y),
  );

/** A letter of straight strokes, and its corners as fontkit reads them. */
async function lettering() {
  const bytes = readFileSync(join(ROOT, "node_modules/source-sans/TTF/SourceSans3-Black.ttf"));
  const [word, font] = [text("E", { font: await readFont(bytes), size: 1 }), create(bytes)];
  const { path, bbox } = font.layout("E").glyphs[0];
  const [left, bottom] = word.bounds().min;
  const corners = path.commands
    .filter(({ args }) => args.length > 0)
    .map(({ args: [x, y] }) => [left + (x - bbox.minX) / font.unitsPerEm, bottom + (y - bbox.minY) / font.unitsPerEm]);
  return [word, [corners]];
}

describe("extrude", () => {
  it.each([
    ["a polygon with a notch", sdf.polygon(ELL[0]), ELL, 0.8],
    ["a polygon with no depth", sdf.polygon(ELL[0]), ELL, 0],
    ["a pentagon", sdf.regularPolygon(5, 0.8), OUTLINES.regularPolygon.runs(5, 0.8), 2],
    ["a path with a hole", pathOf(flipped(FRAME)), FRAME, 0.5],
  ])("%s is within 1e-4 of its walls and faces", (_, shape, runs, depth) => {
    expectTrue([shape.extrude(depth), shape.extrude(param("depth", depth))], slabOf(runs, depth));
  });

  it("a text is within 1e-4 of its walls and faces", async () => {
    const [word, runs] = await lettering();
    expectTrue([word.extrude(0.3)], slabOf(runs, 0.3));
  });

  it.each([0, 0.15, 0.4, 3])("a disc with a bevel of %d is a cylinder with round rims", (bevel) => {
    const cylinder = SURFACES.cylinder.surface(0.7, 0.8, bevel);
    const solids = [bevel, param("bevel", bevel)].map((size) => sdf.circle(0.7).extrude(0.8, { bevel: size }));
    expectTrue(solids, ([x, y, z]) => cylinder([x, z, y]));
  });

  it("a bevel as round as the corners makes a rounded box, and one of half a ring's width makes a torus", () => {
    expectTrue([sdf.box([1.4, 1], 0.2).extrude(0.8, { bevel: 0.2 })], SURFACES.box.surface([1.4, 1, 0.8], 0.2));
    const torus = SURFACES.torus.surface(0.7, 0.2);
    expectTrue([sdf.ring(0.7, 0.4).extrude(0.4, { bevel: 0.2 })], ([x, y, z]) => torus([x, z, y]));
  });

  /** A square of side 1.2 and depth 0.8, from profiles of its half width against z, which meet in mitres. */
  function mitred(profiles, halfWidthAt) {
    const strips = several(4, (side) => [cos((side * PI) / 2), sin((side * PI) / 2)]).flatMap(([c, s]) =>
      profiles.flatMap((profile) =>
        [-1, 1].map((face) =>
          patch((u, v) => {
            const [r, z] = profile(v);
            return [r * (c - s * (2 * u - 1)), r * (s + c * (2 * u - 1)), face * z];
          }),
        ),
      ),
    );
    const isWithin = ([x, y], r) => abs(x) < r && abs(y) < r;
    const faces = (p) => (isWithin(p, halfWidthAt(0.4)) ? abs(abs(p[2]) - 0.4) : Infinity);
    return enclosed([faces, ...strips], (p) => abs(p[2]) < 0.4 && isWithin(p, halfWidthAt(abs(p[2]))));
  }

  it("a bevel on sharp corners is mitred, and its distance is a bound", () => {
    const brute = mitred([...chain([0.6, 0], [0.6, 0.1]), bow(0.3, 0, PI / 2, [0.3, 0.1])], (z) =>
      z < 0.1 ? 0.6 : 0.3 + Math.sqrt(Math.max(0.09 - (z - 0.1) ** 2, 0)),
    );
    expectTrue([sdf.box(1.2).extrude(0.8, { bevel: 0.3 })], brute, excessOf);
  });

  it.each([
    [0.25, 0.25],
    [3, 0.4],
    [0, 0],
  ])("a chamfer of %d cuts %d along each side, and its distance is a bound", (chamfer, cut) => {
    const brute = mitred(chain([0.6, 0], [0.6, 0.4 - cut], [0.6 - cut, 0.4]), (z) => Math.min(0.6, 1 - cut - z));
    const solids = [chamfer, param("chamfer", chamfer)].map((size) => sdf.box(1.2).extrude(0.8, { chamfer: size }));
    expectTrue(solids, brute, excessOf);
  });
});

describe("revolve", () => {
  it.each([
    ["a disc about the axis", sdf.circle(0.7), SURFACES.sphere.surface(0.7)],
    ["a disc beside the axis", sdf.circle(0.2).translate(param("x", 0.7), 0), SURFACES.torus.surface(0.7, 0.2)],
    ["a box", sdf.box([1.2, 0.8]), SURFACES.cylinder.surface(0.6, 0.8)],
    ["a path with a hole", pathOf(flipped(FRAME)), sweptBy(FRAME)],
  ])("%s is within 1e-4 of the surface that it sweeps out", (_, shape, brute) => expectTrue([shape.revolve()], brute));

  it("a text is within 1e-4 of the surface that it sweeps out", async () => {
    const [word, runs] = await lettering();
    expectTrue([word.translate(0.7, 0).revolve()], sweptBy(runs.map((run) => run.map(([x, y]) => [x + 0.7, y]))));
  });

  it("only the right half of a lopsided shape counts, and its distance is a bound", () => {
    // biome-ignore format: an outline reads best on one line
    const [whole, right] = [[[-0.5, -0.9], [0.5, -0.3], [0.5, 0.2], [-0.5, 0.8]], [[0, -0.6], [0.5, -0.3], [0.5, 0.2], [0, 0.5]]];
    expectTrue([sdf.polygon(whole).revolve()], sweptBy([right]), excessOf);
  });
});

describe("slice", () => {
  function expectFlat(shape, field, measure = errorOf) {
    const asked = query(shape);
    const errors = [...LATTICE, ...scattered(200)].map(([x, y]) => measure(asked.distance(x, y), field(x, y)));
    expect(Math.max(...errors)).toBeLessThan(TOLERANCE);
  }

  it("gives back the shape that was extruded, from anywhere deep within it", () => {
    for (const z of [undefined, -0.5, param("z", 1)])
      expectFlat(sdf.polygon(ELL[0]).extrude(4).slice(z), (x, y) => bruteDistance(ELL, false, x, y));
  });

  it("gives back the shape that was revolved, and its mirror image", () => {
    const both = [...FRAME, ...FRAME.map((run) => run.map(([x, y]) => [-x, y]))];
    expectFlat(pathOf(flipped(FRAME)).revolve().slice(), (x, y) => bruteDistance(both, false, x, y));
  });

  it("cuts at the given z, and its distance is a bound", () => {
    const ball = sdf3.sphere(1).translate(0.1, 0, 0.2);
    expectFlat(ball.slice(0.8), (x, y) => hypot(x - 0.1, y) - 0.8, excessOf);
    expect(query(ball.slice(-0.9)).contains(0.1, 0)).toBe(false);
  });
});
