import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as isoshade from "isoshade";
import { writePNG } from "isoshade/node";
import { ENTRIES } from "../examples/reference/entries.js";
import { apiPage, referencePage, thumbnailOf } from "./pages.js";
import { runRecipes } from "./recipes.js";
import { readTSDoc } from "./tsdoc.js";

const inDocs = (path: string): string => fileURLToPath(new URL(`../docs/${path}`, import.meta.url));

for (const folder of ["images/reference", "images/gallery", "images/recipes"])
  rmSync(inDocs(folder), { recursive: true, force: true });

for (const entry of ENTRIES) {
  const picture = new Function(...Object.keys(isoshade), `return ${entry.picture};`)(...Object.values(isoshade));
  await writePNG(inDocs(thumbnailOf(entry)), isoshade.render(picture, { width: 128, height: 128 }));
}

for (const file of readdirSync(new URL("../examples", import.meta.url)).filter((name) => name.endsWith(".ts"))) {
  const { default: picture, textures } = await import(`../examples/${file}`);
  await writePNG(
    inDocs(`images/gallery/${file.replace(/ts$/, "png")}`),
    isoshade.render(picture, { width: 256, height: 256, time: 1.25, textures }),
  );
}

runRecipes(inDocs("images/recipes"));

const documented = readTSDoc();
writeFileSync(inDocs("reference.md"), referencePage(documented));
writeFileSync(inDocs("api.md"), apiPage(documented));
