import { compile, serialize, toGLSL } from "isoshade";
import { afterAll, beforeAll, describe, expect, inject } from "vitest";
import { launch } from "../../scripts/browser.js";
import { HAS_FIREFOX, launchFirefox } from "./firefox.js";
import { PATIENCE } from "./until.js";

const decode = (text) => new Uint8Array(Buffer.from(text, "base64")).buffer;

/** A picture as text, for `revive` in the page. */
export const graphOf = (picture) => JSON.stringify(serialize(picture));

/** Options as text, for `reviveOptions` in the page. */
export const optionsOf = (options) =>
  JSON.stringify(options, (key, value) => {
    if (key === "data" && value instanceof Float32Array) return { floats: [...value] };
    return value?.data?.BYTES_PER_ELEMENT === 1
      ? { ...value, data: Buffer.from(value.data).toString("base64") }
      : value;
  });

/** A page with the library in it. */
export async function newPageIn(browser, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE);
  await page.addScriptTag({ content: inject("pageScript"), type: "module" });
  await page.waitForFunction(() => window.pasted);
  return page;
}

/** With pipeline libraries ANGLE builds a shader in parts as well as whole, which takes SwiftShader a third longer. */
const ONE_PIPELINE = "--disable-angle-features=supportsGraphicsPipelineLibrary";

/** A software driver takes a second to paint a blank page, so it is left to draw only the pictures. */
export const NO_PAINTING = "--disable-gpu-compositing";

/** Declares the same tests for each driver. They draw through `gpu`. */
export const onEachDriver = (title, declare) => onDrivers(inject("drivers"), title, declare);

/** The same, in a browser that paints its pages and builds its pipelines as a user's does. */
export const onEachDriverAsShipped = (title, declare) => onDrivers(inject("drivers"), title, declare, []);

/** For tests in which the driver is not what is tested: llvmpipe compiles the faster. */
export const quickestDriver = () => inject("drivers").find((name) => name === "llvmpipe") ?? inject("drivers")[0];

export const onOneDriver = (title, declare) => onDrivers([quickestDriver()], title, declare);

export const onOneDriverAsShipped = (title, declare) => onDrivers([quickestDriver()], title, declare, []);

/** Firefox has a shader translator of its own. Outside CI these run only where it is installed. */
export const onFirefox = (title, declare) =>
  describe.runIf(HAS_FIREFOX || process.env.CI)(title, () => onDrivers(["Firefox"], "drawn", declare));

export function onDrivers(drivers, title, declare, flags = [ONE_PIPELINE, NO_PAINTING]) {
  describe.each(drivers)(`${title} on %s`, (driver) => {
    let browser;
    const gpu = {
      driver,
      page: undefined,

      /** A page of its own, for tests that disturb things. */
      newPage: (options) => newPageIn(browser, options),

      /** Draws with each of some options, in each of the `modes` "read" and "bake". */
      async throughEach(picture, frames, modes) {
        const job = { graph: graphOf(picture), settings: optionsOf(frames), modes };
        const drawn = await gpu.page.evaluate((given) => throughRenderer(given), job);
        return drawn.map((texts) =>
          texts.map((text, at) => new (modes[at] === "bake" ? Float32Array : Uint8ClampedArray)(decode(text))),
        );
      },
      through: async (picture, options, modes) => (await gpu.throughEach(picture, [options], modes))[0],
      read: async (picture, options) => (await gpu.through(picture, options, ["read"]))[0],
      bake: async (expr, options) => (await gpu.through(expr, options, ["bake"]))[0],

      /** Draws GLSL with no help from the library. */
      async paste(fragment, { width, height, time = 0, mouse = [0, 0] }, extra = {}) {
        const uniforms = { u_resolution: [width, height], u_time: time, u_mouse: mouse, ...extra };
        return new Uint8ClampedArray(
          decode(
            await gpu.page.evaluate(
              (job) => pasted(reviveOptions(job)),
              optionsOf({ fragment, width, height, uniforms }),
            ),
          ),
        );
      },

      /** Draws a picture's exact export, with some of its text replaced. */
      tampered(picture, options, pattern, replacement) {
        const honest = toGLSL(picture, { alpha: "straight" });
        expect(honest).toMatch(pattern);
        return gpu.paste(honest.replace(pattern, replacement), options);
      },

      /** Draws a picture's export, with straight alpha. */
      exported(picture, options, settings) {
        const images = (options.textures ? compile(picture, settings).uniforms : []).flatMap(
          ({ name, holds, texture }) => {
            const image = options.textures[texture];
            return image ? [[name, holds === "texture" ? image : [image.width, image.height]]] : [];
          },
        );
        return gpu.paste(
          toGLSL(picture, { alpha: "straight", params: options.params, ...settings }),
          options,
          Object.fromEntries(images),
        );
      },
    };

    beforeAll(async () => {
      browser = await (driver === "Firefox" ? launchFirefox() : launch(driver, flags));
      gpu.page = await gpu.newPage();
    });
    afterAll(() => browser?.close());
    declare(gpu);
  });
}
