import { fileURLToPath } from "node:url";

const source = (path: string): string => fileURLToPath(new URL(`../src/${path}`, import.meta.url));

/** Lets the examples, the playground and the tests import the sources by the package's name. */
export const alias = [
  { find: /^isoshade$/, replacement: source("index.ts") },
  { find: /^isoshade\/(regl|webgpu|node|svg|text|verify)$/, replacement: source("$1/index.ts") },
];
