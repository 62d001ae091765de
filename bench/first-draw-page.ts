import { deserialize } from "isoshade";
import { createRenderer } from "isoshade/regl";

const renderer = createRenderer(document.createElement("canvas"));

/** Milliseconds to read a picture back: the first time, which writes and compiles its shader, and the second. */
function timeDraws(graph: string, size: number): number[] {
  const picture = deserialize(JSON.parse(graph));
  return [0, 1].map(() => {
    const start = performance.now();
    renderer.read(picture, { width: size, height: size });
    return performance.now() - start;
  });
}

/** What this script adds to its page. */
export type FirstDrawPage = typeof globalThis & { timeDraws: typeof timeDraws };

Object.assign(globalThis, { timeDraws });
