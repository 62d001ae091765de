import { button, copy, h, logo, messageOf, openDialog } from "../dom.js";
import { clearNews, notify, reviewNotices } from "../notices.js";
import { runSource } from "../sandbox/sandbox.js";
import { Workbench } from "../workbench/workbench.js";
import { canUndo } from "./deleting.js";
import { openDefault, openFragment } from "./documents.js";
import { emptyBin } from "./drafts.js";
import { encodeLink } from "./links.js";
import { draftEvents, hasUnsaved, type OpenDocument } from "./open-document.js";
import { measureFoot } from "./phone.js";
import { SourcePane } from "./source.js";
import type { Stored } from "./stored.js";

/** Keys that come faster than this are run as one edit. */
const TYPING_MILLISECONDS = 10;

let current: OpenDocument | undefined;
let address = "";
let lastName: string | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
/** The graph of the last picture that ran. */
let lastGraph = "";

const status = h("span", { className: "muted saved" });
const title = h("input", { className: "title", "aria-label": "Name", oninput: () => save({ name: title.value }) });
const source = new SourcePane((text) => {
  save({ source: text });
  clearTimeout(timer);
  timer = setTimeout(() => run(true), TYPING_MILLISECONDS);
});
const workbench: Workbench = new Workbench({
  onParams: () => save({}),
  onImage(name, file) {
    if (!file) clearNews();
    current?.saveImage(name, file);
    if (current?.content.source.includes("node:fs")) run();
  },
  onFailure: (failure) => source.mark(failure),
  onGoTo: (line) => source.goTo(line),
  onNotice: notify,
});

/** Brings the header, the address and the notices into line with what is open. */
function showState(): void {
  const shown = current;
  if (!shown) return;
  const { content, draft, status: standing } = shown;
  if (title.value !== content.name) title.value = content.name;
  if (content.name !== lastName) workbench.rename(content.name);
  lastName = content.name;
  // If the address has changed, another document is on its way.
  const isHere = location.hash === address;
  if (draft) address = `#draft=${draft.id}`;
  if (isHere && location.hash !== address) history.replaceState(null, "", address);
  const isNews = standing !== status.textContent;
  status.textContent = standing;
  reviewNotices();
  if (standing === "Deleted" && isNews && !canUndo(shown))
    notify("This draft has been deleted. A change to it makes a new one.", {
      lasts: () => current === shown && shown.status === "Deleted",
      action: ["Restore", () => shown.restore()],
    });
}

const save = (change: Partial<Stored>): void => current?.save({ ...change, params: workbench.params });

async function run(isEdit = false): Promise<void> {
  const running = current;
  if (!running) return;
  const text = running.content.source;
  workbench.expect();
  const ran = await runSource({ source: text, files: [...running.images.values()] });
  const outcome = ran && "failure" in ran ? await source.explain(ran) : ran;
  // While the editor thought, the user may have typed on.
  if (!outcome || running !== current || (outcome !== ran && text !== running.content.source)) return;
  if ("graph" in outcome) {
    if (isEdit && outcome.graph !== lastGraph) clearNews();
    lastGraph = outcome.graph;
  }
  workbench.show(outcome, text);
  // A new default in the code may have taken the place of a control's value.
  const isOwn = running.status !== "Deleted" && running.status !== "Changed in another tab";
  if (isEdit && isOwn && JSON.stringify(running.content.params) !== JSON.stringify(workbench.params)) save({});
}

async function open(): Promise<void> {
  const fragment = location.hash;
  let isAsked = fragment !== "";
  clearNews();
  const opened = await openFragment(fragment).catch((error) => {
    notify(messageOf(error));
    isAsked = false;
    return current ?? openDefault();
  });
  if (current && fragment !== location.hash) return;
  const isNew = opened !== current;
  if (isNew) [current, address, status.textContent] = [opened, isAsked ? fragment : "#example=face", ""];
  history.replaceState(null, "", address);
  showState();
  if (!isNew) return;
  clearTimeout(timer);
  source.open(opened.content.source);
  await workbench.load(opened.content.params, opened.images);
  await run();
}

async function share(): Promise<void> {
  if (!current) return;
  const url = new URL(`#${await encodeLink({ ...current.content, params: workbench.params })}`, location.href).href;
  const field = h("input", { readOnly: true, value: url, "aria-label": "Link" });
  const copier: HTMLButtonElement = button("Copy", () => copy(url, copier), "primary");
  const note = `The link itself holds the source and the params${current.images.size > 0 ? ", but not your images or fonts" : ""}.`;
  openDialog("Share", "small", h("div", { className: "row" }, field, copier), h("p", { className: "muted" }, note));
  field.select();
}

async function verifyGpu(): Promise<void> {
  const stopped = new AbortController();
  const { element } = (await import("../verifier.js")).startVerifying({ signal: stopped.signal });
  openDialog("Verify your GPU", "small", element).addEventListener("close", () => stopped.abort());
}

const browse = (label: "Gallery" | "Reference" | "Drafts"): HTMLElement =>
  button(label, async () => (await import("./browse.js"))[`open${label}`](), "quiet");

const bars = h("div", { className: "bars" }, workbench.problem, source.typeError);
measureFoot(bars);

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
    h("div", { className: "sources" }, h("div", { className: "writing" }, source.element, bars), workbench.code),
    workbench.element,
  ),
);

draftEvents.addEventListener("change", showState);
addEventListener("hashchange", open);
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
// Every change is saved already, and the browser's own dialog would save only the page.
addEventListener("keydown", (event) => event.key === "s" && (event.ctrlKey || event.metaKey) && event.preventDefault());

open().finally(async () => {
  emptyBin();
  if (await source.upgrade()) await run();
});
