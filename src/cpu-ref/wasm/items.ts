import type { Repeat, Step } from "../tape.js";
import type { Memo } from "./memos.js";
import type { Transfer } from "./parts.js";

/** Anything that the step writer takes. */
export type Item = Step | Arranged | Memo | Block | Transfer;

/** A loop whose body is to be written as `items`. */
export type Arranged = Repeat & { readonly items?: readonly Item[] };

/** Steps that serve only `root`, the last of them, and so can be skipped with it. */
export interface Block {
  readonly op: "block";
  readonly root: Step;
  readonly body: readonly Item[];
}
