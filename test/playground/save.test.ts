import { bake, cycle, distanceMap, render, sdf } from "isoshade";
import { toSVG } from "isoshade/svg";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { cellOf, cutAtHalf, readAPNG, readGIF, readSixteenBits, sixteenBitsOf } from "../support/animations.js";
import { expectIdentical, pixelAt } from "../support/compare.js";
import { until } from "../support/until.js";
import { downloaded } from "./page.js";
import { linkTo, open, press, servePlayground } from "./site.js";

servePlayground();

const CODE = 'sdf.circle(0.3).translate(cycle(1).mul(0.5), 0).fill("gold").over(sdf.ring(0.8, 0.1).fill("cyan"))';
const linkOf = (code) => linkTo(`import { cycle, noise, position, sdf } from "isoshade";\nexport default ${code};`);
const picture = new Function("sdf", "cycle", `return ${CODE};`)(sdf, cycle);
const SIZE = { width: 48, height: 32 };

async function openSave(page, format, fields) {
  await page.locator(".gpu, .cpu").first().waitFor({ state: "attached" });
  await until(async () => {
    if (!(await page.locator("dialog").count())) await press(page, "Save…");
    return page.locator("dialog").count();
  }).toBe(1);
  await page.getByLabel("Format").selectOption(format);
  for (const [label, value] of Object.entries({ Width: SIZE.width, Height: SIZE.height, ...fields })) {
    const field = page.locator("dialog").getByLabel(label, { exact: true });
    await (["Bits", "Unit"].includes(label) ? field.selectOption(value) : field.fill(`${value}`));
  }
}

it("Save offers every format, and each holds the picture", async () => {
  const page = await open(linkOf(CODE));
  async function saved(format, fields, name) {
    await openSave(page, format, fields);
    const file = await downloaded(page, () => press(page, "Save"));
    expect(file.name).toBe(name);
    await page.locator("dialog").waitFor({ state: "detached" });
    return file.bytes;
  }
  const frames = [0, 0.25, 0.5, 0.75].map((time) => render(picture, { ...SIZE, time }));
  const expectFrames = (images) =>
    expect(images.map((data) => [...cutAtHalf({ data })])).toEqual(frames.map((frame) => [...cutAtHalf(frame)]));
  const rate = { "Per second": 4 };

  const still = PNG.sync.read(await saved("PNG", {}, "shared.png"));
  expect([pixelAt(still, 29, 16), pixelAt(frames[0], 29, 16)]).toEqual([
    [255, 215, 0, 0],
    [0, 255, 255, 0],
  ]);
  const deep = await readSixteenBits(await saved("PNG", { Bits: "16" }, "shared.png"));
  const alphasOf = (samples) => [...samples].filter((_, at) => at % 4 === 3);
  expect(alphasOf(deep.data)).toEqual(alphasOf(sixteenBitsOf(bake(picture, SIZE))));
  expectFrames((await readGIF(await saved("GIF", rate, "shared.gif"))).frames);
  expectFrames(readAPNG(await saved("APNG", rate, "shared.apng")).frames);
  const sheet = PNG.sync.read(await saved("Sprite sheet", rate, "shared-sheet.png"));
  expectFrames(frames.map((_, at) => cellOf(sheet, [48, 32], at)));
  const distances = PNG.sync.read(await saved("Distance texture", { Spread: 3 }, "shared-distance.png"));
  expectIdentical(distances.data, render(distanceMap(picture, { spread: 3 }), SIZE).data);
  expect(String(await saved("SVG", { Unit: "mm" }, "shared.svg"))).toBe(
    toSVG(picture, { width: "48mm", height: "32mm" }),
  );
});

it("Save says what has no vector form, shows its progress, and can be cancelled", async () => {
  const page = await open(linkOf("noise.simplex(position.add(cycle(300)))"));
  const downloads = [];
  page.on("download", (download) => downloads.push(download.suggestedFilename()));
  await openSave(page, "SVG", {});
  await until(() => page.locator("dialog output").textContent()).toMatch(/^the picture has no vector form/i);
  await page.getByLabel("Contour levels").fill("0.4:0.6:0.1");
  await page.locator(".proof:not(.veiled) img").waitFor();

  await openSave(page, "APNG", { Width: 500, Height: 500 });
  await until(() => page.locator("dialog output").textContent()).toBe("9000 frames, 300 s");
  await press(page, "Save");
  await until(() => page.getByLabel("Saving").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await press(page, "Cancel");
  await page.getByLabel("Frames").fill("2");
  await downloaded(page, () => press(page, "Save"));
  expect(downloads).toEqual(["shared.apng"]);
});

it("Save traces the levels of a picture's shapes, and says which field is wrong", async () => {
  const page = await open(linkOf('sdf.circle(0.5).fill("red").clip(sdf.circle(0.4))'));
  await openSave(page, "SVG", { Width: 0 });
  await until(() => page.locator("dialog output.failed").textContent()).toMatch(/^Width: /);
  await openSave(page, "SVG", { "Contour levels": "0.2" });
  const { bytes } = await downloaded(page, () => press(page, "Save"));
  expect(String(bytes)).toBe(toSVG(sdf.circle(0.5), { ...SIZE, levels: [0.2] }));
});
