import { fromBase64 } from "../src/base64.js";
import { isArtwork } from "../src/sources/dropped-files.js";
import { h, logo } from "./dom.js";
import { clearNews, NO_ROOM, notify } from "./notices.js";
import { readImages, readParams, writeImages, writeParams } from "./preview-store.js";
import type { Failure, Params, Sketch } from "./sketch.js";
import { Workbench } from "./workbench/workbench.js";

// The page behind `isoshade preview`, which runs the user's file and sends what came of it.

type News = { readonly name: string } & (Failure | (Sketch & { readonly params: Params }));

const images = await readImages();

/** The user's file is run by the command, so that is where it reads these. */
function sendArtwork(): void {
  const body = new FormData();
  for (const file of images.values()) if (isArtwork(file.name)) body.append("file", file);
  fetch("files", { method: "POST", body }).catch(() => notify("The file was not sent: run isoshade preview again."));
}

const workbench: Workbench = new Workbench({
  onParams: () => writeParams(workbench.params),
  async onImage(name, file) {
    const changed = [images.get(name), file];
    if (file) images.set(name, file);
    else images.delete(name);
    if (changed.some((each) => each && isArtwork(each.name))) sendArtwork();
    if (!(await writeImages(images))) notify(NO_ROOM);
  },
  onNotice: notify,
});
const [title, status] = [h("span", { className: "title" }), h("output", { className: "muted" })];
document.body.append(
  h("header", { className: "bar" }, logo(), title, h("span", { className: "gap" }), status),
  h(
    "main",
    { className: "preview" },
    h("div", { className: "sources" }, workbench.problem, workbench.code),
    workbench.element,
  ),
);

let loaded: Promise<void> | undefined;

const events = new EventSource("events");
events.onopen = () => status.replaceChildren("Reloads on save");
events.onerror = () => status.replaceChildren("Not connected: run isoshade preview again, and open its new address");
events.onmessage = async ({ data }) => {
  const news: News = JSON.parse(data);
  for (const image of Object.values("textures" in news ? news.textures : {}))
    Object.assign(image, { data: fromBase64(String(image.data)) });
  title.textContent = document.title = news.name;
  workbench.rename(news.name.replace(/\.\w+$/, ""));
  // The command line's values are only where the controls start.
  if ("params" in news) loaded ??= workbench.load(readParams() ?? news.params, images);
  await loaded;
  clearNews();
  workbench.show(news);
  if (loaded) writeParams(workbench.params);
};
