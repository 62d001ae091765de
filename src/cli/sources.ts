import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";

const LIBRARY = fileURLToPath(new URL("..", import.meta.url));

export const isUsersFile = (path: string): boolean =>
  !path.startsWith(LIBRARY) && !path.split(/[\\/]/).includes("node_modules");

export function checkExists(file: string): void {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no file ${file}.`);
}
