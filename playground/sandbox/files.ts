import { asRead, nameIn } from "../../src/sources/dropped-files.js";

declare class FileReaderSync {
  readAsArrayBuffer(file: Blob): ArrayBuffer;
}

/** The part of Node's `fs` that reads a file, over those that were dropped. So a sketch runs on the command line too. */
export function fileModules(files: readonly File[]): Record<string, object> {
  function readFileSync(path: string | URL, options?: unknown): Uint8Array | string {
    const file = files.findLast(({ name }) => nameIn(name) === nameIn(path));
    if (!file) throw new Error(`There is no file ${nameIn(path)}. Drop it on this page.`);
    return asRead(new Uint8Array(new FileReaderSync().readAsArrayBuffer(file)), options);
  }
  const readFile: (...args: Parameters<typeof readFileSync>) => Promise<unknown> = async (...args) =>
    readFileSync(...args);
  return { "node:fs": { readFileSync }, "node:fs/promises": { readFile } };
}
