import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { watch } from "chokidar";
import { describeFailure } from "./failure.js";
import type { Run } from "./load.js";
import { SOURCE_OR_IMAGE } from "./sources.js";

/** An editor may save in several steps, or several files at once. */
const SETTLING_MILLISECONDS = 60;

/** A file system's clock ticks more coarsely than the process's. */
const CLOCK_SLACK_MILLISECONDS = 20;

/** A watcher first reports each file as added, and only its time tells whether it was saved while nobody watched. */
const isChange = (event: string, path: string, since: number): boolean =>
  event !== "add" || (statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? since) >= since - CLOCK_SLACK_MILLISECONDS;

/** Runs a job, and again whenever a file that it depends on changes. A failure is reported, and the watching goes on. */
export function keepRunning(job: (run: Run) => Promise<void>, onFailure?: (message: string) => void): void {
  const watcher = watch([]);
  // A file that is missing or does not parse is never reported, so after a failure any source nearby may be the cure.
  const nearby = watch([], {
    depth: 1,
    ignored: (path) => ["node_modules", ".git"].includes(basename(path)),
    ignorePermissionErrors: true,
  });
  let [hasFailed, startedAt] = [false, 0];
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
        [hasFailed, startedAt] = [false, Date.now()];
        if (!signal.aborted) await job({ signal, dependsOn });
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
  watcher.on("all", (event, path) => isChange(event, path, startedAt) && restartSoon());
  nearby.on(
    "all",
    (event, path) => hasFailed && SOURCE_OR_IMAGE.test(path) && isChange(event, path, startedAt) && restartSoon(),
  );
  restart();
}
