import { cached } from "../../collections.js";
import { bitsOf } from "../../dsl/semantics/finite.js";
import {
  type Fetch,
  type Lookup,
  lateReadsOf,
  ownReadsOf,
  type Repeat,
  type Slot,
  type Step,
  writesOf,
} from "../tape.js";
import type { Code, VectorInstruction } from "./binary.js";
import { INSTRUCTIONS, type Writer } from "./instructions.js";
import type { Block, Item } from "./items.js";
import { GATHERED, type Layout, VECTOR } from "./layout.js";
import type { Memo } from "./memos.js";
import { GATHER } from "./modules.js";
import { itemsOf } from "./refining.js";

/** A loop that runs only the turns on a list. */
export interface TurnList {
  /** Where the list's start and end are kept. */
  readonly header: number;
  /** Where in the tile's record a loop over intervals writes a byte for each turn: four bits for each report. */
  readonly turnFlags?: number;
}

/** The record of what pruning found in a tile. */
interface TileRecord {
  /** The local that points at it. */
  readonly pointer: number;
  /** Where the flag that says a block must run lies, and where a slot's placeholder does. */
  flagOf(root: Step): number;
  placeholderOf(slot: Slot): number;
  listOf(loop: Repeat): TurnList | undefined;
}

/** What the steps of one function need from their surroundings. */
export interface Surroundings {
  readonly layout: Layout;
  readonly guards: readonly number[];
  readonly prefersPseudoMin: boolean;
  readonly gathers: boolean;
  readonly tile?: TileRecord;
  /** The address of a count of the times that a memo has had to run. */
  readonly misses?: number;
  /** Pushes a slot that none of these steps writes. */
  load(code: Code, slot: Slot): void;
  /** Stores a slot that is wanted elsewhere, and does nothing for any other. */
  keep(code: Code, slot: Slot, push: () => void): void;
  /** For a loop that may be cut short, the address of four times the most turns that it is allowed. */
  turnsLeftOf?(loop: Repeat): number | undefined;
}

/** The position of the last use of each slot, in the order of writing. One used in a loop lasts until the loop ends. */
function lastUses(items: readonly Item[], outputs: readonly Slot[]): Map<number, Slot[]> {
  const last = new Map<Slot, number>();
  let position = 0;
  function walk(list: readonly Item[], used: Set<Slot>): void {
    for (const item of list) {
      if (item.op === "block") {
        walk(item.body, used);
        continue;
      }
      const reads = new Set(ownReadsOf(item));
      if (item.op === "loop") {
        walk(itemsOf(item), reads);
        const ends = new Set([...item.state.map(({ next }) => next), ...lateReadsOf(item)]);
        for (const inner of item.body) for (const slot of writesOf(inner)) if (!ends.has(slot)) reads.delete(slot);
      }
      position++;
      for (const slot of reads) last.set(slot, position);
      for (const slot of reads) used.add(slot);
    }
  }
  walk(items, new Set());
  for (const slot of outputs) last.delete(slot);
  const ending = new Map<number, Slot[]>();
  for (const [slot, at] of last) cached(ending, at, () => []).push(slot);
  return ending;
}

/** Writes steps into a function. Locals are reused, since an engine's compile time grows with their number. */
export class StepWriter implements Writer {
  readonly scratch: number;
  readonly min: VectorInstruction;
  readonly max: VectorInstruction;
  private readonly locals = new Map<Slot, number>();
  /** For the index of each open loop, the local that holds four times the turn. */
  private readonly offsets = new Map<Slot, number>();
  private ending = new Map<number, Slot[]>();
  private position = 0;
  private args: readonly Slot[] = [];

  constructor(
    readonly code: Code,
    private readonly around: Surroundings,
    private readonly free: number[] = [],
  ) {
    this.scratch = code.vectorLocal();
    [this.min, this.max] = around.prefersPseudoMin ? ["pmin", "pmax"] : ["min", "max"];
  }

  /** Writes the steps. Afterwards `push` can still reach the `outputs`. */
  write(items: readonly Item[], outputs: readonly Slot[]): void {
    this.ending = lastUses(items, outputs);
    this.writeItems(items);
  }

  push(slot: Slot): Code {
    const local = this.locals.get(slot);
    if (local === undefined) this.around.load(this.code, slot);
    else this.code.get(local);
    return this.code;
  }

  arg(at: number): Code {
    return this.push(this.args[at]);
  }

  float(value: number): Code {
    return this.bits(bitsOf(value));
  }

  bits(pattern: number): Code {
    return this.code.int(0).vector("load", 4, this.around.layout.literal(pattern));
  }

  private localFor(slot: Slot): number {
    const local = this.free.pop() ?? this.code.vectorLocal();
    this.locals.set(slot, local);
    return local;
  }

  private writeItems(items: readonly Item[]): void {
    for (const item of items) {
      if (item.op === "block") {
        this.writeBlock(item);
        continue;
      }
      if (item.op === "loop") this.writeLoop(item);
      else if (item.op === "memo") this.writeMemo(item);
      else if (item.op === "texel") this.writeFetch(item);
      else if (item.op === "lookup") this.writeLookup(item);
      else if (item.op === "transfer") {
        item.write((slot) => this.push(slot), this.code);
        for (const slot of item.to) this.code.set(this.localFor(slot));
      } else {
        this.args = item.args;
        INSTRUCTIONS[item.op](this, this.around.guards[item.to]);
        this.code.set(this.localFor(item.to));
      }
      for (const slot of writesOf(item)) this.around.keep(this.code, slot, () => this.push(slot));
      for (const slot of this.ending.get(++this.position) ?? []) {
        const local = this.locals.get(slot);
        if (local !== undefined) this.free.push(local);
      }
    }
  }

  private writeBlock({ root, body }: Block): void {
    const { code, around } = this;
    const tile = around.tile as TileRecord;
    code.get(tile.pointer).scalar("load", 2, tile.flagOf(root)).scalar("if");
    this.writeItems(body);
    code.scalar("else");
    for (const slot of writesOf(root)) {
      code
        .get(tile.pointer)
        .vector("loadSplat", 2, tile.placeholderOf(slot))
        .set(this.locals.get(slot) as number);
      around.keep(code, slot, () => this.push(slot));
    }
    code.scalar("end");
  }

  private writeMemo({ keys, body, to }: Memo): void {
    const { code, around } = this;
    const { layout } = around;
    const seen = keys.map(() => layout.memoKey());
    for (const [at, key] of keys.entries()) {
      this.push(key).int(0).vector("load", 4, seen[at]).vector("xor");
      if (at > 0) code.vector("or");
    }
    code.vector("anyTrue").scalar("if");
    if (around.misses !== undefined)
      code.int(0).int(0).scalar("load", 2, around.misses).int(1).scalar("add").scalar("store", 2, around.misses);
    const store = (address: number, push: () => void): void => {
      code.int(0);
      push();
      code.vector("store", 4, address);
    };
    for (const [at, key] of keys.entries()) store(seen[at], () => this.push(key));
    const inner: Surroundings = {
      ...around,
      load: (_, slot) => this.push(slot),
      keep: (_, slot, push) => to.includes(slot) && store(layout.memoResult(slot), push),
    };
    new StepWriter(code, inner, this.free).write(body, []);
    code.scalar("end");
  }

  private writeFetch({ texture, to, args }: Fetch): void {
    const { code, scratch } = this;
    const header = this.around.layout.texture(texture);
    this.push(args[1])
      .vector("toInt")
      .int(0)
      .vector("load", 4, header + VECTOR)
      .vector("intMul");
    this.push(args[0])
      .vector("toInt")
      .int(2)
      .vector("intShl")
      .vector("intAdd")
      .int(0)
      .vector("load", 4, header)
      .vector("intAdd")
      .set(scratch);
    if (this.around.gathers) {
      code.int(header).get(scratch).vector("store", 4, GATHERED).int(header).scalar("call", GATHER);
      code.int(header).vector("load", 4, GATHERED).set(scratch);
    } else this.gatherLanes(0);
    for (const [channel, slot] of to.entries()) {
      code
        .get(scratch)
        .int(8 * channel)
        .vector("intShr");
      this.bits(255).vector("and").vector("toFloat").set(this.localFor(slot));
    }
  }

  private writeLookup({ values, to, args: [index] }: Lookup): void {
    const { code, scratch } = this;
    const [start, offset] = [this.around.layout.column(values), this.offsets.get(index)];
    if (offset !== undefined) {
      code.get(offset).vector("loadSplat", 2, start).set(this.localFor(to));
      return;
    }
    // A skipped block can leave any value in the index, and that must not read outside the memory.
    this.push(index).vector("toInt");
    this.bits(values.length - 1)
      .vector("unsignedMin")
      .int(2)
      .vector("intShl")
      .set(scratch);
    this.gatherLanes(start);
    code.get(scratch).set(this.localFor(to));
  }

  /** Replaces each lane of the scratch vector, an offset from `start`, with the word that lies there. */
  private gatherLanes(start: number): void {
    const { code, scratch } = this;
    // Every address comes from the vector as it was, so no load waits for another.
    for (const lane of [3, 2, 1, 0]) code.get(scratch).vector("extractLane", lane);
    code.vector("loadSplat", 2, start);
    for (const lane of [1, 2, 3]) code.vector("loadLane", 2, start, lane);
    code.set(scratch);
  }

  private writeLoop(loop: Repeat): void {
    const { code, around } = this;
    const [list, turnsLeft] = [around.tile?.listOf(loop), around.turnsLeftOf?.(loop)];
    const [cursor, end, offset, flags] = [code.intLocal(), code.intLocal(), code.intLocal(), code.intLocal()];
    const locals = loop.state.map(({ initial, current, final }) => {
      this.push(initial);
      const local = code.vectorLocal();
      this.locals.set(current, local).set(final, local);
      code.set(local);
      return local;
    });
    // `offset` is four times the turn, which finds its place in a column.
    if (list)
      code
        .int(list.header)
        .scalar("load", 2, 0)
        .set(cursor)
        .int(list.header)
        .scalar("load", 2, 4)
        .set(end)
        .get((around.tile as TileRecord).pointer)
        .set(flags);
    else
      code
        .int(0)
        .set(cursor)
        .int(4 * loop.count)
        .set(end);
    if (turnsLeft !== undefined) {
      code.int(0).scalar("load", 2, turnsLeft).scalar("tee", offset).get(end);
      code.get(offset).get(end).scalar("lessThan").scalar("select").set(end);
    }
    code.get(cursor).get(end).scalar("lessThan").scalar("if");
    code.repeatWhile(cursor, end, () => {
      code.get(cursor);
      if (list) code.scalar("load", 2, 0);
      code.scalar("tee", offset).int(2).scalar("shr").scalar("toFloat").vector("splat").set(this.localFor(loop.index));
      this.offsets.set(loop.index, offset);
      const early = loop.body.findIndex((step) => writesOf(step).includes(loop.until as Slot)) + 1;
      this.writeItems(itemsOf(loop).slice(0, early));
      // This leaves the `if` around the loop.
      if (loop.until !== undefined) this.push(loop.until).vector("allTrue").scalar("brIf", 1);
      this.writeItems(itemsOf(loop).slice(early));
      if (list?.turnFlags !== undefined) {
        code.get(flags);
        this.push(loop.reports[0]).vector("bitmask");
        this.push(loop.reports[1])
          .vector("bitmask")
          .int(4)
          .scalar("shl")
          .scalar("or")
          .scalar("store8", 0, list.turnFlags)
          .advance(flags, 1);
      }
      for (const { next } of loop.state) this.push(next);
      for (const local of locals.toReversed()) code.set(local);
      code.advance(cursor, 4);
    });
    code.scalar("end");
    // The state lives on as `final`, so the end of `current` must not free its local.
    for (const { current } of loop.state) this.locals.delete(current);
  }
}
