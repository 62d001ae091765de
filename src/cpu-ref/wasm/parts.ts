import type { Repeat, Slot } from "../tape.js";
import type { Code } from "./binary.js";
import type { Item } from "./items.js";
import { type Layout, VECTOR } from "./layout.js";
import { exitOf, itemsOf } from "./refining.js";

/** Passes a value between a slot and the memory. `write` leaves the value of `to`, if there is one, on the stack. */
export interface Transfer {
  readonly op: "transfer";
  readonly args: readonly Slot[];
  readonly to: readonly Slot[];
  write(push: (slot: Slot) => void, code: Code): void;
}

/** The items of one function, and what its caller does before the call. */
export interface Part {
  readonly items: Item[];
  readonly prelude?: (caller: Code) => void;
}

/** Longer code is split into functions, since an engine's optimiser is more than linear in a function's size. */
const MOST_PER_FUNCTION = 3000;

/** One item can be longer, but engines refuse a function of 50,000 locals or 7.6 MB, and each local takes stack. */
export const MOST_PER_ITEM = 30_000;

/** No fewer than the steps that an item is written as, nor than the locals that it takes. */
export function bulkOf(item: Item): number {
  if (item.op === "texel") return item.to.length;
  if (!("body" in item)) return 1;
  const own = item.op === "loop" ? 5 + item.state.length : 0;
  return item.body.reduce((sum, inner) => sum + bulkOf(inner), own);
}

/** Whether an item is too much for one function. Only a loop with no list of turns may be. */
export const isOversized = (item: Item): boolean => bulkOf(item) > MOST_PER_ITEM;

export const take = (slot: Slot, load: (code: Code) => void): Transfer => ({
  op: "transfer",
  args: [],
  to: [slot],
  write: (_, code) => load(code),
});

const put = (slot: Slot, address: number): Transfer => ({
  op: "transfer",
  args: [slot],
  to: [],
  write(push, code) {
    code.int(0);
    push(slot);
    code.vector("store", 4, address);
  },
});

/** Shares items out among functions that are to be called in order. The last is short enough to write in the caller. */
export function toParts(items: readonly Item[], layout: Layout): Part[] {
  const parts: Part[] = [];
  let bulk = 0;
  function begin(prelude?: Part["prelude"]): void {
    parts.push({ items: [], prelude });
    bulk = 0;
  }

  function add(item: Item): void {
    if (item.op === "loop" && bulkOf(item) > (item.isRefining ? MOST_PER_FUNCTION : MOST_PER_ITEM)) spread(item);
    else {
      parts[parts.length - 1].items.push(item);
      bulk += bulkOf(item);
    }
    if (bulk > MOST_PER_FUNCTION) begin();
  }

  /** The caller does the looping, and the state waits in the memory between turns. */
  function spread(loop: Repeat): void {
    const { count, index, state } = loop;
    const homes = state.map(() => layout.reserve(VECTOR));
    const restore = (slot: Slot, at: number): void =>
      add(take(slot, (code) => code.int(0).vector("load", 4, homes[at])));
    const cursor = layout.reserve(4);
    const turn = (code: Code): Code => code.int(0).scalar("load", 2, cursor);

    for (const [at, { initial }] of state.entries()) add(put(initial, homes[at]));
    begin((caller) => caller.int(0).int(0).scalar("store", 2, cursor).scalar("loop"));
    add(take(index, (code) => turn(code).scalar("toFloat").vector("splat")));
    for (const [at, { current }] of state.entries()) restore(current, at);
    for (const step of itemsOf(loop)) add(step);
    for (const [at, { next }] of state.entries()) add(put(next, homes[at]));
    begin((caller) => {
      turn(caller.int(0)).int(1).scalar("add").scalar("store", 2, cursor);
      turn(caller).int(count).scalar("lessThan");
      if (loop.isRefining)
        caller
          .int(0)
          .vector("load", 4, homes[state.indexOf(exitOf(loop))])
          .vector("not")
          .vector("anyTrue")
          .scalar("and");
      caller.scalar("brIf", 0).scalar("end");
    });
    for (const [at, { final }] of state.entries()) restore(final, at);
  }

  begin();
  for (const item of items) add(item);
  return parts;
}
