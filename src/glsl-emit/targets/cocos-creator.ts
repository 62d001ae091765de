import type { Comparison, StencilOperation } from "../../dsl/picture/fixed-function.js";
import { ES_100, fetchByCentre } from "../dialects.js";
import { block, indent, linesOf } from "../lines.js";
import { isColour, sliderEnds, type Uniform } from "../uniform.js";
import { blendFactors, STATE_KEYS } from "./state.js";
import { declareUniforms, flippedY, leadUp, type Parts, paragraphs, type Target, tinted } from "./target.js";

const COMPARISONS: Readonly<Record<Comparison, string>> = {
  never: "never",
  less: "less",
  equal: "equal",
  lequal: "less_equal",
  greater: "greater",
  notequal: "not_equal",
  gequal: "greater_equal",
  always: "always",
};

const OPERATIONS: Readonly<Record<StencilOperation, string>> = {
  keep: "keep",
  zero: "zero",
  replace: "replace",
  increment: "incr",
  decrement: "decr",
  invert: "invert",
  "increment wrap": "incr_wrap",
  "decrement wrap": "decr_wrap",
};

/** A block may hold no vec3 and no padding, so its members are these, in this order. */
const MEMBER_TYPES = ["vec4", "vec2", "float"];
const memberType = ({ type }: Uniform): string => (type === "vec3" ? "vec4" : type === "bool" ? "float" : type);

function property(uniform: Uniform): string {
  const { name, type, default: initial, step = 0.001 } = uniform;
  if (type === "sampler2D") return `${name}: { value: white }`;
  const values = [initial, type === "vec3" ? 1 : []].flat().map(Number);
  const ends = sliderEnds(uniform);
  const range = ends ? `, editor: { slide: true, range: [${[...ends, step].join(", ")}] }` : "";
  const editor = isColour(uniform) ? ", editor: { type: color }" : range;
  return `${name}: { value: ${values.length > 1 ? `[${values.join(", ")}]` : values}${editor} }`;
}

function passState({ state, alpha }: Parts): string[] {
  const { blend, cull, depthTest, depthWrite, colourWrite, stencil } = state;
  const factors = blendFactors(blend, alpha).map((factor) => factor.replace(/\B[A-Z]/g, "_$&").toLowerCase());
  const sides = ["Front", "Back"].flatMap((side) =>
    Object.entries(
      stencil
        ? {
            Test: true,
            Func: COMPARISONS[stencil.func],
            Ref: stencil.ref,
            ReadMask: stencil.readMask,
            WriteMask: stencil.writeMask,
            FailOp: OPERATIONS[stencil.fail],
            ZFailOp: OPERATIONS[stencil.depthFail],
            PassOp: OPERATIONS[stencil.pass],
          }
        : {},
    ).map(([key, value]) => `stencil${key}${side}: ${value}`),
  );
  return [
    `rasterizerState: { cullMode: ${cull} }`,
    "depthStencilState:",
    ...indent([
      // With the test off, a GPU writes no depth either.
      `depthTest: ${depthTest !== undefined || depthWrite}`,
      `depthFunc: ${COMPARISONS[depthTest ?? "always"]}`,
      `depthWrite: ${depthWrite}`,
      ...sides,
    ]),
    "blendState:",
    "  targets:",
    `  - blend: ${blend !== "none"}`,
    ...["Src", "Dst", "SrcAlpha", "DstAlpha"].map((key, at) => `    blend${key}: ${factors[at]}`),
    `    blendColorMask: ${colourWrite ? "all" : "none"}`,
  ];
}

const section = (head: string, ...texts: string[]): string =>
  `${head} %{\n${indent(linesOf(paragraphs(...texts))).join("\n")}}%`;

const VERTEX = `precision highp float;
#include <builtin/uniforms/cc-global>
#if USE_LOCAL
  #include <builtin/uniforms/cc-local>
#endif

in vec3 a_position;
in vec2 a_texCoord;
in vec4 a_color;
out vec2 v_uv;
out vec4 v_tint;

vec4 vert() {
  vec4 point = vec4(a_position, 1.0);
  #if USE_LOCAL
    point = cc_matWorld * point;
  #endif
  v_uv = a_texCoord;
  v_tint = a_color;
  return cc_matViewProj * point;
}`;

const HEADER = `precision highp float;
#include <builtin/uniforms/cc-global>

in vec2 v_uv;
in vec4 v_tint;
#pragma builtin(local)
layout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;`;

/** A Cocos Creator 3.8 effect for sprites. The editor also compiles it for WebGL1, so it has no integers. */
export const cocosCreator: Target = {
  dialect: { ...ES_100, fetch: fetchByCentre("texture") },
  point: "uv",
  isSided: true,
  inputs: { uv: flippedY("v_uv"), time: "cc_time.x", frontFacing: "gl_FrontFacing" },
  hasGlobalTime: true,
  suffix: "_",
  alpha: "straight",
  carries: STATE_KEYS,
  hasProperties: true,
  extension: "effect",
  sampler: (_, __, isMain) => ({ isTopFirst: true, name: isMain ? "cc_spriteTexture" : undefined }),
  readParam: ({ name, type }) => (type === "vec3" ? `${name}.xyz` : type === "bool" ? `(${name} > 0.5)` : name),
  write(parts) {
    const { uniforms } = parts;
    const members = MEMBER_TYPES.flatMap((type) =>
      uniforms.filter((uniform) => memberType(uniform) === type).map(({ name }) => `${type} ${name};`),
    );
    const properties = uniforms.length > 0 ? ["properties:", ...indent(uniforms.map(property))] : [];
    const pass = indent(indent(["frag: picture-fs:frag", ...passState(parts), ...properties]));
    return paragraphs(
      section("CCEffect", ["techniques:", "- passes:", "  - vert: picture-vs:vert", ...pass].join("\n")),
      section("CCProgram picture-vs", VERTEX),
      section(
        "CCProgram picture-fs",
        HEADER,
        members.length > 0 ? `${block("uniform Params", members)};` : "",
        declareUniforms(uniforms.filter(({ type }) => type === "sampler2D")),
        ...parts.definitions,
        block("vec4 frag()", [...leadUp(parts), `return ${tinted(parts, "v_tint")};`]),
      ),
    );
  },
};
