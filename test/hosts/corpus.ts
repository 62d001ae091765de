import { readFileSync } from "node:fs";
import * as iso from "isoshade";
import { ENTRIES } from "../../examples/reference/entries.js";
import { conformanceCases } from "../../src/verify/cases.js";
import { CROWDS } from "../support/crowds.js";
import { EXAMPLES } from "../support/examples.js";
import { CELLS, CLASHING, MANDELBROT, TABLES } from "./awkward.js";
import picture from "./picture.js";

const run = (body) => new Function("iso", `with (iso) { ${body} }`)(iso);

const [, readme] = /^```ts\nimport .*?\n(.*?)^```/ms.exec(
  readFileSync(new URL("../../README.md", import.meta.url), "utf8"),
);

/** The first example of the README. */
export const README_PICTURE = run(readme.replace("export default", "return"));

/** Names and pictures for a host's parser: the examples, the reference's entries, each operation and random programs. */
export const CORPUS = [
  ["the README's example", README_PICTURE],
  ["the hosts' picture", picture],
  ["clashing names", CLASHING],
  ["tables", TABLES],
  ["hashed cells", CELLS],
  ["an unrolled Mandelbrot set", MANDELBROT],
  [
    "a shape that reads the main texture",
    iso.sdf
      .circle(0.5)
      .displace((p) => iso.texture("main").sample(p).r)
      .mirrorX()
      .fill("red"),
  ],
  ...CROWDS,
  ...EXAMPLES,
  // The examples have the marcher, which would be the same around each solid.
  ...ENTRIES.map(({ id, picture: code }) => [
    id,
    run(`const raymarch = (solid) => solid.slice().distance(); return ${code};`),
  ]),
  ...conformanceCases().map(({ name, picture: source }) => [name, source]),
];
