import { fileURLToPath } from "node:url";
import { type PictureLike, serialize } from "isoshade";
import { launch } from "../scripts/browser.js";
import { bundle } from "../scripts/bundle.js";
import { discsByLayers, discsByOver, stars, unionOfChain, unionOfList } from "./crowds.js";
import type { FirstDrawPage } from "./first-draw-page.js";
import { ms, table, times } from "./timing.js";

/** Small, so that the time is that of writing and compiling the shader. The second draw shows what the pixels cost. */
const SIZE = 64;

const SCENES: Readonly<Record<string, (count: number) => PictureLike>> = {
  "A union, by list": unionOfList,
  "A union, by chain": unionOfChain,
  "Discs, by `over`": discsByOver,
  "Discs, by `layers`": discsByLayers,
  "Stars with stroke and shadow": stars,
};

export async function firstDraw(): Promise<void> {
  const script = await bundle(fileURLToPath(new URL("first-draw-page.ts", import.meta.url)));
  // Mesa would otherwise find the shaders of the last run on disk.
  process.env.MESA_SHADER_CACHE_DISABLE = "true";
  const rows: string[][] = [];
  for (const [name, scene] of Object.entries(SCENES)) {
    // Scenes that come to the same shader must not share a driver.
    const browser = await launch("llvmpipe");
    try {
      const page = await browser.newPage();
      await page.addScriptTag({ content: script, type: "module" });
      await page.waitForFunction(() => "timeDraws" in globalThis);
      const timeOf = (count: number): Promise<number[]> =>
        page.evaluate(({ graph, size }) => (globalThis as FirstDrawPage).timeDraws(graph, size), {
          graph: JSON.stringify(serialize(scene(count))),
          size: SIZE,
        });
      // The driver's own start belongs to neither.
      await timeOf(1);
      const [[few], [many, again]] = [await timeOf(10), await timeOf(1000)];
      rows.push([name, ms(few), ms(many), times(many / few), ms(again)]);
    } finally {
      await browser.close();
    }
  }
  table([`First draw on llvmpipe, ${SIZE}×${SIZE}`, "10 shapes", "1,000", "Ratio", "Second draw of 1,000"], rows);
}
