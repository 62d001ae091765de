import { readFileSync } from "node:fs";
import { join } from "node:path";
import { noise, sdf, sdf3 } from "isoshade";
import { expect, it } from "vitest";
import { ENTRIES } from "../../examples/reference/entries.js";
import { apiPage, referencePage } from "../../scripts/pages.js";
import { readTSDoc } from "../../scripts/tsdoc.js";
import { ROOT } from "../support/cli.js";

const documented = readTSDoc();

it("every export has TSDoc", () => {
  expect(documented.filter(({ summary }) => !summary).map(({ name }) => name)).toEqual([]);
});

it("every shape, solid and noise is in the picture reference", () => {
  const names = [
    ...Object.keys(sdf).map((name) => `sdf.${name}`),
    ...Object.keys(sdf3).map((name) => `sdf3.${name}`),
    ...Object.keys(noise).map((name) => `noise.${name}`),
  ];
  expect(names.filter((name) => !ENTRIES.some((entry) => entry.name === name))).toEqual([]);
});

it("the generated pages are up to date (npm run docs)", () => {
  expect(readFileSync(join(ROOT, "docs/reference.md"), "utf8")).toBe(referencePage(documented));
  expect(readFileSync(join(ROOT, "docs/api.md"), "utf8")).toBe(apiPage(documented));
});

it("the API reference lists each class once, after the modules", () => {
  const titles = apiPage(documented).match(/(?<=^## ).*/gm);
  expect(titles.map((title) => title[0]).join("")).toMatch(/^`+M+T$/);
  expect(titles.filter((title) => /\b(Shape|Solid|Renderer)\b/.test(title))).toEqual([
    "Methods of Shape",
    "Methods of Solid",
    "Methods of Renderer (`isoshade/regl`)",
    "Methods of Renderer (`isoshade/webgpu`)",
  ]);
});
