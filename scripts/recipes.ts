import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { examplesIn } from "./pages.js";

const inScratch = (name: string): string => fileURLToPath(new URL(`../.scratch/recipes/${name}`, import.meta.url));

/** Runs the manual's recipes on the built package, as a user would, with their files going to a folder. */
export function runRecipes(folder: string): void {
  for (const path of [folder, inScratch("")]) mkdirSync(path, { recursive: true });
  // The project's own settings would lead "isoshade" to the sources.
  writeFileSync(inScratch("tsconfig.json"), "{}");
  const env = { ...process.env, TSX_TSCONFIG_PATH: inScratch("tsconfig.json") };
  for (const code of examplesIn(readFileSync(new URL("../docs/recipes.md", import.meta.url), "utf8"))) {
    writeFileSync(inScratch("recipe.mts"), code);
    execFileSync(process.execPath, ["--import", "tsx", inScratch("recipe.mts")], { cwd: folder, env });
  }
}
