import { Path2D } from "@napi-rs/canvas";
import { bake, evaluate, LIMITS, magnify, needsOf, param, query, sdf } from "isoshade";
import { describe, expect, it } from "vitest";
import { distanceToSegments, randomPath, segmentsOf, VIEW, wavyRing, windingAbout } from "../support/paths.js";
import { randomSource, seeded } from "../support/seeded.js";
import { expectAlike, inkOf, skiaAlpha } from "../support/skia.js";

const { seed: SEED, numRuns } = seeded(12);
const SEEDS = Array.from({ length: numRuns }, (_, at) => SEED + at);
const FRAME = { width: 150, height: 150 };

const maskOf = (picture) => bake(picture.a, FRAME).data;
const bySkia = (draw) => skiaAlpha(FRAME, 1.5, [0, 0], draw);
const distanceOf = (shape, p) => evaluate(shape.distance(p));

function somePoints(seed, count) {
  const random = randomSource(seed);
  return Array.from({ length: count }, (_, at) =>
    [0, 1].map(() => Math.fround((random() * 2 - 1) * (at % 8 ? 1.1 : 30))),
  );
}

/** Each segment in parts, cut where any other crosses it. */
function cutAtCrossings(segments) {
  const cross = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  return segments.flatMap(([a, b]) => {
    const shares = segments
      .filter(([c, d]) => cross(a, b, c) * cross(a, b, d) <= 0)
      .map(([c, d]) => cross(c, d, a) / (cross(c, d, a) - cross(c, d, b)))
      .filter((t) => t > 1e-9 && t < 1 - 1e-9);
    return segmentsOf([
      [0, ...shares.sort((s, t) => s - t), 1].map((t) => [0, 1].map((axis) => a[axis] + t * (b[axis] - a[axis]))),
    ]);
  });
}

describe("a path's distance", () => {
  it.each(SEEDS)("is that of brute force to the edge of what it fills (seed %i)", (seed) => {
    const fillRule = seed % 2 ? "evenodd" : "nonzero";
    const { d, lines } = randomPath(seed, { commands: 4, closes: 0.5, steps: 400 });
    const all = segmentsOf(lines.map((line) => [...line, line[0]]));
    const isInside = (p) => windingAbout(all, p) % (fillRule === "evenodd" ? 2 : Infinity) !== 0;
    function isEdge([a, b]) {
      const step = 1e-7 / Math.hypot(b[0] - a[0], b[1] - a[1]);
      const [left, right] = [step, -step].map((by) => [
        (a[0] + b[0]) / 2 - by * (b[1] - a[1]),
        (a[1] + b[1]) / 2 + by * (b[0] - a[0]),
      ]);
      return step < 1 && isInside(left) !== isInside(right);
    }
    const edge = cutAtCrossings(all).filter(isEdge);
    const shape = query(sdf.path(d, { ...VIEW, fillRule }));
    for (const p of somePoints(seed, 150))
      expect(Math.abs(shape.distance(...p) - distanceToSegments(edge, p) * (isInside(p) ? -1 : 1))).toBeLessThan(1e-4);
  });

  it.each(SEEDS)("is that of brute force to what a trim leaves (seed %i)", (seed) => {
    const { d, lines } = randomPath(seed, { closes: 0.5 });
    const random = randomSource(seed);
    const [from, to] = [random() * 0.5, 0.5 + random() * 0.5];
    const all = segmentsOf(lines);
    const lengths = all.map(([a, b]) => Math.hypot(b[0] - a[0], b[1] - a[1]));
    let passed = 0;
    const kept = all.flatMap(([a, b], at) => {
      const shares = [from, to].map((end) => Math.min(Math.max((end * inkOf(lengths) - passed) / lengths[at], 0), 1));
      passed += lengths[at];
      return shares[0] < shares[1] ? [shares.map((t) => [0, 1].map((axis) => a[axis] + t * (b[axis] - a[axis])))] : [];
    });
    const path = sdf.path(d, VIEW);
    expect(evaluate(path.arcLength)).toBeCloseTo(inkOf(lengths), 3);
    const shape = query(path.trim(param("from", from), param("to", to)));
    for (const p of somePoints(seed, 100))
      expect(Math.abs(shape.distance(...p) - distanceToSegments(kept, p))).toBeLessThan(2e-4);
  });

  it.each([17, 100, 10_000])("is that of brute force for a polygon and a polyline of %i points", (count) => {
    const points = wavyRing(count).map((point) => point.map(Math.fround));
    const [open, closed] = [points, [...points, points[0]]].map((line) => segmentsOf([line]));
    const [polygon, polyline] = [query(sdf.polygon(points)), query(sdf.polyline(points))];
    // Points on the rows and columns of corners are where a crossing could be counted twice.
    for (const p of [
      ...somePoints(count, 200),
      ...points.slice(0, 17).flatMap(([x, y]) => [
        [0.01, y],
        [x, 0.01],
      ]),
    ]) {
      expect(polygon.distance(...p)).toBeCloseTo(distanceToSegments(closed, p) * (windingAbout(closed, p) ? -1 : 1), 4);
      expect(polyline.distance(...p)).toBeCloseTo(distanceToSegments(open, p), 4);
    }
  });

  it("has the right sign where corners stand on the centres of cells, as float32 rounds those", () => {
    const size = 1.1;
    const zigzag = Array.from({ length: 257 }, (_, at) => [
      (Math.fround(size) * at) / 256,
      size * Math.abs(((at / 64) % 2) - 1),
    ]);
    const points = [...zigzag, [size, 0], [0, 0]].map((point) => point.map(Math.fround));
    const [polygon, edges] = [query(sdf.polygon(points)), segmentsOf([[...points, points[0]]])];
    const grid = Array.from({ length: 3600 }, (_, at) =>
      [(at % 60) + 0.37, Math.floor(at / 60) + 0.41].map((place) => Math.fround((size * place) / 60)),
    );
    expect(grid.filter((p) => polygon.distance(...p) < 0 !== (windingAbout(edges, p) !== 0))).toEqual([]);
  });

  it.each([
    ["overlap", "M10 10H60V90H10ZM40 10H90V90H40Z"],
    ["touch", "M10 10H50V90H10ZM50 10H90V90H50Z"],
    ["touch along a curve, running opposite ways", "M10 10H50C80 30 20 70 50 90H10ZM50 10C80 30 20 70 50 90H90V10Z"],
    ["are the same", "M10 10H90V90H10ZM10 10H90V90H10Z"],
    ["meet at one corner of four", "M10 10H50V50H10ZM50 10H90V50H50ZM10 50H50V90H10ZM50 50H90V90H50Z"],
  ])("has no inner edge where contours %s", (_, d) => {
    const [path, square] = [sdf.path(d, VIEW), sdf.box(1.6)];
    const error = bake(path.distance().sub(square.distance()).abs(), FRAME).data;
    expect(Math.max(...error)).toBeLessThan(1e-5);
    expectAlike(maskOf(path.stroke("red", 0.05)), maskOf(square.stroke("red", 0.05)), 0.02);
  });

  it("follows a curve to within a pixel, with no corner, at 100 times zoom", () => {
    const at = (t) => [-0.8 + 1.6 * t, -0.8 + 3.2 * t * (1 - t) * 2];
    const path = sdf.path("M10 90Q50-70 90 90Z", VIEW);
    const fine = segmentsOf([Array.from({ length: 4001 }, (_, step) => at(step / 4000))]);
    const frame = { width: 64, height: 64 };
    const cover = bake(magnify(path.fill("red"), 100, at(0.45)).colour.a, frame).data;
    const expected = cover.map((_, pixel) => {
      const p = [at(0.45)[0] + ((pixel % 64) - 31.5) / 3200, at(0.45)[1] - ((pixel >> 6) - 31.5) / 3200];
      const side = Math.sign(at((p[0] + 0.8) / 1.6)[1] - p[1]);
      return Math.min(Math.max(0.5 + side * distanceToSegments(fine.slice(1700, 1900), p) * 3200, 0), 1);
    });
    expectAlike(cover, expected, 0.1);
    const shape = query(path);
    const angles = fine.slice(100, 3900).map(([[x, y]]) => Math.atan2(...shape.normal(x, y + 0.01)));
    expect(Math.max(...angles.slice(1).map((angle, step) => Math.abs(angle - angles[step])))).toBeLessThan(0.004);
  });

  it("costs what is near a point, and not the whole", () => {
    const polygon = sdf.polygon(wavyRing(10_000));
    const distances = Array.from({ length: 40 }, (_, at) => polygon.distance([at, param("y", 0)]));
    // Looking at every segment, seven of these would be past the limit on iterations.
    expect(needsOf(distances.reduce((a, b) => a.add(b))).params).toHaveLength(1);
  });
});

describe("beside Skia", () => {
  it.each(SEEDS)("a fill and a stroke of open and closed subpaths match (seed %i)", (seed) => {
    const fillRule = seed % 2 ? "evenodd" : "nonzero";
    const { d } = randomPath(seed, { closes: 0.5, steps: 1 });
    expectAlike(
      maskOf(sdf.path(d, { ...VIEW, fillRule }).fill("red")),
      bySkia((c) => c.fill(new Path2D(d), fillRule)),
    );
    const open = randomPath(seed, { closes: 0, steps: 1 }).d;
    const stroked = bySkia((c) =>
      Object.assign(c, { lineWidth: 1, lineCap: "round", lineJoin: "round" }).stroke(new Path2D(open)),
    );
    expectAlike(maskOf(sdf.path(open, VIEW).scale(2).scale(0.5).stroke("red", 0.02)), stroked, 0.25);
  });

  const PENS = ["butt", "round", "square"].flatMap((cap) => ["miter", "round", "bevel"].map((join) => ({ cap, join })));
  const D = "M10 40L25 10L40 40L44 12L70 14Q95 20 85 40M12 60H40V88H12ZM55 90C50 40 100 60 70 75L90 90";

  it.each(PENS)("$cap caps and $join joins match, whole and dashed", ({ cap, join }) => {
    for (const [pattern, offset] of [[], [[17, 9], 5], [[11, 9, 2], -30]]) {
      const d = pattern ? D.replace("Z", "") : D;
      const path = pattern
        ? sdf.path(d, VIEW).dash(
            pattern.map((length) => length / 50),
            param("offset", offset / 50),
          )
        : sdf.path(d, VIEW);
      const expected = bySkia((c) => {
        c.setLineDash(pattern ?? []);
        Object.assign(c, {
          lineWidth: 7,
          lineCap: cap,
          lineJoin: join,
          miterLimit: 4,
          lineDashOffset: offset ?? 0,
        }).stroke(new Path2D(d));
      });
      expectAlike(maskOf(path.stroke("red", 0.14, { cap, join })), expected, 0.25, 2);
    }
  });
});

describe("a path", () => {
  const line = sdf.path("M0 50H100", VIEW);

  it("is centred with y up, and its longer side spans -1..1", () => {
    expect(sdf.path("M10 20h8v4h-8z").bounds()).toEqual({ min: [-1, -0.5], max: [1, 0.5] });
    expect(sdf.path("M0 0h1v1h-1z", { viewBox: [0, 0, 2, 4] }).bounds()).toEqual({ min: [-0.5, 0.5], max: [0, 1] });
    expect(sdf.path("").bounds().min).toEqual([Infinity, Infinity]);
  });

  it("is still a path once it is moved, turned and scaled, with lengths in the units of position", () => {
    const placed = line
      .scale(param("size", 0.5))
      .rotate(Math.PI / 2)
      .translate(0.2, 0);
    expect(evaluate(placed.arcLength)).toBeCloseTo(1, 6);
    const dashes = placed.trim(0, 0.9).dash([0.3, 0.4]).outline(0.1, { cap: "butt" });
    const boxes = [sdf.box([0.1, 0.3]).translate(0.2, -0.35), sdf.box([0.1, 0.2]).translate(0.2, 0.3)];
    expectAlike(maskOf(dashes.fill("red")), maskOf(sdf.union(boxes).fill("red")), 0.05);
  });

  it("can be trimmed after thousands of moves", () => {
    const far = Array.from({ length: 8192 }).reduce((path) => path.translate(0, 2 ** -13), line);
    expect(distanceOf(far.rotate(Math.PI).trim(0, 0.5), [-0.3, -0.6])).toBeCloseTo(0.5, 5);
  });

  it("along one line has no inside, and can be grown", () => {
    expect(inkOf(maskOf(line.fill("red")))).toBe(0);
    expect(distanceOf(line.offset(0.1), [0, 0.3])).toBeCloseTo(0.2, 6);
  });

  it("with a trim of nothing shows nothing, and one of a trim takes its share of that", () => {
    for (const [from, to] of [
      [0, 0],
      [0.5, 0.5],
      [1, 1],
      [0.7, 0.2],
    ])
      expect(inkOf(maskOf(line.trim(from, to).stroke("red", 0.2)))).toBe(0);
    expect(distanceOf(line.trim(0.5, 1).trim(0.5, 2), [0, 0])).toBeCloseTo(0.5, 6);
  });

  it("draws dashes of no length as dots, and a pattern of no length as a whole line", () => {
    expect(distanceOf(line.dash([0, 0.5]), [0.2, 0])).toBeCloseTo(0.2, 6);
    expect(distanceOf(line.dash([0, 0]), [0.2, 0])).toBeCloseTo(0, 6);
  });

  it.each([
    [() => sdf.path("M0 0 L10 x"), /character 10, after "M0 0 L10 x"/],
    [() => sdf.path("M0 0 L10"), /character 8.*Unterminated/],
    [() => sdf.path("L1 1"), /must start with M/],
    [() => sdf.path("M0 0A1 1 0 2 1 5 5"), /character 1\d.*flag/],
    [() => sdf.path("M0 0L1e99 1"), /past 1e\+15/],
    [() => sdf.path(`M0 0${"h1".repeat(LIMITS.pathCommands)}`), /at most 200000 commands/],
    [() => sdf.path(7), /d must be SVG path data/],
    [() => sdf.path("M0 0", { viewBox: "0 0 1 1" }), /viewBox must be \[x, y, width, height\]/],
    [() => sdf.path("M0 0", { fillRule: "odd" }), /"nonzero", "evenodd"/],
    [() => line.scale(1, 2).trim(0, 1), /is for paths/],
    [() => sdf.circle(1).stroke("red", 1, { cap: "butt" }), /caps and joins are for paths/],
    [() => line.dash([]), /1 to 16 lengths/],
    [() => line.dash([1, -1]), /pattern\[1\] must be 0 or more/],
    [() => line.stroke("red", 1, { cap: "flat" }), /cap must be one of "round", "butt", "square"/],
  ])("is refused with the cause: %s", (make, message) => expect(make).toThrow(message));
});
