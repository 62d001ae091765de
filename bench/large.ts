import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SCENE_NAMES } from "./scenes.js";
import { median, ms, table, times } from "./timing.js";

const pathOf = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** Runs a job of `alone.ts` in a new process. With no `paths` to the source, that imports the built package. */
export function alone(...args: (string | number)[]): Record<string, number> {
  const flags = ["--expose-gc", "--import", "tsx", pathOf("alone.ts"), ...args.map(String)];
  const env = { ...process.env, TSX_TSCONFIG_PATH: pathOf("no-paths.json") };
  return JSON.parse(String(execFileSync(process.execPath, flags, { env })));
}

/** From building a scene to its first 1024×1024 image, in a new process: the median of three. */
export const firstImage = (name: string): number => median([1, 2, 3].map(() => alone("firstLarge", name).time));

/** From a new picture to a 256×256 image, in a process that has imported the library and done nothing else. */
export async function first(): Promise<void> {
  const rows = SCENE_NAMES.map((name) => {
    const [ours, theirs] = ["first", "firstThing"].map((job) => median([1, 2, 3].map(() => alone(job, name).time)));
    return [name, ms(ours), ms(theirs), times(theirs / ours)];
  });
  table(["First image", "isoshade", "thi.ng", "Speed-up"], rows);
}

export async function workers(): Promise<void> {
  const { one, two } = alone("workers");
  table(["4096×4096 clouds", "One thread", "Two workers", "Speed-up"], [["", ms(one), ms(two), times(one / two)]]);
  const folder = mkdtempSync(join(tmpdir(), "isoshade-"));
  const { time, bytes } = alone("png", join(folder, "large.png"));
  rmSync(folder, { recursive: true });
  table(
    ["16,384×16,384 PNG", "Time", "Peak memory"],
    [["boxes", `${(time / 1000).toFixed(1)} s`, `${Math.round(bytes / 1e6)} MB`]],
  );
}

export async function depth(): Promise<void> {
  const rows = ["toGLSL", "render"].map((use) => {
    const [short, long] = [10_000, 100_000].map((length) => alone("chain", use, length));
    return [use, ms(short.time), ms(long.time), times(long.time / short.time), times(long.bytes / short.bytes)];
  });
  table(["A chain", "10,000 deep", "100,000 deep", "Time", "Bytes allocated"], rows);
}
