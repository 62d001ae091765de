import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { contours, render, sdf, toGLSL } from "isoshade";
import { devices } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { ENTRIES } from "../../examples/reference/entries.js";
import { KEYWORDS, keysOf } from "../../examples/reference/keywords.js";
import { launch } from "../../scripts/browser.js";
import { EXAMPLES, namedExample } from "../support/examples.js";
import { NO_PAINTING, quickestDriver } from "../support/gpu.js";
import { sizeFor } from "../support/sizes.js";
import { until } from "../support/until.js";
import { expectShown, visitor } from "./page.js";
import { browser, grey, home, linkTo, open, press, retype, SOURCE, servePlayground, storage } from "./site.js";

servePlayground();

const FACE = readFileSync(new URL("../../examples/face.ts", import.meta.url), "utf8");
const alertsOn = (page) => page.locator(".bars").getByRole("alert").allTextContents();

it("the editor knows the library's types, and the keyboard can leave it", async () => {
  const page = await open("#new", { withEditor: true });
  await retype(
    page,
    'import { sdf, uv } from "isoshade";\nexport const wrong = () => uv.add([1, 2, 3]);\nexport default 1;\nsdf',
  );
  await page.locator(".squiggly-error").waitFor();
  await page.keyboard.type(".hexa");
  await page.locator(".suggest-widget").getByText("hexagon", { exact: true }).waitFor();
  await page
    .locator(".suggest-details")
    .getByText(/regular hexagon/i)
    .waitFor();
  for (const key of ["Enter", "ArrowLeft", "ControlOrMeta+k", "ControlOrMeta+i"]) await page.keyboard.press(key);
  await page
    .locator(".monaco-hover")
    .getByText(/regular hexagon/i)
    .waitFor();
  for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe("Line 2");
});

it("gallery entries show 0 differing pixels, and the reference opens what a search finds", async () => {
  const page = await open();
  // The agreement tests draw them all. These are the ones with artwork, and every fourth of the rest.
  const chosen = EXAMPLES.filter(([name], at) => at % 4 === 0 || /button|cooldown|logo|sign|walker/.test(name));
  // The menu has nothing between these two sizes. The dear pictures come last, so that none is drawn at the larger.
  const sides = chosen.map(([name, picture]) => [name, sizeFor(picture, 128).width === 128 ? 128 : 32]);
  for (const [name, side] of sides.sort(([, a], [, b]) => b - a)) {
    await page.getByLabel("Size").selectOption(`${side}×${side}`);
    const exported = toGLSL(await namedExample(name));
    await page.getByLabel("CPU").check();
    await press(page, "Gallery");
    await page.getByRole("link", { name: name.replaceAll("-", " "), exact: true }).click();
    await until(() => page.getByLabel("Generated code").textContent()).toBe(exported);
    await until(() => page.locator(".note").textContent()).toBe("");
    await page.getByLabel("Difference").check();
    await until(() => page.locator(".note").textContent()).not.toBe("");
    if (await page.getByText("Use the GPU anyway").isVisible()) await press(page, "Use the GPU anyway");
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
    ...[
      ["sdf.circel(1)", "sdf.circel is not a function"],
      ['param("a", 1).sine()', "param(...).sine is not a function"],
      ["(sdf)(1)", "sdf is not a function"],
      ["disc.tint()", "disc.tint is not a function"],
      ["blob(1)", 'isoshade has no export named "blob"'],
    ].map(([code, message]) => [
      `import { blob, param, sdf } from "isoshade";\nexport const disc = sdf.circle(1);\nexport default ${code};`,
      `Line 3${message}`,
    ]),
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

it("the bar has the editor's word on a syntax error, and on a type error that does not stop the code", async () => {
  const page = await open(linkTo(FACE.replace('"eye"', '"eye')), { withEditor: true });
  await until(() => alertsOn(page)).toEqual(["Line 3Unterminated string literal."]);
  for (const [source, alerts] of [
    ["const a: string = 1;\nconst b = 1;\n\nconst b = 2;", ["Line 4Cannot redeclare block-scoped variable 'b'."]],
    ["const a = 1;\n\nbreak;", [expect.stringMatching(/^Line 3A 'break' statement/)]],
    ['const a: string = 1;\nJSON.parse("{");', [expect.stringMatching(/^Line 2.*JSON/)]],
    ["export default 0.25;", []],
    [
      'import { sdf } from "isoshade";\nexport default sdf.nothing ?? 0;',
      ["Line 2Property 'nothing' does not exist on type 'typeof sdf'."],
    ],
    ["\nconst a: string = 0.5;\nexport default a;", ["Line 2Type 'number' is not assignable to type 'string'."]],
  ]) {
    await retype(page, source);
    await until(() => alertsOn(page)).toEqual(alerts);
  }
  await expectShown(page, grey(0.5));
});

it("after code that runs out of memory, corrected code runs with no reload", async () => {
  const small = await launch(quickestDriver(), [NO_PAINTING, "--js-flags=--max-old-space-size=64"]);
  onTestFinished(() => small.close());
  const context = await visitor(small);
  await context.route("**/monaco-*.js", () => {});
  await context.route("**/opener", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  // Playwright gives up on a page when any of its frames crashes, so the page is worked from its opener.
  const opener = await context.newPage();
  await opener.goto(`${home}opener`);
  const [page] = await Promise.all([
    opener.waitForEvent("popup"),
    opener.evaluate((url) => void Object.assign(window, { tab: window.open(url) }), home + linkTo('throw "ready";')),
  ]);
  const message = () => opener.evaluate(() => tab.document.querySelector(".problem span")?.textContent);
  const type = (value) =>
    opener.evaluate(
      (value) => Object.assign(tab.document.querySelector("textarea"), { value }).dispatchEvent(new Event("input")),
      value,
    );
  const endless = (row) => `const grid = [];\nfor (let y = 0; y < 256; y--) grid.push(new Array(${row}).fill(0));`;
  await until(message).toBe("ready");

  await Promise.all([page.waitForEvent("crash"), type(endless(1e6))]);
  await type('throw "corrected at once";');
  await until(message).toBe("corrected at once");

  await type(endless(256));
  await until(message).toMatch(/stopped after 5 seconds/);
  await type('throw "corrected later";');
  await until(message).toBe("corrected later");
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

it("the Verify button starts on the cases, and stops when it is closed", async () => {
  const page = await open();
  await press(page, "Verify");
  await page.getByText(/^\d+ of \d+ cases$/).waitFor();
  // Each case lets a timer run, so a run that went on would check more within twenty of them.
  const [soon, later, total] = await page.evaluate(async () => {
    const [dialog, bar] = ["dialog", "dialog progress"].map((selector) => document.querySelector(selector));
    const checkedAfter = async (timers) => {
      while (timers-- > 0) await new Promise((done) => setTimeout(done, 5));
      return bar.value;
    };
    await new Promise((done) => dialog.addEventListener("close", done) ?? dialog.close());
    return [await checkedAfter(3), await checkedAfter(20), bar.max];
  });
  expect(later).toBe(soon);
  expect(later).toBeLessThan(total);
});

it("the search knows other spellings and other words", async () => {
  const keys = ENTRIES.flatMap(keysOf);
  expect(Object.keys(KEYWORDS).filter((key) => !keys.includes(key))).toEqual([]);
  const page = await open();
  await press(page, "Reference");
  for (const [query, code] of Object.entries({
    color: "hsv(",
    Voronoi: "noise.worley(",
    "rounded rect": "sdf.box(",
    disk: "sdf.circle(",
    triangles: "sdf.triangle(",
    "seamless noise": "period: 4",
    "smooth difference": "a.subtract(b, { smooth",
    shadows: "shape.shadow(",
    mirrored: "b.mirrorX(",
  })) {
    await page.getByLabel("Search").fill(query);
    const found = await page.locator(".entry code").allTextContents();
    expect(found, query).toContainEqual(expect.stringContaining(code));
    expect(found.length, query).toBeLessThan(20);
  }
  await page.getByLabel("Search").fill("teapots");
  expect(await page.locator(".entries").textContent()).toBe("Nothing matches.");
});

it("a double click opens one dialog and leaves it open, and a click outside closes it", async () => {
  const page = await open("#new");
  // The first Gallery has its code to fetch, and the second opens under the pointer between the clicks.
  for (const name of ["Gallery", "Gallery", "Drafts", "Share", "Save…"]) {
    await page.getByRole("button", { name, exact: true }).dblclick({ delay: 30 });
    await page.getByRole("dialog").getByRole("heading").click();
    expect([await page.getByRole("dialog").count(), new URL(page.url()).hash], name).toEqual([1, "#new"]);
    await page.mouse.click(2, 2);
    await until(() => page.locator("dialog").count()).toBe(0);
  }
  await page
    .getByRole("button", { name: "Drafts" })
    .evaluate((button) => Promise.all([button.onclick(), button.onclick()]));
  expect(await page.getByRole("dialog").count()).toBe(1);
});

it("on a phone a swipe over the code scrolls, the error stays on screen, and the small picture covers no control", async () => {
  const context = await visitor(browser, { ...devices["Pixel 7"], deviceScaleFactor: 1 });
  const page = await open(linkTo(SOURCE + "\n// more".repeat(40)), { context, withEditor: true });
  const session = await context.newCDPSession(page);
  const touch = (type, ...ys) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: ys.map((y) => ({ x: 200, y })) });
  const { height } = page.viewportSize();
  await page.getByRole("slider", { name: "radius" }).waitFor();

  await page.locator(".view-line", { hasText: "const size" }).tap({ position: { x: 340, y: 10 } });
  await page.keyboard.type(" oops");
  await until(() => storage(page)).toEqual([expect.stringContaining("0.5; oops\n")]);
  await until(() => alertsOn(page)).toEqual(["Line 2oops is not defined"]);
  // The bar has pushed the picture up, and the line that is being typed has kept clear of it.
  await until(async () => {
    const [cursor, picture] = await Promise.all([".cursor", ".easel"].map((each) => page.locator(each).boundingBox()));
    return picture.y - cursor.y - cursor.height;
  }).toBeGreaterThanOrEqual(0);
  for (const top of [0, 300, 600, 900, 9999]) {
    const { covered, picture, bar } = await page.evaluate((top) => {
      scrollTo({ top });
      const [picture, bar] = [".easel", ".problem"].map((each) => document.querySelector(each).getBoundingClientRect());
      const isUnder = ({ left, right, top, bottom }) =>
        left < picture.right && right > picture.left && top < picture.bottom && bottom > picture.top;
      const controls = [...document.querySelectorAll(":is(button, input, select):not(.source *)")];
      return { covered: controls.filter((each) => isUnder(each.getBoundingClientRect())).length, picture, bar };
    }, top);
    expect([covered, picture.width, Math.round(bar.bottom)], `at ${top}`).toEqual([0, 112, height]);
    expect(Math.min(picture.top, height - picture.bottom)).toBeGreaterThan(0);
  }

  await page.evaluate(() => scrollTo({ top: 600 }));
  await touch("touchStart", 500);
  for (const y of [450, 400, 350, 300]) await touch("touchMove", y);
  await touch("touchEnd");
  await until(() => page.evaluate(() => scrollY)).toBeGreaterThan(700);
});
