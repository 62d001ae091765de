import * as iso from "isoshade";
import { expect, it } from "vitest";
import { differingPixels } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";

const {
  alphaTest,
  angle,
  band,
  bake,
  circle,
  discardIf,
  evaluate,
  fractHash,
  position,
  rect,
  remap,
  render,
  rotate2d,
  sinHash,
  tile,
  tileIndex,
  uv,
  vec3,
  vec4,
} = iso;

const FRAME = { width: 97, height: 61 };

const handWritten = (body) => `#version 300 es
precision highp float;
uniform vec2 u_resolution;
out vec4 c;
void main() {
  vec2 uv = gl_FragCoord.xy / u_resolution;
  vec2 p = (gl_FragCoord.xy - 0.5 * u_resolution) / (0.5 * min(u_resolution.x, u_resolution.y));
  c = vec4(0, 0, 0, 1);
  ${body}
}`;

const IDIOMS = [
  ["band", band(uv.x, 0.2, 0.7), "c.rgb = vec3(step(0.2, uv.x) - step(0.7, uv.x));"],
  [
    "rect",
    rect(position, -0.4, -0.7, 0.9, 0.2),
    "vec2 s = step(vec2(-0.4, -0.7), p) - step(vec2(0.9, 0.2), p); c.rgb = vec3(s.x * s.y);",
  ],
  [
    "circle",
    circle(position, [0.2, -0.1], 0.7, 0.3),
    "c.rgb = vec3(1.0 - smoothstep(0.4, 0.7, distance(p, vec2(0.2, -0.1))));",
  ],
  ["circle with no blur", circle(position, [0.2, -0.1], 0.7), "c.rgb = vec3(distance(p, vec2(0.2, -0.1)) < 0.7);"],
  ["remap", remap(uv.y, [0.2, 0.6], [0.9, 0.5]), "c.rgb = vec3(mix(0.9, 0.5, (uv.y - 0.2) / 0.4));"],
  ["rotate2d", vec3(rotate2d(position, 0.6), 0), "c.rg = mat2(cos(0.6), -sin(0.6), sin(0.6), cos(0.6)) * p;"],
  ["tile", vec3(tile(uv, [5, 3]), 0), "c.rg = fract(uv * vec2(5, 3));"],
  ["tileIndex", vec3(tileIndex(uv, 5).div(5), 0), "c.rg = floor(uv * 5.0) / 5.0;"],
  ["angle", angle(position.add(0.01)).mul(0.15).add(0.5), "c.rgb = vec3(atan(p.y + 0.01, p.x + 0.01) * 0.15 + 0.5);"],
  [
    "fractHash",
    fractHash(iso.fragCoord.floor().mul(1e-6)),
    "vec2 q = fract(floor(gl_FragCoord.xy) * 1e-6 * vec2(123.34, 345.45)); q += dot(q, q + 34.345); c.rgb = vec3(fract(q.x * q.y));",
  ],
  ["alphaTest", alphaTest(vec4(uv, 1, uv.x), 0.4), "if (uv.x < 0.4) discard; c = vec4(uv, 1, uv.x);"],
  ["discardIf", discardIf(vec3(uv, 1), uv.y.greaterThan(0.3)), "if (uv.y > 0.3) discard; c.rgb = vec3(uv, 1);"],
  [
    "fill and over",
    uv.x.fill("red").over(vec4(0, 0, 1, uv.y)),
    "vec4 s = vec4(uv.x, 0, 0, uv.x) + vec4(0, 0, uv.y, uv.y) * (1.0 - uv.x); c = vec4(s.rgb / s.a, s.a);",
  ],
];

onEachDriver("hand-written GLSL", (gpu) => {
  it.each(IDIOMS)("draws what %s does", async (_, picture, body) => {
    expect(differingPixels(await gpu.paste(handWritten(body), FRAME), render(picture, FRAME).data, 1)).toBe(0);
  });

  // A driver's sine is too rough for a hash that magnifies it 43,758 times, so the GLSL brings a series for small angles.
  it("draws what sinHash does, given a good sine", async () => {
    const body = `float a = dot(uv * 1e-4, vec2(12.9898, 78.233));
      c.rgb = vec3(abs(fract((a - a * a * a / 6.0) * 43758.5453123) - 0.5));`;
    const picture = sinHash(uv.mul(1e-4)).sub(0.5).abs();
    expect(differingPixels(await gpu.paste(handWritten(body), FRAME), render(picture, FRAME).data, 1)).toBe(0);
  });
});

it("sinHash follows its formula in doubles, to within the digits that it magnifies", () => {
  const { data } = bake(vec3(uv, sinHash(uv)), FRAME);
  const f = Math.fround;
  for (let at = 0; at < data.length; at += 3) {
    const truth = Math.sin(f(f(data[at] * f(12.9898)) + f(data[at + 1] * f(78.233)))) * f(43758.5453123);
    const error = Math.abs(truth - Math.floor(truth) - data[at + 2]);
    expect(Math.min(error, 1 - error)).toBeLessThan(0.012);
  }
});

it("a band holds its start but not its end, and is empty when they cross", () => {
  expect([band(1, 1, 2), band(2, 1, 2), band(1.5, 2, 1)].map((value) => evaluate(value))).toEqual([1, 0, 0]);
});

it("a circle is 0 on its radius, whatever its blur", () => {
  for (const blur of [0, 0.1, 0.3, 5, -1])
    expect(evaluate(circle(position, [0, 0], 5, iso.param("blur", blur)), { position: [3, 4] })).toBe(0);
});

it("what is drawn with rotate2d turns counter-clockwise", () => {
  const dot = circle(rotate2d(position, Math.PI / 2), [0.5, 0], 0.1);
  expect(evaluate(dot, { position: [0, 0.5] })).toBe(1);
});
