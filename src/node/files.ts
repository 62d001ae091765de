import { randomUUID } from "node:crypto";
import { accessSync, constants, statSync, writeFileSync } from "node:fs";
import { chmod, mkdir, realpath, rename, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { checkName } from "../dsl/validate/check.js";
import { trackPartial } from "./partial-files.js";

export const toPath = (subject: string, path: unknown): string =>
  path instanceof URL ? fileURLToPath(path) : checkName(subject, path);

export const isFolder = (path: string): boolean =>
  /[\\/]$/.test(path) || Boolean(statSync(path, { throwIfNoEntry: false })?.isDirectory());

function isReadOnly(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    // The system lets root write to anything. Windows marks folders such as Pictures read-only, and means nothing by it.
    return !isFolder(path) && (statSync(path).mode & 0o222) === 0;
  } catch (error) {
    return ["EACCES", "EPERM", "EROFS"].includes((error as NodeJS.ErrnoException).code ?? "");
  }
}

/** Refuses a folder, and a read-only file, which a rename would replace regardless. */
export function checkWritable(path: string): void {
  if (isFolder(path)) throw new Error(`${path} is a folder. Give the path of a file.`);
  if (isReadOnly(path)) throw new Error(`${path} is read-only. Make it writable, or choose another name.`);
}

/** Writes a file whole or not at all, from data that may arrive in parts. It makes the folders on the way. */
export async function replaceFile(path: string, data: string | Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
  checkWritable(path);
  const existing = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device, such as /dev/stdout, must not be renamed over.
  if (existing && !existing.isFile()) return writeFile(path, data);
  const target = existing ? await realpath(path) : path;
  const partial = resolve(dirname(target), `.${randomUUID()}.tmp`);
  await mkdir(dirname(target), { recursive: true });
  if (isReadOnly(dirname(target))) throw new Error(`${path} is in a read-only folder. Choose another.`);
  const discard = trackPartial(partial);
  try {
    // Made at once, since a signal could otherwise remove it just before it is there.
    writeFileSync(partial, "", { mode: existing?.mode });
    await writeFile(partial, data, { flag: "r+", flush: true });
    // A new file's mode passes through the umask.
    if (existing) await chmod(partial, existing.mode);
    await rename(partial, target);
  } finally {
    discard();
  }
}
