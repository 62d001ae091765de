import type { Failure } from "../sketch.js";

/** What the page needs of an editor. */
export interface Editor {
  /** Starts on another text, with no way to undo back into the last. */
  open(text: string): void;
  mark(failure?: Failure): void;
  goTo(line: number): void;
}
