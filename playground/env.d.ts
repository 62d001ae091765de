/// <reference types="vite/client" />

/** The script that runs a sketch, with the library in it. */
declare module "virtual:runner" {
  const source: string;
  export default source;
}

/** The same, with the readers of SVG and fonts too. */
declare module "virtual:artwork-runner" {
  const source: string;
  export default source;
}

/** The library's declaration files, by path. */
declare module "virtual:types" {
  const files: Record<string, string>;
  export default files;
}

/** The TSDoc summary of each entry of the reference, in order. */
declare module "virtual:summaries" {
  const summaries: string[];
  export default summaries;
}
