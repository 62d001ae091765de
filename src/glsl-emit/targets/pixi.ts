import { ES_300 } from "../dialects.js";
import { HIGH_PRECISION, type Target, vertexShader, withMain } from "./target.js";

// A filter. Its input, tint and all, lies in the top left corner of a larger texture.

/** What a filter is given, in either language. `owner` starts the name of each of PixiJS's uniforms. */
export function pixiFilter(
  owner: string,
  vec2: string,
  coordinate: string,
): Pick<Target, "point" | "inputs" | "alpha" | "sampler"> {
  const size = `floor(${owner}uOutputFrame.zw * ${owner}uInputPixel.xy * ${owner}uInputSize.zw + 0.5)`;
  return {
    point: "pixel",
    inputs: {
      pixel: `(${vec2}(0.0, ${size}.y) + ${coordinate} * ${owner}uInputPixel.xy * ${vec2}(1.0, -1.0))`,
      resolution: size,
    },
    alpha: "premultiplied",
    sampler: (_, __, isMain) => ({
      isTopFirst: true,
      isPremultiplied: true,
      ...(isMain && { name: "uTexture", size }),
    }),
  };
}

const HEADER = `#version 300 es
${HIGH_PRECISION}

in vec2 vTextureCoord;
out vec4 finalColor;
uniform vec4 uInputSize, uInputPixel, uOutputFrame;
uniform sampler2D uTexture;`;

export const pixi: Target = {
  dialect: ES_300,
  ...pixiFilter("", "vec2", "vTextureCoord"),
  suffix: "_",
  vertex: vertexShader(
    "#version 300 es\nin vec2 aPosition;\nout vec2 vTextureCoord;\nuniform vec4 uInputSize, uOutputFrame, uOutputTexture;",
    "vec2 share = (uOutputFrame.xy + aPosition * uOutputFrame.zw) / uOutputTexture.xy;",
    "vTextureCoord = aPosition * uOutputFrame.zw * uInputSize.zw;",
    "gl_Position = vec4((share * 2.0 - 1.0) * vec2(1.0, uOutputTexture.z), 0.0, 1.0);",
  ),
  write: (parts) => withMain(HEADER, parts, `finalColor = ${parts.colour};`),
};
