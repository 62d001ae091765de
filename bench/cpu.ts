import { bake, noise, position, render } from "isoshade";
import { createNoise2D } from "simplex-noise";
import { HAND_JS } from "./hand-js.js";
import { circles, SCENE_NAMES, SCENES, type SceneName, TIME } from "./scenes.js";
import { compileThing } from "./thing.js";
import { geometricMean, ms, table, timeOf, times } from "./timing.js";

export const SIZE = 1024;
export const FRAME = { width: SIZE, height: SIZE, time: TIME };

export function timeOnCpu(name: SceneName): Promise<number> {
  const picture = SCENES[name]();
  return timeOf(() => render(picture, FRAME));
}

/** Against a hand-written loop. */
export async function js(): Promise<void> {
  const rows: string[][] = [];
  for (const name of SCENE_NAMES) {
    const [ours, theirs] = [await timeOnCpu(name), await timeOf(() => HAND_JS[name](SIZE))];
    rows.push([name, ms(ours), ms(theirs), times(theirs / ours)]);
  }
  table(["Scene", "isoshade", "Hand-written JS", "Speed-up"], rows);
}

export async function thing(): Promise<void> {
  const [rows, ratios]: [string[][], number[]] = [[], []];
  for (const name of SCENE_NAMES) {
    const [ours, theirs] = [await timeOnCpu(name), await timeOf(compileThing(name, SIZE))];
    ratios.push(theirs / ours);
    rows.push([name, ms(ours), ms(theirs), times(theirs / ours)]);
  }
  table(
    ["Scene", "isoshade", "thi.ng", "Speed-up"],
    [...rows, ["Geometric mean", "", "", times(geometricMean(ratios))]],
  );
}

/** The engine reuses a cell's hashes, so a grid that gives it no chance to is measured too. */
export async function simplex(): Promise<void> {
  const [peer, rows] = [createNoise2D(), [] as string[][]];
  for (const samples of [64, 1]) {
    const field = noise.simplex(position.mul(SIZE / 2 / samples));
    const ours = await timeOf(() => bake(field, FRAME));
    const theirs = await timeOf(() => {
      const out = new Float32Array(SIZE * SIZE);
      for (let y = 0; y < SIZE; y++) for (let x = 0; x < SIZE; x++) out[y * SIZE + x] = peer(x / samples, y / samples);
    });
    rows.push([`${samples}`, ms(ours), ms(theirs), times(theirs / ours)]);
  }
  table(["Samples across a cell", "isoshade", "simplex-noise", "Speed-up"], rows);
}

export async function scaling(): Promise<void> {
  const [few, many] = [circles(200), circles(2000)];
  const [small, large] = [await timeOf(() => render(few, FRAME)), await timeOf(() => render(many, FRAME))];
  table(["200 circles", "2,000 circles", "Cost"], [[ms(small), ms(large), times(large / small)]]);
}
