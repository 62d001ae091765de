import { readFileSync } from "node:fs";

const REFERENCE = readFileSync(new URL("../../docs/api.md", import.meta.url), "utf8");

/** The public methods of a class that make something to draw, from the API reference, which another test keeps current. */
export const methodsOf = (owner) =>
  Array.from(REFERENCE.matchAll(new RegExp(`^\\| \`${owner}\\.(\\w+)\\(`, "gm")), ([, name]) => name).filter(
    (name) => name !== "bounds",
  );
