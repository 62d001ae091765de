import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import { param, render, sdf, texture, time } from "isoshade";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect, inject } from "vitest";
import { launch } from "../../scripts/browser.js";
import { ROOT } from "../support/cli.js";
import { NO_PAINTING, quickestDriver } from "../support/gpu.js";
import { randomImage } from "../support/stacks.js";
import { until } from "../support/until.js";
import { visitor } from "./page.js";

export const SOURCE = `import { param, sdf, time } from "isoshade";
const size: number = 0.5;
export default sdf.star(5, param("radius", size, { min: 0, max: 1 })).rotate(time).fill(param("ink", "gold")).over("#123");`;
export const star = sdf
  .star(5, param("radius", 0.5, { min: 0, max: 1 }))
  .rotate(time)
  .fill(param("ink", "gold"))
  .over("#123");
export { default as face } from "../../examples/face.js";

/** Version 1 of the format, written here with none of the playground's code. */
export const linkTo = (source, params = {}) =>
  `#share=1.${deflateSync(JSON.stringify({ name: "shared", source, params })).toString("base64url")}`;
export const grey = (level) => (size) => render(level, size);

let server;
export let browser;
export let home;

/** Builds the playground, unless another file of this run has begun to. It gives the folder. */
async function builtPlayground(config) {
  const [outDir, outcome] = ["site", "outcome"].map((name) => join(inject("playgroundFolder"), name));
  if (mkdirSync(outDir, { recursive: true })) {
    const built = build({ ...config, build: { outDir, minify: false } });
    writeFileSync(outcome, await built.then(() => "built", String));
  }
  while (!existsSync(outcome) || statSync(outcome).size === 0) await setTimeout(100);
  expect(readFileSync(outcome, "utf8")).toBe("built");
  return outDir;
}

/** Serves the playground to one browser, for the tests of the calling file. */
export function servePlayground() {
  beforeAll(async () => {
    const config = { root: join(ROOT, "playground"), logLevel: "error" };
    server = await preview({ ...config, build: { outDir: await builtPlayground(config) }, preview: { port: 0 } });
    [home] = server.resolvedUrls.local;
    browser = await launch(quickestDriver(), [NO_PAINTING]);
  }, 300_000);
  afterAll(() => Promise.all([browser?.close(), server?.close()]));
}

/** Opens the playground. Without `withEditor` Monaco never arrives, and the text area stands in. */
export async function open(fragment = "", { context, withEditor = false, ...options } = {}) {
  const page = await (context ?? (await visitor(browser, options))).newPage();
  if (!withEditor) await page.route("**/monaco-*.js", () => {});
  await page.goto(home + fragment, { waitUntil: "commit" });
  await page
    .locator(withEditor ? ".view-line" : ".source textarea")
    .first()
    .waitFor();
  if (!withEditor) await until(() => page.getByLabel("Source").inputValue()).not.toBe("");
  return page;
}

export async function retype(page, source) {
  await page.locator(".view-lines").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, source);
}

export const storage = (page) =>
  page.evaluate(() => Object.values(localStorage).map((text) => JSON.parse(text).source));

/** A tab that another covers gets one frame a second, and a click waits for two, so it is brought forward first. */
export async function press(page, name) {
  await page.bringToFront();
  await page.getByRole("button", { name, exact: true }).click();
}

export const photo = randomImage(5, 3, 1, true);
export const SHOWS_PHOTO = 'import { texture } from "isoshade";\nexport default texture("photo").sample();';
export const drawPhoto = (size) => render(texture("photo").sample(), { ...size, textures: { photo } });

export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.locator(".gpu").dispatchEvent("drop", { dataTransfer });
}
