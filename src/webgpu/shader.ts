import type { Picture } from "../dsl/expression/picture.js";
import type { Precision } from "../dsl/passes/lower.js";
import { block } from "../glsl-emit/lines.js";
import { paragraphs } from "../glsl-emit/targets/target.js";
import { FULL_SCREEN, leadUp, wgsl } from "../glsl-emit/targets/wgsl.js";
import { declareResources } from "../glsl-emit/wgsl/layout.js";
import { ROW_WIDTH } from "../gpu/rows.js";
import { OUTPUT, outputsOf, type Shaders, writeShaders } from "../gpu/shaders.js";

/** The picture's own resources are in group 0, as in an export, and the renderer's in group 1. */
export const TARGET = /* @__PURE__ */ wgsl();

/** `origin` is where in the image the top left corner of the attachment is, from the image's bottom left. */
const VIEW = `struct iso_View {
  origin: vec2f,
  output: f32,
}

@group(1) @binding(0) var<uniform> iso_view: iso_View;`;

const ROW_READER = `@group(1) @binding(1) var iso_rows: texture_2d<f32>;

fn iso_number(at: i32) -> f32 {
  return bitcast<f32>(pack4x8unorm(textureLoad(iso_rows, vec2i(at & ${ROW_WIDTH - 1}, at >> ${Math.log2(ROW_WIDTH)}), 0)));
}`;

const ENTRIES = `@fragment
fn iso_draw(@builtin(position) place: vec4f) -> @location(0) vec4f { return iso_shade(place); }

@fragment
fn iso_read(@builtin(position) place: vec4f) -> @location(0) vec4u { return bitcast<vec4u>(iso_shade(place)); }`;

/** The module that fills an attachment, with colours or with their bits. */
export function screenShaders(picture: Picture, precision: Precision): Shaders {
  const host = { ...TARGET, inputs: { pixel: "(iso_view.origin + vec2f(place.x, -place.y))" } };
  return writeShaders([picture.keep.not(), ...outputsOf(picture, precision)], host, precision, (program, hasRows) => {
    const [dropped, premultiplied, straight, raw] = program.results;
    const shade = block("fn iso_shade(place: vec4f) -> vec4f", [
      ...leadUp({ ...program, dropped }, "return vec4f()"),
      `if iso_view.output == ${OUTPUT.premultiplied} { return ${premultiplied}; }`,
      `if iso_view.output == ${OUTPUT.straight} { return ${straight}; }`,
      `return ${raw};`,
    ]);
    const resources = [...declareResources(program, TARGET.slots), VIEW, hasRows ? ROW_READER : ""];
    return { vertex: "", fragment: paragraphs(...resources, ...program.definitions, shade, FULL_SCREEN, ENTRIES) };
  });
}
