import type { Region } from "../../runtime/image.js";
import { type CpuFrame, initialValues, runnerOf } from "../interpreter.js";
import { laneBits } from "../wasm/layout.js";
import { type Occupied, occupy, outgrowsMemory, trimMemory } from "../wasm/memory.js";
import { type Settings, withDefaults } from "../wasm/settings.js";
import { type Compiled, compile, type Exports } from "./compile.js";
import { HEAD, type KernelTape, lengthOf } from "./kernel-tape.js";
import { passesOf, searches } from "./passes.js";
import { Quadtree } from "./quadtree.js";
import { Shortener } from "./shorten.js";

/** Draws a kernel tape. Only its kernels are compiled, and each tile runs a shortened copy of the rest. */
export class SparseEngine {
  private settings: Settings;
  private compiled?: Compiled;
  private readonly shortener: Shortener;
  /** The tape with the bits of its numbers in place of their slots, and the words that change from frame to frame. */
  private readonly code: Int32Array;
  private readonly changing: number[] = [];

  constructor(
    private readonly tape: KernelTape,
    settings: Partial<Settings>,
  ) {
    this.settings = withDefaults(settings);
    this.shortener = new Shortener(tape);
    const { code, kernels, frameTape } = tape;
    this.code = code.slice();
    for (let at = 0; at < code.length; at += lengthOf(kernels[code[at]])) {
      const kernel = kernels[code[at]];
      for (let word = at + HEAD + kernel.varying; word < at + lengthOf(kernel) - 1; word++) {
        const number = frameTape.constants.get(code[word]);
        if (number === undefined) this.changing.push(word);
        else this.setWord(word, number);
      }
    }
  }

  /** Draws a region into `target`, which has `words` 32-bit words for each pixel. */
  draw(frame: CpuFrame, region: Region, target: Int32Array, words: number): void {
    const { frameTape, kernels, code, values: count } = this.tape;
    const values = initialValues(frameTape, frame);
    runnerOf(frameTape.steps, values, frame)();
    for (const word of this.changing) this.setWord(word, values[code[word]]);
    const job = {
      region,
      target,
      words,
      imageHeight: frame.inputs.resolution[1],
      passes: passesOf(kernels),
      searches: searches(kernels),
    };
    new Quadtree(this.load(frame, words), this.shortener, job).draw(this.code, count);
    trimMemory();
  }

  private setWord(word: number, number: number): void {
    const { frameTape, code } = this.tape;
    this.code[word] = laneBits(frameTape.types[code[word]], number);
  }

  private load(frame: CpuFrame, words: number): Compiled & Occupied<Exports> {
    if (outgrowsMemory(frame) && !this.settings.gathers)
      [this.settings, this.compiled] = [{ ...this.settings, gathers: true }, undefined];
    this.compiled ??= compile(this.tape.kernels, this.settings, words);
    return { ...this.compiled, ...occupy(this.compiled, frame, this.settings.gathers, 0) };
  }
}
