import { fileURLToPath } from "node:url";
import { build, preview } from "vite";
import { launch } from "../scripts/browser.js";
import { median, ms, table } from "./timing.js";

/** Runs in the page: the time from the next key until a finished frame of another sketch is on the canvas. */
function timeNextKey(): Promise<number> {
  return new Promise((resolve) => {
    const sheet = document.querySelector(".sheet") as Element;
    let start = 0;
    addEventListener("keydown", ({ timeStamp }) => (start += timeStamp), { once: true, capture: true });
    // The sheet is outdated from a new sketch until its first frame.
    new MutationObserver((_, observer) => {
      if (sheet.matches(".outdated")) return;
      observer.disconnect();
      resolve(performance.now() - start);
    }).observe(sheet, { attributes: true });
  });
}

/** From a keystroke in the playground's editor to the face's new frame. */
export async function typing(): Promise<void> {
  const config = {
    root: fileURLToPath(new URL("../playground", import.meta.url)),
    logLevel: "error",
    preview: { port: 0 },
  } as const;
  await build(config);
  const [server, rows] = [await preview(config), [] as string[][]];
  for (const driver of ["SwiftShader", "llvmpipe"] as const) {
    const browser = await launch(driver);
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
    // The script runner names functions with a helper that the page lacks.
    await page.addInitScript("window.__name = (value) => value");
    await page.goto(server.resolvedUrls?.local[0] as string);
    await page.locator(".view-line").getByText("0.09", { exact: true }).click();
    for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);
    await page.keyboard.type(".offset(0.0");
    await page.keyboard.press("Escape");
    await page.waitForTimeout(5000);
    const taken: number[] = [];
    for (const digit of "123456789") {
      const armed = await page.evaluateHandle(`({ time: (${timeNextKey})() })`);
      await page.keyboard.press(digit);
      taken.push(await armed.evaluate((held) => (held as { time: Promise<number> }).time));
      await page.keyboard.press("Backspace");
      await page.waitForTimeout(1000);
    }
    rows.push([driver, ms(median(taken))]);
    await browser.close();
  }
  await server.close();
  table(["Driver", "Keystroke to frame"], rows);
}
