import { ANY_RANGE, constantRange, type Range } from "../../dsl/semantics/ranges.js";
import type { Slot, Sources, Step } from "../tape.js";
import type { Code } from "../wasm/binary.js";
import { findGuards } from "../wasm/guards.js";
import type { Item } from "../wasm/items.js";
import { type Layout, laneBits } from "../wasm/layout.js";
import { take } from "../wasm/parts.js";
import type { Settings } from "../wasm/settings.js";
import { StepWriter, type Surroundings } from "../wasm/step-writer.js";
import type { Registers } from "./cells.js";
import { HEAD, type Kernel } from "./kernel-tape.js";

/** What all the kernels of a tape are compiled with. */
export interface Machine extends Settings {
  readonly layout: Layout;
  readonly registers: Registers;
}

/** The first parameters of a kernel's functions: the addresses of an instruction, and of the first cell. */
export const [INSTRUCTION, CELLS] = [0, 1];

/** Gives a local with the address of the cell whose number is at some word of the instruction. */
export function cellPointer(code: Code, word: number, cellSize: number): number {
  const pointer = code.intLocal();
  code
    .get(INSTRUCTION)
    .scalar("load", 2, 4 * word)
    .int(cellSize)
    .scalar("mul")
    .get(CELLS)
    .scalar("add")
    .set(pointer);
  return pointer;
}

/** Takes the arguments that do not vary from the instruction. */
export const takeUniform = ({ varying }: Kernel, slots: readonly Slot[]): Item[] =>
  slots.map((slot, at) =>
    take(slot, (code) => code.get(INSTRUCTION).vector("loadSplat", 2, 4 * (HEAD + varying + at))),
  );

/** The guards of some steps, where `args` stand for the kernel's arguments, or for nothing known of. */
export function guardsOf(
  { types, constants }: Sources,
  { bounds }: Kernel,
  args: readonly (Slot | undefined)[],
  steps: readonly Step[],
  outputs: readonly Slot[],
): number[] {
  const ranges = types.map((): Range => ANY_RANGE);
  for (const [slot, value] of constants) ranges[slot] = constantRange([value]);
  for (const [at, slot] of args.entries()) if (slot !== undefined) ranges[slot] = { ...ANY_RANGE, bounds: bounds[at] };
  return findGuards(steps, ranges, outputs);
}

/** A writer that finds constants and the results of memos itself, and any other slot from `outer`. */
export function writerFor(
  code: Code,
  { layout, prefersPseudoMin, gathers }: Machine,
  { types, constants }: Sources,
  guards: readonly number[],
  more: Pick<Surroundings, "turnsLeftOf"> & { readonly outer?: StepWriter } = {},
): StepWriter {
  function load(into: Code, slot: Slot): void {
    const value = constants.get(slot);
    const address = value === undefined ? layout.memoResults.get(slot) : layout.literal(laneBits(types[slot], value));
    if (address === undefined) more.outer?.push(slot);
    else into.int(0).vector("load", 4, address);
  }
  return new StepWriter(code, { layout, guards, prefersPseudoMin, gathers, load, keep() {}, ...more });
}
