import type { Api } from "isoshade/verify";
import { h, logo, messageOf } from "./dom.js";
import { startVerifying } from "./verifier.js";

// The page behind `isoshade verify`, which it keeps informed.

const tell = (news: object): Promise<unknown> =>
  fetch("news", { method: "POST", body: JSON.stringify(news) }).catch(() => {});

fetch("presence").catch(() => {});

const api = new URLSearchParams(location.search).get("api") as Api | null;
const { element, report } = startVerifying({
  apis: api ? [api] : undefined,
  onProgress: (done, total) => tell({ done: done / total }),
});
document.body.append(h("header", { className: "bar" }, logo()), element);
tell(await report.catch((error) => ({ failure: messageOf(error) })));
