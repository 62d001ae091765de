import { neededSteps } from "../tape.js";
import { Code } from "../wasm/binary.js";
import { VECTOR } from "../wasm/layout.js";
import { take } from "../wasm/parts.js";
import { storePixels } from "../wasm/store.js";
import { boundingOf, FIXED, type Finding } from "./bounding.js";
import { FINDING_CELL, FOUND } from "./cells.js";
import { HEAD, type Kernel } from "./kernel-tape.js";
import { CELLS, cellPointer, guardsOf, INSTRUCTION, type Machine, takeUniform, writerFor } from "./kernel-writer.js";

const PARTS = ["low", "high", "source", "isFlushed"] as const satisfies (keyof Finding)[];

/**
 * Writes the function that fills the cells of an instruction's results, over four tiles. A store's one result is fixed
 * where the tile has one colour, and the four colours lie just before the first cell.
 */
export function writeBound(kernel: Kernel, name: string, machine: Machine): Code {
  const { tape, varying, uniform, first, ignored, ...found } = boundingOf(kernel);
  const isStore = kernel.duty?.name === "store";
  const colours = isStore ? found.results.map(({ low }) => low) : [];
  const flat = (): Finding => ({
    ...found.results[0],
    source: found.results.reduce((most, { source }) => tape.op("max", most, source), tape.constant(FIXED)),
  });
  const results = isStore ? [flat()] : found.results;
  const wanted = [...results.flatMap((result) => PARTS.map((part) => result[part])), ignored, ...colours];
  const needed = new Set(wanted);
  const steps = neededSteps(tape.steps, needed);

  const code = new Code(2, name);
  const takes = varying.flatMap((finding, at) => {
    const cell = cellPointer(code, HEAD + at, FINDING_CELL);
    return PARTS.filter((part) => needed.has(finding[part])).map((part) =>
      take(finding[part], () => {
        code.get(cell).vector("load", 4, FOUND[part]);
        if (part === "source") code.vector("toFloat");
      }),
    );
  });
  takes.push(take(first, () => code.get(INSTRUCTION).vector("loadSplat", 2, 4).vector("toFloat")));
  const guards = guardsOf(tape, kernel, [...varying.map(() => undefined), ...uniform], steps, wanted);
  const writer = writerFor(code, machine, tape, guards);
  writer.write([...takes, ...takeUniform(kernel, uniform), ...steps], wanted);

  const cell = cellPointer(code, 1, FINDING_CELL);
  function put(slot: number, place: number, part: keyof typeof FOUND): void {
    code.get(cell);
    writer.push(slot);
    if (part === "source" || part === "ignored") code.vector("toInt");
    code.vector("store", 4, place * FINDING_CELL + FOUND[part]);
  }
  put(ignored, 0, "ignored");
  for (const [at, result] of results.entries()) {
    for (const part of PARTS) put(result[part], at, part);
    code
      .get(cell)
      .get(INSTRUCTION)
      .scalar("load", 2, 4)
      .scalar("store", 2, at * FINDING_CELL + FOUND.first);
    code
      .get(cell)
      .int(results.length)
      .scalar("store", 2, at * FINDING_CELL + FOUND.count);
  }
  const coloursSize = VECTOR * (machine.packsBytes ? 1 : colours.length);
  if (isStore)
    storePixels(
      code.get(CELLS).int(coloursSize).scalar("sub").set(cell),
      cell,
      colours,
      machine.packsBytes,
      writer,
      (slot) => writer.push(slot),
    );
  return code;
}
