import type REGL from "regl";
import type { Uniform } from "../glsl-emit/uniform.js";
import { type ImageOptions, resolveFrame, resolveTextures } from "../runtime/frame.js";
import { checkLinks } from "./link.js";
import { whileLive } from "./loss.js";
import type { Shader } from "./shader.js";
import type { Textures } from "./textures.js";

/** The value of each uniform, by its name in the shader. */
export type UniformValues = Readonly<Record<string, unknown>>;

/** regl's types leave `destroy` out. */
export type Command = REGL.DrawCommand<REGL.DefaultContext, UniformValues> & { destroy(): void };

/** The size of the framebuffer being drawn to, which regl's types leave out too. */
export function framebufferSize(context: REGL.DefaultContext): { width: number; height: number } {
  const sized = context as REGL.DefaultContext & Record<"framebufferWidth" | "framebufferHeight", number>;
  return { width: sized.framebufferWidth, height: sized.framebufferHeight };
}

/** Compiles a shader into a command that takes its uniforms, and those named in `more`, as props. */
export function createCommand(
  regl: REGL.Regl,
  shader: Shader,
  more: readonly string[],
  config: REGL.DrawConfig,
): Command {
  const { vert = shader.vertex } = config;
  const names = [...shader.uniforms.map(({ name }) => name), "iso_rows", ...more];
  const uniforms = Object.fromEntries(names.map((name) => [name, (_: unknown, props: UniformValues) => props[name]]));
  return whileLive(regl._gl, () => {
    checkLinks(regl._gl, vert as string, shader.fragment);
    return regl({ ...config, vert, frag: shader.fragment, uniforms: { ...config.uniforms, ...uniforms } }) as Command;
  });
}

/** Checks the options of one draw. The result uploads its textures, and gives the values of its uniforms. */
export function prepareUniforms(
  caller: string,
  shader: Shader,
  options: ImageOptions<unknown>,
  textures: Textures,
): () => UniformValues {
  const frame = resolveFrame(caller, shader.needs, options);
  const uploads = resolveTextures(caller, shader.needs, options.textures, (subject, source) =>
    textures.check(subject, source),
  );
  if (shader.data)
    uploads.set(shader.data.texture, { ...textures.check(caller, shader.data.image), identity: shader.data });

  function valueFor({ holds, param = "", texture = "", type }: Uniform): unknown {
    const upload = uploads.get(texture);
    if (holds === "texture" || holds === "textureSize") {
      return upload && (holds === "texture" ? textures.upload(texture, upload) : [upload.width, upload.height]);
    }
    const values =
      holds === "zero" ? [0] : holds === "param" ? (frame.params.get(param) as number[]) : frame.inputs[holds];
    return type === "bool" ? values[0] === 1 : values.length === 1 ? values[0] : values;
  }

  return () => ({
    ...Object.fromEntries(shader.uniforms.map((uniform) => [uniform.name, valueFor(uniform)])),
    iso_rows: shader.rows && textures.rows(shader.rows),
  });
}
