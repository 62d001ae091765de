import { HUGE, SMALLEST_NORMAL, SUM_LIMIT, TINY } from "../dsl/semantics/finite.js";
import { reject } from "../dsl/validate/check.js";
import type { ImageOptions } from "../runtime/frame.js";
import type { Loaded } from "./dense/engine.js";
import { engineFor } from "./draw.js";
import { type CpuFrame, interpreter, type Sampler } from "./interpreter.js";
import { cpuFrame, type Prepared } from "./prepare.js";
import { resume } from "./wasm/memory.js";

/** Somewhere to write numbers: a typed array or a plain one. */
export interface Numbers {
  readonly length: number;
  [index: number]: number;
}

/** How many points go to the compiled code at a time. */
const BATCH = 512;

export function checkCoordinate(value: unknown): void {
  if (!Number.isFinite(value)) reject("query: each coordinate", "a finite number", value);
}

/** The largest size that a coordinate can have, and the largest that counts as zero. */
const LIMITS_OF = { position: [HUGE, TINY], arguments: [SUM_LIMIT, SMALLEST_NORMAL * (1 - 2 ** -24)] } as const;

/** Evaluates one tape at lists of points, each of `lanes` numbers. */
export class Probe {
  private frame!: CpuFrame;
  private loaded?: Loaded;
  private fallback?: Sampler;
  private readonly point: Float32Array;
  private readonly limits: Float64Array;

  constructor(
    private readonly prepared: Prepared,
    private readonly input: keyof typeof LIMITS_OF,
    private readonly lanes: number,
    options: ImageOptions,
  ) {
    this.point = new Float32Array(lanes);
    this.limits = Float64Array.from(LIMITS_OF[input]);
    this.update(options);
  }

  update(options: ImageOptions): void {
    this.frame = cpuFrame("query", this.prepared.needs, options);
    this.loaded = undefined;
    this.fallback = undefined;
  }

  /** How many points a list holds. */
  countOf(points: ArrayLike<number>): number {
    const count = this.lanes > 0 ? points?.length / this.lanes : 1;
    if (Number.isInteger(count)) return count;
    const each = this.input === "position" ? "x, y pairs" : `${this.lanes} numbers for each call`;
    return reject(`query: the ${this.input === "position" ? "points" : "inputs"}`, `an array of ${each}`, points);
  }

  run(points: ArrayLike<number>, out: Numbers): void {
    const { channels } = this.prepared;
    const count = this.countOf(points);
    if (!(out?.length >= count * channels))
      reject("query: the array for the answers", `at least ${count * channels} long`, out);
    if (!this.fallback && !(this.loaded && resume(this.loaded, this.loaded.values))) this.load();
    if (this.loaded)
      for (let first = 0; first < count; first += BATCH)
        this.runBatch(this.loaded, points, first, Math.min(BATCH, count - first), out);
    else
      for (let at = 0; at < count; at++) {
        for (let lane = 0; lane < this.lanes; lane++) this.copy(points, this.lanes * at + lane, this.point, lane);
        this.fallback?.(this.point, out, at * channels);
      }
  }

  /** Copies one coordinate, within the limits. A fraction that is passed to a function may be boxed on the heap, so none is. */
  private copy(points: ArrayLike<number>, from: number, into: Float32Array, to: number): void {
    const { limits } = this;
    const value = points[from];
    if (!Number.isFinite(value)) checkCoordinate(value);
    into[to] = Math.abs(Math.fround(value)) <= limits[1] ? 0 : Math.min(Math.max(value, -limits[0]), limits[0]);
  }

  private load(): void {
    const { input, prepared } = this;
    const tape = prepared.tape(this.frame);
    const engine = engineFor(tape, { input, prunes: false, gathers: true });
    this.loaded = engine?.load(
      this.frame,
      ({ columnSize }) => (BATCH / 4) * columnSize + BATCH * 4 * prepared.channels,
    );
    if (!this.loaded) this.fallback = interpreter(tape, this.frame, input);
  }

  private runBatch(
    { exports, floats, space, columnSize }: Loaded,
    points: ArrayLike<number>,
    first: number,
    count: number,
    out: Numbers,
  ): void {
    const { channels } = this.prepared;
    const records = (count + 3) >> 2;
    for (let at = 0; at < 4 * records; at++) {
      const to = ((space + (at >> 2) * columnSize) >> 2) + (at & 3);
      const from = this.lanes * (first + Math.min(at, count - 1));
      for (let lane = 0; lane < this.lanes; lane++) this.copy(points, from + lane, floats, to + 4 * lane);
    }
    const end = space + records * columnSize;
    const answers = space + (BATCH / 4) * columnSize;
    exports.columns(space, end);
    exports.pixels(space, 0, 0, end, 1, 0, answers, 0);
    for (let at = 0; at < count * channels; at++) out[first * channels + at] = floats[(answers >> 2) + at];
  }
}
