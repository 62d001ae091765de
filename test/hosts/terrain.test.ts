import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { bundle } from "../../scripts/bundle.js";
import { ROOT } from "../support/cli.js";
import { onEachDriver } from "../support/gpu.js";
import { backendOf, errorsIn, inWebGPUBrowser, visit } from "../support/site.js";
import { until } from "../support/until.js";

const FOLDER = join(ROOT, ".scratch/hosts");
const manual = readFileSync(join(ROOT, "docs/hosts.md"), "utf8");
const codeFor = (title) => manual.split(`## ${title}\n`)[1].match(/```js\n(.*?)```/s)[1];

/** Draws each vertex of the manual's terrain as one pixel, which holds the bits of the height that it was given. */
const PROBE = `
window.heights = () => {
  const material = new THREE.ShaderMaterial({
    vertexShader: vertexShader
      .replace("out float", "flat out float")
      .replace(/gl_Position = .*/, "gl_PointSize = 1.0; gl_Position = vec4((vec2(gl_VertexID % 64, gl_VertexID / 64) + 0.5) / 32.0 - 1.0, 0.0, 1.0);"),
    fragmentShader: "flat in float vHeight; void main() { gl_FragColor = vec4(uvec4(floatBitsToUint(vHeight)) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; }",
  });
  const [target, bytes] = [new THREE.WebGLRenderTarget(64, 64), new Uint8Array(4 * 64 * 64)];
  renderer.setRenderTarget(target);
  renderer.render(new THREE.Points(geometry.clone().setIndex(null), material), camera);
  renderer.readRenderTargetPixels(target, 0, 0, 64, 64, bytes);
  renderer.setRenderTarget(null);
  const places = geometry.attributes.position.array.filter((_, at) => at % 3 !== 1);
  return [new Float32Array(bytes.buffer), ground.each(places)].map((heights) => [...heights]);
};`;

/** The same on WebGPU, where the height is that of the position which the manual's material gives. */
const NODE_PROBE = `
import { vec2, vec4, vertexIndex } from "three/tsl";
window.heights = async () => {
  const probe = new THREE.NodeMaterial();
  probe.vertexNode = vec4(vec2(vertexIndex.mod(64), vertexIndex.div(64)).add(0.5).div(32).sub(1).mul(vec2(1, -1)), 0, 1);
  probe.fragmentNode = vec4(material.positionNode.y.toVarying().setInterpolation("flat"), 0, 0, 1);
  const target = new THREE.RenderTarget(64, 64, { type: THREE.FloatType });
  await renderer.init();
  renderer.setRenderTarget(target);
  renderer.render(new THREE.Points(terrain.geometry.clone().setIndex(null), probe), camera);
  renderer.setRenderTarget(null);
  const floats = await renderer.readRenderTargetPixelsAsync(target, 0, 0, 64, 64);
  const places = terrain.geometry.attributes.position.array.filter((_, at) => at % 3 !== 1);
  return [floats.filter((_, at) => at % 4 === 0), ground.each(places)].map((heights) => [...heights]);
};`;

const drawsTerrain = (title, probe, backend) => (gpu) =>
  it("is drawn by three.js, with the CPU's very heights at its 4,096 vertices", async () => {
    const entry = join(FOLDER, `terrain${backend}.js`);
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(entry, codeFor(title) + probe);
    const page = await gpu.newPage({ viewport: { width: 320, height: 200 } });
    const errors = errorsIn(page);
    await visit(page, {
      "": '<body style="margin: 0"><canvas></canvas><script type="module" src="app.js"></script>',
      "app.js": await bundle(entry),
    });
    await page.waitForFunction(() => window.heights);
    const [onGpu, onCpu] = await page.evaluate(() => heights());
    expect(errors).toEqual([]);
    expect(new Set(onCpu).size).toBeGreaterThan(4000);
    expect(onGpu).toEqual(onCpu);
    const showsBall = async () =>
      new Uint32Array(
        Uint8Array.from(PNG.sync.read(await page.screenshot({ path: `${entry}.png` })).data).buffer,
      ).includes(0xff0000ff);
    await until(showsBall, 300).toBe(true);
    expect([...errors, await backendOf(page)]).toEqual([backend]);
    await page.close();
  });

onEachDriver("the manual's terrain", drawsTerrain("A terrain in three.js", PROBE, "WebGL"));
inWebGPUBrowser("the manual's terrain", drawsTerrain("A terrain on WebGPU", NODE_PROBE, "WebGPU"));
