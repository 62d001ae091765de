import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";

/** A file system's clock ticks more coarsely than the process's. */
const CLOCK_SLACK_MILLISECONDS = 20;

function digestOf(path: string): string | undefined {
  try {
    return createHash("sha256").update(readFileSync(path)).digest("hex");
  } catch {
    return undefined;
  }
}

/** Tells a watcher's events that call for a new run from those that the last run has covered. */
export class Saves {
  private run = { start: 0, end: 0 };
  private readonly digests = new Map<string, string | undefined>();

  async during(work: () => Promise<void>): Promise<void> {
    this.run = { start: Date.now() - CLOCK_SLACK_MILLISECONDS, end: Infinity };
    await work().finally(() => {
      this.run.end = Date.now();
    });
  }

  isNew(event: string, path: string): boolean {
    const changed = statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? Date.now();
    // A watcher first reports each file as added, and only its time tells whether it was saved while nobody watched.
    if (event.startsWith("add") && changed < this.run.start) return false;
    const [before, now] = [this.digests.get(path), digestOf(path)];
    this.digests.set(path, now);
    // A run that writes a file and then reads it would otherwise start the next.
    return now === undefined || now !== before || changed > this.run.end + 1;
  }
}
