import { Worker } from "node:worker_threads";
import { deserialize, needsOf } from "../index.js";
import { readPNG } from "../node/png.js";
import type { Pairs } from "./arguments.js";
import type { Exported, Outcome } from "./loader.js";
import { checkExists } from "./sources.js";

/** One run of a command. While watching, a newer one stops it, and it reports the files that it depends on. */
export interface Run {
  readonly signal?: AbortSignal;
  readonly dependsOn?: (files: readonly string[]) => void;
}

/** Runs a `.ts` or `.js` file, which need not have isoshade installed beside it, and adds the images in `pngs`. */
export async function loadSource(
  file: string,
  pngs: Pairs = [],
  { signal, dependsOn }: Run = {},
): Promise<Exported & Pick<Outcome, "files">> {
  dependsOn?.([file, ...pngs.map(([, path]) => path)]);
  checkExists(file);
  const workerData = { file, tracksFiles: dependsOn !== undefined };
  const worker = new Worker(new URL("loader.js", import.meta.url), { workerData, stdout: true });
  // Standard output may be a shader on its way to a file, so what the user's code logs goes to standard error.
  worker.stdout.on("data", (text) => process.stderr.write(text));
  signal?.addEventListener("abort", () => worker.terminate());
  const outcome = await new Promise<Outcome>((resolve, reject) => {
    const stopped = (): void => reject(new Error(`${file} stopped before it had exported a picture.`));
    const hear = (news: Outcome | string): void => (typeof news === "string" ? dependsOn?.([news]) : resolve(news));
    worker.on("message", hear).on("error", reject).on("exit", stopped);
  });
  dependsOn?.(outcome.files);
  if ("failure" in outcome) throw new Error(outcome.failure);
  const { textures: read } = needsOf(deserialize(outcome.graph));
  const spare = pngs.find(([name]) => !read.includes(name));
  if (spare) throw new Error(`The picture has no texture "${spare[0]}". It has ${read.join(", ") || "none"}.`);
  const images = await Promise.all(pngs.map(async ([name, path]) => [name, await readPNG(path)]));
  return {
    ...outcome,
    files: [...outcome.files, ...pngs.map(([, path]) => path)],
    textures: { ...outcome.textures, ...Object.fromEntries(images) },
  };
}
