import { randomUUID } from "node:crypto";
import { rmSync, statSync } from "node:fs";
import { chmod, mkdir, realpath, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { checkName } from "../dsl/check.js";

export const toPath = (subject: string, path: unknown): string =>
  path instanceof URL ? fileURLToPath(path) : checkName(subject, path);

/** The files that are half written, which go if the process exits. */
const drafts = new Set<string>();

function discardDrafts(): void {
  for (const draft of drafts) rmSync(draft, { force: true });
}

export const isFolder = (path: string): boolean =>
  /[\\/]$/.test(path) || Boolean(statSync(path, { throwIfNoEntry: false })?.isDirectory());

export function refuseFolder(path: string): void {
  if (isFolder(path)) throw new Error(`${path} is a folder. Give the path of a file.`);
}

/** Writes a file whole or not at all, from data that may arrive in parts. It makes the folders on the way. */
export async function replaceFile(path: string, data: string | Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
  refuseFolder(path);
  const existing = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device, such as /dev/stdout, must not be renamed over.
  if (existing && !existing.isFile()) return writeFile(path, data);
  const target = existing ? await realpath(path) : path;
  const draft = join(dirname(target), `.${randomUUID()}.tmp`);
  await mkdir(dirname(target), { recursive: true });
  if (drafts.add(draft).size === 1) process.on("exit", discardDrafts);
  try {
    await writeFile(draft, data, { mode: existing?.mode, flush: true });
    // A new file's mode passes through the umask.
    if (existing) await chmod(draft, existing.mode);
    await rename(draft, target);
  } finally {
    rmSync(draft, { force: true });
    drafts.delete(draft);
    if (drafts.size === 0) process.off("exit", discardDrafts);
  }
}
