import { ShaderError } from "../gpu/errors.js";

/** Throws unless the shaders link. regl would leak them on a failure, and its small build would not notice one. */
export function checkLinks(gl: WebGLRenderingContext, vertex: string, fragment: string): void {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].map((source, at) => {
    const shader = gl.createShader(at === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  const linked: boolean = gl.getProgramParameter(program, gl.LINK_STATUS);
  const logs = linked ? [] : [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
  for (const shader of shaders) gl.deleteShader(shader);
  gl.deleteProgram(program);
  if (!linked) throw new ShaderError(logs.filter(Boolean).join("\n").replaceAll("\0", "").trim(), fragment);
}
