import { bake, evaluate, fn, gradient, loop, needsOf, position, render, sdf, serialize, time, toGLSL } from "isoshade";
import { expect, it } from "vitest";

const repeated = (count, start, step) => Array.from({ length: count }).reduce(step, start);

it.each([
  ["an offset of itself", (s) => s.union(s.offset(0.01)), 0.01],
  ["a named offset of itself", (s) => s.union(s.offset(0.01).named("grown")).named("both"), 0.01],
  ["a cut of itself", (s) => s.union(s.subtract(sdf.box(0.1))), 0],
])("a shape that is joined with %s again and again grows in proportion", (_, step, growth) => {
  const [few, many] = [20, 200].map((count) => repeated(count, sdf.circle(0.2), step));
  const sizes = [few, many].map((shape) => [
    serialize(shape.fill("red")).nodes.length,
    toGLSL(shape.fill("red")).length,
  ]);
  for (const at of [0, 1]) expect(sizes[1][at]).toBeLessThan(11 * sizes[0][at]);
  expect(evaluate(many.distance([5, 0]))).toBeCloseTo(4.8 - 200 * growth, 3);
  expect(many.bounds().max[0]).toBeCloseTo(0.2 + 200 * growth, 3);
});

const PAINTS = {
  fill: (shape) => shape.fill("red"),
  stroke: (shape, number) => shape.stroke("red", number(0.1)),
  shadow: (shape, number) => shape.shadow("red", { blur: number(0.2) }),
  glow: (shape, number) => shape.glow("red", number(0.3)),
};

it.each(Object.entries(PAINTS))("the %s of shapes that differ only in their numbers is traced once", (_, paint) => {
  const logo = sdf.box(0.4).subtract(sdf.circle(0.1));
  const pictureOf = (count, number) =>
    repeated(count, "navy", (below, _, at) => {
      const shape = at % 2 ? logo.scale(number(at), number(1)) : sdf.star(5, number(at / 8)).scale(number(at / 2));
      return paint(shape.rotate(number((at * Math.PI) / 4)).translate(number(at / 8), 0), number).over(below);
    });
  const bodiesIn = (count) => serialize(pictureOf(count, Number)).shared.length;
  expect(bodiesIn(20)).toBe(bodiesIn(2));
  // A number that reads the time is no constant, so each of those shapes is traced for itself.
  const [traced, patterned] = [(value) => time.mul(0).add(value), Number].map((number) => pictureOf(6, number));
  const frame = { width: 12, height: 12, engine: "reference" };
  expect(bake(patterned, frame).data).toEqual(bake(traced, frame).data);
});

const kaleidoscope = (levels) => repeated(levels, sdf.circle(0.05), (s) => s.translate(0.3, 0).rotate(0.5).mirrorX());

it("each mirror of a mirror adds one function to an export", () => {
  const picture = kaleidoscope(10).fill("red");
  expect(toGLSL(picture, { precision: "native" }).length).toBeLessThan(
    3000 + toGLSL(sdf.circle(1).fill("red"), { precision: "native" }).length,
  );
  expect(new Set(render(picture, { width: 32, height: 32 }).data).size).toBeGreaterThan(2);
});

it.each([
  [
    18,
    /has \d+ of at most 2000000 operations\. Most come from \w+Circle, which is used 262144 times.*Each mirror doubles/,
  ],
  [20, /has \d+ steps when written out, of at most 2000000\. Its circle is used 1048576 times, through 20 levels/],
  [3000, /of at most 2000000/],
])("%i mirrors of mirrors are refused, with the count and the culprit", (levels, message) => {
  expect(() => needsOf(kaleidoscope(levels).fill("red"))).toThrow(message);
});

it("nine gradients in a row are refused, with the count, and four are right", () => {
  const slope = (value) => gradient(value).x;
  expect(() => repeated(9, position.length().sin(), slope)).toThrow(/\dth gradient in a row.* \d+ of at most 30000/);
  expect(evaluate(repeated(4, position.x.sin(), slope), { position: [1, 0] })).toBeCloseTo(Math.sin(1), 5);
});

it("too many turns are refused with the loops that have them", () => {
  const march = fn("march", ["float x"], (x) => loop(400, x, (sum) => sum.sin()));
  expect(() => needsOf(loop(300, time, (x) => march(x)))).toThrow(/iterations.*loops of 300 × 400 turns, in march/);
});

it("custom fields and names may be stacked far deeper than functions nest", () => {
  const stacked = repeated(150, sdf.circle(1), (s) => sdf.custom((p) => s.distance(p).sub(0.01)).named("layer"));
  expect(evaluate(stacked.distance([time, 0]), { time: 5 })).toBeCloseTo(2.5, 4);
});

it("a field may take a gradient by position, through the shape's transforms", () => {
  const normalised = sdf.custom((p) =>
    p
      .dot(p)
      .sub(1)
      .div(gradient(p.dot(p)).length()),
  );
  expect(evaluate(normalised.scale(2).named("disc").union(sdf.circle(0)).distance(), { position: [4, 0] })).toBe(3);
  const cells = sdf.repeat(100, normalised, { reach: 0 });
  expect(evaluate(cells.distance(), { position: [2, 0] })).toBe(0.75);
});

it("a repetition's callback runs once, however it is painted", () => {
  let calls = 0;
  const grid = sdf.repeat(1, () => sdf.circle(0.1 * ++calls), { count: 3 });
  render(grid.fill(grid.cellAt().random).over(grid.shadow()), { width: 4, height: 4 });
  expect([calls, grid.bounds().max[0]]).toEqual([1, Math.fround(1.1)]);
});
