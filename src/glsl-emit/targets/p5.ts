import { ES_300 } from "../dialects.js";
import { flippedY, HIGH_PRECISION, type Target, vertexShader, withMain } from "./target.js";

// A filter shader. `canvasSize` leaves out the pixel density, but `texelSize` does not.

const SIZE = "floor(1.0 / texelSize + 0.5)";

const HEADER = `#version 300 es
${HIGH_PRECISION}

in vec2 vTexCoord;
out vec4 fragColor;
uniform vec2 texelSize;
uniform sampler2D tex0;`;

export const p5: Target = {
  dialect: ES_300,
  point: "pixel",
  inputs: { pixel: `(${flippedY("vTexCoord")} * ${SIZE})`, resolution: SIZE },
  suffix: "_",
  alpha: "premultiplied",
  sampler: (_, __, isMain) => ({ isTopFirst: true, isPremultiplied: true, name: isMain ? "tex0" : undefined }),
  vertex: vertexShader(
    "#version 300 es\nin vec3 aPosition;\nin vec2 aTexCoord;\nout vec2 vTexCoord;\nuniform mat4 uProjectionMatrix, uModelViewMatrix;",
    "vTexCoord = aTexCoord;",
    "gl_Position = uProjectionMatrix * uModelViewMatrix * vec4(aPosition, 1.0);",
  ),
  write: (parts) => withMain(HEADER, parts, `fragColor = ${parts.colour};`),
};
