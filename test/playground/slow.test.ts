import { loop, position, render, toGLSL } from "isoshade";
import { describe, expect, inject, it, onTestFinished } from "vitest";
import { shaderSize } from "../../playground/workbench/shader-size.js";
import { launch } from "../../scripts/browser.js";
import { until } from "../support/until.js";
import { countPrograms, downloaded, expectShown, inGpuWorker, startGpuWorkersWith, visitor } from "./page.js";
import { browser, grey, linkTo, open, press, servePlayground } from "./site.js";
import { longLoop, sourceOf, unlikeParts } from "./slow.js";

servePlayground();

const progressOn = (page) => page.locator(".progress:not([hidden])").textContent();
const LARGE = "This shader is slow to compile, so the CPU is drawing.";

// The first driver is the slowest.
describe.each(inject("drivers").slice(0, 1))("on %s", (driver) => {
  it("while a picture takes minutes, the page takes keys, paints and says so, and a newer edit takes over", async () => {
    // This browser paints through its GPU process, as a user's does.
    const own = await launch(driver);
    onTestFinished(() => own.close());
    const context = await visitor(own, { viewport: { width: 820, height: 420 } });
    const slowToCompile = sourceOf("unlikeParts(300).mul(longLoop(20_000))");
    const page = await open(linkTo(slowToCompile), { context });
    const source = page.getByLabel("Source");

    async function expectAlive(text, level) {
      await until(() => progressOn(page)).toMatch(/^Drawing…/);
      await source.press("ControlOrMeta+End");
      await page.keyboard.type("//ok");
      await page.screenshot({ clip: { x: 0, y: 0, width: 8, height: 8 } });
      expect([await source.inputValue(), await page.locator(".outdated").count()]).toEqual([`${text}//ok`, 1]);
      await source.fill(`export default ${level};`);
      await expectShown(page, grey(level));
      await page.locator(".progress").waitFor({ state: "hidden" });
      expect([await page.locator(".by-cpu").count(), await page.locator(".note").textContent()]).toEqual([0, ""]);
    }

    await page.getByText(LARGE).waitFor();
    await page.locator(".gpu").hover();
    await expectAlive(slowToCompile, 0.25);

    const slowToDraw = sourceOf("longLoop(60_000)");
    await source.fill(slowToDraw);
    if (driver !== "hardware") await press(page, "Use the GPU anyway");
    await until(() => progressOn(page)).toMatch(/^Drawing… \d+ s$/);
    await page.getByLabel("Difference").check();
    await page.getByLabel("GPU").check();
    await expectAlive(slowToDraw, 0.75);
  });
});

it("the CPU draws a large shader, in every view, until the user asks for the GPU", async () => {
  const context = await visitor(browser);
  await startGpuWorkersWith(context, countPrograms);
  const page = await open(linkTo(sourceOf("unlikeParts(16)")), { context });
  await page.getByLabel("Size").selectOption("128×128");
  const picture = unlikeParts(16);
  await expectShown(page, () => render(picture, { width: 128, height: 128 }));
  await page.locator(".gpu").hover();
  await until(() => page.locator(".inspector th").allTextContents()).toEqual(["CPU"]);
  await page.getByLabel("Difference").check();
  await page.locator(".gpu").hover();
  await until(() => page.locator(".note").textContent()).toBe(LARGE);
  expect(await inGpuWorker(page, () => programs.made)).toBe(0);
  await press(page, "Use the GPU anyway");
  await until(() => page.locator(".note").textContent()).toBe("0 pixels differ");
  expect(await page.getByText("Use the GPU anyway").isVisible()).toBe(false);
});

it("a slow frame is drawn in tiles that join exactly, and long code is cut short only in view", async () => {
  const context = await visitor(browser);
  await startGpuWorkersWith(context, () => {
    const { drawArrays } = WebGL2RenderingContext.prototype;
    self.sizes = [];
    WebGL2RenderingContext.prototype.drawArrays = function (...args) {
      sizes.push([...this.getParameter(this.VIEWPORT).slice(2)]);
      drawArrays.apply(this, args);
    };
  });
  const page = await open(linkTo("export default 0.5;"), { context });
  await page.getByLabel("Size").selectOption("128×128");
  await expectShown(page, () => render(0.5, { width: 128, height: 128 }));
  await inGpuWorker(page, () => sizes.splice(0));
  // The loop ends at once, which its count does not show.
  const code = "loop(60_000, position.x.mul(position.y), (x) => x.add(0.5), { until: (x) => x.greaterThan(0) })";
  await page.getByLabel("Source").fill(sourceOf(code));
  const picture = loop(60_000, position.x.mul(position.y), (x) => x.add(0.5), { until: (x) => x.greaterThan(0) });
  await expectShown(page, (size) => render(picture, size));
  await page.getByText("This picture is slow on a software driver, so the CPU is drawing.").waitFor();
  await press(page, "Use the GPU anyway");
  await page.locator(".by-cpu").waitFor({ state: "detached" });
  await expectShown(page, (size) => render(picture, size));
  expect((await inGpuWorker(page, () => sizes))[0][0]).toBeLessThan(128);

  await page.getByLabel("Source").fill(sourceOf("unlikeParts(300)"));
  const panel = page.getByLabel("Generated code");
  await panel.getByText(/more characters\. Copy and Download give them all\.$/).waitFor();
  const whole = String((await downloaded(page, () => press(page, "Download"))).bytes);
  expect(whole).toMatch(/void main\(\).*\}\n$/s);
  expect(whole.startsWith((await panel.textContent()).split("\n…")[0])).toBe(true);
});

it("a sketch that fails only when it is drawn gives way to the last good one", async () => {
  const good = 'import { param } from "isoshade";\nexport default param("level", 0.5);';
  const page = await open(linkTo(good));
  await expectShown(page, grey(0.5));
  await page.getByLabel("Source").fill(`import { texture } from "isoshade";
export const textures = { a: { width: 2, height: 2, data: new Uint8Array(3) } };
export default texture("a").sample();`);
  await until(() => page.getByRole("alert").textContent()).toMatch(/texture "a"/);
  await page.getByLabel("level, as a number").fill("0.25");
  await expectShown(page, grey(0.25));
  expect(await page.getByRole("alert").isVisible()).toBe(true);
});

it("a shader's size counts a function at each call, and a loop once", () => {
  const glsl =
    "float a(float x) { return x * 2.0; }\nfloat unused() { return 1.0; }\nvoid main() { if (c) { o = a(a(1.0)); } }";
  expect(shaderSize(glsl)).toBe(6 + 2 * 3);
  expect(shaderSize(toGLSL(longLoop(9000)))).toBe(shaderSize(toGLSL(longLoop(900))));
});

it("the offer of the GPU is off the picture, and does not resize it", async () => {
  const page = await open(linkTo(sourceOf("unlikeParts(16)")), { viewport: { width: 900, height: 600 } });
  await page.getByText(LARGE).waitFor();
  const [sheet, remarks] = await Promise.all([".sheet", ".remarks"].map((each) => page.locator(each).boundingBox()));
  expect(remarks.y).toBeGreaterThanOrEqual(sheet.y + sheet.height);
  await page.getByLabel("Source").fill("export default 0.5;");
  await expectShown(page, grey(0.5));
  expect(await page.locator(".sheet").boundingBox()).toEqual(sheet);
});
