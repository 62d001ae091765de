import { ES_300 } from "../dialects.js";
import { HIGH_PRECISION, type Target, tinted, vertexShader, withMain } from "./target.js";

// A ShaderMaterial declares what a RawShaderMaterial does not, and its macros show which this is.

const HEADER = `${HIGH_PRECISION}

in vec2 vUv;
#ifdef USE_COLOR
in vec4 vTint;
#else
const vec4 vTint = vec4(1.0);
#endif
#ifdef gl_FragColor
#define fragColor gl_FragColor
#else
out vec4 fragColor;
#endif`;

export const three: Target = {
  dialect: ES_300,
  point: "uv",
  isSided: true,
  inputs: { uv: "vUv", frontFacing: "gl_FrontFacing" },
  suffix: "_",
  guessesSizes: true,
  alpha: "straight",
  vertex: vertexShader(
    `#ifndef attribute
in vec3 position;
in vec2 uv;
uniform mat4 projectionMatrix, modelViewMatrix;
#endif
out vec2 vUv;
out vec4 vTint;`,
    "vec4 point = vec4(position, 1.0);",
    "vUv = uv;",
    "vTint = vec4(1.0);",
    "#if defined(USE_COLOR_ALPHA)\n  vTint = color;\n  #elif defined(USE_COLOR)\n  vTint.rgb = color;\n  #endif",
    "#ifdef USE_INSTANCING_COLOR\n  vTint.rgb *= instanceColor;\n  #endif",
    "#ifdef USE_INSTANCING\n  point = instanceMatrix * point;\n  #endif",
    "gl_Position = projectionMatrix * modelViewMatrix * point;",
  ),
  write: (parts) => withMain(HEADER, parts, `fragColor = ${tinted(parts, "vTint")};`),
};
