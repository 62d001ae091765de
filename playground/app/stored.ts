import type { Params } from "../sketch.js";

/** What a draft or a link holds. Every later release must still open version 1. */
export interface Stored {
  readonly name: string;
  readonly source: string;
  readonly params: Params;
}

export const VERSION = 1;

/** What was stored is whole, but from a later release. */
export class TooNew extends Error {}

export function checkVersion(version: unknown): void {
  if (Number(version) > VERSION) throw new TooNew("It was made by a newer playground. Open it there.");
  if (Number(version) !== VERSION) throw new Error("It has no format version.");
}

export function toStored(data: unknown): Stored {
  const { name, source, params } = Object(data) as Partial<Stored>;
  if (typeof source !== "string") throw new Error("It holds no source.");
  return { name: typeof name === "string" ? name : "untitled", source, params: { ...Object(params) } };
}
