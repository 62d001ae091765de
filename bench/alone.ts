import { GCProfiler } from "node:v8";
import { type Float, type PictureLike, render, toGLSL, uv } from "isoshade";
import { renderParallel, renderToPNG } from "isoshade/node";
import {
  CROWDS,
  type CrowdName,
  discsByLayers,
  discsByOver,
  unionOfChain,
  unionOfList,
  unionOfRows,
} from "./crowds.js";
import { SCENES, type SceneName, TIME } from "./scenes.js";
import { compileThing } from "./thing.js";
import { elapsed, median, timeOf } from "./timing.js";

// The measurements that need a process of their own.

const peak = (): number => process.resourceUsage().maxRSS * 1024;

function kept(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

const FRAME = { width: 1024, height: 1024, time: TIME };

const UNIONS = {
  unionOf: () => unionOfRows(10_000),
  "sdf.union": () => unionOfList(10_000),
  ".union": () => unionOfChain(10_000),
};

const JOBS: Record<string, (...args: string[]) => Promise<Record<string, number>>> = {
  first: async (name) => ({
    time: await elapsed(() => render(SCENES[name as SceneName](), { width: 256, height: 256, time: TIME })),
  }),
  async firstLarge(name) {
    const build = { ...SCENES, ...CROWDS, ...UNIONS }[name as CrowdName];
    return { time: await elapsed(async () => render(await build(), FRAME)) };
  },
  async growth(way, count) {
    const build = { layers: discsByLayers, over: discsByOver, "sdf.union": unionOfList }[way as "over"];
    render(build(100), FRAME);
    const before = kept();
    let picture: PictureLike = 0;
    const first = await elapsed(() => {
      picture = build(Number(count));
      render(picture, FRAME);
    });
    return { first, bytes: kept() - before, later: await timeOf(() => render(picture, FRAME)) };
  },
  firstThing: async (name) => ({ time: await elapsed(() => compileThing(name as SceneName, 256)()) }),
  async workers() {
    const [picture, size] = [SCENES.clouds(), { width: 4096, height: 4096 }];
    const [one, two]: number[][] = [[], []];
    for (let round = 0; round < 7; round++) {
      one.push(await elapsed(() => render(picture, size)));
      two.push(await elapsed(() => renderParallel(picture, { ...size, workers: 2 })));
    }
    return { one: median(one), two: median(two) };
  },
  async png(path) {
    return {
      time: await elapsed(() => renderToPNG(path, SCENES.boxes(), { width: 16_384, height: 16_384, time: TIME })),
      bytes: peak(),
    };
  },
  async chain(use, length) {
    function work(links: number): void {
      let chain: Float = uv.x;
      for (let link = 0; link < links; link += 2) chain = chain.mul(0.999).add(uv.y);
      if (use === "toGLSL") toGLSL(chain);
      else render(chain, { width: 16, height: 16 });
    }
    for (let round = 0; round < 5; round++) work(1000);
    globalThis.gc?.();
    const [profiler, before] = [new GCProfiler(), process.memoryUsage().heapUsed];
    profiler.start();
    const time = await elapsed(() => work(Number(length)));
    const freed = profiler
      .stop()
      .statistics.map(
        ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
      );
    return { time, bytes: freed.reduce((sum, bytes) => sum + bytes, process.memoryUsage().heapUsed - before) };
  },
};

const [job, ...args] = process.argv.slice(2);
console.log(JSON.stringify(await JOBS[job](...args)));
