import { readdirSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join, parse } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { createJiti } from "jiti";
import * as isoshade from "../index.js";
import { replaceFile } from "../node/files.js";
import { conformanceCases, type PictureModule } from "../verify/cases.js";
import { caseAsFiles } from "../verify/files.js";
import { describeReport, type Report } from "../verify/report.js";
import { findChrome, openHidden } from "./chrome.js";
import { withProgress } from "./progress.js";
import { serve } from "./serve.js";

const EXAMPLES = fileURLToPath(new URL("../../examples/", import.meta.url));

/** Writes the set for a checker with no browser. That binds no textures, so the pictures that have some are left out. */
export async function writeCases(folder: string): Promise<void> {
  const jiti = createJiti(import.meta.url, { fsCache: false, interopDefault: false, virtualModules: { isoshade } });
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

/** What the page posts: its progress, and at the end a report or a failure. */
type News = { readonly done: number } | { readonly failure: string } | Report;

/** Runs the set in a browser, prints the report, and says whether everything agreed. */
export async function verifyInBrowser(isManual: boolean): Promise<boolean> {
  const report = await withProgress(async (show) => {
    let hear = (_: News): void => {};
    async function news(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const heard = await json(request).catch(() => ({ failure: "The browser was closed." }));
      response.end(() => hear(heard as News));
    }
    const { url, server } = await serve("verify.html", { news });
    const chrome = isManual ? undefined : findChrome();
    let close: (() => Promise<void>) | undefined;
    try {
      return await new Promise<Report>((resolve, reject) => {
        hear = (heard) =>
          "done" in heard ? show(heard.done) : "failure" in heard ? reject(new Error(heard.failure)) : resolve(heard);
        if (chrome)
          close = openHidden(chrome, url, () =>
            reject(new Error(`${chrome} did not stay open. Run isoshade verify --manual, and use any browser.`)),
          );
        else console.error(`Open this in the browser to be checked: ${url}`);
      });
    } finally {
      await close?.();
      server.close().closeAllConnections();
    }
  });
  console.log(describeReport(report));
  return report.differences.length === 0;
}
