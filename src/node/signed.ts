import { closeSync, openSync, readSync, statSync } from "node:fs";
import { ending } from "../formats/png.js";

/** Whether a file is a PNG or an APNG that `encodeFile` gave, and has not been saved by anything else since. */
export function isSigned(path: string): boolean {
  const tail = Buffer.from(ending(0));
  const start = (statSync(path, { throwIfNoEntry: false })?.size ?? 0) - tail.length;
  if (start < 0) return false;
  const file = openSync(path, "r");
  try {
    readSync(file, tail, 0, tail.length, start);
  } finally {
    closeSync(file);
  }
  return tail.equals(ending(start));
}
