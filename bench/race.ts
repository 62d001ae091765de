/** Runs in the page. It draws the shaders by turns, and gives the times of each and a sample of its pixels. */
export function race({
  shaders,
  size,
  time,
  seconds = 2,
}: {
  shaders: string[];
  size: number;
  time: number;
  seconds?: number;
}) {
  const gl = new OffscreenCanvas(size, size).getContext("webgl2", { antialias: false }) as WebGL2RenderingContext;
  const vertex =
    "#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }";
  const entries = shaders.map((fragment) => {
    const program = gl.createProgram();
    for (const [at, source] of [vertex, fragment].entries()) {
      const shader = gl.createShader(at ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER) as WebGLShader;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.uniform2f(gl.getUniformLocation(program, "u_resolution"), size, size);
    gl.uniform1f(gl.getUniformLocation(program, "u_time"), time);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const row = new Uint8Array(4 * size);
    gl.readPixels(0, Math.floor(size * 0.6), size, 1, gl.RGBA, gl.UNSIGNED_BYTE, row);
    return { program, row: [...row], times: [] as number[] };
  });
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) {
    for (const { program, times } of entries) {
      const start = performance.now();
      gl.useProgram(program);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      times.push(performance.now() - start);
    }
  }
  return entries.map(({ row, times }) => ({ row, times }));
}
