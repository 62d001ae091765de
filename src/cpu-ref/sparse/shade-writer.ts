import { indices } from "../../collections.js";
import { neededSteps, type Repeat, readsOf, type Slot, splitBy, writesOf } from "../tape.js";
import { Code } from "../wasm/binary.js";
import { VECTOR } from "../wasm/layout.js";
import { toMemos } from "../wasm/memos.js";
import { take } from "../wasm/parts.js";
import { exitOf } from "../wasm/refining.js";
import { withSamplingArranged } from "../wasm/sampling.js";
import type { StepWriter } from "../wasm/step-writer.js";
import { storePixels } from "../wasm/store.js";
import { unroll } from "../wasm/unroll.js";
import { PIXEL_CELL, type Registers } from "./cells.js";
import { HEAD, type Kernel } from "./kernel-tape.js";
import { cellPointer, guardsOf, type Machine, takeUniform, writerFor } from "./kernel-writer.js";

/** The other parameters: four times the count of pixels, where a store puts them, and its bytes from row to row. */
const [BYTES, OUT, PITCH] = [2, 3, 4];

export const SHADE_PARAMETERS = 5;

/** Sets the bit of each of four pixels that is not done. */
function markUnless(writer: StepWriter, offset: number, isDone: Slot, marks: number, keepsOthers: boolean): void {
  const { code } = writer;
  const place = (): Code => code.get(offset).int(4).scalar("shr");
  place();
  writer.push(isDone).vector("not").vector("bitmask");
  if (keepsOthers) place().scalar("load8", 0, marks).scalar("or");
  code.scalar("store8", 0, marks);
}

/** Moves on to the next turn if some pixel wants it and may have it, and otherwise back to turn 0. */
function writeTurning(code: Code, count: number, { turn, turnsLeft, pending, unfinished }: Registers): void {
  const next = code.intLocal();
  code.int(0).scalar("load", 2, turn).int(1).scalar("add").scalar("tee", next).int(count).scalar("lessThan");
  code.get(next).int(4).scalar("mul").int(0).scalar("load", 2, turnsLeft).scalar("lessThan").scalar("and");
  code.int(0).vector("load", 4, pending).vector("anyTrue").scalar("and").scalar("if");
  code.int(0).get(next).scalar("store", 2, turn).scalar("else").int(0).int(0).scalar("store", 2, turn);
  code.int(0).int(0).vector("load", 4, pending).int(0).vector("load", 4, unfinished).vector("or");
  code.vector("store", 4, unfinished).scalar("end");
}

/** Writes the function that works out an instruction's results for the pixels of a tile. */
export function writeShade(kernel: Kernel, name: string, machine: Machine): Code {
  const { duty, varying } = kernel;
  const { registers, layout, packsBytes } = machine;
  const [tape, given] = unroll(kernel.tape, true);
  const outputs = duty?.name === "begin" ? [tape.slot("float")] : given;
  const args = tape.inputs.get("arguments") as Slot[];
  const [varied, uniform, state] = [
    args.slice(0, varying),
    args.slice(varying, kernel.bounds.length),
    args.slice(kernel.bounds.length),
  ];
  const steps = neededSteps(tape.steps, new Set(outputs));
  const [once, each] = splitBy(steps, [...varied, ...state]);
  const refining = each.filter((step): step is Repeat => step.op === "loop" && Boolean(step.isRefining));
  // Of two loops that take the turns of one, the first is no more done than the second.
  const exits = refining
    .map((loop) => exitOf(loop).final)
    .filter((exit) => !refining.some((loop) => exitOf(loop).initial === exit));
  const wanted = [...outputs, ...exits];
  const guards = guardsOf(tape, kernel, [...varied, ...uniform], steps, wanted);

  const code = new Code(SHADE_PARAMETERS, name);
  const takes = takeUniform(kernel, uniform);
  if (duty?.name === "begin")
    takes.push(take(outputs[0], () => code.int(0).vector("loadSplat", 2, registers.turn).vector("toFloat")));
  layout.memoResults.clear();
  const outer = writerFor(code, machine, tape, guards);
  outer.write([...takes, ...once], [...each.flatMap(readsOf), ...wanted]);
  const sources = indices(varying).map((at) => cellPointer(code, HEAD + at, PIXEL_CELL));
  const [target, offset] = [cellPointer(code, 1, PIXEL_CELL), code.intLocal()];
  const at = (cell: number): Code => code.get(cell).get(offset).scalar("add");
  // The next instruction has other arguments, so a memo must compare those too.
  const [isConstant, keys] = [
    (slot: Slot): boolean => tape.constants.has(slot),
    [...uniform, ...once.flatMap(writesOf)],
  ];
  const items = [
    ...varied.map((slot, place) => take(slot, () => at(sources[place]).vector("load", 4, 0))),
    ...state.map((slot, place) => take(slot, () => at(target).vector("load", 4, place * PIXEL_CELL))),
    ...toMemos([], each, wanted, isConstant, keys).map((step) => withSamplingArranged(step, isConstant, keys)),
  ];
  const turnsLeftOf = ({ index, turnsBefore = 0 }: Repeat): number | undefined =>
    refining.some((loop) => loop.index === index) ? registers.turnsLeft + 4 * turnsBefore : undefined;

  function store(writer: StepWriter): void {
    // A row of a tile is two vectors.
    code.get(offset).int(5).scalar("shr").get(PITCH).scalar("mul").get(OUT).scalar("add");
    code
      .get(offset)
      .int(VECTOR)
      .scalar("and")
      .int(packsBytes ? 1 : outputs.length)
      .scalar("mul")
      .scalar("add")
      .set(target);
    storePixels(code, target, outputs, packsBytes, writer, (slot) => writer.push(slot));
  }

  function keep(writer: StepWriter): void {
    for (const [place, slot] of outputs.entries()) {
      at(target);
      writer.push(slot).vector("store", 4, place * PIXEL_CELL);
    }
  }

  if (duty?.name === "end") code.int(0).int(0).vector("splatInt").vector("store", 4, registers.pending);
  code.repeatWhile(offset, BYTES, () => {
    const writer = writerFor(code, machine, tape, guards, { outer, turnsLeftOf });
    writer.write(items, wanted);
    (duty?.name === "store" ? store : keep)(writer);
    for (const exit of exits) markUnless(writer, offset, exit, registers.unfinished, true);
    if (duty?.name === "end") markUnless(writer, offset, outputs[duty.exit], registers.pending, false);
    code.advance(offset, VECTOR);
  });
  if (duty?.name === "end") writeTurning(code, duty.count, registers);
  return code;
}
