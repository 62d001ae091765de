import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { asRead, nameIn } from "../sources/dropped-files.js";

type Listener = (path: string) => void;

/** Whether the flags of an `open` keep what the file holds. */
const opensToRead = (flags: unknown): boolean =>
  typeof flags === "string" ? flags.startsWith("r") : typeof flags !== "number" || !(flags & fs.constants.O_WRONLY);

function listen<Owner>(
  owner: Owner,
  name: keyof Owner,
  listener: Listener,
  counts = (_: unknown): boolean => true,
): void {
  owner[name] = new Proxy(owner[name] as Owner[keyof Owner] & (() => unknown), {
    apply(call, self, args) {
      const path = counts(args[1]) ? args[0] : undefined;
      if (typeof path === "string") listener(resolve(path));
      else if (path instanceof URL) listener(fileURLToPath(path));
      return Reflect.apply(call, self, args);
    },
  });
}

/**
 * Hears of each path that this thread is about to read, and each that it looks for, as the loader does for every file
 * that an import may mean. Node has no hook for either, so its functions are wrapped.
 */
export function onFileAccess(onRead: Listener, onSearch: Listener): void {
  for (const name of ["readFileSync", "readFile", "createReadStream"] as const) listen(fs, name, onRead);
  for (const name of ["openSync", "open"] as const) listen(fs, name, onRead, opensToRead);
  listen(fs.promises, "readFile", onRead);
  listen(fs.promises, "open", onRead, opensToRead);
  for (const name of ["statSync", "existsSync"] as const) listen(fs, name, onSearch);
  syncBuiltinESMExports();
}

/** Has `readFile` and `readFileSync` give these bytes, for a path that ends in one of these names. */
export function overlayFiles(files: ReadonlyMap<string, Uint8Array>): void {
  function overlay<Owner>(owner: Owner, name: keyof Owner, deliver: (contents: unknown) => unknown): void {
    owner[name] = new Proxy(owner[name] as Owner[keyof Owner] & (() => unknown), {
      apply(call, self, args) {
        const bytes = files.get(nameIn(args[0]));
        return bytes ? deliver(asRead(Buffer.from(bytes), args[1])) : Reflect.apply(call, self, args);
      },
    });
  }
  overlay(fs, "readFileSync", (contents) => contents);
  overlay(fs.promises, "readFile", async (contents) => contents);
  syncBuiltinESMExports();
}
