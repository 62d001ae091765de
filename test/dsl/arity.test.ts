import * as iso from "isoshade";
import { expect, it } from "vitest";
import { readTSDoc } from "../../scripts/tsdoc.js";

const { sdf, sdf3, texture, uv } = iso;

const OWNERS = {
  sdf,
  sdf3,
  noise: iso.noise,
  ease: iso.ease,
  Expression: uv,
  Picture: iso.alphaTest(1, 0),
  Shape: sdf.circle(1),
  Solid: sdf3.sphere(1),
  "sdf.Repetition": sdf.repeat(1, sdf.circle(1)),
  Texture: texture("a"),
};

/** These take a picture or a target, and no habit adds an argument to that. */
const PLAIN = ["serialize", "deserialize", "needsOf", "targetInfo"];

const callable = readTSDoc().flatMap(({ entry, name, parameters }) => {
  const [, owner, member] = /^(?:(.*)\.)?(\w+)$/.exec(name);
  const target = owner ? OWNERS[owner] : iso;
  const isOpenEnded = /\.\.\.|(options|inputs|join)\??$/.test(parameters) || PLAIN.includes(name);
  if (entry !== "isoshade" || parameters === undefined || !target || isOpenEnded) return [];
  return { name, count: parameters ? parameters.split(",").length : 0, call: (args) => target[member](...args) };
});

function refusesCount(call, count) {
  try {
    call(Array(count).fill(1));
    return false;
  } catch (error) {
    return /too many|takes \d+ arguments, but got/.test(error.message);
  }
}

it("every function and method takes the arguments that it declares, and refuses one more", () => {
  expect(callable.length).toBeGreaterThan(200);
  const wrong = callable.filter(({ call, count }) => refusesCount(call, count) || !refusesCount(call, count + 1));
  expect(wrong.map(({ name }) => name)).toEqual([]);
});

it("a function of one argument can be given to map", () => {
  expect([1, 2].map(sdf.circle).map((shape) => iso.evaluate(shape.distance()))).toEqual([-1, -2]);
});

it.each([
  [() => sdf.circle(0, 0, 0.5), "sdf.circle(radius) got 2 arguments too many."],
  [() => sdf.ellipse(1, 2, 3), /radii must be/],
  [() => sdf.circle(1).translate(1, 2, 3), "translate got 1 argument too many."],
  [() => sdf.circle(1).fill("red").translate(1, 0), /is for shapes\. Call it before \.fill\(\)/],
  [() => iso.sprite(1).rotate(1), /sprite\(picture, \{ centre, size, angle \}\)/],
  [() => sdf.circle(1).over("red"), /Paint the shape first/],
  [() => Object.assign(uv, { y: 1 }), /never changes, so \.y cannot be set/],
  [() => iso.cycle(iso.param("period", 2)), /a plain number .* but got a float expression/],
  [() => [1, 2].map(sdf.box), "sdf.box(size, radius) got 1 argument too many."],
  [() => iso.noise.fbm(uv), /such as noise\.simplex/],
])("%s says what is wrong", (mistake, message) => {
  expect(mistake).toThrow(message);
});
