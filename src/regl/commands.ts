import type REGL from "regl";
import type { Uniform } from "../glsl-emit/uniform.js";
import type { Draw } from "../gpu/draw.js";
import type { Shader } from "../gpu/shaders.js";
import type { Upload } from "../gpu/sources.js";
import { checkLinks } from "./link.js";
import { whileLive } from "./loss.js";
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

/** Uploads the textures of a draw, and gives the values of its uniforms. */
export function uniformsOf({ shader, uploads, numbersOf }: Draw, textures: Textures): UniformValues {
  function valueFor(uniform: Uniform): unknown {
    const { holds, texture = "", type } = uniform;
    if (holds === "texture") return textures.upload(texture, uploads.get(texture) as Upload);
    const values = numbersOf(uniform);
    return type === "bool" ? values[0] === 1 : values.length === 1 ? values[0] : values;
  }
  return {
    ...Object.fromEntries(shader.uniforms.map((uniform) => [uniform.name, valueFor(uniform)])),
    iso_rows: shader.rows && textures.upload("rows", shader.rows),
  };
}
