import { cached } from "../collections.js";
import type { Picture } from "../dsl/expression/picture.js";
import type { Program } from "../dsl/ir/lowered.js";
import type { Handle } from "../dsl/ir/node.js";
import { withCells } from "../dsl/passes/cells.js";
import { inLaps } from "../dsl/passes/laps.js";
import type { Precision } from "../dsl/passes/lower.js";
import { type Needs, survey } from "../dsl/passes/survey.js";
import { type Alpha, toFragment } from "../dsl/picture/output.js";
import type { Host } from "../glsl-emit/host.js";
import { type Written, writeProgram } from "../glsl-emit/shader-writer.js";
import { withMain } from "../glsl-emit/targets/target.js";
import { type WebGLTarget as Target, webgl1, webgl2 } from "../glsl-emit/targets/webgl.js";
import { type Formats, keyOfFormats } from "../runtime/texture.js";
import { ROW_READER, rowsInTexture, rowTexels } from "./rows.js";

/**
 * What the shader writes, as the value of `iso_output`. One program serves them all, so a picture compiles once.
 * From `bits` on come the bits of each raw channel, since regl has no float framebuffers on WebGL2.
 */
export const OUTPUT = { premultiplied: 0, straight: 1, bits: 2 } as const;

/** A picture's shaders, with what they need. */
export interface Shader extends Pick<Written, "uniforms" | "data"> {
  readonly vertex: string;
  readonly fragment: string;
  /** The texels of `iso_rows`, if it has rows of data. */
  readonly rows?: Uint8Array;
}

/** A picture's shader for each set of formats that its textures have come in. */
export interface Shaders {
  readonly needs: Needs;
  readonly written: ReadonlyMap<string, Shader>;
  /** By default, for textures of bytes. */
  get(formats?: Formats): Shader;
}

export const targetOf = (gl: WebGLRenderingContext): Target => ("texStorage2D" in gl ? webgl2 : webgl1);

/** Where a shader gets its point from, and the declarations that this takes. */
interface Stage extends Pick<Host, "point" | "inputs" | "isSided"> {
  readonly vertex: string;
  readonly declarations: string;
}

/** Cells need long tables, and so a shader that keeps its rows in a texture. */
const tune = (program: Program): Program => inLaps(withCells(program));

function write(
  target: Target,
  stage: Stage,
  precision: Precision,
  { keep }: Picture,
  colours: readonly Handle[],
  ending: (codes: string[]) => string[],
): Shaders {
  const host = { ...target, ...stage, taken: [target.output, "v_uv"], sampler: () => ({ isTopFirst: true }) };
  const roots = [keep.not(), ...colours].map((root) => root.node);

  function writeFor(formats: Formats): Shader {
    const numbers: number[] = [];
    const readRow = target.dialect.hasIntegers ? rowsInTexture(numbers) : undefined;
    const program = writeProgram(roots, host, {
      precision,
      packingOf: (name) => formats.get(name)?.packing,
      readRow,
      tune: readRow && tune,
      allowsData: true,
    });
    const [dropped, ...codes] = program.results;
    const rows = numbers.length > 0 ? rowTexels(numbers) : undefined;
    const header = [target.header, stage.declarations, ...(rows ? [ROW_READER] : [])].join("\n");
    const fragment = withMain(header, { ...program, dropped }, ...ending(codes));
    return { vertex: stage.vertex, fragment, rows, uniforms: program.uniforms, data: program.data };
  }

  const [needs, written] = [survey(roots), new Map<string, Shader>()];
  const bytes: Formats = new Map(Array.from(needs.textures, (name) => [name, {}]));
  return { needs, written, get: (formats = bytes) => cached(written, keyOfFormats(formats), () => writeFor(formats)) };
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
  const { colour } = picture;
  const colours = [toFragment(colour, "premultiplied", precision), toFragment(colour, "straight", precision), colour];
  return write(target, stage, precision, picture, colours, ([premultiplied, straight, raw]) => {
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
