import { toGLSL } from "isoshade";
import { launch } from "../scripts/browser.js";
import { SIZE, timeOnCpu } from "./cpu.js";
import { HAND_GLSL } from "./hand-glsl.js";
import { SCENE_NAMES, SCENES, TIME } from "./scenes.js";
import { geometricMean, median, ms, table, times } from "./timing.js";

/** Runs in the page. It draws the shaders by turns, and gives the times of each and a sample of its pixels. */
function race({ shaders, size, time }: { shaders: string[]; size: number; time: number }) {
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
  for (const end = performance.now() + 2000; performance.now() < end; ) {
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

export async function glsl(): Promise<void> {
  for (const driver of ["SwiftShader", "llvmpipe"] as const) {
    const browser = await launch(driver);
    const page = await browser.newPage();
    const results: { name: string; hand: number; native: number; exact: number }[] = [];
    for (const name of SCENE_NAMES) {
      const shaders = [HAND_GLSL[name], toGLSL(SCENES[name](), { precision: "native" }), toGLSL(SCENES[name]())];
      const drawn = await page.evaluate(race, { shaders, size: SIZE, time: TIME });
      // The hand-written ones take one sample, so a few of their edge pixels are off.
      if (drawn.some(({ row }) => row.filter((byte, at) => Math.abs(byte - drawn[0].row[at]) > 8).length > SIZE / 20))
        throw new Error(`The three shaders for ${name} draw different pictures.`);
      const [hand, native, exact] = drawn.map((each) => median(each.times));
      results.push({ name, hand, native, exact });
    }
    await browser.close();
    const ratios = results.map(({ hand, native, exact }) => [native / hand, exact / native]);
    table(
      [driver, "By hand", "Native", "Exact", "Native ÷ by hand", "Exact ÷ native"],
      [
        ...results.map(({ name, hand, native, exact }, at) => [
          name,
          ...[hand, native, exact].map(ms),
          ...ratios[at].map(times),
        ]),
        ["Geometric mean", "", "", "", ...[0, 1].map((at) => times(geometricMean(ratios.map((pair) => pair[at]))))],
      ],
    );
    if (driver !== "SwiftShader") continue;
    const [ours, theirs] = [await timeOnCpu("circles"), results[SCENE_NAMES.indexOf("circles")].native];
    table(
      ["Scene", "isoshade, one thread", "SwiftShader, native", "Speed-up"],
      [["circles", ms(ours), ms(theirs), times(theirs / ours)]],
    );
  }
}
