import type { Comparison, StencilOperation } from "../../dsl/fixed-function.js";
import { block } from "../code.js";
import { ES_300 } from "../dialects.js";
import { toHLSL } from "../hlsl.js";
import { isColour, sliderEnds, type Uniform } from "../uniform.js";
import { blendFactors, STATE_KEYS } from "./state.js";
import { leadUp, type Parts, paragraphs, type Target, tinted } from "./target.js";

const COMPARISONS: Readonly<Record<Comparison, string>> = {
  never: "Never",
  less: "Less",
  equal: "Equal",
  lequal: "LEqual",
  greater: "Greater",
  notequal: "NotEqual",
  gequal: "GEqual",
  always: "Always",
};

const OPERATIONS: Readonly<Record<StencilOperation, string>> = {
  keep: "Keep",
  zero: "Zero",
  replace: "Replace",
  increment: "IncrSat",
  decrement: "DecrSat",
  invert: "Invert",
  "increment wrap": "IncrWrap",
  "decrement wrap": "DecrWrap",
};

/** ShaderLab reads no exponents. */
const decimal = (value: unknown): string =>
  Number(value).toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 9 });

function property(uniform: Uniform): string {
  const { name, type, default: initial } = uniform;
  const head = `${name} ("${name.slice(2)}"`;
  if (type === "sampler2D") return `[NoScaleOffset] ${head}, 2D) = "white" {}`;
  if (type === "bool") return `[ToggleUI] ${head}, Float) = ${decimal(initial)}`;
  const ends = sliderEnds(uniform);
  const range = ends ? `Range(${ends.map(decimal).join(", ")})` : "Float";
  if (type === "float") return `${head}, ${range}) = ${decimal(initial)}`;
  return `${head}, ${isColour(uniform) ? "Color" : "Vector"}) = (${[initial, 1, 1].flat().slice(0, 4).map(decimal).join(", ")})`;
}

function declare(uniform: Uniform): string {
  const { name, type } = uniform;
  if (type === "sampler2D") return `Texture2D ${name};\nfloat4 ${name}_TexelSize;`;
  return `${isColour(uniform) ? "vec4" : type === "bool" ? "float" : type} ${name};`;
}

function passState({ state, alpha }: Parts): string[] {
  const { blend, cull, depthTest = "lequal", depthWrite, colourWrite, stencil } = state;
  const [source, destination, ...forAlpha] = blendFactors(blend, alpha);
  const operations = stencil && { Fail: stencil.fail, ZFail: stencil.depthFail, Pass: stencil.pass };
  return [
    blend === "none" ? "Blend Off" : `Blend ${source} ${destination}, ${forAlpha.join(" ")}`,
    `Cull ${{ none: "Off", front: "Front", back: "Back" }[cull]}`,
    `ZTest ${COMPARISONS[depthTest]}`,
    `ZWrite ${depthWrite ? "On" : "Off"}`,
    ...(colourWrite ? [] : ["ColorMask 0"]),
    ...(stencil
      ? [
          block("Stencil", [
            `Ref ${stencil.ref}`,
            `ReadMask ${stencil.readMask}`,
            `WriteMask ${stencil.writeMask}`,
            `Comp ${COMPARISONS[stencil.func]}`,
            ...Object.entries(operations ?? {}).map(([when, name]) => `${when} ${OPERATIONS[name]}`),
          ]),
        ]
      : []),
  ];
}

const HEADER = `#pragma vertex vert
#pragma fragment frag
#pragma target 3.5
#include "UnityCG.cginc"

// Pictures work in encoded sRGB, while a linear project decodes colours and textures and encodes the result.
#ifdef UNITY_COLORSPACE_GAMMA
#define iso_convert(f, c) c
#else
#define iso_convert(f, c) float4(f(c.r), f(c.g), f(c.b), c.a)
#endif
float4 iso_encoded(float4 c) { return iso_convert(LinearToGammaSpaceExact, c); }
float4 iso_decoded(float4 c) { return iso_convert(GammaToLinearSpaceExact, c); }

struct Varyings { float4 position : SV_POSITION; float2 uv : TEXCOORD0; float4 tint : COLOR; };

Texture2D _MainTex;
float4 _MainTex_TexelSize, _Color;

Varyings vert(float4 vertex : POSITION, float2 uv : TEXCOORD0, float4 colour : COLOR) {
  Varyings result;
  result.position = UnityObjectToClipPos(vertex);
  result.uv = uv;
  result.tint = colour * _Color;
  return result;
}`;

const nested = (head: string, ...texts: string[]): string => block(head, texts.join("\n").split("\n"));

/** An unlit ShaderLab shader, for sprites and meshes. */
export const unity: Target = {
  dialect: {
    ...ES_300,
    sizeOf: (sampler) => `${sampler}_TexelSize.zw`,
    fetch: (sampler, at) => `iso_encoded(${sampler}.Load(int3(${at}, 0)))`,
  },
  point: "uv",
  isSided: true,
  inputs: { uv: "pixel.uv", time: "_Time.y", frontFacing: "isFront" },
  suffix: "_",
  alpha: "straight",
  carries: STATE_KEYS,
  hasProperties: true,
  extension: "shader",
  sampler: (_, __, isMain) => ({ name: isMain ? "_MainTex" : undefined }),
  readParam(uniform) {
    const { name, type } = uniform;
    if (isColour(uniform)) return `iso_encoded(${name})${type === "vec3" ? ".xyz" : ""}`;
    return type === "bool" ? `(${name} > 0.5)` : name;
  },
  write(parts) {
    const frag = block("vec4 frag(Varyings pixel, bool isFront : SV_IsFrontFace) : SV_Target", [
      ...leadUp(parts),
      `return ${tinted({ ...parts, colour: `iso_decoded(${parts.colour})` }, "pixel.tint")};`,
    ]);
    const code = toHLSL(paragraphs(parts.uniforms.map(declare).join("\n"), ...parts.definitions, frag));
    const properties = parts.uniforms.filter(({ holds }) => holds !== "zero").map(property);
    const queue = parts.state.blend === "none" ? "Geometry" : "Transparent";
    const shader = nested(
      `Shader "isoshade/${parts.name}"`,
      nested(
        "Properties",
        '_MainTex ("Texture", 2D) = "white" {}',
        '_Color ("Tint", Color) = (1, 1, 1, 1)',
        ...properties,
      ),
      nested(
        "SubShader",
        `Tags { "Queue" = "${queue}" "PreviewType" = "Plane" }`,
        nested("Pass", ...passState(parts), "", "CGPROGRAM", HEADER, "", `${code}ENDCG`),
      ),
    );
    return `${shader.replace(/ +$/gm, "")}\n`;
  },
};
