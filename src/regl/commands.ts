import type REGL from "regl";
import type { Uniform } from "../glsl-emit/uniform.js";
import { type ImageOptions, resolveFrame, resolveTextures } from "../runtime/frame.js";
import { checkLinks } from "./link.js";
import { whileLive } from "./loss.js";
import type { Shader, Shaders } from "./shader.js";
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

/** One draw, with its options checked. */
export interface Draw {
  /** The one for the formats of its textures. */
  readonly shader: Shader;
  /** Uploads its textures, and gives the values of its uniforms. */
  uniforms(): UniformValues;
}

/** Checks the options of one draw. */
export function prepareDraw(
  caller: string,
  shaders: Shaders,
  options: ImageOptions<unknown>,
  textures: Textures,
): Draw {
  const frame = resolveFrame(caller, shaders.needs, options);
  const uploads = resolveTextures(caller, shaders.needs, options.textures, (subject, source) =>
    textures.check(subject, source),
  );
  const shader = shaders.get(uploads);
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

  const uniforms = (): UniformValues => ({
    ...Object.fromEntries(shader.uniforms.map((uniform) => [uniform.name, valueFor(uniform)])),
    iso_rows: shader.rows && textures.rows(shader.rows),
  });
  return { shader, uniforms };
}
