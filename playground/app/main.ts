import { button, copy, h, logo, messageOf, openDialog } from "../dom.js";
import { notify } from "../notices.js";
import { runSource } from "../sandbox/sandbox.js";
import { Workbench } from "../workbench/workbench.js";
import { type OpenDocument, openDefault, openFragment } from "./documents.js";
import { hasUnsaved, imageWrites } from "./drafts.js";
import { encodeLink } from "./links.js";
import { SourcePane } from "./source.js";
import type { Stored } from "./stored.js";

/** Keys that come faster than this are run as one edit. */
const TYPING_MILLISECONDS = 10;

let current: OpenDocument | undefined;
let address = "";
let timer: ReturnType<typeof setTimeout> | undefined;

const status = h("span", { className: "muted saved" });
const title = h("input", { className: "title", "aria-label": "Name", oninput: () => save({ name: title.value }) });
const source = new SourcePane((text) => {
  save({ source: text });
  clearTimeout(timer);
  timer = setTimeout(run, TYPING_MILLISECONDS);
});
const workbench: Workbench = new Workbench({
  onParams: () => save({}),
  onImage(name, file) {
    if (file) current?.images.set(name, file);
    else current?.images.delete(name);
    save({});
    current?.saveImages();
    showState();
  },
  onFailure: (failure) => source.mark(failure),
  onGoTo: (line) => source.goTo(line),
  onNotice: notify,
});

/** Brings the header and the address into line with what is open. */
function showState(): void {
  if (!current) return;
  if (title.value !== current.content.name) title.value = current.content.name;
  status.textContent = current.status;
  address = current.fragment ?? address;
  if (location.hash !== address) history.replaceState(null, "", address);
}

function save(change: Partial<Stored>): void {
  const name = current?.content.name;
  current?.save({ ...change, params: workbench.params });
  showState();
  if (name !== title.value) workbench.rename(title.value);
}

async function run(): Promise<void> {
  const running = current;
  const outcome = running && (await runSource(running.content.source));
  if (!outcome || running !== current) return;
  workbench.show(outcome, running?.content.source);
  // A new default in the code may have taken the place of a control's value.
  if (running?.isDraft && JSON.stringify(running.content.params) !== JSON.stringify(workbench.params)) save({});
}

async function open(): Promise<void> {
  const fragment = location.hash;
  let isAsked = fragment !== "";
  const opened = await openFragment(fragment).catch((error) => {
    notify(messageOf(error));
    isAsked = false;
    return current ?? openDefault();
  });
  if (current && fragment !== location.hash) return;
  const isNew = opened !== current;
  if (isNew) [current, address] = [opened, isAsked ? fragment : "#example=face"];
  showState();
  if (!isNew) return;
  const { name, source: text, params } = opened.content;
  source.open(text);
  await workbench.load(params, opened.images);
  workbench.rename(name);
  await run();
}

async function share(): Promise<void> {
  if (!current) return;
  const url = new URL(`#${await encodeLink({ ...current.content, params: workbench.params })}`, location.href).href;
  const field = h("input", { readOnly: true, value: url, "aria-label": "Link" });
  const copier: HTMLButtonElement = button("Copy", () => copy(url, copier), "primary");
  const note = `The link itself holds the source and the params${current.images.size > 0 ? ", but not your images" : ""}.`;
  openDialog("Share", "small", h("div", { className: "row" }, field, copier), h("p", { className: "muted" }, note));
  field.select();
}

async function verifyGpu(): Promise<void> {
  const stopped = new AbortController();
  const { element } = (await import("../verifier.js")).startVerifying({ signal: stopped.signal });
  openDialog("Verify your GPU", "small", element).addEventListener("close", () => stopped.abort());
}

const browse = (label: "Gallery" | "Reference" | "Drafts"): HTMLElement =>
  button(label, async () => (await import("./browse.js"))[`open${label}`](showState), "quiet");

document.body.append(
  h(
    "header",
    { className: "bar" },
    logo(),
    title,
    status,
    h("span", { className: "gap" }),
    h(
      "nav",
      {},
      browse("Gallery"),
      browse("Reference"),
      browse("Drafts"),
      button("Verify", verifyGpu, "quiet"),
      button("Share", share, "primary"),
    ),
  ),
  h(
    "main",
    {},
    h(
      "div",
      { className: "sources" },
      h("div", { className: "writing" }, source.element, workbench.problem),
      workbench.code,
    ),
    workbench.element,
  ),
);

imageWrites.addEventListener("settled", showState);
addEventListener("hashchange", open);
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
// Every change is saved already, and the browser's own dialog would save only the page.
addEventListener("keydown", (event) => event.key === "s" && (event.ctrlKey || event.metaKey) && event.preventDefault());

open().finally(() => source.upgrade());
