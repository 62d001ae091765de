import { compile, param, TARGETS, targetInfo, texture, toGLSL, uv, vec4 } from "isoshade";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { TABLES } from "./awkward.js";

const picture = vec4(param("tone", [0.1, 0.2, 0.3]), param("fade", 0.5, { min: 0, max: 2, step: 0.1 })).mul(
  param("ink", "red"),
);
const stencil = { func: "notequal", ref: 3, writeMask: 15, pass: "increment wrap", depthFail: "invert" };
const state = { blend: "add", cull: "front", depthTest: "gequal", depthWrite: true, colourWrite: false, stencil };

it("a Unity shader holds the state, and the params with their ranges", () => {
  const lines = toGLSL(picture, { target: "unity", state, name: 'my "fire"', params: { fade: 1e-7 } }).split(/\n\s*/);
  expect(lines).toEqual(
    expect.arrayContaining([
      'Shader "isoshade/my_fire" {',
      'u_fade ("fade", Range(0, 2)) = 0.0000001',
      'u_ink ("ink", Color) = (1, 0, 0, 1)',
      ..."Blend SrcAlpha One, One One|Cull Front|ZTest GEqual|ZWrite On|ColorMask 0".split("|"),
      ..."Ref 3|ReadMask 255|WriteMask 15|Comp NotEqual|Fail Keep|ZFail Invert|Pass IncrWrap".split("|"),
    ]),
  );
});

it("a Cocos effect holds them too, in a block with no vec3 and no padding", () => {
  const effect = toGLSL(picture, { target: "cocos-creator", state });
  expect(parse(/%\{(.*?)\}%/s.exec(effect)[1]).techniques[0].passes[0]).toMatchObject({
    rasterizerState: { cullMode: "front" },
    depthStencilState: {
      depthTest: true,
      depthFunc: "greater_equal",
      depthWrite: true,
      stencilFuncFront: "not_equal",
      stencilPassOpBack: "incr_wrap",
      stencilRefBack: 3,
    },
    blendState: { targets: [{ blend: true, blendSrc: "src_alpha", blendDst: "one", blendColorMask: "none" }] },
    properties: { u_fade: { value: 0.5, editor: { range: [0, 2, 0.1] } }, u_ink: { editor: { type: "color" } } },
  });
  expect(/uniform Params \{(.*?)\}/s.exec(effect)[1].match(/vec\d|float/g)).toEqual(["vec4", "vec4", "float"]);
});

it("a Godot shader holds the blend mode and the params' hints", () => {
  const shader = toGLSL(picture, { target: "godot", state: { blend: "add" } });
  expect(shader).toContain("render_mode blend_add;");
  expect(shader).toContain("uniform float u_fade : hint_range(0.0, 2.0, 0.1) = 0.5;");
  expect(shader).toContain("uniform vec4 u_ink : source_color = vec4(1.0, 0.0, 0.0, 1.0);");
});

it.each([
  ["godot", "exact", ["int", "ivec2", "ivec3", "ivec4"]],
  ["unity", "exact", ["int", "int2", "int3", "int4"]],
  ["cocos-creator", "native", ["float", "vec2", "vec3", "vec4"]],
])("%s in %s precision holds floats of 9 digits in tables of %j", (target, precision, types) => {
  expect(toGLSL(TABLES, { target, precision }).match(/\w+(?= rows\d?_?\[\d\]( =|;))/g)).toEqual(types);
});

const five = [..."abcde"].map((name) => texture(name).sample()).reduce((sum, colour) => sum.add(colour));

it.each([
  [five, { target: "shadertoy" }, /"shadertoy" cannot express more than four textures.*"webgl2"/],
  [picture, { target: "shadertoy" }, /params as uniforms.*toGLSL/],
  [1, { target: "godot", state: { blend: "screen" } }, /blend mode screen.*"unity"/],
  [1, { target: "godot", state: { stencil } }, /state\.stencil.*"unity"/],
  [1, { target: "three", state: { cull: "back" } }, /state\.cull/],
  [1, { target: "cocos2dx", precision: "exact" }, /"cocos2dx"\) lacks.*"webgl2"/],
  [1, { target: "unity", state: { cull: "both" } }, /state\.cull must be one of/],
  [1, { target: "unity", state: { stencil: { ref: 256 } } }, /stencil\.ref must be a whole number/],
  [1, { target: "unity", state: { blend: "screen" }, alpha: "straight" }, /alpha must be one of "premultiplied"/],
  [1, { prefix: "a" }, /cannot express a prefix.*"function"/],
  [1, { target: "function", prefix: "a; b" }, /prefix must be/],
  [1, { target: "function", prefix: "sin" }, /prefix must be/],
  [1, { target: "unreal" }, /target must be one of "webgl2"/],
])("what cannot be written is refused with the fix (%#)", (source, options, message) => {
  expect(() => compile(source, options)).toThrow(message);
});

it("only the targets that promise the CPU's bytes are exact by default", () => {
  const exact = TARGETS.filter((target) => toGLSL(uv.x.sin(), { target }).includes("iso_zero"));
  expect(exact).toEqual(["webgl2", "function", "wgsl"]);
  expect(TARGETS.filter((target) => targetInfo(target).precision === "exact")).toEqual(exact);
});

it("targetInfo gives each file's extension, and says which targets refuse exact precision", () => {
  const refusing = TARGETS.filter((target) => !targetInfo(target).canBeExact);
  expect(refusing).toEqual(["webgl1", "cocos2dx", "cocos-creator"]);
  for (const target of TARGETS) {
    const exact = () => toGLSL(uv.x.sin(), { target, precision: "exact" });
    if (refusing.includes(target)) expect(exact).toThrow(/needs integers/);
    else expect(exact()).toContain("iso_zero");
  }
  expect(["p5", "unity", "godot"].map((target) => targetInfo(target).extension)).toEqual([
    "frag",
    "shader",
    "gdshader",
  ]);
  for (const has of [({ isWGSL }) => isWGSL, ({ extension }) => extension === "wgsl"])
    expect(TARGETS.filter((target) => has(targetInfo(target)))).toEqual(["wgsl", "tsl", "pixi-wgsl"]);
  expect(() => targetInfo("unreal")).toThrow(/must be one of "webgl2"/);
});
