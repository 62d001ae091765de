import { cached } from "../../collections.js";
import { ANY_RANGE, constantRange, type Range, wholeRange } from "../../dsl/semantics/ranges.js";
import type { Bytes } from "../../runtime/image.js";
import { type CpuFrame, initialValues, runnerOf } from "../interpreter.js";
import type { Slot, Tape, TapeInput } from "../tape.js";
import { type Compiled, compile, type Exports, type Settings } from "./compile.js";
import { GATHERED, VECTOR } from "./layout.js";
import { type Plan, plan, UNIFORM } from "./plan.js";

/** How a tape is to be run. */
export interface EngineSettings extends Partial<Settings> {
  readonly input: TapeInput;
  readonly prunes: boolean;
}

/** Compiled code, with one frame's values in the memory. */
export interface Loaded extends Compiled {
  readonly exports: Exports;
  readonly prunes: boolean;
  readonly ints: Int32Array<ArrayBuffer>;
  readonly floats: Float32Array<ArrayBuffer>;
  readonly heap: Uint8Array<ArrayBuffer>;
  /** The bytes of each texture, by the address of its header. */
  readonly images: ReadonlyMap<number, Bytes["data"]>;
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

/** Textures of more bytes than this stay where they are. The memory could not hold four of the largest. */
const MOST_COPIED = 2 ** 28;

/** Drawing is synchronous, so all pictures can share one memory. Each would otherwise reserve gigabytes of addresses. */
const arena: { memory?: WebAssembly.Memory; current?: Loaded } = {};

function memoryOf(bytes: number): WebAssembly.Memory {
  try {
    arena.memory ??= new WebAssembly.Memory({ initial: 1 });
    const shortfall = bytes - arena.memory.buffer.byteLength;
    if (shortfall > 0) arena.memory.grow(Math.ceil(shortfall / PAGE));
    return arena.memory;
  } catch (cause) {
    const advice = "Free some, or under ulimit -v start Node with --disable-wasm-trap-handler.";
    throw new RangeError(`WebAssembly was refused ${Math.ceil(bytes / 2 ** 20)} MB of memory. ${advice}`, { cause });
  }
}

function gather(header: number): void {
  const { images, ints, heap } = arena.current as Loaded;
  const data = images.get(header) as Bytes["data"];
  for (let to = header + GATHERED; to < header + GATHERED + VECTOR; to += 4) {
    const from = ints[to >> 2];
    for (let byte = 0; byte < 4; byte++) heap[to + byte] = data[from + byte];
  }
}

/**
 * Puts back the values that other code has written over since a load, with no allocation. It fails if the memory has
 * moved. Textures are not put back, so code that is to be resumed must gather its texels.
 */
export function resume(loaded: Loaded): boolean {
  const { heap, values } = loaded;
  if (loaded === arena.current) return true;
  if (heap.buffer !== arena.memory?.buffer) return false;
  heap.set(values);
  arena.current = loaded;
  return true;
}

export function trimMemory(): void {
  if (arena.current?.images.size) arena.current = undefined;
  if (arena.memory && arena.memory.buffer.byteLength > MOST_KEPT) arena.memory = arena.current = undefined;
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
  readonly instances: WeakMap<WebAssembly.Memory, Exports>;
}

/** Runs one tape as WebAssembly. Time and params are inputs to the compiled code. */
export class Engine {
  private readonly plan: Plan;
  private settings: Settings;
  private variant?: Variant;
  private compilations = 0;

  constructor(
    tape: Tape,
    { input, prunes, packsBytes = false, gathers = false, prefersPseudoMin = isX86() }: EngineSettings,
  ) {
    this.plan = plan(tape, input, prunes);
    this.settings = { packsBytes, gathers, prefersPseudoMin };
  }

  /** Puts a frame in the memory, with `spaceFor` bytes of working space after it. */
  load(frame: CpuFrame, spaceFor: (compiled: Compiled) => number): Loaded {
    const { tape, stages, pruning } = this.plan;
    const values = initialValues(tape, frame);
    runnerOf(stages[UNIFORM], values, frame)();
    const textureBytes = [...frame.textures.values()].reduce((sum, { data }) => sum + data.length, 0);
    if (textureBytes > MOST_COPIED && !this.settings.gathers)
      [this.settings, this.variant] = [{ ...this.settings, gathers: true }, undefined];
    const { gathers } = this.settings;
    const { compiled, instances } = this.variantFor(values);
    const { layout } = compiled;

    const images = [...layout.textures].map(([name, header]) => ({ header, ...(frame.textures.get(name) as Bytes) }));
    const space = layout.size;
    let end = space + Math.ceil(spaceFor(compiled) / VECTOR) * VECTOR;
    const memory = memoryOf(gathers ? end : end + textureBytes);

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
      splat(ints, header, (gathers ? 0 : end) + (height - 1) * width * 4);
      splat(ints, header + VECTOR, -width * 4);
      if (gathers) continue;
      heap.set(data, end);
      end += data.length;
    }
    const exports = cached(instances, memory, () => compiled.instantiate({ memory, gather }));
    arena.current = {
      ...compiled,
      exports,
      prunes: pruning !== undefined,
      ints,
      floats,
      heap,
      images: new Map(gathers ? images.map(({ header, data }) => [header, data]) : []),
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
    this.variant = { compiled, assumed, instances: new WeakMap() };
    return this.variant;
  }
}
