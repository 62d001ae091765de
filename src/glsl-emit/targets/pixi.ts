import { ES_300 } from "../dialects.js";
import { HIGH_PRECISION, type Target, vertexShader, withMain } from "./target.js";

// A filter. Its input, tint and all, lies in the top left corner of a larger texture.

const SIZE = "floor(uOutputFrame.zw * uInputPixel.xy * uInputSize.zw + 0.5)";

const HEADER = `#version 300 es
${HIGH_PRECISION}

in vec2 vTextureCoord;
out vec4 finalColor;
uniform vec4 uInputSize, uInputPixel, uOutputFrame;
uniform sampler2D uTexture;`;

export const pixi: Target = {
  dialect: ES_300,
  point: "pixel",
  inputs: { pixel: `(vec2(0.0, ${SIZE}.y) + vTextureCoord * uInputPixel.xy * vec2(1.0, -1.0))`, resolution: SIZE },
  suffix: "_",
  alpha: "premultiplied",
  sampler: (_, __, isMain) => ({
    isTopFirst: true,
    isPremultiplied: true,
    ...(isMain && { name: "uTexture", size: SIZE }),
  }),
  vertex: vertexShader(
    "#version 300 es\nin vec2 aPosition;\nout vec2 vTextureCoord;\nuniform vec4 uInputSize, uOutputFrame, uOutputTexture;",
    "vec2 share = (uOutputFrame.xy + aPosition * uOutputFrame.zw) / uOutputTexture.xy;",
    "vTextureCoord = aPosition * uOutputFrame.zw * uInputSize.zw;",
    "gl_Position = vec4((share * 2.0 - 1.0) * vec2(1.0, uOutputTexture.z), 0.0, 1.0);",
  ),
  write: (parts) => withMain(HEADER, parts, `finalColor = ${parts.colour};`),
};
