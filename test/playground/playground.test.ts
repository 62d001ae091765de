import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { contours, magnify, mouse, param, render, sdf, texture, time, toGLSL, uv, vec3 } from "isoshade";
import { encodePNG } from "isoshade/node";
import { PNG } from "pngjs";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { launch } from "../../scripts/browser.js";
import { ROOT } from "../support/cli.js";
import { expectIdentical } from "../support/compare.js";
import { EXAMPLES } from "../support/examples.js";
import { quickestDriver } from "../support/gpu.js";
import { randomImage } from "../support/stacks.js";
import { until } from "../support/until.js";
import { downloaded, expectShown, shown, visitor } from "./page.js";

const SOURCE = `import { param, sdf, time } from "isoshade";
const size: number = 0.5;
export default sdf.star(5, param("radius", size, { min: 0, max: 1 })).rotate(time).fill(param("ink", "gold")).over("#123");`;
const star = sdf
  .star(5, param("radius", 0.5, { min: 0, max: 1 }))
  .rotate(time)
  .fill(param("ink", "gold"))
  .over("#123");
const face = EXAMPLES.find(([name]) => name === "face")[1];

/** Version 1 of the format, written here with none of the playground's code. */
const linkTo = (source, params = {}) =>
  `#share=1.${deflateSync(JSON.stringify({ name: "shared", source, params })).toString("base64url")}`;
const grey = (level) => (size) => render(level, size);

let server;
let browser;
let home;

beforeAll(async () => {
  const config = {
    root: join(ROOT, "playground"),
    logLevel: "error",
    build: { outDir: join(ROOT, ".scratch/playground"), emptyOutDir: true, minify: false },
  };
  await build(config);
  server = await preview({ ...config, preview: { port: 0 } });
  [home] = server.resolvedUrls.local;
  browser = await launch(quickestDriver());
}, 300_000);
afterAll(() => Promise.all([browser?.close(), server?.close()]));

/** Opens the playground. Without `withEditor` Monaco never arrives, and the text area stands in. */
async function open(fragment = "", { context, withEditor = false, ...options } = {}) {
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

async function retype(page, source) {
  await page.locator(".view-lines").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, source);
}

const storage = (page) => page.evaluate(() => Object.values(localStorage).map((text) => JSON.parse(text).source));
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

it("edits, moves controls, switches views, exports, reloads and shares, with the right pixels at each step", async () => {
  const context = await visitor(browser);
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  const page = await open("", { context, withEditor: true });
  await expectShown(page, (size) => render(face, size));

  await retype(page, SOURCE);
  await expectShown(page, (size) => render(star, size));

  const made = await page.evaluate(() => programs.made);
  const frame = { time: 2, params: { radius: 0.75, ink: "#00ff80" } };
  await page.getByRole("slider", { name: "radius" }).fill("0.75");
  await page.getByLabel("ink", { exact: true }).fill("#00ff80");
  await page.getByLabel("Scrub time").fill("2");
  await expectShown(page, (size) => render(star, { ...size, ...frame }));
  expect(await page.evaluate(() => programs.made)).toBe(made);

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
    ["GPU", "CPU"].map((side) => `${side}0.00000001.00000000.501960811.0000000`),
  );

  await page.getByLabel("Target").selectOption("godot");
  await page.getByLabel("Precision").selectOption("native");
  const shader = await downloaded(page, () => press(page, "Download"));
  expect([shader.name, String(shader.bytes)]).toEqual([
    "face.gdshader",
    toGLSL(star, { target: "godot", precision: "native", params: frame.params }),
  ]);

  await press(page, "Save PNG");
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

it("the editor knows the library's types, and the keyboard can leave it", async () => {
  const page = await open("#new", { withEditor: true });
  await retype(
    page,
    'import { sdf, uv } from "isoshade";\nexport const wrong = () => uv.add([1, 2, 3]);\nexport default 1;\nsdf',
  );
  await page.locator(".squiggly-error").waitFor();
  await page.keyboard.type(".hexa");
  await page.locator(".suggest-widget").getByText("hexagon", { exact: true }).waitFor();
  for (const key of ["Enter", "ArrowLeft", "ControlOrMeta+k", "ControlOrMeta+i"]) await page.keyboard.press(key);
  await page
    .locator(".monaco-hover")
    .getByText(/regular hexagon/i)
    .waitFor();
  for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("Target");
});

it("every gallery entry shows 0 differing pixels, and the reference opens what a search finds", async () => {
  const page = await open();
  await page.getByLabel("Size").selectOption("128×128");
  for (const [name, picture] of EXAMPLES) {
    await page.getByLabel("CPU").check();
    await press(page, "Gallery");
    await page.getByRole("link", { name: name.replaceAll("-", " "), exact: true }).click();
    await until(() => page.getByLabel("Generated code").textContent()).toBe(toGLSL(picture));
    await until(() => page.locator(".note").textContent()).toBe("");
    await page.getByLabel("Difference").check();
    await until(() => page.locator(".note").textContent()).toBe("0 pixels differ");
  }
  await page.getByLabel("GPU").check();
  await press(page, "Reference");
  await page.getByLabel("Search").fill("semi-AXES");
  await page.getByRole("link").click();
  await expectShown(page, (size) => render(contours(sdf.ellipse([0.8, 0.45])), size));
  expect(await storage(page)).toEqual([]);
});

it("on an error the last good picture stays, and the message names the line", async () => {
  const page = await open(linkTo("export default 0.5;"));
  for (const [source, message] of [
    ['import { uv } from "isoshade";\n\nexport default uv.add([1, 2, 3]);', /^Line 3add: cannot take \(vec2, vec3\)/],
    ["const a = 1;\nconst b = (;", /^Line 2/],
    ['import a from "left-pad";\nexport default a;', /can import only "isoshade"/],
    ['import { sdf } from "isoshade";\nexport default sdf.circle(1);', /^Line 2The default export must be.*\.fill/],
    ["while (true);", /stopped after 5 seconds/],
  ]) {
    await expectShown(page, grey(0.5));
    await page.getByLabel("Source").fill(source);
    await until(() => page.getByRole("alert").textContent()).toMatch(message);
    expect([await page.getByLabel("Source").inputValue(), ...(await storage(page))]).toEqual([source, source]);
  }
  await page.getByLabel("Source").fill("export default 0.25;");
  await expectShown(page, grey(0.25));
});

it("code from a link cannot read drafts, touch the page or use the network", async () => {
  const heard = [];
  const listener = createServer((request, response) => response.end(heard.push(request.url) && "")).on(
    "connection",
    () => heard.push("a connection"),
  );
  await once(listener.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => listener.close());
  const url = `http://127.0.0.1:${listener.address().port}/`;
  const attempts = [
    "localStorage.length",
    "indexedDB.open('keyval-store')",
    "caches.keys()",
    "navigator.storage.getDirectory()",
    "document.title",
    "parent.document",
    `fetch("${url}", { mode: "no-cors" })`,
    `importScripts("${url}")`,
    `eval('import("${url}")')`,
    `{ const request = new XMLHttpRequest(); request.open("GET", "${url}", false); request.send(); }`,
    `new Promise((onopen, onerror) => Object.assign(new WebSocket("${url.replace("http", "ws")}"), { onopen, onerror }))`,
    `new Promise((onopen, onerror) => Object.assign(new EventSource("${url}"), { onopen, onerror }))`,
    "new RTCPeerConnection()",
  ];
  const page = await open(
    linkTo(`const results = await Promise.allSettled([${attempts.map((code) => `async () => ${code}`)}].map((attempt) => attempt()));
throw new Error("<b>" + results.filter(({ status }) => status === "rejected").length + " refused");`),
  );
  await until(() => page.getByRole("alert").textContent()).toBe(`Line 2<b>${attempts.length} refused`);
  expect(heard).toEqual([]);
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
  await page.evaluate(() => {
    for (let size = 2 ** 23, count = 0; size >= 1; size /= 2)
      Promise.try(() => localStorage.setItem(`${count++}`, "x".repeat(size))).catch(() => {});
  });
  await page.getByLabel("Source").fill("export default 0.7;");
  await page.getByText(/Storage is full/).waitFor();
  await page.goto(`${home}#example=face`);
  await expectShown(page, (size) => render(face, size));
  await press(page, "Drafts");
  await page.getByRole("link", { name: /^face/ }).click();
  await expectShown(page, grey(0.7));
  expect(await page.locator(".saved").textContent()).toBe("Not saved");
});

const photo = randomImage(5, 3, 1, true);
const SHOWS_PHOTO = 'import { texture } from "isoshade";\nexport default texture("photo").sample();';
const drawPhoto = (size) => render(texture("photo").sample(), { ...size, textures: { photo } });

async function drop(page, name, bytes) {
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

it("with the context lost from the start, images and the inspector work, and the GPU takes over on its return", async () => {
  const context = await visitor(browser);
  await context.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      const gl = getContext.call(this, kind, options);
      if (kind === "webgl2" && !window.control) {
        window.control = gl.getExtension("WEBGL_lose_context");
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
  await page.evaluate(() => control.restoreContext());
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
  const page = await open(linkTo(SOURCE));
  await expectShown(page, (size) => render(star, size));
  await page.evaluate(() => {
    window.control = document.querySelector(".gpu").getContext("webgl2").getExtension("WEBGL_lose_context");
    control.loseContext();
  });
  await page.getByText(/GPU is away/).waitFor();
  await page.getByLabel("Source").fill(SOURCE.replace("0.5", "0.8"));
  await expectShown(page, (size) => render(star, { ...size, params: { radius: 0.8 } }));
  await page.evaluate(() => control.restoreContext());
  await page.locator(".by-cpu").waitFor({ state: "detached" });
  await expectShown(page, (size) => render(star, { ...size, params: { radius: 0.8 } }));
});

it("200 edits, some of them failing, leave the count of GL programs flat", async () => {
  const page = await open(linkTo("export default 0;"));
  await page.getByLabel("Size").selectOption("32×32");
  const counts = await page.evaluate(async () => {
    const [area, problem, counts] = [document.querySelector("textarea"), document.querySelector(".problem"), []];
    for (let edit = 0; edit < 200; edit++) {
      area.value = `export default ${edit % 4 === 1 ? "oops" : edit / 255};`;
      area.dispatchEvent(new Event("input"));
      await new Promise((done) => new MutationObserver(done).observe(problem, { childList: true }));
      counts.push(programs.live.size);
    }
    return counts;
  });
  await expectShown(page, grey(199 / 255));
  expect(new Set(counts.slice(2))).toEqual(new Set([1]));
});

it("without WebGL2 the CPU draws, and the page says so", async () => {
  const context = await visitor(browser);
  await context.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "webgl2" ? null : getContext.call(this, kind, options);
    };
  });
  const page = await open("", { context });
  await page.getByText("This browser has no WebGL2, so the CPU is drawing.").waitFor();
  await expectShown(page, (size) => render(face, size));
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

it("the Verify button starts on the cases, and stops when it is closed", async () => {
  const page = await open();
  await press(page, "Verify");
  await page.getByText(/^\d+ of \d+ cases$/).waitFor();
  // Each case lets a timer run, so a run that went on would compile more within twenty of them.
  const made = await page.evaluate(async () => {
    const dialog = document.querySelector("dialog");
    const madeAfter = async (timers) => {
      while (timers-- > 0) await new Promise((done) => setTimeout(done, 5));
      return programs.made;
    };
    await new Promise((done) => dialog.addEventListener("close", done) ?? dialog.close());
    return [await madeAfter(3), await madeAfter(20)];
  });
  expect(made[1]).toBe(made[0]);
  expect(made[1]).toBeLessThan(2 * 150);
});
