import * as iso from "isoshade";
import { expect, it } from "vitest";

const {
  bake,
  circle,
  compile,
  evaluate,
  float,
  fn,
  hash,
  loop,
  param,
  position,
  remap,
  render,
  select,
  time,
  toGLSL,
  uv,
  vec2,
  vec3,
  vec4,
} = iso;
const DOT = { width: 1, height: 1 };

function escaped(make) {
  let inner;
  make((value) => {
    inner = value;
    return value;
  });
  return inner;
}

const recursive = fn("recursive", ["float"], (x) => recursive(x));

it.each([
  [() => uv.add(vec3(1)), /add: cannot take \(vec2, vec3\).*swizzle/],
  [() => uv * 2, /x\.mul\(2\)/],
  [() => time + 1, /x\.mul\(2\)/],
  [() => time < 1, /\.lessThan/],
  [() => Math.sin(time), /not a number/],
  [() => uv.add(1, 2), /add got 1 argument too many/],
  [() => uv.mul(undefined), /mul: an argument must be an expression.*undefined/],
  [() => uv.mul([1, "2"]), /each array item must be a float/],
  [() => uv.z, /A vec2 has no \.z/],
  [() => uv.lessThan(1), /It takes \(float, float\)/],
  [() => select(time, 1, 0), /must be a bool/],
  [() => time.lessThan(1).mul(2), /float\(b\)/],
  [() => vec3(uv), /needs 3 components or one float, but \(vec2\) has 2/],
  [() => vec2(1, 2, 3), /needs 2 components/],
  [() => vec4("goldish"), /CSS colour.*"goldish"/],
  [() => circle(uv, 0.5, 0.5), /circle: centre must be a vec2, but got 0.5/],
  [() => circle(uv, [0, 0]), /circle: radius must be/],
  [() => remap(time, 0, 1), /remap: from must be an array of its two ends/],
  [() => hash(true), /hash: p must be a float or a vector/],
  [() => uv.fill("red"), /the mask must be a float/],
  [() => param("", 1), /name must be a string that is not empty/],
  [() => param("a", time), /default must be a plain number/],
  [() => param("a", 1, { min: 2, max: 1 }), /min must be at most max/],
  [() => param("a", 1, { mx: 1 }), /one of "min", "max".*"mx"/],
  [() => toGLSL(param("a", 1).add(param("a", 2))), /Two params are named "a"/],
  [() => fn("f", ["vec5 p"], (p) => p), /the type of p must be one of/],
  [() => fn("f", ["vec2 p"], (p) => p)(1), /f: p must be a vec2/],
  [() => fn("f", ["vec2 p"], (p) => p)(), /expected \(vec2 p\), but got 0/],
  [() => fn("f", [], () => {})(), /fn f: the result must be/],
  [() => recursive(time), /loop\(\) in place of a function that calls itself/],
  [() => loop(time, 0, (x) => x), /count must be a whole number/],
  [() => loop(2, 0, () => uv), /the next state must be a float, but got a vec2/],
  [() => loop(2, { a: 0, b: 0 }, ({ a }) => ({ a })), /must be \{ a, b \}/],
  [() => toGLSL(escaped((keep) => loop(2, 0, keep))), /inside a fn or loop was used outside/],
  [() => loop(2, 0, (x) => x.add(escaped((keep) => fn("f", ["float"], keep)(1)))), /was used outside/],
  [() => render(uv, DOT), /must be a picture.*a vec2/],
  [() => render(1, { ...DOT, params: new Map() }), /params must be an object of values by name/],
  [() => fn("f", ["vec2 p, float r"], (p) => p), /must be its own item/],
  [() => float(1, 2), /float got 1 argument too many/],
  [() => vec3("#f008"), /must be opaque/],
  [() => iso.tile(uv), /tile: count must be/],
  [() => render(1), /the options must be an object with width, height/],
  [() => render(1, { width: 0, height: 1 }), /width must be a whole number from 1 to 32768/],
  [() => render(1, { width: 1.5, height: 1 }), /width must be a whole number/],
  [() => render(1, { width: 30_000, height: 30_000 }), /width × height must be at most/],
  [() => render(1, { ...DOT, tme: 1 }), /"time".*"tme"/],
  [() => render(param("size", 1), { ...DOT, params: { sise: 1 } }), /no param "sise"\. It has size/],
  [() => render(param("size", 1), { ...DOT, params: { size: [1, 2] } }), /param "size" must be a float/],
  [() => bake(1, { ...DOT, engine: "gpu" }), /engine must be one of/],
  [() => evaluate(uv, { uv: [0, 0], position: [0, 0] }), /both position and uv/],
  [() => toGLSL(1, { target: "webgl3" }), /target must be one of "webgl2", "webgl1"/],
  [() => compile(1, { target: "webgl1", precision: "exact" }), /Use WebGL2.*, or precision: "native"/],
])("%s names the cause", (mistake, message) => {
  expect(mistake).toThrow(message);
});

it("a mismatch is thrown from the line that makes it", () => {
  const stackOf = (action) => {
    try {
      action();
    } catch ({ stack }) {
      return stack.split("\n").find((line) => line.includes("errors.test.ts"));
    }
  };
  expect(
    stackOf(function theUsersLine() {
      position.add(vec3(1));
    }),
  ).toContain("theUsersLine");
});

it("functions that double the work at each level are refused at once", () => {
  const deepest = Array.from({ length: 40 }).reduce(
    (inner) => fn("level", ["float"], (x) => inner(x).add(inner(x.add(1)))),
    (x) => x.sin(),
  );
  expect(() => toGLSL(deepest(float(time)))).toThrow(/at most 2000000 operations/);
});

it("an error inside a body leaves the library working", () => {
  expect(() => loop(2, 0, () => uv.z)).toThrow();
  expect(evaluate(loop(3, 1, (x) => x.mul(2)))).toBe(8);
});
