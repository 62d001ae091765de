import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { createJiti } from "jiti";
import { replaceFile } from "../node/files.js";
import { conformanceCases, type PictureModule } from "../verify/cases.js";
import { caseAsFiles } from "../verify/files.js";
import { ENTRIES } from "./entries.js";
import { withProgress } from "./progress.js";

const EXAMPLES = fileURLToPath(new URL("../../examples/", import.meta.url));

/** Writes the set for a checker with no browser. That binds no textures, so the pictures that have some are left out. */
export async function writeCases(folder: string): Promise<void> {
  const jiti = createJiti(import.meta.url, {
    fsCache: false,
    interopDefault: false,
    virtualModules: ENTRIES,
  });
  const pictures: Record<string, PictureModule> = {};
  for (const file of readdirSync(EXAMPLES).filter((name) => name.endsWith(".ts"))) {
    const example = await jiti.import<PictureModule>(join(EXAMPLES, file));
    if (!example.textures) pictures[parse(file).name] = example;
  }
  const cases = conformanceCases(pictures);
  await withProgress(async (show) => {
    for (const [at, each] of cases.entries()) {
      const stem = `${String(at).padStart(3, "0")}-${each.name.match(/\w+/g)?.join("-")}`;
      for (const [extension, data] of Object.entries(caseAsFiles(each)))
        await replaceFile(join(folder, `${stem}.${extension}`), data);
      show((at + 1) / cases.length);
    }
  });
  console.log(`Wrote ${cases.length} cases to ${folder}.`);
}
