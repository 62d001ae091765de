import { basename, dirname, resolve } from "node:path";
import { watch } from "chokidar";
import { describeFailure } from "./failure.js";
import type { Run } from "./load.js";
import { Saves } from "./saves.js";
import { SOURCE_OR_IMAGE } from "./sources.js";

/** An editor may save in several steps, or several files at once. */
const SETTLING_MILLISECONDS = 60;

/** Runs a job, and again whenever a file that it depends on changes. A failure is reported, and the watching goes on. */
export function keepRunning(job: (run: Run) => Promise<void>, onFailure?: (message: string) => void): void {
  const watcher = watch([]);
  // A file that is missing or does not parse is never reported, so after a failure any source nearby may be the cure.
  const nearby = watch([], {
    depth: 1,
    ignored: (path) => ["node_modules", ".git"].includes(basename(path)),
    ignorePermissionErrors: true,
  });
  const saves = new Saves();
  let hasFailed = false;
  const watched = new Set<string>();
  let current = new AbortController();
  let finished: Promise<void> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  function dependsOn(files: readonly string[]): void {
    for (const path of files.map((file) => resolve(file)))
      if (!watched.has(path)) watcher.add(path) && watched.add(path);
  }

  function restart(): void {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    finished = finished.then(async () => {
      try {
        hasFailed = false;
        if (!signal.aborted) await saves.during(() => job({ signal, dependsOn }));
      } catch (error) {
        if (signal.aborted) return;
        hasFailed = true;
        nearby.add([...watched].map((path) => dirname(path)));
        console.error(`error: ${describeFailure(error)}`);
        onFailure?.(describeFailure(error));
      }
    });
  }

  function restartSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(restart, SETTLING_MILLISECONDS);
  }
  watcher.on("all", (event, path) => saves.isNew(event, path) && restartSoon());
  nearby.on(
    "all",
    (event, path) => hasFailed && SOURCE_OR_IMAGE.test(path) && saves.isNew(event, path) && restartSoon(),
  );
  restart();
}
