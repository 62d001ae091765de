import { cached } from "../../collections.js";
import { ANY_RANGE, inputRange, type Range } from "../../dsl/semantics/ranges.js";
import { type Repeat, readsOf, type Slot, writesOf } from "../tape.js";
import { Code } from "../wasm/binary.js";
import { findGuards } from "../wasm/guards.js";
import type { Item } from "../wasm/items.js";
import { Layout, Row, VECTOR } from "../wasm/layout.js";
import { areMostlyMemos } from "../wasm/memos.js";
import { compileModules, GATHER, type Host } from "../wasm/modules.js";
import { toParts } from "../wasm/parts.js";
import type { Settings } from "../wasm/settings.js";
import { StepWriter, type Surroundings, type TurnList } from "../wasm/step-writer.js";
import { storePixels } from "../wasm/store.js";
import { sizeOf } from "../wasm/unroll.js";
import { COLUMN, PIXEL, type Plan, ROW, UNIFORM } from "./plan.js";
import { COLUMN_POINTER, ROW_POINTER, TILE_POINTER, walkTile } from "./walk.js";

/** `row`, `rowEnd` and `stride` are not addresses. `tile` is the record plus the offset of this tile's lane. */
type Shade = (
  columns: number,
  row: number,
  tile: number,
  columnsEnd: number,
  rowEnd: number,
  rows: number,
  out: number,
  stride: number,
) => void;

/** The functions of a compiled plan. Their arguments are addresses. */
export interface Exports {
  /** Each works out a record for every four columns or rows, from the coordinates that start it. */
  columns(start: number, end: number): void;
  rows(start: number, end: number): void;
  /** Finds what can be skipped in four tiles, whose corners start the record. */
  prune(tile: number): void;
  readonly pixels: Shade;
  /** The same with no memos and no blocks. Where memos would miss anyway, their tests only keep steps from overlapping. */
  readonly straight?: Shade;
  /** For a tile that is one colour. */
  readonly fill: Shade;
}

/** A loop that runs only the turns that matter to a tile. */
export interface Listed extends Required<TurnList> {
  readonly count: number;
}

export interface Compiled {
  readonly instantiate: (host: Host) => Exports;
  readonly layout: Layout;
  readonly columnSize: number;
  readonly rowSize: number;
  readonly tileSize: number;
  /** Where a tile's record says that it is one colour. */
  readonly flatOffset: number;
  /** How many steps it takes to prune four tiles. */
  readonly pruningSize: number;
  readonly lists: readonly Listed[];
  /** If there is a `straight`: how many memos there are, and the address of the count of their misses. */
  readonly memos?: { readonly count: number; readonly misses: number };
}

const stepsOf = (item: Item): Exclude<Item, { op: "block" }>[] =>
  item.op === "block" ? item.body.flatMap(stepsOf) : [item];

/** Compiles a plan to WebAssembly. `uniformRange` says what may be assumed of each value that comes from outside. */
export function compile(plan: Plan, settings: Settings, uniformRange: (slot: Slot) => Range): Compiled {
  const { point, outputs, stageOf, stages, pruning } = plan;
  const layout = new Layout();
  const [columnRecord, rowRecord, tileRecord] = [new Row(), new Row(), new Row()];
  const records = [undefined, columnRecord, rowRecord];
  for (const slot of point) records[stageOf(slot)]?.offsetOf(slot);
  for (const slot of pruning?.corners ?? []) tileRecord.offsetOf(slot);
  const findings = pruning ? [pruning.isFlat, ...pruning.flags.values(), ...pruning.placeholders.values()] : [];
  for (const slot of findings) tileRecord.offsetOf(slot);
  for (const slot of [...[...stages[PIXEL], ...plan.memos].flatMap(readsOf), ...outputs])
    records[stageOf(slot)]?.offsetOf(slot);

  // Loops are known by their index, which survives the copying of a step.
  const listsByIndex = new Map<Slot, TurnList>();
  const listsByTwin = new Map<Repeat, Listed>();
  for (const [loop, twin] of pruning?.loops ?? []) {
    const list = cached(listsByTwin, twin, () => ({
      header: layout.reserve(8),
      turnFlags: tileRecord.reserve(Math.ceil(loop.count / VECTOR) * VECTOR),
      count: loop.count,
    }));
    listsByIndex.set(loop.index, { header: list.header }).set(twin.index, list);
  }

  const varying = [...stages[COLUMN], ...stages[ROW], ...stages[PIXEL], ...(pruning?.steps ?? [])];
  const ranges: Range[] = [];
  for (const slot of varying.flatMap(readsOf)) if (stageOf(slot) === UNIFORM) ranges[slot] ??= uniformRange(slot);
  for (const slot of [...point, ...(pruning?.corners ?? [])])
    ranges[slot] = plan.input === "arguments" ? ANY_RANGE : inputRange(plan.input);
  const guards = findGuards(varying, ranges, [...outputs, ...findings]);

  const hasStraight = pruning && areMostlyMemos(stages[PIXEL], plan.memos);
  const memos = hasStraight ? { count: plan.memos.length, misses: layout.reserve(4) } : undefined;

  const functions: Code[] = [];
  const helpers: Code[] = [];

  /** Writes a stage into `code`, whose first locals are the three pointers. `own` is the record that it fills. */
  function writeStage(code: Code, items: readonly Item[], wanted: readonly Slot[], own?: Row): StepWriter {
    const parts = toParts(items, layout);
    const spills = new Map<Slot, number>();
    if (parts.length > 1) {
      const partOf = new Map(
        parts.flatMap((part, at) =>
          part.items
            .flatMap(stepsOf)
            .flatMap(writesOf)
            .map((slot) => [slot, at] as const),
        ),
      );
      for (const [at, part] of parts.entries()) {
        const reads = [...part.items.flatMap(stepsOf).flatMap(readsOf), ...(at === parts.length - 1 ? wanted : [])];
        for (const slot of reads) if ((partOf.get(slot) ?? at) < at) cached(spills, slot, () => layout.reserve(VECTOR));
      }
    }
    const around: Surroundings = {
      layout,
      guards,
      prefersPseudoMin: settings.prefersPseudoMin,
      gathers: settings.gathers,
      misses: memos?.misses,
      load(into, slot) {
        const stage = stageOf(slot);
        const kept = layout.memoResults.get(slot) ?? spills.get(slot);
        if (kept !== undefined || stage === UNIFORM) into.int(0).vector("load", 4, kept ?? layout.uniform(slot));
        else if (own || stage === COLUMN)
          into.get(COLUMN_POINTER).vector("load", 4, (own ?? columnRecord).offsetOf(slot));
        else into.get(ROW_POINTER).vector("loadSplat", 2, rowRecord.offsetOf(slot));
      },
      keep(into, slot, push) {
        for (const [pointer, offset] of [
          [undefined, spills.get(slot)],
          [COLUMN_POINTER, own?.offsets.get(slot)],
        ]) {
          if (offset === undefined) continue;
          if (pointer === undefined) into.int(0);
          else into.get(pointer);
          push();
          into.vector("store", 4, offset);
        }
      },
      tile: {
        pointer: own ? COLUMN_POINTER : TILE_POINTER,
        flagOf: (root) => tileRecord.offsetOf(pruning?.flags.get(root) as Slot),
        placeholderOf: (slot) => tileRecord.offsetOf(pruning?.placeholders.get(slot) as Slot),
        listOf: (loop) => listsByIndex.get(loop.index),
      },
    };
    const last = parts[parts.length - 1];
    for (const part of parts.slice(0, -1)) {
      const helper = new Code(3, `helper ${helpers.length}`);
      new StepWriter(helper, around).write(part.items, []);
      part.prelude?.(code);
      code
        .get(COLUMN_POINTER)
        .get(ROW_POINTER)
        .get(TILE_POINTER)
        .scalar("call", GATHER + helpers.push(helper));
    }
    last.prelude?.(code);
    const writer = new StepWriter(code, around);
    writer.write(last.items, wanted);
    return writer;
  }

  for (const [name, stage, record] of [
    ["columns", COLUMN, columnRecord],
    ["rows", ROW, rowRecord],
  ] as const) {
    const code = new Code(3, name);
    code.repeatWhile(0, 1, () => {
      writeStage(code, stages[stage], [], record);
      code.advance(0, Math.max(record.size, VECTOR));
    });
    functions.push(code);
  }

  if (pruning) {
    const code = new Code(3, "prune");
    const writer = writeStage(code, pruning.steps, [], tileRecord);
    for (const slot of new Set(findings)) {
      if (stageOf(slot) !== UNIFORM) continue;
      code.get(0);
      writer.push(slot).vector("store", 4, tileRecord.offsetOf(slot));
    }
    functions.push(code);
  }

  /** Writes a function that shades a tile. `prepare` writes the steps for four pixels, and gives the way to push each output. */
  function writeTile(name: string, prepare: (code: Code) => [StepWriter, push: (slot: Slot) => Code]): void {
    const code = new Code(8, name);
    const strides = {
      column: columnRecord.size,
      row: rowRecord.size,
      out: VECTOR * (settings.packsBytes ? 1 : outputs.length),
    };
    walkTile(code, strides, (cursor) => storePixels(code, cursor, outputs, settings.packsBytes, ...prepare(code)));
    functions.push(code);
  }
  for (const [name, items] of Object.entries({ pixels: plan.pixelItems, ...(memos && { straight: stages[PIXEL] }) }))
    writeTile(name, (code) => {
      const writer = writeStage(code, items, outputs);
      return [writer, (slot) => writer.push(slot)];
    });
  if (pruning) {
    const placeholder = (slot: Slot): number => tileRecord.offsetOf(pruning.placeholders.get(slot) as Slot);
    writeTile("fill", (code) => [
      writeStage(code, [], []),
      (slot) => code.get(TILE_POINTER).vector("loadSplat", 2, placeholder(slot)),
    ]);
  }

  return {
    instantiate: compileModules(functions, helpers) as Compiled["instantiate"],
    layout,
    columnSize: columnRecord.size,
    rowSize: rowRecord.size,
    tileSize: tileRecord.size,
    flatOffset: pruning ? tileRecord.offsetOf(pruning.isFlat) : 0,
    pruningSize: sizeOf(pruning?.steps ?? []),
    memos,
    lists: [...listsByTwin.values()],
  };
}
