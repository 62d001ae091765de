import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { describeReport, type Report } from "../verify/report.js";
import { findChrome, openHidden } from "./chrome.js";
import { withProgress } from "./progress.js";
import { serve } from "./serve.js";

/** What the page posts: its progress, and at the end a report or a failure. */
type News = { readonly done: number } | { readonly failure: string } | Report;

const PAGE_GONE = "The page was closed, or crashed, before the check was done. Run isoshade verify again.";

/** Runs the set in a browser, prints the report, and says whether everything agreed. */
export async function verifyInBrowser(isManual: boolean): Promise<boolean> {
  const report = await withProgress(async (show) => {
    let hear = (_: News): void => {};
    async function news(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const heard = await json(request).catch(() => ({ failure: PAGE_GONE }));
      response.end(() => hear(heard as News));
    }
    /** The page holds this request open, so its end is the page's. */
    function presence(_: IncomingMessage, response: ServerResponse): void {
      response.on("close", () => hear({ failure: PAGE_GONE }));
    }
    const { url, server } = await serve("verify.html", { news, presence });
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
