import type { Uniform } from "../glsl-emit/uniform.js";
import { type Frame, type ImageOptions, resolveFrame, resolveTextures } from "../runtime/frame.js";
import type { Shader, Shaders } from "./shaders.js";
import type { Checker, Upload } from "./sources.js";

/** One draw, with its options checked. */
export interface Draw {
  /** The one for the formats of its textures. */
  readonly shader: Shader;
  readonly uploads: ReadonlyMap<string, Upload>;
  /** The value of any uniform but a texture. */
  numbersOf(uniform: Uniform): readonly number[];
}

/** The value in one frame of a uniform that has nothing to do with textures. */
export function numbersIn(frame: Frame, { holds, param = "" }: Uniform): readonly number[] {
  if (holds === "param") return frame.params.get(param) as number[];
  return holds === "zero" ? [0] : frame.inputs[holds as "time"];
}

/** Checks the options of one draw. */
export function prepareDraw(caller: string, shaders: Shaders, options: ImageOptions<unknown>, textures: Checker): Draw {
  const frame = resolveFrame(caller, shaders.needs, options);
  const uploads = resolveTextures(caller, shaders.needs, options.textures, (subject, source) =>
    textures.check(subject, source),
  );
  const shader = shaders.get(uploads);
  if (shader.data)
    uploads.set(shader.data.texture, { ...textures.check(caller, shader.data.image), identity: shader.data });
  function numbersOf(uniform: Uniform): readonly number[] {
    const upload = uploads.get(uniform.texture ?? "");
    return upload ? [upload.width, upload.height] : numbersIn(frame, uniform);
  }
  return { shader, uploads, numbersOf };
}
