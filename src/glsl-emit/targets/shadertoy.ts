import { ES_300 } from "../dialects.js";
import { block } from "../lines.js";
import { declareUniforms, paragraphs, type Target, unsupported } from "./target.js";

export const shadertoy: Target = {
  dialect: ES_300,
  point: "pixel",
  inputs: { pixel: "fragCoord", resolution: "iResolution.xy", time: "iTime", mouse: "iMouse.xy" },
  hasGlobalTime: true,
  taken: ["mainImage", "fragColor", "fragCoord", "outColor", "shadertoy_out_color"],
  reserved: /^(i[A-Z]|st_|HW_)/,
  alpha: "premultiplied",
  extension: "glsl",
  sampler(_, index) {
    if (index > 3) throw unsupported("shadertoy", "more than four textures", 'Use "webgl2".');
    return { name: `iChannel${index}` };
  },
  write(parts) {
    if (parts.uniforms.some(({ holds }) => holds === "param"))
      throw unsupported("shadertoy", "params as uniforms", 'Use toGLSL(), which makes them constants, or "webgl2".');
    return paragraphs(
      parts.textures.map((name, index) => `// iChannel${index}: ${name.replace(/[^\w .-]/g, "_")}`).join("\n"),
      declareUniforms(parts.uniforms),
      ...parts.definitions,
      // Shadertoy does not clear between frames, so a discarded pixel would keep its last colour.
      block("void mainImage(out vec4 fragColor, in vec2 fragCoord)", [
        ...parts.statements,
        `fragColor = ${parts.dropped === "false" ? "" : `(${parts.dropped}) ? vec4(0.0) : `}${parts.colour};`,
      ]),
    );
  },
};
