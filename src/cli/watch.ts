import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { watch } from "chokidar";
import { describeFailure } from "./failure.js";
import type { Run } from "./load.js";
import { Saves } from "./saves.js";

/** An editor may save in several steps, or several files at once. */
const SETTLING_MILLISECONDS = 60;

/** A watcher cannot wait for a file whose folder is missing too, so such files are looked for this often. */
const SEARCH_MILLISECONDS = 200;

/** Runs a job, and again whenever a file that it depends on changes. A failure is reported, and the watching goes on. The result runs it again. */
export function keepRunning(job: (run: Run) => Promise<void>, onFailure?: (message: string) => void): () => void {
  const watcher = watch([]);
  const saves = new Saves();
  const watched = new Set<string>();
  /** What the last run looked for in vain, if it failed. */
  let awaited: readonly string[] = [];
  let current = new AbortController();
  let finished: Promise<void> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  function onStall(message: string): void {
    console.error(message);
    onFailure?.(message);
  }

  async function runOnce(signal: AbortSignal): Promise<void> {
    const missing = new Set<string>();
    const lacks = (path: string): unknown => missing.add(resolve(path));
    function dependsOn(file: string): void {
      const path = resolve(file);
      if (!existsSync(path)) lacks(path);
      else if (!watched.has(path)) watcher.add(path) && watched.add(path);
    }
    try {
      if (!signal.aborted) await saves.during(() => job({ signal, dependsOn, lacks, onStall }));
    } catch (error) {
      if (signal.aborted) return;
      awaited = [...missing];
      console.error(`error: ${describeFailure(error)}`);
      onFailure?.(describeFailure(error));
    }
  }

  function restart(): void {
    current.abort();
    current = new AbortController();
    awaited = [];
    const { signal } = current;
    finished = finished.then(() => runOnce(signal));
  }

  function restartSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(restart, SETTLING_MILLISECONDS);
  }
  watcher.on("all", (event, path) => saves.isNew(event, path) && restartSoon());
  watcher.on("unlink", (path) => watched.delete(path));
  setInterval(() => awaited.some(existsSync) && restartSoon(), SEARCH_MILLISECONDS);
  restart();
  return restart;
}
