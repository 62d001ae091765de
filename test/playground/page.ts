import { PNG } from "pngjs";
import { expect, onTestFinished } from "vitest";
import { cached } from "../../src/collections.js";
import { differingPixels } from "../support/compare.js";
import { PATIENCE, until } from "../support/until.js";

/** Runs in a page or a worker: counts the GL programs that are alive, and those ever linked. */
export function countPrograms() {
  const { prototype } = WebGL2RenderingContext;
  const { createProgram, deleteProgram } = prototype;
  self.programs = { live: new Set(), made: 0 };
  prototype.createProgram = function () {
    const program = createProgram.call(this);
    programs.live.add(program);
    programs.made++;
    return program;
  };
  prototype.deleteProgram = function (program) {
    programs.live.delete(program);
    deleteProgram.call(this, program);
  };
}

/** Runs a function at the start of each GPU worker, which an init script does not reach. */
export const startGpuWorkersWith = (context, script) =>
  context.route("**/gpu-worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${script})();\n${await response.text()}` });
  });

/** Runs a function in the page's GPU worker. */
export const inGpuWorker = (page, script) =>
  page
    .workers()
    .findLast((worker) => worker.url().includes("gpu-worker"))
    .evaluate(script);

/** A visitor with storage of their own, whose clock starts paused. Uncaught errors fail the test. */
export async function visitor(browser, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1000, height: 640 },
    reducedMotion: "reduce",
    ...options,
  });
  const errors = [];
  context.setDefaultTimeout(PATIENCE);
  // Monaco rejects its own promises with this when it drops a request.
  context.on("weberror", (event) => event.error().message === "Canceled" || errors.push(event.error().message));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  return context;
}

/** The pixels of whichever canvas is showing. */
export async function shown(page) {
  const url = await page.evaluate(() => document.querySelector(".by-cpu .cpu, :not(.by-cpu) > .gpu")?.toDataURL());
  return url ? PNG.sync.read(Buffer.from(url.split(",")[1], "base64")) : { width: 1, height: 1, data: [] };
}

/** Waits until the page shows exactly the image that `draw` makes at the canvas's size. */
export function expectShown(page, draw) {
  const drawn = new Map();
  return until(async () => {
    const { width, height, data } = await shown(page);
    if (data.length === 0) return -1;
    return differingPixels(data, cached(drawn, `${width} ${height}`, () => draw({ width, height })).data);
  }).toBe(0);
}

export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return {
    name: download.suggestedFilename(),
    bytes: Buffer.concat(await (await download.createReadStream()).toArray()),
  };
}
