import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { asRead, nameIn } from "../sources/dropped-files.js";

type Listener = (path: string) => void;

/** Whether the flags of an `open` keep what the file holds. */
const opensToRead = (flags: unknown): boolean =>
  typeof flags === "string" ? flags.startsWith("r") : typeof flags !== "number" || !(flags & fs.constants.O_WRONLY);

/** Sends each call of one of Node's functions to `handle`, which may have the real one `proceed`. */
function intercept<Owner>(
  owner: Owner,
  name: keyof Owner,
  handle: (args: unknown[], proceed: () => unknown) => unknown,
): void {
  owner[name] = new Proxy(owner[name] as Owner[keyof Owner] & (() => unknown), {
    apply: (call, self, args) => handle(args, () => Reflect.apply(call, self, args)),
  });
}

function listen<Owner>(
  owner: Owner,
  name: keyof Owner,
  listener: Listener,
  counts = (_: unknown): boolean => true,
): void {
  intercept(owner, name, ([given, flags], proceed) => {
    const path = counts(flags) ? given : undefined;
    if (typeof path === "string") listener(resolve(path));
    else if (path instanceof URL) listener(fileURLToPath(path));
    return proceed();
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
    intercept(owner, name, ([path, options], proceed) => {
      const bytes = files.get(nameIn(path));
      return bytes ? deliver(asRead(Buffer.from(bytes), options)) : proceed();
    });
  }
  overlay(fs, "readFileSync", (contents) => contents);
  overlay(fs.promises, "readFile", async (contents) => contents);
  syncBuiltinESMExports();
}
