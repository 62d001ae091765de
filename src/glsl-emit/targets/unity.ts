import { ES_300 } from "../dialects.js";
import { HLSL } from "../hlsl.js";
import { block, linesOf } from "../lines.js";
import { hostCode } from "../syntax.js";
import { isColour, sliderEnds, type Uniform } from "../uniform.js";
import { STATE_KEYS } from "./state.js";
import { leadUp, paragraphs, type Target, tinted } from "./target.js";
import { passState, stateProperties } from "./unity-state.js";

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
  return `${HLSL.type(isColour(uniform) ? "vec4" : type === "bool" ? "float" : type)} ${name};`;
}

const HEADER = `#pragma vertex vert
#pragma fragment frag
#pragma target 3.5
#pragma multi_compile_local _ UNITY_UI_CLIP_RECT
#pragma multi_compile_local _ UNITY_UI_ALPHACLIP
#include "UnityCG.cginc"

// Pictures work in encoded sRGB, while a linear project decodes colours and textures and encodes the result.
#ifdef UNITY_COLORSPACE_GAMMA
#define iso_convert(f, c) c
#else
#define iso_convert(f, c) float4(f(c.r), f(c.g), f(c.b), c.a)
#endif
float4 iso_encoded(float4 c) { return iso_convert(LinearToGammaSpaceExact, c); }
float4 iso_decoded(float4 c) { return iso_convert(GammaToLinearSpaceExact, c); }

struct Attributes {
  float4 vertex : POSITION;
  float2 uv : TEXCOORD0;
  float4 colour : COLOR;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
  float4 position : SV_POSITION;
  float2 uv : TEXCOORD0;
  float2 onCanvas : TEXCOORD1;
  float4 tint : COLOR;
  UNITY_VERTEX_OUTPUT_STEREO
};

Texture2D _MainTex;
float4 _MainTex_TexelSize, _Color, _ClipRect;
float _UIMaskSoftnessX, _UIMaskSoftnessY;
int _UIVertexColorAlwaysGammaSpace;

Varyings vert(Attributes corner) {
  Varyings result;
  UNITY_SETUP_INSTANCE_ID(corner);
  UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(result);
  result.position = UnityObjectToClipPos(corner.vertex);
  result.uv = corner.uv;
  result.onCanvas = corner.vertex.xy;
  result.tint = (_UIVertexColorAlwaysGammaSpace != 0 ? iso_decoded(corner.colour) : corner.colour) * _Color;
  return result;
}`;

// First in the fragment function, since fwidth means nothing once a neighbour is dropped.
const RECT_MASK = `#ifdef UNITY_UI_CLIP_RECT
float2 inset = min(pixel.onCanvas - _ClipRect.xy, _ClipRect.zw - pixel.onCanvas);
float2 fade = saturate(inset / (0.5 * float2(_UIMaskSoftnessX, _UIMaskSoftnessY) + fwidth(pixel.onCanvas)));
pixel.tint.a *= fade.x * fade.y;
clip(inset);
#endif`.split("\n");

// The graphic of a Mask marks the stencil only where it shows.
const MASK_SHAPE = ["#ifdef UNITY_UI_ALPHACLIP", "clip(result.a - 0.001);", "#endif"];

const nested = (head: string, ...texts: string[]): string => block(head, linesOf(...texts));

/** An unlit ShaderLab shader, for sprites, meshes and UI graphics. */
export const unity: Target = {
  dialect: {
    ...ES_300,
    language: HLSL,
    sizeOf: (sampler) => `${sampler}_TexelSize.zw`,
    fetch: (sampler, at) => hostCode((texel) => `iso_encoded(${sampler}.Load(int3(${texel}, 0)))`, at),
  },
  point: "uv",
  isSided: true,
  inputs: { uv: "pixel.uv", time: "_Time.y", frontFacing: "isFront" },
  hasGlobalTime: true,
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
    const frag = block("float4 frag(Varyings pixel, bool isFront : SV_IsFrontFace) : SV_Target", [
      ...RECT_MASK,
      ...leadUp(parts),
      `float4 result = ${tinted({ ...parts, colour: `iso_decoded(${parts.colour})` }, "pixel.tint", "float4")};`,
      ...MASK_SHAPE,
      "return result;",
    ]);
    const code = paragraphs(parts.uniforms.map(declare).join("\n"), ...parts.definitions, frag);
    const properties = parts.uniforms.filter(({ holds }) => holds !== "zero").map(property);
    const queue = parts.state.blend === "none" ? "Geometry" : "Transparent";
    const shader = nested(
      `Shader "isoshade/${parts.name}"`,
      nested(
        "Properties",
        '_MainTex ("Texture", 2D) = "white" {}',
        '_Color ("Tint", Color) = (1, 1, 1, 1)',
        ...properties,
        ...stateProperties(parts),
      ),
      nested(
        "SubShader",
        `Tags { "Queue" = "${queue}" "PreviewType" = "Plane" }`,
        nested("Pass", ...passState(parts), "", "CGPROGRAM", HEADER, "", `${code}ENDCG`),
      ),
    );
    return `${shader}\n`;
  },
};
