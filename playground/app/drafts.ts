import * as files from "idb-keyval";
import { checkVersion, type Stored, toStored, VERSION } from "./stored.js";

// A draft is one item of localStorage, so that tabs do not write over each other's. Its images are in IndexedDB.

export interface Draft extends Stored {
  readonly id: string;
  readonly savedAt: number;
}

const PREFIX = "isoshade.draft.";

/** Drafts that storage had no room for. They last as long as the page. */
const unsaved = new Map<string, Draft>();

/** Images that are on their way to storage, or that it had no room for. */
const unsavedImages = new Map<string, { readonly images: ReadonlyMap<string, File>; isRefused: boolean }>();

/** Sends "settled" when storage has taken or refused some images. */
export const imageWrites = new EventTarget();

export const hasUnsaved = (): boolean => unsaved.size + unsavedImages.size > 0;

/** Whether a draft would outlast the page, in words for the user. */
export function statusOf(id: string): string {
  if (unsaved.has(id) || unsavedImages.get(id)?.isRefused) return "Not saved";
  return unsavedImages.has(id) ? "Saving…" : "Saved";
}

export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Nothing for one that is missing or cannot be read. That one is left as it is. */
export function readDraft(id: string): Draft | undefined {
  try {
    if (unsaved.has(id)) return unsaved.get(id);
    const data = JSON.parse(localStorage.getItem(PREFIX + id) as string);
    checkVersion(data.version);
    return { ...toStored(data), id, savedAt: Number(data.savedAt) || 0 };
  } catch {
    return undefined;
  }
}

function storedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

/** The newest first. */
export const listDrafts = (): Draft[] =>
  [...new Set([...storedIds(), ...unsaved.keys()])]
    .flatMap((id) => readDraft(id) ?? [])
    .sort((a, b) => b.savedAt - a.savedAt);

/** It says whether storage took it. */
export function writeDraft(draft: Draft): boolean {
  const { id, ...fields } = draft;
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...fields }));
    unsaved.delete(id);
    return true;
  } catch {
    unsaved.set(id, draft);
    return false;
  }
}

export async function readImages(id: string): Promise<Map<string, File>> {
  try {
    return new Map(unsavedImages.get(id)?.images ?? (await files.get(PREFIX + id)));
  } catch {
    return new Map();
  }
}

/** It says whether storage took them. */
export async function writeImages(id: string, images: ReadonlyMap<string, File>): Promise<boolean> {
  const write = { images: new Map(images), isRefused: false };
  unsavedImages.set(id, write);
  try {
    // Storage that cannot delete never held an image.
    await (images.size > 0 ? files.set(PREFIX + id, [...write.images]) : files.del(PREFIX + id).catch(() => {}));
    if (unsavedImages.get(id) === write) unsavedImages.delete(id);
  } catch {
    write.isRefused = true;
  }
  imageWrites.dispatchEvent(new Event("settled"));
  return !write.isRefused;
}

/** Deletes a draft, and gives the way to bring it back. */
export async function deleteDraft(draft: Draft): Promise<() => void> {
  const images = await readImages(draft.id);
  unsaved.delete(draft.id);
  unsavedImages.delete(draft.id);
  if (storedIds().includes(draft.id)) localStorage.removeItem(PREFIX + draft.id);
  if (images.size > 0) await files.del(PREFIX + draft.id).catch(() => {});
  for (const waiting of unsaved.values()) writeDraft(waiting);
  return () => {
    writeDraft(draft);
    if (images.size > 0) writeImages(draft.id, images);
  };
}
