import {
  alphaTest,
  circle,
  compile,
  evaluate,
  fn,
  hash,
  loop,
  mouse,
  param,
  position,
  time,
  toGLSL,
  uv,
  vec3,
  vec4,
} from "isoshade";
import { expect, it } from "vitest";

const native = (picture) => toGLSL(picture, { precision: "native" });
const count = (text, part) => text.split(part).length - 1;

it("native output reads like a hand-written shader", () => {
  const ring = fn("ring", ["vec2 p", "float radius"], (p, radius) => p.length().sub(radius).abs());
  const { glow } = loop(3, { glow: 0 }, ({ glow }, i) => ({
    glow: glow.add(ring(position, i.mul(param("gap", 0.25))).smoothstep(0.1, 0)),
  }));
  expect(toGLSL(vec3(uv, glow), { target: "webgl1" })).toBe(`precision highp float;

uniform vec2 u_resolution;

const float gap = 0.25;

float ring(vec2 p, float radius) { return abs(length(p) - radius); }

void main() {
  vec2 uv = gl_FragCoord.xy / u_resolution;
  float side = min(u_resolution.x, u_resolution.y);
  vec2 position = (gl_FragCoord.xy * 2.0 - u_resolution) / side;
  float glow = 0.0;
  for (float i = 0.0; i < 3.0; i++) {
    glow += 1.0 - smoothstep(0.0, 0.1, ring(position, i * gap));
  }
  gl_FragColor = vec4(clamp(vec3(uv, glow), 0.0, 1.0), 1.0);
}
`);
});

it("a value that is built twice is worked out once", () => {
  expect(count(native(vec3(uv.x.sin().add(1), uv.x.sin().mul(2), 0)), "sin(")).toBe(1);
  const sum = () => loop(4, 0, (total, i) => total.add(i.mul(time)));
  expect(count(native(sum().sin().add(sum())), "for (")).toBe(1);
});

it("dead code is dropped: values, functions, uniforms and loop state", () => {
  const unused = fn("unused", ["float x"], (x) => x.tan());
  const state = loop(4, { kept: 0, lost: 0 }, ({ kept, lost }) => ({
    kept: kept.add(uv.x),
    lost: lost.add(unused(time)),
  }));
  expect(native(vec4(state.kept, mouse, 1).x)).not.toMatch(/unused|lost|u_time|u_mouse/);
});

it("state that only passes through a loop inside a loop is dropped, and the rest is right", () => {
  const inner = (start) =>
    loop(2, start, ({ sum, step, lost }) => ({
      sum: sum.add(step),
      step: step.mul(2),
      lost: lost.add(sum).add(mouse.x),
    }));
  const { sum } = loop(3, { sum: 0, step: time, lost: 0 }, inner);
  expect(native(sum)).not.toMatch(/lost|u_mouse/);
  expect(evaluate(sum, { time: 1 })).toBe(1 + 2 + 4 + 8 + 16 + 32);
});

it.each([{ precision: "exact" }, { precision: "native" }, { target: "webgl1" }])(
  "a shader with a loop has nothing to work out in the arms of ?:, given %j",
  (options) => {
    const turn = (x, i) => x.lessThan(i).select(x.mod(time).sqrt(), x.neg().pow(i).atan(uv.y)).div(hash(x));
    const arms = [...toGLSL(loop(3, uv.x, turn), options).matchAll(/ \? (.*?) : (.*?)[;,)]/g)].flatMap(
      ([, ...both]) => both,
    );
    expect(arms.length).toBeGreaterThan(8);
    expect(arms.filter((arm) => !/^(\w+|-iso_huge|-?[\d.e-]+|vec\d\([\d.]+\)?)$/.test(arm))).toEqual([]);
  },
);

it("what a loop does not change is worked out before it", () => {
  expect(native(loop(4, 0, (sum, i) => sum.add(time.sin().mul(i))))).toMatch(/sin\(.*u_time.*\);[\s\S]*for \(/);
});

it("functions keep their names in exact output too", () => {
  expect(toGLSL(fn("wobble", ["vec2 p"], (p) => p.x.mul(p.y))(uv))).toContain("float wobble(vec2 p) {");
});

it("the same program gives the same text, whatever was built before it", () => {
  const make = () =>
    toGLSL(
      circle(
        position,
        [0, 0],
        loop(2, time, (x) => x.sin()),
      ),
    );
  const first = make();
  toGLSL(uv.x.exp());
  expect(make()).toBe(first);
});

it("only the outermost picture discards", () => {
  const cut = alphaTest(vec4(uv, 0, uv.x), 0.5);
  expect(count(toGLSL(cut.over(cut)), "discard")).toBe(1);
  expect(toGLSL(cut.over("red"))).not.toContain("discard");
});

it("compile lists every uniform with its type and default", () => {
  const picture = param("ink", "red")
    .mul(param("größe", 0.1, { min: 0, max: 2 }))
    .add(time)
    .add(uv.x);
  const { fragment, uniforms } = compile(picture);
  expect(uniforms).toEqual([
    { name: "u_ink", type: "vec4", default: [1, 0, 0, 1], holds: "param", param: "ink", colour: true },
    { name: "u_gro_e", type: "float", default: 0.1, holds: "param", param: "größe", min: 0, max: 2 },
    { name: "u_time", type: "float", default: 0, holds: "time" },
    { name: "u_resolution", type: "vec2", default: [512, 512], holds: "resolution" },
    { name: "iso_zero", type: "int", default: 0, holds: "zero" },
  ]);
  expect(fragment.match(/^uniform .*/gm)).toEqual(uniforms.map(({ type, name }) => `uniform ${type} ${name};`));
});

it("brackets keep the order of operations, and no more are written", () => {
  const [a, b, c] = ["a", "b", "c"].map((name) => param(name, 2));
  const text = native(vec3(a.sub(b.sub(c)), a.mul(b.mul(c)), a.add(c).add(b).mul(b)));
  expect(text).toContain("a - (b - c), a * (b * c), (a + c + b) * b");
});
