import * as isoshade from "isoshade";
import { ENTRIES, sourceOf } from "../../examples/reference/entries.js";
import { notify } from "../notices.js";
import { listDrafts, newId, readDraft, readImages, statusOf, writeDraft, writeImages } from "./drafts.js";
import { decodeLink } from "./links.js";
import { type Stored, TooNew } from "./stored.js";

export const stemOf = (path: string): string => path.replace(/^.*\/|\.\w+$/g, "");

/** The source of each example, by name. */
export const EXAMPLES = new Map(
  Object.entries(
    import.meta.glob<string>("../../examples/*.ts", { eager: true, query: "?raw", import: "default" }),
  ).map(([path, source]) => [stemOf(path), source]),
);

const BLANK = `import { sdf } from "isoshade";\n\nexport default sdf.circle(0.6).fill("tomato");\n`;

const FULL =
  "Storage is full or turned off, so this is kept only until the page closes. Delete a draft, or keep a share link.";

/** What is open. Until it is changed it is no draft, so opening an example or a link writes nothing. */
export class OpenDocument {
  constructor(
    public content: Stored,
    readonly images = new Map<string, File>(),
    private draft?: { readonly id: string; readonly savedAt: number },
  ) {}

  /** What the address should say while this is open. */
  get fragment(): string | undefined {
    return this.draft && `#draft=${this.draft.id}`;
  }

  get isDraft(): boolean {
    return this.draft !== undefined && readDraft(this.draft.id) !== undefined;
  }

  /** What to tell the user of its saving. Nothing until it is a draft. */
  get status(): string {
    return this.draft && this.isDraft ? statusOf(this.draft.id) : "";
  }

  save(change: Partial<Stored>): void {
    this.content = { ...this.content, ...change };
    // If another tab has saved this draft since, its work stays, and this becomes a draft of its own.
    const own = this.draft && readDraft(this.draft.id)?.savedAt === this.draft.savedAt ? this.draft : undefined;
    if (!own && this.isDraft) {
      this.content = { ...this.content, name: `${this.content.name} (copy)` };
      notify(`Another tab changed this draft, so yours goes on as “${this.content.name}”.`);
    }
    this.draft = { id: own?.id ?? newId(), savedAt: Math.max(Date.now(), (own?.savedAt ?? 0) + 1) };
    if (!own && this.images.size > 0) this.saveImages();
    if (!writeDraft({ ...this.content, ...this.draft })) notify(FULL);
  }

  async saveImages(): Promise<void> {
    if (this.draft && !(await writeImages(this.draft.id, this.images)))
      notify("Storage had no room for the image, so drop it in again after a reload.");
  }
}

const fresh = (name: string, source: string): OpenDocument => new OpenDocument({ name, source, params: {} });

async function openDraft(id: string): Promise<OpenDocument> {
  const draft = readDraft(id);
  if (!draft) throw new Error("That draft is not in this browser. To pass one on, use Share.");
  const { name, source, params } = draft;
  return new OpenDocument({ name, source, params }, await readImages(id), draft);
}

/** The latest draft, or else the face. */
export function openDefault(): OpenDocument | Promise<OpenDocument> {
  const [latest] = listDrafts();
  return latest ? openDraft(latest.id) : fresh("face", EXAMPLES.get("face") as string);
}

/** What a URL's fragment names. It throws a message for the user if that cannot be opened. */
export async function openFragment(fragment: string): Promise<OpenDocument> {
  if (fragment === "") return openDefault();
  const [, kind, value] = /^#(\w+)=?(.*)$/s.exec(fragment) ?? [];
  const entry = ENTRIES.find(({ id }) => id === value);
  if (kind === "new") return fresh("untitled", BLANK);
  if (kind === "draft") return openDraft(value);
  if (kind === "example" && EXAMPLES.has(value)) return fresh(value, EXAMPLES.get(value) as string);
  if (kind === "reference" && entry) return fresh(entry.id, sourceOf(entry, Object.keys(isoshade)));
  try {
    return new OpenDocument(await decodeLink(kind === "share" ? value : ""));
  } catch (cause) {
    throw new Error(
      `This link cannot be opened. ${cause instanceof TooNew ? cause.message : "It is damaged or cut off: ask for it again."}`,
      { cause },
    );
  }
}
