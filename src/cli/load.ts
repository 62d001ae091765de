import { Worker } from "node:worker_threads";
import { deserialize, needsOf } from "../index.js";
import { trackPartial } from "../node/partial-files.js";
import { readImage } from "../node/read-image.js";
import { checkTexture } from "../runtime/texture.js";
import type { Pairs } from "./arguments.js";
import type { Exported, Job, Note, Outcome, Shader } from "./loader.js";
import { checkExists } from "./sources.js";

/** One run of a command. While watching, a newer one stops it, and it reports the files that it depends on. */
export interface Run extends Pick<Job, "dropped" | "takesShape"> {
  readonly signal?: AbortSignal;
  readonly dependsOn?: (path: string) => void;
  /** Hears of a file that was looked for and not found. */
  readonly lacks?: (path: string) => void;
  /** Hears that the user's file is taking long. It is left to run, since it may only be slow. */
  readonly onStall?: (message: string) => void;
}

const STALL_SECONDS = 5;

function runInThread<R>(
  workerData: Job,
  onRead: (path: string) => void,
  { signal, lacks, onStall }: Run,
): Promise<Outcome<R>> {
  const { file } = workerData;
  const worker = new Worker(new URL("loader.js", import.meta.url), { workerData, stdout: true });
  // Standard output may be a shader on its way to a file, so what the user's code logs goes to standard error.
  worker.stdout.on("data", (text) => process.stderr.write(text));
  signal?.addEventListener("abort", () => worker.terminate());
  const discards: (() => void)[] = [];
  worker.on("exit", () => {
    for (const discard of discards) discard();
  });
  const listeners = { read: onRead, missing: lacks, partial: (path: string) => discards.push(trackPartial(path)) };
  const stalled = `${file} is still running after ${STALL_SECONDS} seconds. If a loop or an await in it never ends, mend that and save again.`;
  const timer = setTimeout(() => onStall?.(stalled), STALL_SECONDS * 1000);
  return new Promise<Outcome<R>>((resolve, reject) => {
    const stopped = (): void => reject(new Error(`${file} stopped before it had exported a picture.`));
    const hear = (news: Outcome<R> | Note): unknown =>
      "kind" in news ? listeners[news.kind]?.(news.path) : resolve(news);
    const fail = (error: NodeJS.ErrnoException): void =>
      reject(
        error.code === "ERR_WORKER_OUT_OF_MEMORY"
          ? new Error(`${file} ran out of memory. Look for a loop in it that never ends.`)
          : error,
      );
    worker.on("message", hear).on("error", fail).on("exit", stopped);
  }).finally(() => clearTimeout(timer));
}

/** Runs a `.ts` or `.js` file, which need not have isoshade installed beside it. `files` are the user's own that were run or read. */
async function runFile<R>(
  file: string,
  others: readonly string[],
  run: Run,
  shader?: Job["shader"],
): Promise<[R, files: string[]]> {
  const files: string[] = [];
  function onRead(path: string): void {
    files.push(path);
    run.dependsOn?.(path);
  }
  for (const path of [file, ...others]) onRead(path);
  checkExists(file);
  const outcome = await runInThread<R>(
    { file, tracksFiles: run.lacks !== undefined, dropped: run.dropped, takesShape: run.takesShape, shader },
    onRead,
    run,
  );
  if ("failure" in outcome) throw new Error(outcome.failure);
  return [outcome.result, files];
}

/** What a file exports, as a shader. */
export const loadShader = (file: string, options: Job["shader"], run: Run): Promise<[Shader, files: string[]]> =>
  runFile(file, [], run, options);

/** What a file exports, with the images in `paths` added. */
export async function loadSource(
  file: string,
  paths: Pairs = [],
  run: Run = {},
): Promise<Exported & { files: string[] }> {
  const [exported, files] = await runFile<Exported>(
    file,
    paths.map(([, path]) => path),
    run,
  );
  const { textures: read } = needsOf(deserialize(exported.graph));
  const spare = paths.find(([name]) => !read.includes(name));
  if (spare) throw new Error(`The picture has no texture "${spare[0]}". It has ${read.join(", ") || "none"}.`);
  const images = await Promise.all(
    paths.map(async ([name, path]) => [name, checkTexture(path, await readImage(path))]),
  );
  return { ...exported, files, textures: { ...exported.textures, ...Object.fromEntries(images) } };
}
