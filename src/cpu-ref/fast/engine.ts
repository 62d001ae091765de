import { cached } from "../../dsl/collections.js";
import type { InputName } from "../../dsl/graph/node.js";
import { ANY_RANGE, constantRange, type Range, wholeRange } from "../../dsl/passes/ranges.js";
import { type Bytes, type CpuFrame, initialValues, run } from "../interpreter.js";
import type { Slot, Tape } from "../tape.js";
import { type Compiled, compile, type Exports, type Settings } from "./compile.js";
import { VECTOR } from "./layout.js";
import { type Plan, plan, UNIFORM } from "./plan.js";

/** How a tape is to be run. */
export interface EngineSettings extends Partial<Settings> {
  readonly input: InputName;
  readonly prunes: boolean;
  readonly hasOwnMemory?: boolean;
}

/** Compiled code, with one frame's values in the memory. */
export interface Loaded extends Compiled {
  readonly exports: Exports;
  readonly prunes: boolean;
  readonly ints: Int32Array<ArrayBuffer>;
  readonly floats: Float32Array<ArrayBuffer>;
  readonly heap: Uint8Array<ArrayBuffer>;
  readonly arena: Arena;
  /** The start of the memory, as the load left it. */
  readonly values: Uint8Array;
  /** The start of the working space that was asked for. */
  readonly space: number;
}

/** x86 makes a NaN with its sign bit set. There `pmin` is one instruction and `min` is eight; on Arm `min` is the cheaper. */
const isX86 = (): boolean => new Int32Array(Float32Array.of(Infinity).map((value) => value - value).buffer)[0] < 0;

/** A NaN that is not the pattern of true, so no key equals it. */
const NO_KEY = 0x7fc00000;

const PAGE = 65_536;

/** Past this, the memory is let go after a draw rather than kept for the next. */
const MOST_KEPT = 64 * 2 ** 20;

/** A memory, and whose values it holds. */
interface Arena {
  memory?: WebAssembly.Memory;
  current?: Loaded;
}

/** Drawing is synchronous, so all pictures can share one memory. Each would otherwise reserve gigabytes of addresses. */
const shared: Arena = {};

/**
 * Puts back the values that other code has written over since a load, with no allocation. It fails if the memory has
 * moved. Textures are not put back, so code that has them and is to be resumed needs a memory of its own.
 */
export function resume(loaded: Loaded): boolean {
  const { arena, heap, values } = loaded;
  if (loaded === arena.current) return true;
  if (heap.buffer !== arena.memory?.buffer) return false;
  heap.set(values);
  arena.current = loaded;
  return true;
}

export function trimMemory(): void {
  if (shared.memory && shared.memory.buffer.byteLength > MOST_KEPT) shared.memory = shared.current = undefined;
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
  readonly module: WebAssembly.Module;
  readonly assumed: ReadonlyMap<Slot, Range>;
  readonly instances: WeakMap<WebAssembly.Memory, Exports>;
}

/** Runs one tape as WebAssembly. Time and params are inputs to the compiled code. */
export class Engine {
  private readonly plan: Plan;
  private readonly settings: Settings;
  private readonly arena: Arena;
  private variant?: Variant;
  private compilations = 0;

  constructor(
    tape: Tape,
    { input, prunes, hasOwnMemory, packsBytes = false, prefersPseudoMin = isX86() }: EngineSettings,
  ) {
    this.plan = plan(tape, input, prunes);
    this.arena = hasOwnMemory ? {} : shared;
    this.settings = { packsBytes, prefersPseudoMin };
  }

  /** Puts a frame in the memory, with `spaceFor` bytes of working space after it. */
  load(frame: CpuFrame, spaceFor: (compiled: Compiled) => number): Loaded {
    const { tape, stages, judging } = this.plan;
    const values = initialValues(tape, frame);
    run(stages[UNIFORM], values, frame);
    const { compiled, module, instances } = this.variantFor(values);
    const { layout } = compiled;

    const images = [...layout.textures].map(([name, header]) => ({ header, ...(frame.textures.get(name) as Bytes) }));
    const space = layout.size;
    let end = space + Math.ceil(spaceFor(compiled) / VECTOR) * VECTOR;
    const { arena } = this;
    arena.memory ??= new WebAssembly.Memory({ initial: 1 });
    const { memory } = arena;
    const shortfall = images.reduce((sum, { data }) => sum + data.length, end) - memory.buffer.byteLength;
    if (shortfall > 0) memory.grow(Math.ceil(shortfall / PAGE));

    const [ints, floats] = [new Int32Array(memory.buffer), new Float32Array(memory.buffer)];
    const splat = (view: Int32Array | Float32Array, address: number, value: number): unknown =>
      view.fill(value, address / 4, address / 4 + 4);
    for (const [bits, address] of layout.literals) splat(ints, address, bits);
    for (const address of layout.memoKeys) splat(ints, address, NO_KEY);
    for (const [column, address] of layout.columns) floats.set(column, address / 4);
    for (const [slot, address] of layout.uniforms) {
      const type = tape.types[slot];
      splat(type === "float" ? floats : ints, address, type === "bool" ? -values[slot] : values[slot]);
    }
    const heap = new Uint8Array(memory.buffer);
    for (const { header, width, height, data } of images) {
      heap.set(data, end);
      splat(ints, header, end + (height - 1) * width * 4);
      splat(ints, header + VECTOR, -width * 4);
      end += data.length;
    }
    const host = { memory };
    const exports = cached(
      instances,
      memory,
      () => new WebAssembly.Instance(module, { host }).exports as unknown as Exports,
    );
    arena.current = {
      ...compiled,
      exports,
      prunes: judging !== undefined,
      ints,
      floats,
      heap,
      arena,
      values: heap.slice(0, space),
      space,
    };
    return arena.current;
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
    this.variant = { compiled, module: new WebAssembly.Module(compiled.bytes), assumed, instances: new WeakMap() };
    return this.variant;
  }
}
