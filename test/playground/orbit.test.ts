import { bake, contours, distanceField, float, magnify, raymarch, render, sdf, sdf3, vec2 } from "isoshade";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { orbit } from "../../src/dsl/picture/layers/orbit.js";
import { expectIdentical } from "../support/compare.js";
import { until } from "../support/until.js";
import { countPrograms, downloaded, expectShown, inGpuWorker, shown } from "./page.js";
import { linkTo, open, press, servePlayground } from "./site.js";

servePlayground();

const sourceOf = (picture) => `import { raymarch, sdf, sdf3 } from "isoshade";\nexport default ${picture};`;
const SOURCE = sourceOf('raymarch(sdf3.box([1, 0.5, 0.7]), { samples: 1, steps: 24 }).over("#123")');
const scene = raymarch(sdf3.box([1, 0.5, 0.7]), { samples: 1, steps: 24 }).over("#123");

/** What an arrow key turns by, and a drag of an eighth of the way from the centre to an edge. */
const STEP = Math.PI / 16;

const turned = (right, up, advance = 0) => orbit(scene, vec2(right * STEP, up * STEP), float(advance));
const expectPicture = (page, picture) => expectShown(page, (size) => render(picture, size));

/** For a view that is known only to a rounding. */
function expectNear(page, picture) {
  const { data } = render(picture, { width: 32, height: 32 });
  const misses = (image) => data.filter((byte, at) => !(Math.abs(byte - image.data[at]) < 3)).length;
  return until(async () => misses(await shown(page))).toBeLessThan(20);
}

/** Opens the scene, small. `at` gives the point that is so many steps to the right of its centre, and up. */
async function openScene(options) {
  const page = await open(linkTo(SOURCE), options);
  await page.getByLabel("Size").selectOption("32×32");
  await page.getByText("Drag to orbit").waitFor();
  // At this size a step is a whole number of pixels.
  await page.addStyleTag({
    content: ".sheet.fixed { position: fixed; left: 0; top: 160px; width: 256px; height: 256px }",
  });
  return { page, at: (right, up) => [128 + 16 * right, 288 - 16 * up] };
}

it("orbits, pans and slices a scene by mouse and keyboard, in every view, and pans a flat picture", async () => {
  const { page, at } = await openScene();
  const [canvas, slice] = [page.locator(".gpu"), page.getByRole("slider", { name: "Slice" })];
  async function drag(right, up, button = "left") {
    await page.mouse.move(...at(0, 0));
    await page.mouse.down({ button });
    await page.mouse.move(...at(right, up));
    await page.mouse.up({ button });
  }
  await expectPicture(page, scene);
  await canvas.press("ArrowRight");
  await expectPicture(page, magnify(turned(1, 0), 1));

  await canvas.blur();
  await inGpuWorker(page, countPrograms);
  await drag(3, -1);
  await expectPicture(page, magnify(turned(-2, 1), 1));
  await drag(1, 0, "right");
  await drag(0, 2, "middle");
  await page.keyboard.down("Shift");
  await drag(1, 0);
  await page.keyboard.up("Shift");
  await canvas.press("Shift+ArrowUp");
  const inView = (picture) => magnify(picture, 1, [-0.25, -0.125]);
  await expectPicture(page, inView(turned(-2, 1)));
  // The inspector has a program of its own.
  expect(await inGpuWorker(page, () => programs.made)).toBeLessThanOrEqual(1);

  expect(await slice.count()).toBe(0);
  await page.getByLabel("Field").check();
  await slice.fill("0.05");
  await expectPicture(page, inView(contours(turned(-2, 1, 0.05))));
  await page.mouse.move(...at(0.25, -0.25));
  const region = { x: 16, y: 16, width: 1, height: 1 };
  const [distance] = bake(inView(distanceField(turned(-2, 1, 0.05))), { width: 32, height: 32, region }).data;
  await until(() => page.locator(".inspector td").allTextContents()).toEqual(Array(2).fill(distance.toPrecision(9)));

  await page.getByLabel("Difference").check();
  await page.getByText("0 pixels differ", { exact: true }).waitFor();
  await page.getByLabel("CPU").check();
  await expectPicture(page, inView(turned(-2, 1)));
  await press(page, "Save…");
  const { bytes } = await downloaded(page, () => press(page, "Save"));
  expectIdentical(PNG.sync.read(bytes).data, render(inView(turned(-2, 1)), { width: 32, height: 32 }).data);

  await canvas.press("0");
  await expectPicture(page, scene);
  // The default camera starts 0.4 above the horizon. One step back from far past the top is one step below it.
  await drag(0, -12);
  await canvas.press("ArrowDown");
  await expectNear(page, turned(0, (1.55 - 0.4) / STEP - 1));
  await page.getByLabel("Field").check();
  expect(await slice.inputValue()).toBe("0");

  const flat = contours(sdf.circle(0.5).fill("gold"));
  await page.getByLabel("Source").fill(sourceOf('sdf.circle(0.5).fill("gold")'));
  await expectPicture(page, flat);
  expect([await slice.count(), await page.locator(".hint:visible, .reset:visible").count()]).toEqual([0, 0]);
  await drag(2, 0);
  await expectPicture(page, magnify(flat, 1, [-0.25, 0]));
});

it("on a phone one finger orbits and two pan, and a slow scene is coarse until it rests", async () => {
  const { page, at } = await openScene({ viewport: { width: 390, height: 844 }, hasTouch: true });
  await page.getByText("two fingers pan").waitFor();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  await page.getByLabel("CPU").check();
  await touch("touchStart", at(0, 0));
  await touch("touchMove", at(2, 0));
  await touch("touchEnd");
  await touch("touchStart", at(-2, 0), at(2, 0));
  await touch("touchMove", at(-2, 2), at(2, 2));
  await touch("touchEnd");
  // The fingers move in turn, so the zoom goes out and back, and leaves a rounding.
  await expectNear(page, magnify(turned(-2, 0), 1, [0, -0.25]));

  // The key comes just before the first frame at this size, which could otherwise show the scene to be quick.
  const widths = await page.evaluate(() => {
    const [size, canvas, drawn] = ["[aria-label=Size]", ".gpu", ".cpu"].map((each) => document.querySelector(each));
    requestAnimationFrame(() => canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" })));
    Object.assign(size, { value: "256×256" }).dispatchEvent(new Event("change"));
    const seen = [];
    return new Promise((done) =>
      new MutationObserver(() => seen.push(drawn.width) && drawn.width === 256 && done(seen)).observe(drawn, {
        attributes: true,
      }),
    );
  });
  expect(widths).toEqual([64, 256]);
});
