import type { Param } from "../dsl/ir/parts.js";
import { checkOptions, reject } from "../dsl/validate/check.js";
import type { Compiled } from "../glsl-emit/index.js";
import type { Layout, Uniform } from "../glsl-emit/uniform.js";
import { numbersIn } from "../gpu/draw.js";
import { type ImageOptions, resolveFrame } from "../runtime/frame.js";

/** The bytes of a uniform buffer. The one int in it is zero, as a float's zero is. */
export function toBuffer(
  { uniforms, uniformBytes }: Layout,
  numbersOf: (uniform: Uniform) => readonly number[],
): ArrayBuffer {
  const floats = new Float32Array(uniformBytes / 4);
  for (const uniform of uniforms) if (uniform.offset !== undefined) floats.set(numbersOf(uniform), uniform.offset / 4);
  return floats.buffer;
}

/**
 * The contents of the uniform buffer of a shader from `compile`, for one frame. The size is 512×512 by default, and params
 * that are left out keep their defaults.
 *
 * @example
 * device.queue.writeBuffer(buffer, 0, packUniforms(compiled, { time: 2, params: { radius: 0.4 } }));
 */
export function packUniforms(compiled: Compiled, options: Partial<Omit<ImageOptions, "textures">> = {}): ArrayBuffer {
  if (compiled?.uniformBytes === undefined)
    reject("packUniforms: the first argument", 'the result of compile(source, { target: "wgsl" })', compiled);
  checkOptions("packUniforms", options, ["width", "height", "time", "mouse", "params"]);
  const params = compiled.uniforms.flatMap(({ param, type, default: initial }) =>
    param === undefined ? [] : ({ name: param, type, initial: [initial].flat().map(Number) } as Param),
  );
  const needs = { params: new Map(params.map((param) => [param.name, param])) };
  const frame = resolveFrame("packUniforms", needs, { width: 512, height: 512, ...options });
  return toBuffer(compiled as Layout, (uniform) => numbersIn(frame, uniform));
}
