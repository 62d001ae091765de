import { float, layers, linearGradient, noise, position, sdf, time, vec4 } from "isoshade";
import { text } from "isoshade/text";
import { randomPath } from "./paths.js";
import { supplier } from "./scenes.js";

const flower = (points) =>
  sdf.polygon(
    Array.from({ length: points }, (_, at) => {
      const [angle, radius] = [(2 * Math.PI * at) / points, 0.8 + 0.3 * Math.sin(at * 2.4)];
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    }),
  );

const KINDS = [
  (from) => from.shape("circle"),
  (from) => from.shape("box"),
  (from) => from.shape("star"),
  (from) => from.shape(),
  (from) => from.shape("circle").subtract(from.shape("box"), from.join()),
  (from) => flower(5 + Math.floor(from.random() * 40)),
  (from) => sdf.path(randomPath(from.random() * 1e6, { commands: 2, subpaths: 1, steps: 1 }).d),
  (from) => text(from.pick([..."isoshade"]), { size: 2 }),
  (from) => sdf.union(Array.from({ length: 12 }, (_, at) => from.shape("circle").translate(at / 6 - 1, 0))),
];

/** A random picture of this many shapes, of a few kinds, put together in one of the ways that people do. */
export function throng(seed, count) {
  const from = supplier(seed, 0.02);
  const { random, pick } = from;
  const kinds = [KINDS[seed % KINDS.length], KINDS[0], pick(KINDS)];
  function shape() {
    const placed = pick(kinds)(from)
      .scale(pick([0.004, 0.03, 0.08, 0.08, 0.4]))
      .rotate(random() < 0.1 ? time : 7 * random());
    return placed.translate(2.4 * random() - 1.2, 2 * random() - 1);
  }
  const colour = () => [random(), pick([0, random()]), random(), pick([1, 1, random()])];
  const paint = () => (random() < 0.1 ? linearGradient(position, [-1, 0], [1, 0.3], [colour(), colour()]) : colour());
  const painted = () =>
    pick([
      (each) => each.fill(paint()),
      (each) => each.fill(paint()),
      (each) => each.stroke(paint(), 0.01 * random()),
      (each) => each.shadow(colour(), { blur: 0.02 }),
    ])(shape());
  const many = (make, share = 1) => Array.from({ length: count * share }, make);
  const ground = pick([vec4("#123"), vec4(0), vec4(float(noise.perlin(position.mul(3))), 0.2, 0.3, 1)]);
  const ways = [
    () => many(painted).reduce((below, top) => top.over(below), ground),
    () =>
      layers([ground, ...many(() => ({ picture: painted(), blend: pick(["alpha", "add", "multiply", "screen"]) }))]),
    () => layers(many(() => ({ picture: painted().clip(shape().offset(0.5)), depth: random() }), 0.5)),
    () => many(painted).reduce((top, below) => top.over(below)),
    () => sdf.union(many(shape), from.join()).fill(paint()).over(ground),
    () =>
      many(shape)
        .reduce((all, each) => all[pick(["union", "union", "subtract"])](each))
        .stroke(paint(), 0.01),
  ];
  return ways[seed % ways.length]();
}
