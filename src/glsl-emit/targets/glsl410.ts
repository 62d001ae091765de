import { ES_300 } from "../dialects.js";
import { flippedY, type Target, tinted, vertexShader, withMain } from "./target.js";

const HEADER =
  "#version 410\n\nin vec2 vTexCoord;\nout vec4 fragColor;\nuniform vec4 globalColor;\nuniform sampler2D tex0;";

/** openFrameworks, whose `ofSetColor` arrives as `globalColor`. */
export const glsl410: Target = {
  dialect: ES_300,
  point: "uv",
  isSided: true,
  inputs: { uv: flippedY("vTexCoord"), frontFacing: "gl_FrontFacing" },
  suffix: "_",
  guessesSizes: true,
  alpha: "straight",
  sampler: (_, __, isMain) => ({ isTopFirst: true, name: isMain ? "tex0" : undefined }),
  vertex: vertexShader(
    `#version 410

layout(location = 0) in vec4 position;
layout(location = 3) in vec2 texcoord;
out vec2 vTexCoord;
uniform mat4 modelViewProjectionMatrix;`,
    "vTexCoord = texcoord;",
    "gl_Position = modelViewProjectionMatrix * position;",
  ),
  write: (parts) => withMain(HEADER, parts, `fragColor = ${tinted(parts, "globalColor")};`),
};
