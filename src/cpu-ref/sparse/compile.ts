import { indices } from "../../collections.js";
import { Code } from "../wasm/binary.js";
import { Layout, VECTOR } from "../wasm/layout.js";
import { compileModules, GATHER, type Host } from "../wasm/modules.js";
import type { Settings } from "../wasm/settings.js";
import { USUAL_TURNS } from "../wasm/unroll.js";
import { writeBound } from "./bound-writer.js";
import { LEAF, PIXEL_CELL, type Registers } from "./cells.js";
import { type Kernel, lengthOf } from "./kernel-tape.js";
import { INSTRUCTION, type Machine } from "./kernel-writer.js";
import { SHADE_PARAMETERS, writeShade } from "./shade-writer.js";

/** The functions that run a kernel tape. `start`, `end`, `cells`, `out` and `pixel` are addresses. */
export interface Exports {
  /** Finds each value over four tiles. */
  bound(start: number, cells: number, end: number): void;
  /** Works out each value at some pixels, of which `bytes` is four times the count, and stores them in rows of `LEAF`. */
  shade(start: number, cells: number, bytes: number, out: number, pitch: number, end: number): void;
  /** Makes the first two cells the centres of a tile's pixels, from its top left corner, but within its last column and row. */
  place(cells: number, left: number, top: number, right: number, bottom: number): void;
  /** Repeats one pixel over some rows. */
  fill(pixel: number, out: number, pitch: number, width: number, end: number): void;
}

export interface Compiled {
  readonly instantiate: (host: Host) => Exports;
  readonly layout: Layout;
  readonly registers: Registers;
}

/** Writes the loop that calls the function of each instruction, with all its own parameters but the last, the `end`. */
function writeDispatch(code: Code, kernels: readonly Kernel[], firstFunction: number, turn?: number): Code {
  const [end, begin] = [code.parameters - 1, code.intLocal()];
  return code.repeatWhile(INSTRUCTION, end, () => {
    for (let blocks = 0; blocks <= kernels.length; blocks++) code.scalar("block");
    code
      .get(INSTRUCTION)
      .scalar("load", 2, 0)
      .scalar("brTable", kernels.length - 1, ...indices(kernels.length));
    for (const [number, kernel] of kernels.entries()) {
      code.scalar("end");
      for (const parameter of indices(end)) code.get(parameter);
      code.scalar("call", firstFunction + number);
      if (kernel.duty?.name === "begin") code.get(INSTRUCTION).set(begin);
      code.advance(INSTRUCTION, 4 * lengthOf(kernel));
      if (kernel.duty?.name === "end" && turn !== undefined)
        code.get(begin).get(INSTRUCTION).int(0).scalar("load", 2, turn).scalar("select").set(INSTRUCTION);
      code.scalar("br", kernels.length - 1 - number);
    }
    code.scalar("end");
  });
}

function writePlace(layout: Layout): Code {
  const [cells, left, top, right, bottom] = indices(5);
  const code = new Code(5, "place");
  const ramp = layout.column(indices(LEAF).map((column) => column + 0.5));
  const splat = (parameter: number): Code => code.get(parameter).scalar("toFloat").vector("splat");
  const half = (): Code => code.int(0).vector("loadSplat", 2, ramp);
  const value = code.vectorLocal();
  const put = (offset: number): Code => code.get(cells).get(value).vector("store", 4, offset);
  for (const side of [0, VECTOR]) {
    splat(left)
      .int(0)
      .vector("load", 4, ramp + side)
      .vector("add");
    splat(right);
    half().vector("sub").vector("pmin").set(value);
    for (const row of indices(LEAF)) put(4 * LEAF * row + side);
  }
  for (const row of indices(LEAF)) {
    splat(top)
      .int(0)
      .vector("loadSplat", 2, ramp + 4 * row)
      .vector("sub");
    splat(bottom);
    half().vector("add").vector("pmax").set(value);
    for (const side of [0, VECTOR]) put(PIXEL_CELL + 4 * LEAF * row + side);
  }
  return code;
}

function writeFill(words: number): Code {
  const [pixel, out, pitch, width, end] = indices(5);
  const code = new Code(5, "fill");
  const pattern = indices(words).map((at) => {
    const vector = code.vectorLocal();
    for (const lane of indices(4))
      code
        .get(pixel)
        .get(vector)
        .vector("loadLane", 2, 4 * ((4 * at + lane) % words), lane)
        .set(vector);
    return vector;
  });
  const [cursor, rowEnd] = [code.intLocal(), code.intLocal()];
  return code.repeatWhile(out, end, () => {
    code
      .get(out)
      .scalar("tee", cursor)
      .get(width)
      .int(4 * words)
      .scalar("mul")
      .scalar("add")
      .set(rowEnd);
    code.repeatWhile(cursor, rowEnd, () => {
      for (const [at, vector] of pattern.entries())
        code
          .get(cursor)
          .get(vector)
          .vector("store", 4, at * VECTOR);
      code.advance(cursor, words * VECTOR);
    });
    code.get(out).get(pitch).scalar("add").set(out);
  });
}

/** Compiles each kernel twice, for pixels and for intervals. A pixel has `words` 32-bit words. */
export function compile(kernels: readonly Kernel[], settings: Settings, words: number): Compiled {
  const layout = new Layout();
  const registers = {
    turnsLeft: layout.reserve(4 * (USUAL_TURNS + 1)),
    turn: layout.reserve(4),
    unfinished: layout.reserve(VECTOR),
    pending: layout.reserve(VECTOR),
  };
  const machine: Machine = { ...settings, layout, registers };
  const helpers = [
    ...kernels.map((kernel, number) => writeBound(kernel, `bound ${number}`, machine)),
    ...kernels.map((kernel, number) => writeShade(kernel, `shade ${number}`, machine)),
  ];
  const entries = [
    writeDispatch(new Code(3, "bound"), kernels, GATHER + 1),
    writeDispatch(new Code(SHADE_PARAMETERS + 1, "shade"), kernels, GATHER + 1 + kernels.length, registers.turn),
    writePlace(layout),
    writeFill(words),
  ];
  return { instantiate: compileModules(entries, helpers) as Compiled["instantiate"], layout, registers };
}
