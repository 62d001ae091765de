import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as isoshade from "isoshade";
import { PNG } from "pngjs";
import { beforeAll, expect, inject, it, onTestFinished } from "vitest";
import { ENTRIES, sourceOf } from "../../examples/reference/entries.js";
import { launch, WEBGPU_FLAGS } from "../../scripts/browser.js";
import { bundle } from "../../scripts/bundle.js";
import { examplesIn } from "../../scripts/pages.js";
import { runRecipes } from "../../scripts/recipes.js";
import { ROOT } from "../support/cli.js";
import { errorsIn, visit } from "../support/site.js";

const FOLDER = join(ROOT, ".scratch/docs");
const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

const BLOCKS = [
  ...PAGES.flatMap((page) => examplesIn(textOf(page)).map((code, at) => [`${page}-${at + 1}`, code])),
  ...ENTRIES.map((entry, at) => [`reference-${at}-${entry.name}`, sourceOf(entry, Object.keys(isoshade))]),
].map(([name, code]) => ({
  name,
  code,
  path: join(FOLDER, `${name.replace(/\W/g, "-")}.ts`),
  needsPage: code.includes("document."),
}));

const isRecipe = (name) => name.startsWith("docs/recipes.md");

// A reader has the flags of `tsc --init`, and the built declarations in place of the sources.
const TSCONFIG = {
  extends: "../../tsconfig.json",
  compilerOptions: { noUncheckedIndexedAccess: true, exactOptionalPropertyTypes: true, paths: {} },
  include: ["."],
};

beforeAll(() => {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  for (const { path, code } of BLOCKS) writeFileSync(path, code);
  writeFileSync(join(FOLDER, "tsconfig.json"), JSON.stringify(TSCONFIG));
  process.chdir(FOLDER);
});

it("every example in the docs type-checks", () => {
  const { stdout, status } = spawnSync(
    process.execPath,
    [join(ROOT, "node_modules/typescript/bin/tsc"), "-p", FOLDER],
    { encoding: "utf8" },
  );
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

it.each(BLOCKS.filter(({ needsPage, name }) => !needsPage && !isRecipe(name)))(
  "$name runs, and gives the values in its comments",
  async ({ path, code }) => {
    // A line such as `evaluate(x); // → 5` states a result.
    const checked = code.replace(/^(\S.*); \/\/ → (.*)$/gm, "expect($1).toEqual($2);");
    writeFileSync(`${path}.run.mts`, `import { expect } from "vitest";\n${checked}`);
    const { default: picture, textures } = await import(`${path}.run.mts`);
    if (picture === undefined) return;
    const { data } = isoshade.render(picture, { width: 48, height: 48, time: 1, textures });
    expect(new Set(new Uint32Array(data.buffer)).size).toBeGreaterThan(1);
  },
);

it("each recipe is under 30 lines, and its pictures are the files that it writes (npm run docs)", () => {
  const recipes = BLOCKS.filter(({ name }) => isRecipe(name));
  expect(recipes.map(({ code }) => code.split("\n").length < 30)).toEqual([true, true, true, true]);
  runRecipes("recipes");
  const pictures = join(ROOT, "docs/images/recipes");
  expect(readdirSync("recipes")).toEqual(readdirSync(pictures));
  // Versions of zlib pack the same pixels differently.
  const contentOf = (path) => (path.endsWith(".png") ? PNG.sync.read(readFileSync(path)).data : readFileSync(path));
  expect(
    readdirSync("recipes").filter((name) => !contentOf(join("recipes", name)).equals(contentOf(join(pictures, name)))),
  ).toEqual([]);
});

it.each(BLOCKS.filter((block) => block.needsPage))("$name draws in a page", async ({ path, code }) => {
  const browser = await (code.includes("isoshade/webgpu")
    ? launch("SwiftShader", WEBGPU_FLAGS)
    : launch(inject("drivers").at(-1)));
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = errorsIn(page);
  await visit(page, { "": "<canvas></canvas>" });
  const blank = await page.screenshot();
  await page.addScriptTag({ content: await bundle(path), type: "module" });
  await expect
    .poll(async () => errors.length > 0 || !blank.equals(await page.screenshot()), { timeout: 30_000 })
    .toBe(true);
  expect(errors).toEqual([]);
});

it.each(PAGES)("every link in %s leads to a file", (page) => {
  const links = [...textOf(page).matchAll(/(?:\]\(|src=")(?!https?:|#)([^)#"]+)/g)].map(([, link]) => link);
  expect(links.filter((link) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
});
