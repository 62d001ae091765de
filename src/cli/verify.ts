import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { type Api, describeReport, isSoftware, type Report } from "../verify/report.js";
import { findChrome, openHidden, VULKAN } from "./chrome.js";
import { withProgress } from "./progress.js";
import { serve } from "./serve.js";

/** What the page posts: its progress, and at the end a report or a failure. */
type News = { readonly done: number } | { readonly failure: string } | Report;

const PAGE_GONE = "The page was closed, or crashed, before the check was done. Run isoshade verify again.";

/** Runs the set in a browser, prints the report, and says whether everything agreed. */
export async function verifyInBrowser(isManual: boolean, api?: Api): Promise<boolean> {
  const chrome = isManual ? undefined : findChrome();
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
    const { url: page, server } = await serve("verify.html", { news, presence });
    const url = api ? `${page}?api=${api}` : page;
    let close: (() => Promise<void>) | undefined;
    try {
      return await new Promise<Report>((resolve, reject) => {
        hear = (heard) =>
          "done" in heard ? show(heard.done) : "failure" in heard ? reject(new Error(heard.failure)) : resolve(heard);
        if (chrome)
          close = openHidden(
            chrome,
            url,
            () => reject(new Error(`${chrome} did not stay open. Run isoshade verify --manual, and use any browser.`)),
            api === "webgpu" ? VULKAN : [],
          );
        else console.error(`Open this in the browser to be checked: ${url}`);
      });
    } finally {
      await close?.();
      server.close().closeAllConnections();
    }
  });
  console.log(describeReport(report));
  const missedGpu = !api && !isSoftware(report.driver) && (!report.webgpu || isSoftware(report.webgpu.driver));
  if (chrome && missedGpu && VULKAN.length > 0)
    console.error("\nWebGPU did not get your GPU. Run isoshade verify --api webgpu, which turns Vulkan on.");
  return report.differences.length === 0 && !report.webgpu?.differences.length;
}
