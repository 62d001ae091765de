import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { discardIf, render, uv, vec4 } from "isoshade";
import { encodePNG } from "isoshade/node";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { bundle } from "../../scripts/bundle.js";
import { ROOT } from "../support/cli.js";
import { differingPixels } from "../support/compare.js";
import { onOneDriverAsShipped } from "../support/gpu.js";
import { backendOf, errorsIn, inWebGPUBrowser, visit } from "../support/site.js";
import { until } from "../support/until.js";
import { BACKGROUND, SIZE, texturesAt } from "./images.js";
import { lettered } from "./nodes.js";
import picture from "./picture.js";

const FOLDER = join(ROOT, ".scratch/hosts");
const manual = readFileSync(join(ROOT, "docs/hosts.md"), "utf8");
const codeFor = (host) => manual.split(`## ${host}\n`)[1].match(/```js\n(.*?)```/s)[1];

const HOSTS = [
  ...["three.js", "PixiJS", "p5.js", "glslCanvas"].map((host) => [host, codeFor(host)]),
  ["three.js, raw", codeFor("three.js").replace("ShaderMaterial({", "RawShaderMaterial({ glslVersion: THREE.GLSL3,")],
];

const PAGE = `<body style="margin: 0; overflow: hidden; background: ${BACKGROUND}">
<canvas style="display: block; width: 100vw; height: 100vh"></canvas><script type="module" src="app.js"></script>`;

async function scriptOf(name, code) {
  const entry = join(FOLDER, `${name.replace(/\W/g, "")}.js`);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(entry, code.replace(/"\.\/(picture|nodes)\.js"/, '"../../test/hosts/$1.ts"'));
  return { code: await bundle(entry), path: `${entry}.png` };
}

/** Runs a script until the page shows a picture. */
async function expectShown(gpu, script, backend, { shown = picture, params = { radius: 0.6 }, ratio = 1 } = {}) {
  const size = { width: SIZE.width * ratio, height: SIZE.height * ratio };
  const textures = texturesAt(size);
  const page = await gpu.newPage({ viewport: SIZE, deviceScaleFactor: ratio });
  const errors = errorsIn(page);
  await visit(page, {
    "": PAGE,
    "app.js": script.code,
    "main.png": encodePNG(textures.main),
    "photo.png": encodePNG(textures.photo),
  });
  const expected = render(shown.over(BACKGROUND), { ...size, time: 1, params, textures });
  const strays = async () =>
    differingPixels(PNG.sync.read(await page.screenshot({ path: script.path })).data, expected.data, 3);
  await until(async () => (errors.length > 0 ? 0 : strays()), 300).toBe(0);
  expect([...errors, await backendOf(page)]).toEqual([backend]);
  await page.close();
}

onOneDriverAsShipped("the manual's code", (gpu) => {
  it.each(HOSTS)("draws the CPU's image in %s, at pixel ratios 1 and 2", async (host, code) => {
    const script = await scriptOf(host, code);
    for (const ratio of [1, 2]) await expectShown(gpu, script, "WebGL", { ratio });
  });

  it("for PixiJS on WebGPU draws it too in a browser that has none", async () => {
    await expectShown(gpu, await scriptOf("PixiJS fallback", codeFor("PixiJS on WebGPU")), "WebGL");
  });
});

/** The manual's code with some parts replaced, each of which must be there. */
const edited = (host, ...changes) =>
  changes.reduce((code, [part, replacement]) => {
    expect(code).toMatch(part);
    return code.replace(part, replacement);
  }, codeFor(host));

inWebGPUBrowser("the manual's code", (gpu) => {
  it.each(["three.js on WebGPU", "PixiJS on WebGPU"])("draws the CPU's image in %s, at pixel ratio 2", async (host) => {
    await expectShown(gpu, await scriptOf(host, codeFor(host)), "WebGPU", { ratio: 2 });
  });

  it("takes two pictures and two fns in one three.js material, with data, a bool and a texture in a fn", async () => {
    const nodes = `
      const { data, fragment } = compile(lettered, { target: "tsl" });
      const table = Object.assign(new THREE.DataTexture(data.image.data, data.image.width, data.image.height), { flipY: true, needsUpdate: true });
      const given = {
        uv: uv(), frontFacing, u_resolution: screenSize, u_size: 5, u_isBlurred: uniform(1), u_ink: vec3(1, 0.8, 0.1), u_shift: vec2(0.1, 0.3),
        u_main: texture(await loader.loadAsync("main.png")), u_photo: texture(await loader.loadAsync("photo.png")), [data.name]: texture(table),
      };
      const second = wgslFn(toWGSL(sided, { target: "tsl", prefix: "second", params: { blue: 1 } }));
      const [half, quarter] = dimmers.map((dim, at) => wgslFn(toWGSL(dim, { target: "tsl", prefix: "dim" + at, precision: "native" })));
      material.colorNode = mix(wgslFn(fragment)({ ...given }), second({ ...given }), half(quarter(uv().x)).step(0.1));`;
    const code = edited(
      "three.js on WebGPU",
      ["{ compile }", "{ compile, toWGSL }"],
      ["screenSize,", "frontFacing, mix, screenSize, vec2, vec3,"],
      [/import picture .*/, 'import { dimmers, lettered, sided } from "./nodes.js";'],
      [/const shade = .*/, ""],
      [/material\.colorNode = .*?\n\}\);/s, nodes],
    );
    const shown = discardIf(uv.x.lessThan(0.8).select(lettered, vec4(uv, 1, 1)), uv.x.lessThan(0.2));
    await expectShown(gpu, await scriptOf("three.js nodes", code), "WebGPU", { shown, params: {} });
  });

  it("takes a PixiJS filter with data, a bool and vectors", async () => {
    const code = edited(
      "PixiJS on WebGPU",
      [
        /import picture .*/,
        'import { lettered as picture } from "./nodes.js";\nimport { BufferImageSource } from "pixi.js";',
      ],
      ["source, uniforms }", "source, uniforms, data }"],
      [
        "resources: {",
        '$& [data.name]: new BufferImageSource({ ...data.image, resource: data.image.data, format: "rgba8unorm" }),',
      ],
    );
    await expectShown(gpu, await scriptOf("PixiJS data", code), "WebGPU", { shown: lettered, params: {} });
  });
});
