import * as isoshade from "isoshade";

/** Parts that are each built differently, so that no loop can stand for them, and a loop that every pixel takes. */
const SCENES = `let seed;
const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
const any = (list) => list[Math.floor(random() * list.length)];
const kinds = [
  () => sdf.circle(0.02 + 0.03 * random()),
  () => sdf.box([0.03 + 0.08 * random(), 0.04]),
  () => sdf.hexagon(0.02 + 0.03 * random()),
  () => sdf.star(any([3, 4, 5, 6, 7]), 0.05),
  () => sdf.kite(0.05, 0.03, 0.06),
];
const steps = [
  (part) => part.rotate(6 * random()),
  (part) => part.offset(0.005 * random()),
  (part) => part.translate(0.04 * random(), 0).mirrorX(),
  (part) => part.subtract(sdf.circle(0.02 * random())),
  (part) => part.scale(0.7 + 0.4 * random()),
];
function unlikeParts(count) {
  seed = 1;
  const parts = Array.from({ length: count }, () =>
    [1, 2, 3, 4].reduce((part) => any(steps)(part), any(kinds)()).translate(2 * random() - 1, 2 * random() - 1),
  );
  return sdf.union(parts).fill("gold").over("navy");
}
const longLoop = (turns) => loop(turns, position.x, (x) => x.mul(1.7).add(position.y).sin());`;

/** A sketch that may call `unlikeParts` and `longLoop`. */
export const sourceOf = (picture) =>
  `import { loop, position, sdf } from "isoshade";\n${SCENES}\nexport default ${picture};\n`;

export const { unlikeParts, longLoop } = new Function(
  "{ loop, position, sdf }",
  `${SCENES}\nreturn { unlikeParts, longLoop };`,
)(isoshade);
