import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { render } from "isoshade";
import { encodePNG } from "isoshade/node";
import { PNG } from "pngjs";
import { it } from "vitest";
import { bundle } from "../../scripts/bundle.js";
import { ROOT } from "../support/cli.js";
import { differingPixels } from "../support/compare.js";
import { onOneDriver } from "../support/gpu.js";
import { until } from "../support/until.js";
import { BACKGROUND, SIZE, texturesAt } from "./images.js";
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

onOneDriver("the manual's code", (gpu) => {
  it.each(HOSTS)("draws the CPU's image in %s, at pixel ratios 1 and 2", async (host, code) => {
    const entry = join(FOLDER, `${host.replace(/\W/g, "")}.js`);
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(entry, code.replace("./picture.js", "../../test/hosts/picture.ts"));
    const script = await bundle(entry);
    for (const ratio of [1, 2]) {
      const size = { width: SIZE.width * ratio, height: SIZE.height * ratio };
      const textures = texturesAt(size);
      const files = {
        "": PAGE,
        "app.js": script,
        "main.png": encodePNG(textures.main),
        "photo.png": encodePNG(textures.photo),
      };
      const page = await gpu.newPage({ viewport: SIZE, deviceScaleFactor: ratio });
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.message));
      await page.context().route("**/*", (route) => {
        const name = new URL(route.request().url()).pathname.slice(1);
        const contentType = { js: "text/javascript", png: "image/png" }[name.split(".")[1]] ?? "text/html";
        return name in files
          ? route.fulfill({ body: Buffer.from(files[name]), contentType: `${contentType}; charset=utf-8` })
          : route.abort();
      });
      await page.goto("http://localhost/");
      const expected = render(picture.over(BACKGROUND), { ...size, time: 1, params: { radius: 0.6 }, textures });
      const strays = async () => [
        ...errors,
        differingPixels(PNG.sync.read(await page.screenshot({ path: `${entry}.png` })).data, expected.data, 3),
      ];
      await until(strays, 300).toEqual([0]);
      await page.close();
    }
  });
});
