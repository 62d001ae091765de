import { isArtwork } from "../src/sources/dropped-files.js";
import { h, logo, messageOf } from "./dom.js";
import { clearNews, NO_ROOM, notify } from "./notices.js";
import { readImages, readParams, writeImages, writeParams } from "./preview-store.js";
import type { Failure, Params, Sketch } from "./sketch.js";
import { Workbench } from "./workbench/workbench.js";

// The page behind `isoshade preview`, which runs the user's file and sends what came of it.

/** A texture whose bytes are still to be fetched. */
type Remote = Omit<Sketch["textures"][string], "data"> & { readonly address: string };

type Picture = Omit<Sketch, "textures"> & {
  readonly textures: Readonly<Record<string, Remote>>;
  readonly params: Params;
};

type News = { readonly name: string } & (Failure | Picture);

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

/** It gives nothing if a newer save has taken a texture's place, since news of that is on its way. */
async function withTexels(picture: Picture): Promise<Sketch | undefined> {
  const textures = [];
  for (const [name, { address, ...image }] of Object.entries(picture.textures)) {
    const response = await fetch(address);
    if (!response.ok) return undefined;
    textures.push([name, { ...image, data: new Uint8Array(await response.arrayBuffer()) }]);
  }
  return { ...picture, textures: Object.fromEntries(textures) };
}

let isLoaded = false;

async function hear(news: News): Promise<void> {
  const outcome = "failure" in news ? news : await withTexels(news);
  if (!outcome) return;
  title.textContent = document.title = news.name;
  workbench.rename(news.name.replace(/\.\w+$/, ""));
  // The command line's values are only where the controls start.
  if ("params" in news && !isLoaded) {
    isLoaded = true;
    await workbench.load(readParams() ?? news.params, images);
  }
  clearNews();
  workbench.show(outcome);
  if (isLoaded) writeParams(workbench.params);
}

/** News waits its turn, or a picture that is slow to fetch would replace what came after it. */
let heard = Promise.resolve();

const events = new EventSource("events");
events.onopen = () => status.replaceChildren("Reloads on save");
events.onerror = () => status.replaceChildren("Not connected: run isoshade preview again, and open its new address");
events.onmessage = ({ data }) => {
  heard = heard
    .then(() => hear(JSON.parse(data)))
    .catch((error) => notify(`The picture was not loaded: ${messageOf(error)}`));
};
