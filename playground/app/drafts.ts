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

export const hasUnsaved = (): boolean => unsaved.size > 0;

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
    return new Map(await files.get(PREFIX + id));
  } catch {
    return new Map();
  }
}

export const writeImages = async (id: string, images: ReadonlyMap<string, File>): Promise<void> =>
  images.size > 0 || (await readImages(id)).size > 0 ? files.set(PREFIX + id, [...images]) : undefined;

/** Deletes a draft, and gives the way to bring it back. */
export async function deleteDraft(draft: Draft): Promise<() => void> {
  const images = await readImages(draft.id);
  unsaved.delete(draft.id);
  if (storedIds().includes(draft.id)) localStorage.removeItem(PREFIX + draft.id);
  if (images.size > 0) await files.del(PREFIX + draft.id);
  for (const waiting of unsaved.values()) writeDraft(waiting);
  return () => {
    writeDraft(draft);
    writeImages(draft.id, images);
  };
}
