import { contours, magnify, mouse, param, render, sdf, time, toGLSL, uv, vec3 } from "isoshade";
import { encodePNG } from "isoshade/node";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { expectIdentical } from "../support/compare.js";
import { until } from "../support/until.js";
import { countPrograms, downloaded, expectShown, inGpuWorker, shown, startGpuWorkersWith, visitor } from "./page.js";
import {
  browser,
  drawPhoto,
  drop,
  face,
  grey,
  home,
  linkTo,
  open,
  photo,
  press,
  retype,
  SHOWS_PHOTO,
  SOURCE,
  servePlayground,
  star,
} from "./site.js";

servePlayground();

it("edits, moves controls, switches views, exports, reloads and shares, with the right pixels at each step", async () => {
  const context = await visitor(browser);
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  const page = await open("", { context, withEditor: true });
  await expectShown(page, (size) => render(face, size));

  await retype(page, SOURCE);
  await expectShown(page, (size) => render(star, size));

  await inGpuWorker(page, countPrograms);
  const frame = { time: 2, params: { radius: 0.75, ink: "#00ff80" } };
  await page.getByRole("slider", { name: "radius" }).fill("0.75");
  await page.getByLabel("ink", { exact: true }).fill("#00ff80");
  await page.getByLabel("Scrub time").fill("2");
  await expectShown(page, (size) => render(star, { ...size, ...frame }));
  expect(await inGpuWorker(page, () => programs.made)).toBe(0);

  await page.getByLabel("CPU").check();
  await page.locator(".by-cpu").waitFor();
  await expectShown(page, (size) => render(star, { ...size, ...frame }));
  await page.getByLabel("Difference").check();
  await page.getByText("0 pixels differ", { exact: true }).waitFor();
  await page.getByLabel("Field").check();
  await expectShown(page, (size) => render(contours(sdf.star(5, 0.75).rotate(time)), { ...size, time: 2 }));
  await page.locator(".gpu").hover();
  // The star's notches are nearest to its centre, at 0.4 of its radius.
  await until(() => page.locator(".inspector tr").allTextContents()).toEqual([
    expect.stringMatching(/^GPU-0\.(29|30)\d+$/),
    expect.stringMatching(/^CPU-0\.(29|30)\d+$/),
  ]);
  await page.getByLabel("GPU").check();

  await page.locator(".gpu").hover();
  await until(() => page.locator(".inspector tr").allTextContents()).toEqual(
    ["GPU", "CPU"].map((side) => `${side}0.000000001.000000000.5019608141.00000000`),
  );

  await page.getByLabel("Target").selectOption("godot");
  await page.getByLabel("Precision").selectOption("native");
  const shader = await downloaded(page, () => press(page, "Download"));
  expect([shader.name, String(shader.bytes)]).toEqual([
    "face.gdshader",
    toGLSL(star, { target: "godot", precision: "native", params: frame.params }),
  ]);

  await press(page, "Save…");
  await page.getByLabel("Width").fill("301");
  await page.getByLabel("Height").fill("77");
  const png = await downloaded(page, () => press(page, "Save"));
  expectIdentical(PNG.sync.read(png.bytes).data, render(star, { width: 301, height: 77, ...frame }).data);

  await page.reload();
  await expectShown(page, (size) => render(star, { ...size, params: frame.params }));

  await press(page, "Share");
  const other = await open(new URL(await page.getByLabel("Link").inputValue()).hash);
  await expectShown(other, (size) => render(star, { ...size, params: frame.params }));
  expect(await other.getByLabel("Source").inputValue()).toBe(SOURCE);
  expect(requests.filter((url) => !url.startsWith(home) && !/^(blob|data):/.test(url))).toEqual([]);
});

it("a dropped image becomes a texture, and is still there after a reload", async () => {
  const page = await open(linkTo(SHOWS_PHOTO));
  await page.getByLabel("Image for photo").waitFor();
  await drop(page, "notes.txt", [1, 2, 3]);
  await page.getByText(/notes\.txt is not an image/).waitFor();
  await drop(page, "é.png", encodePNG(photo));
  await expectShown(page, drawPhoto);
  await until(() => page.locator(".saved").textContent()).toBe("Saved");
  await page.reload({ waitUntil: "commit" });
  await expectShown(page, drawPhoto);
});

it("with the context lost from the start, images and the inspector work, and the GPU takes over on its return", async () => {
  const context = await visitor(browser);
  await startGpuWorkersWith(context, () => {
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (kind, options) {
      const gl = getContext.call(this, kind, options);
      if (kind === "webgl2" && !self.control) {
        self.control = gl.getExtension("WEBGL_lose_context");
        control.loseContext();
      }
      return gl;
    };
  });
  const page = await open(linkTo(SHOWS_PHOTO), { context });
  await page.getByText(/GPU is away/).waitFor();
  await drop(page, "photo.png", encodePNG(photo));
  await expectShown(page, drawPhoto);
  await page.locator(".gpu").hover();
  await until(() => page.locator(".inspector th").allTextContents()).toEqual(["CPU"]);
  await inGpuWorker(page, () => control.restoreContext());
  await page.locator(".by-cpu").waitFor({ state: "detached" });
  await expectShown(page, drawPhoto);
  await until(() => page.locator(".inspector th").allTextContents()).toEqual(["GPU", "CPU"]);
});

it("is sharp at pixel ratio 2, follows the mouse, pans and zooms by keyboard, and fits a phone", async () => {
  const source =
    'import { mouse, param, uv, vec3 } from "isoshade";\nexport default vec3(uv.add(param("shift", [0, 0])), mouse.y.div(999));';
  const picture = vec3(uv.add(param("shift", [0, 0])), mouse.y.div(999));
  const page = await open(linkTo(source), { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2 });
  await page.getByLabel("shift x").fill("0.25");
  const box = await page.locator(".gpu").boundingBox();
  await page.mouse.move(box.x + 10, box.y + box.height - 50);
  const frame = { mouse: [20, 100], params: { shift: [0.25, 0] } };
  await expectShown(page, (size) => render(picture, { ...size, ...frame }));
  expect(await shown(page)).toMatchObject({ width: 2 * box.width, height: 2 * box.height });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  for (const key of ["ArrowRight", "+"]) await page.locator(".gpu").press(key);
  await expectShown(page, (size) => render(magnify(picture, 1.25, [0.125, 0]), { ...size, ...frame }));
});

it("after context loss the picture comes back", async () => {
  const context = await visitor(browser);
  await startGpuWorkersWith(context, () => {
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (kind, options) {
      const gl = getContext.call(this, kind, options);
      self.control ??= gl.getExtension("WEBGL_lose_context");
      return gl;
    };
  });
  const page = await open(linkTo(SOURCE), { context });
  await expectShown(page, (size) => render(star, size));
  await inGpuWorker(page, () => control.loseContext());
  await page.getByText(/GPU is away/).waitFor();
  await page.getByLabel("Source").fill(SOURCE.replace("0.5", "0.8"));
  await expectShown(page, (size) => render(star, { ...size, params: { radius: 0.8 } }));
  await inGpuWorker(page, () => control.restoreContext());
  await page.locator(".by-cpu").waitFor({ state: "detached" });
  await expectShown(page, (size) => render(star, { ...size, params: { radius: 0.8 } }));
});

it("200 edits, some of them failing, leave the count of GL programs flat", async () => {
  const context = await visitor(browser);
  await startGpuWorkersWith(context, countPrograms);
  const page = await open(linkTo("export default 1;"), { context });
  await page.getByLabel("Size").selectOption("32×32");
  await until(async () => (await shown(page)).width).toBe(32);
  await inGpuWorker(page, () => {
    self.counts = [];
    addEventListener("message", () => counts.push(programs.live.size));
  });
  await page.evaluate(async () => {
    const [area, problem, sheet] = ["textarea", ".problem", ".sheet"].map((each) => document.querySelector(each));
    const changeOf = (element, options) => new Promise((done) => new MutationObserver(done).observe(element, options));
    for (let edit = 0; edit < 200; edit++) {
      area.value = `export default ${edit % 4 === 1 ? "oops" : edit / 255};`;
      area.dispatchEvent(new Event("input"));
      await changeOf(problem, { childList: true });
      while (sheet.matches(".outdated")) await changeOf(sheet, { attributes: true });
    }
  });
  await expectShown(page, grey(199 / 255));
  const counts = await inGpuWorker(page, () => [...counts, programs.live.size]);
  expect(counts.length).toBeGreaterThan(150);
  expect(new Set(counts)).toEqual(new Set([1]));
});

it("a control's value gives way to a new default and comes back with the old, and a broken link keeps none of it", async () => {
  const page = await open(linkTo(SOURCE, { radius: 0.9 }));
  for (const [source, radius] of [
    [SOURCE, 0.9],
    [SOURCE.replace("0.5", "0.55"), 0.55],
    [SOURCE, 0.9],
  ]) {
    await page.getByLabel("Source").fill(source);
    await expectShown(page, (size) => render(star, { ...size, params: { radius } }));
  }
  await page.goto(home + linkTo("export default (;"));
  await page.getByRole("alert").waitFor();
  expect([await page.locator(".control").count(), await page.getByLabel("Generated code").textContent()]).toEqual([
    0,
    "",
  ]);
});
