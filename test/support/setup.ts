import { fileURLToPath } from "node:url";
import { DRIVERS, launch } from "../../scripts/browser.js";
import { bundle } from "../../scripts/bundle.js";

async function rendererName(driver) {
  const browser = await launch(driver);
  try {
    const page = await browser.newPage();
    return await page.evaluate(() => {
      const gl = document.createElement("canvas").getContext("webgl2");
      return gl?.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL) ?? "";
    });
  } finally {
    await browser.close();
  }
}

export default async function setup(project) {
  const drivers = [];
  for (const [driver, { name }] of Object.entries(DRIVERS)) {
    // Chromium falls back to SwiftShader without a word, so only the name shows which driver it gave.
    const found = await rendererName(driver);
    if (!name.test(found)) continue;
    drivers.push(driver);
    console.log(`Testing on ${driver}: ${found}`);
  }
  const missing = (process.env.CI ? ["SwiftShader", "llvmpipe"] : []).filter((driver) => !drivers.includes(driver));
  if (missing.length > 0) throw new Error(`CI needs these WebGL drivers, which did not start: ${missing.join(", ")}.`);
  if (drivers.length === 0) throw new Error("The browser started no WebGL2 driver.");
  project.provide("drivers", drivers);
  project.provide("pageScript", await bundle(fileURLToPath(new URL("page.ts", import.meta.url))));
}
