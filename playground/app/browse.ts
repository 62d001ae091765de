import summaries from "virtual:summaries";
import { ENTRIES } from "../../examples/reference/entries.js";
import { button, h, openDialog } from "../dom.js";
import { notify } from "../notices.js";
import { EXAMPLES, stemOf } from "./documents.js";
import { deleteDraft, listDrafts } from "./drafts.js";

// The dialogs that lead to another document. Each item is a plain link, so it opens in a new tab too.

const byStem = (urls: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(urls).map(([path, url]) => [stemOf(path), url]));
const GALLERY = byStem(
  import.meta.glob<string>("../../docs/images/gallery/*.png", { eager: true, query: "?no-inline", import: "default" }),
);
const REFERENCE = byStem(
  import.meta.glob<string>("../../docs/images/reference/*.png", {
    eager: true,
    query: "?no-inline",
    import: "default",
  }),
);

function link(fragment: string, className: string, ...content: HTMLElement[]): HTMLElement {
  const anchor = h("a", { href: `#${fragment}`, className }, ...content);
  anchor.onclick = () => anchor.closest("dialog")?.close();
  return anchor;
}

const thumbnail = (src = ""): HTMLElement => h("img", { src, alt: "", loading: "lazy" });

export function openGallery(): void {
  const cards = [...EXAMPLES.keys()].map((name) =>
    link(`example=${name}`, "card", thumbnail(GALLERY.get(name)), h("span", {}, name.replaceAll("-", " "))),
  );
  openDialog("Gallery", "large", h("div", { className: "cards" }, ...cards));
}

export function openReference(): void {
  const items = ENTRIES.map(({ id, group, code }, at) => {
    const words = h(
      "div",
      {},
      h("code", {}, code),
      h("span", { className: "muted" }, summaries[at].replaceAll("`", "")),
    );
    return { group, element: link(`reference=${id}`, "entry", thumbnail(REFERENCE.get(id)), words) };
  });
  const list = h("div", { className: "entries" });
  const search = h("input", {
    type: "search",
    placeholder: "Search shapes, joins, colour and noise",
    "aria-label": "Search",
  });
  function filter(): void {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = items.filter(({ group, element }) =>
      words.every((word) => `${group} ${element.textContent}`.toLowerCase().includes(word)),
    );
    const rows = found.flatMap(({ group, element }, at) =>
      group === found[at - 1]?.group ? [element] : [h("h3", {}, group), element],
    );
    list.replaceChildren(...(rows.length > 0 ? rows : [h("p", { className: "muted" }, "Nothing matches.")]));
  }
  search.oninput = filter;
  filter();
  openDialog("Reference", "large", search, list);
  search.focus();
}

export function openDrafts(onChange: () => void): void {
  const rows = listDrafts().map((draft) => {
    const when = new Date(draft.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const remove = button(
      "Delete",
      async () => {
        const restore = await deleteDraft(draft);
        dialog.close();
        notify(`Deleted “${draft.name}”.`, [
          "Undo",
          () => {
            restore();
            onChange();
          },
        ]);
        onChange();
      },
      "quiet",
    );
    remove.ariaLabel = `Delete ${draft.name}`;
    return h(
      "div",
      { className: "row" },
      link(`draft=${draft.id}`, "entry", h("span", {}, draft.name), h("span", { className: "muted" }, when)),
      remove,
    );
  });
  const none = rows.length === 0 && h("p", { className: "muted" }, "Whatever you edit is kept here, in this browser.");
  const dialog = openDialog(
    "Drafts",
    "small",
    h("div", { className: "entries" }, link("new", "entry", h("span", {}, "+ New picture")), ...rows, none),
  );
}
