import { once } from "node:events";
import { chmodSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { render, texture, uv } from "isoshade";
import { encodePNG } from "isoshade/node";
import { expect, it, onTestFinished, vi } from "vitest";
import { DRIVERS, environmentFor, findBrowser, launch } from "../../scripts/browser.js";
import { bundle } from "../../scripts/bundle.js";
import { openHidden, VULKAN } from "../../src/cli/chrome.js";
import { once as lazily } from "../../src/collections.js";
import { conformanceCases } from "../../src/verify/cases.js";
import { ROOT, workspace } from "../support/cli.js";
import { expectIdentical } from "../support/compare.js";
import { NO_PAINTING, onOneDriver } from "../support/gpu.js";
import { randomImage } from "../support/stacks.js";
import { addressIn, until } from "../support/until.js";
import { expectShown, visitor } from "./page.js";

/** The script of verify's page with no gallery, which the CPU would draw in full even for a driver that refuses it. */
const withoutGallery = lazily(() =>
  bundle(join(ROOT, "playground/verify.ts"), [
    { find: "./gallery.js", replacement: join(ROOT, "test/playground/no-gallery.ts") },
  ]),
);

onOneDriver("the command line's pages", (gpu) => {
  it("preview shows a file with its imports, follows each save, and serves nothing else", async () => {
    const photo = randomImage(4, 3, 2, true);
    const { start, path } = workspace({
      "my picture.ts": `import { param, texture } from "isoshade";\nimport { shade } from "./shade.js";\nexport default texture("photo").sample().rgb.mul(shade).mul(param("gain", 1));`,
      "shade.ts": "export const shade = 0.5;",
      "photo.png": encodePNG(photo),
    });
    const url = await addressIn(
      start("preview", "my picture.ts", "--texture", "photo=photo.png", "--param", "gain=0.5"),
    );
    const page = await (await visitor(gpu.page.context().browser())).newPage();
    const shaded = (shade) => (size) =>
      render(texture("photo").sample().rgb.mul(shade).mul(0.5), { ...size, textures: { photo } });
    await page.goto(url);
    await expectShown(page, shaded(0.5));

    writeFileSync(path("shade.ts"), "export const shade = missing;");
    await until(() => page.getByRole("alert").textContent()).toMatch(/missing is not defined\s+at shade\.ts:1/);
    await page.reload();
    await expectShown(page, shaded(0.5));
    writeFileSync(path("shade.ts"), 'import { uv } from "isoshade";\nexport const shade = uv.x;');
    await expectShown(page, shaded(uv.x));

    expect(new URL(url).hostname).toBe("127.0.0.1");
    for (const other of ["/", "/events", "..%2Findex.js", "shade.ts"])
      expect((await fetch(new URL(other, url))).status).toBe(404);
  });

  it("preview says that a save has not finished, and shows its picture if it does", async () => {
    const { start, path } = workspace({
      "a.ts":
        'import { readdirSync } from "node:fs";\nwhile (readdirSync(".").length < 2) await new Promise((done) => setTimeout(done, 50));\nexport default 0.5;',
    });
    const command = start("preview", "a.ts");
    const page = await (await visitor(gpu.page.context().browser())).newPage();
    await page.goto(await addressIn(command));
    for (const said of [() => page.getByRole("alert").textContent(), () => command.output])
      await until(said).toMatch(/a\.ts is still running after 5 seconds/);
    writeFileSync(path("go"), "");
    await expectShown(page, (size) => render(0.5, size));
    expect(await page.getByText(/still running/).isVisible()).toBe(false);
  });

  /** What `verify` says of a driver that `tamper` has changed. */
  async function verifyWith(tamper, flags = [], browser = gpu.page.context().browser()) {
    const command = workspace().start("verify", "--manual", ...flags);
    const page = await (await visitor(browser)).newPage();
    const body = await withoutGallery();
    await page.route("**/verify-*.js", (route) => route.fulfill({ body, contentType: "text/javascript" }));
    await page.addInitScript(tamper);
    await page.goto(await addressIn(command));
    return [await command.status, command.output];
  }

  async function withWebGPU() {
    const browser = await launch(gpu.driver, [NO_PAINTING, "--enable-unsafe-webgpu"]);
    onTestFinished(() => browser.close());
    return browser;
  }

  it("verify names the driver and the first operation that differs, and a lost context is no difference", async () => {
    // This driver's division is one ulp out. Every later case is refused, which is quicker than drawing it.
    const outcome = await verifyWith(() => {
      delete Navigator.prototype.gpu;
      const { shaderSource } = WebGL2RenderingContext.prototype;
      let count = 0;
      WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
        shaderSource.call(this, shader, ++count > 24 ? "" : source.replace("(e << 23) + q,", "(e << 23) + q + 1,"));
        if ([1, 8, 9].includes(count)) this.getExtension("WEBGL_lose_context").loseContext();
      };
    });
    expect(outcome).toEqual([
      1,
      expect.stringMatching(
        /WebGL driver: \w.*\n\d+ of \d+ cases differ\. The first is div\(float, float\): the float of r at pixel.*\n\nThere is no WebGPU here/,
      ),
    ]);
  });

  it("verify --api webgpu reports a difference that only WebGPU has, and a lost device is no difference", async () => {
    // As above: division is one ulp out, and later cases are refused.
    function tamper() {
      // The first request fails, as it does in a browser that has just started.
      navigator.gpu.requestAdapter = async () => delete navigator.gpu.requestAdapter && null;
      const { createShaderModule } = GPUDevice.prototype;
      let count = 0;
      GPUDevice.prototype.createShaderModule = function ({ code }) {
        if (++count > 5) throw new Error("Refused");
        if ([1, 3].includes(count)) this.destroy();
        return createShaderModule.call(this, { code: code.replace("(e << 23) + q,", "(e << 23) + q + 1,") });
      };
    }
    expect(await verifyWith(tamper, ["--api", "webgpu"], await withWebGPU())).toEqual([
      1,
      expect.stringMatching(
        /^Open this.*\nWebGPU driver: \w.*\n\d+ of \d+ cases differ\. The first is div\(float, float\): the float of r/,
      ),
    ]);
  });

  it("verify --api webgpu is an error where there is none", async () => {
    const outcome = await verifyWith(() => delete Navigator.prototype.gpu, ["--api", "webgpu"]);
    expect(outcome).toEqual([1, expect.stringMatching(/\nerror: There is no WebGPU to check here/)]);
  });

  it("verify gives no verdict on a driver that keeps losing its context", async () => {
    const outcome = await verifyWith(() => {
      delete Navigator.prototype.gpu;
      WebGL2RenderingContext.prototype.readPixels = function () {
        this.getExtension("WEBGL_lose_context")?.loseContext();
      };
    });
    expect(outcome).toEqual([1, expect.stringMatching(/\nerror: The WebGL context keeps being lost at add\(.*\n$/)]);
  });

  it("verify gives no verdict on a driver that the browser replaces half way", async () => {
    const outcome = await verifyWith(() => {
      delete Navigator.prototype.gpu;
      const { getParameter, linkProgram } = WebGL2RenderingContext.prototype;
      const UNMASKED_RENDERER = 0x9246;
      let links = 0;
      Object.assign(WebGL2RenderingContext.prototype, {
        linkProgram(program) {
          linkProgram.call(this, program);
          if (++links === 5) this.getExtension("WEBGL_lose_context").loseContext();
        },
        getParameter(name) {
          return name === UNMASKED_RENDERER ? (links < 5 ? "Card" : "Fallback") : getParameter.call(this, name);
        },
      });
    });
    expect(outcome).toEqual([1, expect.stringMatching(/\nerror: The browser gave up Card for Fallback at /)]);
  });

  it("verify does not wait for a page that has gone", async () => {
    const command = workspace().start("verify", "--manual");
    const page = await (await visitor(gpu.page.context().browser())).newPage();
    await page.goto(await addressIn(command));
    await page.getByText(/^\d+ of \d+ cases$/).waitFor();
    await page.close();
    expect([await command.status, command.output]).toEqual([1, expect.stringMatching(/The page was closed/)]);
  });

  it("verify passes in a browser that it starts itself", async () => {
    // Left alone it would take the slowest driver, which the tests of the operations and the examples have.
    const flags = [...DRIVERS[gpu.driver].flags, NO_PAINTING].join(" ");
    const { start, path } = workspace({ chrome: `#!/bin/sh\nexec '${findBrowser()}' ${flags} "$@"\n` });
    chmodSync(path("chrome"), 0o755);
    if (gpu.driver === "llvmpipe")
      for (const [name, value] of Object.entries({ ...environmentFor(gpu.driver), CHROME_PATH: path("chrome") }))
        vi.stubEnv(name, value);
    onTestFinished(vi.unstubAllEnvs);
    const command = start("verify");
    expect([await command.status, command.output]).toEqual([
      0,
      expect.stringMatching(/^WebGL driver: \w.*\nAll (\d+) cases agree.*\n\nWebGPU driver: \w.*\nAll \1 cases agree/),
    ]);
    // The tests of the operations and of the gallery leave WebGPU's SwiftShader to this one.
    const examples = readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".ts"));
    expect(command.output).toContain(`All ${conformanceCases().length + examples.length} cases agree`);
    if (gpu.driver === "llvmpipe") expect(command.output).toMatch(/WebGPU driver: .*swiftshader/i);
  }, 900_000);

  it.each([
    ["WebGL2", 'document.createElement("canvas").getContext("webgl2")', []],
    ["WebGPU", "findAdapter()", []],
    ["WebGPU once Vulkan is on", "findAdapter()", VULKAN],
  ])("the browser that verify starts has %s, with no flag or setting of the tests'", async (_, request, flags) => {
    const library = await bundle(join(ROOT, "src/webgpu/device.ts"));
    const script = `${library}\nPromise.resolve(${request}).then((given) => fetch("/" + Boolean(given)))`;
    const heard = [];
    const server = createServer(({ url }, response) => {
      heard.push(url);
      response.writeHead(200, { "content-type": "text/html" }).end(`<script type="module">${script}</script>`);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const close = openHidden(findBrowser(), `http://127.0.0.1:${server.address().port}/`, () => {}, flags);
    onTestFinished(() => close().then(() => server.close()));
    await until(() => heard.find((url) => /true|false/.test(url))).toBe("/true");
  });

  it("verify --write gives shaders that draw the bytes beside them", async () => {
    const { start, path, text, bytes } = workspace();
    expect(await start("verify", "--write", "the cases").status).toBe(0);
    const stems = readdirSync(path("the cases")).flatMap((name) =>
      name.endsWith(".frag") ? `the cases/${name.slice(0, -5)}` : [],
    );
    expect(stems.length).toBeGreaterThan(150);
    for (const stem of stems.filter((_, at) => at % 20 === 10)) {
      const { uniforms, ...size } = JSON.parse(text(`${stem}.json`));
      expectIdentical(await gpu.paste(text(`${stem}.frag`), size, uniforms), bytes(`${stem}.rgba`));
    }
  });
});
