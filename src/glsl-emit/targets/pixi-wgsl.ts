import { block } from "../lines.js";
import { declareResources, layOut } from "../wgsl/layout.js";
import { pixiFilter } from "./pixi.js";
import { paragraphs, type Target } from "./target.js";
import { leadUp, WGSL_HOST } from "./wgsl.js";

// The filter of `pixi.ts`, for PixiJS on WebGPU. Group 0 is PixiJS's own.

const SLOTS = { group: 1, variable: "uniforms", struct: "Uniforms" };

const GLOBALS = ["uInputSize", "uInputPixel", "uInputClamp", "uOutputFrame", "uGlobalFrame", "uOutputTexture"];

const HEADER = paragraphs(
  block(
    "struct GlobalFilterUniforms",
    GLOBALS.map((name) => `${name}: vec4f,`),
  ),
  `@group(0) @binding(0) var<uniform> gfu: GlobalFilterUniforms;
@group(0) @binding(1) var uTexture: texture_2d<f32>;
@group(0) @binding(2) var uSampler: sampler;`,
).trimEnd();

const VERTEX = `struct Varyings {
  @builtin(position) place: vec4f,
  @location(0) textureCoord: vec2f,
}

@vertex
fn mainVertex(@location(0) aPosition: vec2<f32>) -> Varyings {
  let share = (gfu.uOutputFrame.xy + aPosition * gfu.uOutputFrame.zw) / gfu.uOutputTexture.xy;
  let place = vec4f((share * 2.0 - 1.0) * vec2f(1.0, gfu.uOutputTexture.z), 0.0, 1.0);
  return Varyings(place, aPosition * gfu.uOutputFrame.zw * gfu.uInputSize.zw);
}`;

export const pixiWgsl: Target = {
  ...WGSL_HOST,
  ...pixiFilter("gfu.", "vec2f", "textureCoord"),
  block: { variable: SLOTS.variable, prefix: "u_" },
  taken: [
    ...[SLOTS.variable, SLOTS.struct, "GlobalFilterUniforms", "gfu", "uTexture", "uSampler"],
    ...["Varyings", "textureCoord", "mainVertex", "mainFragment"],
  ],
  layOut: (uniforms) => layOut(uniforms, SLOTS),
  write: (parts) =>
    paragraphs(
      HEADER,
      ...declareResources(parts, SLOTS),
      ...parts.definitions,
      VERTEX,
      block("@fragment\nfn mainFragment(@location(0) textureCoord: vec2f) -> @location(0) vec4f", [
        ...leadUp(parts),
        `return ${parts.colour};`,
      ]),
    ),
};
