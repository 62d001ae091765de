import { afterAll, beforeAll, describe } from "vitest";
import { launch, WEBGPU_FLAGS } from "../../scripts/browser.js";
import { PATIENCE } from "./until.js";

const TYPES = { js: "text/javascript", png: "image/png" };

/** Opens some files as a site on localhost, which WebGPU needs. The file "" is the page, and nothing else is reached. */
export async function visit(page, files) {
  await page.context().route("**/*", (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    const contentType = `${TYPES[name.split(".")[1]] ?? "text/html"}; charset=utf-8`;
    return name in files ? route.fulfill({ body: Buffer.from(files[name]), contentType }) : route.abort();
  });
  await page.goto("http://localhost/");
}

/** A list that fills with what a page throws, and with what WebGPU and the hosts log when they refuse something. */
export function errorsIn(page) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => /WGSL|TSL|Invalid|While /.test(message.text()) && errors.push(message.text()));
  return errors;
}

/** The kind of context that a page's canvas has. */
export const backendOf = (page) =>
  page.evaluate(() => (document.querySelector("canvas").getContext("webgpu") ? "WebGPU" : "WebGL"));

/** Declares tests in a Chromium that has WebGPU. */
export function inWebGPUBrowser(title, declare, flags = []) {
  describe(`${title} in Chromium with WebGPU`, () => {
    const gpu = {
      browser: undefined,
      async newPage(options) {
        const page = await gpu.browser.newPage(options);
        page.setDefaultTimeout(PATIENCE);
        return page;
      },
    };
    beforeAll(async () => {
      gpu.browser = await launch("SwiftShader", [...WEBGPU_FLAGS, ...flags]);
    });
    afterAll(() => gpu.browser?.close());
    declare(gpu);
  });
}
