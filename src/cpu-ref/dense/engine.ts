import { cached } from "../../collections.js";
import { ANY_RANGE, constantRange, type Range, wholeRange } from "../../dsl/semantics/ranges.js";
import { type CpuFrame, initialValues, runnerOf } from "../interpreter.js";
import type { Slot, Tape, TapeInput } from "../tape.js";
import { laneBits } from "../wasm/layout.js";
import { type Occupied, occupy, outgrowsMemory, splat } from "../wasm/memory.js";
import { type Settings, withDefaults } from "../wasm/settings.js";
import { type Compiled, compile, type Exports } from "./compile.js";
import { type Plan, plan, UNIFORM } from "./plan.js";

/** How a tape is to be run. */
export interface EngineSettings extends Partial<Settings> {
  readonly input: TapeInput;
  readonly prunes: boolean;
}

/** Compiled code, with one frame's values in the memory. */
export interface Loaded extends Compiled, Occupied<Exports> {
  readonly prunes: boolean;
  /** The start of the memory, as the load left it. */
  readonly values: Uint8Array;
}

/** Most frames have only values that are zero or of a mild size. Code that assumes so can drop most of its guards. */
const [LEAST_MILD, MOST_MILD] = [2 ** -30, 2 ** 20];
const MILD_RANGE: Range = { bounds: [-MOST_MILD, MOST_MILD], least: LEAST_MILD, grain: LEAST_MILD * 2 ** -24 };
const POSITIVE_RANGE: Range = { ...MILD_RANGE, bounds: [LEAST_MILD, MOST_MILD] };

/** What is assumed of a value, from the most to the least that can be. */
const ASSUMPTIONS = [POSITIVE_RANGE, MILD_RANGE, ANY_RANGE];

const holds = ({ bounds, least }: Range, value: number): boolean =>
  value >= bounds[0] && value <= bounds[1] && (value === 0 || Math.abs(value) >= least);

interface Variant {
  readonly compiled: Compiled;
  readonly assumed: ReadonlyMap<Slot, Range>;
}

/** Runs one tape as WebAssembly. Time and params are inputs to the compiled code. */
export class DenseEngine {
  private readonly plan: Plan;
  private settings: Settings;
  private variant?: Variant;
  private compilations = 0;

  constructor(tape: Tape, { input, prunes, ...settings }: EngineSettings) {
    this.plan = plan(tape, input, prunes);
    this.settings = withDefaults(settings);
  }

  /** Puts a frame in the memory, with `spaceFor` bytes of working space after it. */
  load(frame: CpuFrame, spaceFor: (compiled: Compiled) => number): Loaded {
    const { tape, stages, pruning } = this.plan;
    const values = initialValues(tape, frame);
    runnerOf(stages[UNIFORM], values, frame)();
    if (outgrowsMemory(frame) && !this.settings.gathers)
      [this.settings, this.variant] = [{ ...this.settings, gathers: true }, undefined];
    const { compiled } = this.variantFor(values);
    const { layout } = compiled;
    const occupied = occupy(compiled, frame, this.settings.gathers, spaceFor(compiled));
    for (const [slot, address] of layout.uniforms) splat(occupied, address, laneBits(tape.types[slot], values[slot]));
    return Object.assign(occupied, compiled, {
      prunes: pruning !== undefined,
      values: occupied.heap.slice(0, layout.size),
    });
  }

  /** The compiled code, made again with weaker assumptions if a frame breaks them. That can happen at most twice. */
  private variantFor(values: Float32Array): Variant {
    const { tape } = this.plan;
    const isValid = ({ assumed }: Variant): boolean =>
      [...assumed].every(([slot, range]) => holds(range, values[slot]));
    if (this.variant && isValid(this.variant)) return this.variant;
    const allowed = ASSUMPTIONS.slice(this.compilations++);
    const assumed = new Map<Slot, Range>();
    const compiled = compile(this.plan, this.settings, (slot) => {
      if (tape.constants.has(slot)) return constantRange([values[slot]]);
      if (tape.types[slot] !== "float") return wholeRange([0, tape.types[slot] === "bool" ? 1 : 2 ** 24]);
      return cached(assumed, slot, () => allowed.find((range) => holds(range, values[slot])) ?? ANY_RANGE);
    });
    this.variant = { compiled, assumed };
    return this.variant;
  }
}
