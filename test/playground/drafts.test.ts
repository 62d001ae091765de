import { readFileSync } from "node:fs";
import { param, render, sdf, texture } from "isoshade";
import { encodePNG } from "isoshade/node";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { until } from "../support/until.js";
import { expectShown, visitor } from "./page.js";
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
  SHOWS_PHOTO,
  SOURCE,
  servePlayground,
  star,
  storage,
} from "./site.js";

servePlayground();

const statusOn = (page) => page.locator(".saved").textContent();
const noticesOn = (page) => page.locator(".notices span").allTextContents();
const sourceOn = (page) => page.getByLabel("Source").inputValue();

/** Two tabs with one draft open. */
async function twoTabs(source) {
  const context = await visitor(browser);
  const page = await open(linkTo("export default 0;"), { context });
  await page.getByLabel("Source").fill(source);
  return [page, await open(await page.evaluate(() => location.hash), { context })];
}

const fillStorage = (page) =>
  page.evaluate(() => {
    for (let size = 2 ** 23, count = 0; size >= 1; size /= 2)
      Promise.try(() => localStorage.setItem(`${count++}`, "x".repeat(size))).catch(() => {});
  });

it("no example, link, damaged link or other tab overwrites a draft", async () => {
  const context = await visitor(browser);
  const page = await open("#example=square", { context });
  await page.getByLabel("Source").fill("export default 0.1;");
  const draft = new URL(page.url()).hash;
  const tab = await open(draft, { context });

  for (const [fragment, message] of [
    [linkTo(SOURCE).slice(0, -9), /damaged or cut off/],
    ["#share=2.abc", /newer playground/],
    ["#draft=absent", /not in this browser/],
  ]) {
    await page.goto(home + fragment);
    await page.getByText(message).waitFor();
    expect(await page.getByLabel("Source").inputValue()).toBe("export default 0.1;");
  }
  await page.getByLabel("Source").fill("export default 0.2;");
  await until(() => storage(tab)).toEqual(["export default 0.2;"]);
  await tab.getByLabel("Source").fill("export default 0.3;");
  await page.goto(home + linkTo("export default 0.4;"));
  await expectShown(page, grey(0.4));
  await page.getByLabel("Source").fill("export default 0.6;");
  await until(async () => (await storage(page)).sort()).toEqual(
    [0.2, 0.3, 0.6].map((level) => `export default ${level};`),
  );

  await press(page, "Drafts");
  await page.getByLabel("Delete shared").click();
  await press(page, "Undo");
  expect(await storage(page)).toHaveLength(3);
});

it("opens a draft in version 1 of the format, and leaves one from the future alone", async () => {
  const context = await visitor(browser);
  const drafts = {
    old: { version: 1, name: "star", source: SOURCE, params: { radius: 0.9 }, savedAt: 1 },
    new: { version: 2, source: "?", savedAt: 2 },
  };
  await context.addInitScript((all) => {
    if (location.protocol === "http:")
      for (const [id, draft] of Object.entries(all)) localStorage[`isoshade.draft.${id}`] = JSON.stringify(draft);
  }, drafts);
  const page = await open("", { context });
  await expectShown(page, (size) => render(star, { ...size, params: { radius: 0.9 } }));
  expect((await storage(page)).sort()).toEqual(["?", SOURCE]);
});

it("with storage full it says so, and keeps the work to hand", async () => {
  const page = await open();
  await fillStorage(page);
  await page.getByLabel("Source").fill("export default 0.7;");
  await page.getByText(/Storage is full/).waitFor();
  await page.goto(`${home}#example=face`);
  await expectShown(page, (size) => render(face, size));
  await press(page, "Drafts");
  await page.getByRole("link", { name: /^face/ }).click();
  await expectShown(page, grey(0.7));
  expect(await page.locator(".saved").textContent()).toBe("Not saved");
});

it("an image that storage refuses is not called saved, and lasts as long as the page", async () => {
  const page = await open(linkTo(SHOWS_PHOTO));
  await page.getByLabel("Image for photo").waitFor();
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await drop(page, "photo.png", encodePNG(photo));
  await page.getByText(/no room for the image/).waitFor();
  const draft = page.url();
  await page.goto(`${home}#example=face`);
  await expectShown(page, (size) => render(face, size));
  await page.goto(draft);
  await expectShown(page, drawPhoto);
  expect(await page.locator(".saved").textContent()).toBe("Not saved");
});

it("opens whole a draft, its image and its link, as release 0.1.0 stored them", async () => {
  const { key, item, images, link } = JSON.parse(readFileSync(new URL("version-1.json", import.meta.url), "utf8"));
  const { name, source, params } = JSON.parse(item);
  const picture = sdf
    .star(5, param("radius", 0.5, { min: 0, max: 1 }))
    .translate(param("centre", [0, 0]))
    .fill(param("lit", false).select(param("ink", "gold"), "black"))
    .over(texture("photo").sample());
  const bytes = Buffer.from(images[0].base64, "base64");
  const draw = (size) => render(picture, { ...size, params, textures: { photo: PNG.sync.read(bytes) } });

  const page = await open(link);
  await page.getByLabel("Image for photo").waitFor();
  expect([await page.getByLabel("Name").inputValue(), await sourceOn(page)]).toEqual([name, source]);
  await drop(page, "photo.png", bytes);
  await expectShown(page, draw);

  const context = await visitor(browser);
  const old = await context.newPage();
  await old.route("**/old", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await old.goto(`${home}old`);
  await old.evaluate(
    async ({ key, item, images }) => {
      localStorage.setItem(key, item);
      const files = images.map(({ texture, name, type, base64 }) => [
        texture,
        new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name, { type }),
      ]);
      const opening = indexedDB.open("keyval-store");
      opening.onupgradeneeded = () => opening.result.createObjectStore("keyval").put(files, key);
      await new Promise((done) => opening.addEventListener("success", done));
    },
    { key, item, images },
  );
  const tab = await open("", { context });
  await expectShown(tab, draw);
  await tab.getByText(images[0].name).waitFor();
  expect([await tab.getByLabel("Name").inputValue(), await sourceOn(tab)]).toEqual([name, source]);
  expect(await tab.evaluate(() => ({ ...localStorage }))).toEqual({ [key]: item });
});

it("Delete and then Undo keep what another tab has done since the list was opened", async () => {
  const [page, tab] = await twoTabs("export default 0.1;");
  await press(page, "Drafts");
  await page.getByLabel("Delete shared").waitFor();
  await tab.getByLabel("Source").fill(SHOWS_PHOTO);
  await tab.getByLabel("Image for photo").waitFor();
  await drop(tab, "photo.png", encodePNG(photo));
  await expectShown(tab, drawPhoto);
  await until(() => statusOn(tab)).toBe("Saved");
  await until(() => statusOn(page)).toBe("Changed in another tab");
  await page.getByRole("link", { name: /texture/ }).waitFor();

  await page.getByLabel("Delete shared").dblclick();
  await until(() => statusOn(tab)).toBe("Deleted");
  await press(page, "Undo");
  await until(() => statusOn(tab)).toBe("Saved");
  expect([await noticesOn(page), await noticesOn(tab), await storage(tab)]).toEqual([[], [], [SHOWS_PHOTO]]);
  await until(() =>
    tab.evaluate(async () => {
      const result = (request) =>
        new Promise((done) => request.addEventListener("success", () => done(request.result)));
      const store = (await result(indexedDB.open("keyval-store"))).transaction("keyval").objectStore("keyval");
      return result(store.count(Object.keys(localStorage)[0]));
    }),
  ).toBe(1);
  await page.reload({ waitUntil: "commit" });
  await expectShown(page, drawPhoto);
});

it("a tab whose draft another has deleted says so, outlasts a reload, and can restore it", async () => {
  const [page, tab] = await twoTabs(SHOWS_PHOTO);
  await tab.getByLabel("Image for photo").waitFor();
  await drop(tab, "photo.png", encodePNG(photo));
  await expectShown(tab, drawPhoto);
  await until(() => statusOn(tab)).toBe("Saved");
  await until(() => statusOn(page)).toBe("Changed in another tab");
  await press(page, "Drafts");
  await page.getByLabel("Delete shared").click();
  await page.getByText("Undo").waitFor();
  await until(() => statusOn(tab)).toBe("Deleted");

  await tab.reload({ waitUntil: "commit" });
  await expectShown(tab, drawPhoto);
  expect([await statusOn(tab), await sourceOn(tab), await storage(tab)]).toEqual(["Deleted", SHOWS_PHOTO, []]);
  await press(tab, "Restore");
  await until(() => statusOn(tab)).toBe("Saved");
  await until(() => noticesOn(page)).toEqual([]);
  await page.reload({ waitUntil: "commit" });
  await expectShown(page, drawPhoto);
});

it("Undo writes over nothing that was done after the Delete", async () => {
  const [page, tab] = await twoTabs("export default 0.1;");
  await press(page, "Drafts");
  await page.getByLabel("Delete shared").click();
  await press(tab, "Restore");
  await until(() => noticesOn(page)).toEqual([]);
  await press(page, "Drafts");
  await page.getByLabel("Delete shared").click();
  await until(() => statusOn(tab)).toBe("Deleted");
  await tab.getByLabel("Source").fill("export default 0.2;");
  await press(page, "Undo");
  await until(async () => (await storage(tab)).sort()).toEqual(["export default 0.1;", "export default 0.2;"]);
  expect([await statusOn(page), await statusOn(tab)]).toEqual(["Saved", "Saved"]);
});

it("work that had no room is saved when there is some, beside what another tab did meanwhile", async () => {
  const [page, tab] = await twoTabs("export default 0.1;");
  await fillStorage(page);
  await page.getByLabel("Source").fill(`export default 0.2;${" ".repeat(99)}`);
  await until(() => noticesOn(page)).toEqual([expect.stringMatching(/Storage is full/)]);
  await tab.getByLabel("Source").fill("export default 0.3;");
  await until(() => page.url()).not.toBe(tab.url());
  await tab.evaluate(() => {
    for (let count = 0; count < 24; count++) localStorage.removeItem(`${count}`);
  });
  await until(() => statusOn(page)).toBe("Saved");
  // The other tab's removals arrive one by one, and the first leaves room enough.
  await until(async () => (await storage(page)).map((source) => source.trim()).sort()).toEqual([
    "export default 0.2;",
    "export default 0.3;",
  ]);
  expect(await noticesOn(page)).not.toContainEqual(expect.stringMatching(/Storage is full/));
});

it("drafts of one example have names of their own, and show what sets each apart", async () => {
  const page = await open("#example=face");
  await page.getByLabel("Source").fill((await sourceOn(page)).replace("gold", "teal"));
  await page.goto(`${home}#example=face`);
  await expectShown(page, (size) => render(face, size));
  await page.getByRole("slider", { name: "eye" }).fill("0.2");
  await press(page, "Drafts");
  await until(() => page.getByRole("link").allTextContents()).toEqual([
    "+ New picture",
    expect.stringMatching(/^face \(2\) .*eye = 0\.2$/),
    expect.stringMatching(/^face \w.*fill\("teal"\)/),
  ]);
});

it("a notice goes when its cause does", async () => {
  const page = await open("#draft=absent");
  await expectShown(page, (size) => render(face, size));
  expect(await noticesOn(page)).toEqual([expect.stringMatching(/not in this browser/)]);
  await page.goto(home + linkTo("export default 0.5;"));
  await expectShown(page, grey(0.5));
  expect(await noticesOn(page)).toEqual([]);
  await drop(page, "notes.txt", [1, 2, 3]);
  await until(() => noticesOn(page)).toEqual([expect.stringMatching(/notes\.txt is not an image/)]);
  await drop(page, "photo.png", encodePNG(photo));
  await until(() => noticesOn(page)).toEqual([expect.stringMatching(/photo\.png is ready/)]);
  await page.getByLabel("Source").fill("export default tex");
  await page.getByRole("alert").waitFor();
  expect(await noticesOn(page)).toHaveLength(1);
  await page.getByLabel("Source").fill(SHOWS_PHOTO.replace("photo", "image"));
  await expectShown(page, drawPhoto);
  expect(await noticesOn(page)).toEqual([]);
});
