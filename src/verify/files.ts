import { toPicture } from "../dsl/picture/discard.js";
import { toFragment } from "../dsl/picture/output.js";
import { writeProgram } from "../glsl-emit/shader-writer.js";
import { withMain } from "../glsl-emit/targets/target.js";
import { webgl2 } from "../glsl-emit/targets/webgl.js";
import { bake, render } from "../index.js";
import { resolveFrame } from "../runtime/frame.js";
import type { Case } from "./cases.js";

/** From the bottom up: the picture's bytes, and then the bits of each of its four floats. */
const BANDS = 5;

/** A case for a checker that has only OpenGL and compares bytes: a shader, its size and uniforms, and the bytes. */
export function caseAsFiles({ picture, options }: Case): Record<"frag" | "json" | "rgba", string | Uint8Array> {
  const { width, height } = options;
  const colour = toPicture("verify: a picture", picture).flattened;
  const host = { ...webgl2, inputs: { pixel: `vec2(gl_FragCoord.x, int(gl_FragCoord.y) % ${height})` } };
  const program = writeProgram([colour.node, toFragment(colour, "straight", "exact").node], host, {
    precision: "exact",
  });
  const [floats, bytes] = program.results;
  const frag = withMain(
    webgl2.header,
    { ...program, dropped: "false" },
    `int iso_band = int(gl_FragCoord.y) / ${height};`,
    `float iso_value = (${floats})[max(iso_band - 1, 0)];`,
    "uvec4 iso_bits = uvec4(iso_value == 0.0 ? 0u : floatBitsToUint(iso_value));",
    `fragColor = iso_band == 0 ? ${bytes} : vec4(iso_bits >> uvec4(0, 8, 16, 24) & 255u) / 255.0;`,
  );

  const { inputs, params } = resolveFrame("verify", program.needs, options);
  const uniforms = program.uniforms.flatMap(({ name, holds, param = "" }) =>
    holds === "zero" ? [] : [[name, params.get(param) ?? inputs[holds as keyof typeof inputs]]],
  );
  const json = JSON.stringify({ width, height: BANDS * height, uniforms: Object.fromEntries(uniforms) });

  const [values, area] = [bake(colour, options).data, width * height];
  const planes = new Float32Array(BANDS * area).map((_, at) => values[(at % area) * 4 + 3 - Math.floor(at / area)]);
  const rgba = new Uint8Array(planes.buffer);
  rgba.set(render(colour, options).data, 4 * 4 * area);
  return { frag, json, rgba };
}
