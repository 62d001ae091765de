import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { isUsersFile } from "./sources.js";

/** The first place on an error's stack that is in the user's own files. */
function usersLine(error: Error): string | undefined {
  for (const [, where, line] of (error.stack ?? "").matchAll(
    /^\s+at (?:async )?(?:.*? \()?((?:file:|\/|\w:\\).*):(\d+):\d+\)?$/gm,
  )) {
    const path = where.startsWith("file:") ? fileURLToPath(where) : where;
    if (isUsersFile(path)) return `${relative(".", path)}:${line}`;
  }
  return undefined;
}

/** The loader rewrites imports, and an error that quotes the code would quote that. */
const asWritten = (message: string): string =>
  message
    .replace(
      /^\(0 , _isoshade\.(\w+)\) is not a function/,
      'isoshade exports no function "$1". Shapes are in sdf, and noises in noise.',
    )
    .replace(/\b_isoshade\./g, "")
    .replace(/\(0 , ([\w$.]+)\)/g, "$1");

/** An error as a message that points at the user's line, with no stack of the library's own. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const line = usersLine(error);
  // These are the command line's own calls, which the user never wrote.
  const message = line ? asWritten(error.message) : error.message.replace(/^(render|toGLSL|toSVG|distanceMap): /, "");
  // Bytes that are not UTF-8 are read as this character.
  const advice = message.includes("\uFFFD") ? "\nSave the file as UTF-8." : "";
  const flag = message.includes("cannot express state.") ? " --no-state leaves it out." : "";
  return (line ? `${message}\n  at ${line}` : message + flag) + advice;
}
