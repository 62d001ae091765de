import { toGLSL } from "isoshade";
import { launch } from "../scripts/browser.js";
import { SIZE, timeOnCpu } from "./cpu.js";
import { HAND_GLSL } from "./hand-glsl.js";
import { race } from "./race.js";
import { SCENE_NAMES, SCENES, TIME } from "./scenes.js";
import { geometricMean, median, ms, table, times } from "./timing.js";

export async function glsl(): Promise<void> {
  for (const driver of ["SwiftShader", "llvmpipe"] as const) {
    const browser = await launch(driver);
    const page = await browser.newPage();
    const results: { name: string; hand: number; native: number; exact: number }[] = [];
    for (const name of SCENE_NAMES) {
      const shaders = [HAND_GLSL[name], toGLSL(SCENES[name](), { precision: "native" }), toGLSL(SCENES[name]())];
      const drawn = await page.evaluate(race, { shaders, size: SIZE, time: TIME });
      // The hand-written ones take one sample, so a few of their edge pixels are off.
      if (drawn.some(({ row }) => row.filter((byte, at) => Math.abs(byte - drawn[0].row[at]) > 8).length > SIZE / 20))
        throw new Error(`The three shaders for ${name} draw different pictures.`);
      const [hand, native, exact] = drawn.map((each) => median(each.times));
      results.push({ name, hand, native, exact });
    }
    await browser.close();
    const ratios = results.map(({ hand, native, exact }) => [native / hand, exact / native]);
    table(
      [driver, "By hand", "Native", "Exact", "Native ÷ by hand", "Exact ÷ native"],
      [
        ...results.map(({ name, hand, native, exact }, at) => [
          name,
          ...[hand, native, exact].map(ms),
          ...ratios[at].map(times),
        ]),
        ["Geometric mean", "", "", "", ...[0, 1].map((at) => times(geometricMean(ratios.map((pair) => pair[at]))))],
      ],
    );
    if (driver !== "SwiftShader") continue;
    const [ours, theirs] = [await timeOnCpu("circles"), results[SCENE_NAMES.indexOf("circles")].native];
    table(
      ["Scene", "isoshade, one thread", "SwiftShader, native", "Speed-up"],
      [["circles", ms(ours), ms(theirs), times(theirs / ours)]],
    );
  }
}
