import { ES_100 } from "../dialects.js";
import { flippedY, HIGH_PRECISION_IF_ES, type Target, vertexShader, withMain } from "./target.js";

// The engine declares CC_Time before the file can ask for highp, which only the vertex stage has by default.
const VARYINGS = `${HIGH_PRECISION_IF_ES}\n\nvarying vec2 v_texCoord;\nvarying vec4 v_fragmentColor;\nvarying float v_time;`;

/** Cocos2d-x 3, which declares the `CC_` uniforms itself, and premultiplies its images and a sprite's colour. */
export const cocos2dx: Target = {
  dialect: ES_100,
  point: "uv",
  inputs: { uv: flippedY("v_texCoord"), time: "v_time" },
  hasGlobalTime: true,
  suffix: "_",
  guessesSizes: true,
  alpha: "premultiplied",
  extension: "fsh",
  sampler: (_, __, isMain) => ({ isTopFirst: true, isPremultiplied: true, name: isMain ? "CC_Texture0" : undefined }),
  vertex: vertexShader(
    `${VARYINGS}\nattribute vec4 a_position;\nattribute vec2 a_texCoord;\nattribute vec4 a_color;`,
    "v_texCoord = a_texCoord;",
    "v_fragmentColor = a_color;",
    "v_time = CC_Time.y;",
    "gl_Position = CC_PMatrix * a_position;",
  ),
  write: (parts) => withMain(VARYINGS, parts, `gl_FragColor = ${parts.colour} * v_fragmentColor;`),
};
