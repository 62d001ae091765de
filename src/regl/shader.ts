import type { Picture } from "../dsl/expression/picture.js";
import type { Handle } from "../dsl/ir/node.js";
import type { Precision } from "../dsl/passes/lower.js";
import { type Alpha, toFragment } from "../dsl/picture/output.js";
import type { Host } from "../glsl-emit/host.js";
import { withMain } from "../glsl-emit/targets/target.js";
import { type WebGLTarget as Target, webgl1, webgl2 } from "../glsl-emit/targets/webgl.js";
import { ROW_WIDTH } from "../gpu/rows.js";
import { OUTPUT, outputsOf, type Shaders, writeShaders } from "../gpu/shaders.js";

const ROW_READER = `uniform highp sampler2D iso_rows;

float iso_number(int at) {
  uvec4 bytes = uvec4(texelFetch(iso_rows, ivec2(at & ${ROW_WIDTH - 1}, at >> ${Math.log2(ROW_WIDTH)}), 0) * 255.0 + 0.5);
  return uintBitsToFloat(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24);
}`;

export const targetOf = (gl: WebGLRenderingContext): Target => ("texStorage2D" in gl ? webgl2 : webgl1);

/** Where a shader gets its point from, and the declarations that this takes. */
interface Stage extends Pick<Host, "point" | "inputs" | "isSided"> {
  readonly vertex: string;
  readonly declarations: string;
}

function write(
  target: Target,
  stage: Stage,
  precision: Precision,
  { keep }: Picture,
  colours: readonly Handle[],
  ending: (codes: string[]) => string[],
): Shaders {
  const host = { ...target, ...stage, taken: [target.output, "v_uv"], sampler: () => ({ isTopFirst: true }) };
  return writeShaders([keep.not(), ...colours], host, precision, (program, hasRows) => {
    const [dropped, ...codes] = program.results;
    const header = [target.header, stage.declarations, ...(hasRows ? [ROW_READER] : [])].join("\n");
    return { vertex: stage.vertex, fragment: withMain(header, { ...program, dropped }, ...ending(codes)) };
  });
}

/** The shaders that fill a framebuffer. `iso_origin` is where in the image that framebuffer starts. */
export function screenShaders(picture: Picture, target: Target, precision: Precision): Shaders {
  const { output, vertex, dialect } = target;
  const stage: Stage = {
    point: "pixel",
    inputs: { pixel: "(gl_FragCoord.xy + iso_origin)" },
    vertex,
    declarations: "uniform int iso_output;\nuniform vec2 iso_origin;",
  };
  return write(target, stage, precision, picture, outputsOf(picture, precision), ([premultiplied, straight, raw]) => {
    // regl has no float framebuffers on WebGL2, so each channel's bits take an output of their own.
    const bits = `vec4(uvec4(floatBitsToUint((${raw})[iso_output - ${OUTPUT.bits}])) >> uvec4(0, 8, 16, 24) & 255u) / 255.0`;
    return [
      `if (iso_output == ${OUTPUT.premultiplied}) ${output} = ${premultiplied};`,
      ...(dialect.hasIntegers ? [`else if (iso_output >= ${OUTPUT.bits}) ${output} = ${bits};`] : []),
      `else ${output} = ${straight};`,
    ];
  });
}

/** The shaders that cover a mesh, by its uv. */
export function meshShaders(picture: Picture, target: Target, precision: Precision, alpha: Alpha): Shaders {
  const [version, attribute, out, into] = target.dialect.hasIntegers
    ? ["#version 300 es\n", "in", "out", "in"]
    : ["", "attribute", "varying", "varying"];
  const vertex = `${version}${attribute} vec3 a_position;
${attribute} vec2 a_uv;
uniform mat4 iso_transform;
${out} vec2 v_uv;

void main() {
  v_uv = a_uv;
  gl_Position = iso_transform * vec4(a_position, 1.0);
}
`;
  const stage: Stage = {
    point: "uv",
    isSided: true,
    inputs: { uv: "v_uv", frontFacing: "gl_FrontFacing" },
    vertex,
    declarations: `${into} vec2 v_uv;`,
  };
  return write(target, stage, precision, picture, [toFragment(picture.colour, alpha, precision)], ([colour]) => [
    `${target.output} = ${colour};`,
  ]);
}
