import type { Handle } from "../dsl/ir/node.js";
import { HUGE, TINY } from "../dsl/semantics/finite.js";
import { reject } from "../dsl/validate/check.js";
import type { ImageOptions } from "../runtime/frame.js";
import { withEngine } from "./draw.js";
import { type Loaded, resume } from "./fast/engine.js";
import { type CpuFrame, interpreter, type Sampler } from "./interpreter.js";
import { cpuFrame, type Prepared, prepareRaw } from "./prepare.js";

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

/** Copies one coordinate, as `toFinite` would. A fraction that is passed to a function may be boxed on the heap, so none is. */
function copyCoordinate(points: ArrayLike<number>, from: number, into: Float32Array, to: number): void {
  const value = points[from];
  if (!Number.isFinite(value)) checkCoordinate(value);
  into[to] = Math.abs(Math.fround(value)) <= TINY ? 0 : Math.min(Math.max(value, -HUGE), HUGE);
}

/** Evaluates one expression at lists of points. */
export class Probe {
  private readonly prepared: Prepared;
  private frame!: CpuFrame;
  private loaded?: Loaded;
  private fallback?: Sampler;
  private readonly point = new Float32Array(2);

  constructor(value: Handle, options: ImageOptions) {
    this.prepared = prepareRaw("query", value, "position");
    this.update(options);
  }

  update(options: ImageOptions): void {
    this.frame = cpuFrame("query", this.prepared.needs, options);
    this.loaded = undefined;
    this.fallback = undefined;
  }

  run(points: ArrayLike<number>, out: Numbers): void {
    const channels = this.prepared.tape.outputs.length;
    const count = points?.length / 2;
    if (!Number.isInteger(count)) reject("query: the points", "an array of x, y pairs", points);
    if (!(out?.length >= count * channels))
      reject("query: the array for the answers", `at least ${count * channels} long`, out);
    if (!this.fallback && !(this.loaded && resume(this.loaded))) this.load();
    if (this.loaded)
      for (let first = 0; first < count; first += BATCH)
        this.runBatch(this.loaded, points, first, Math.min(BATCH, count - first), out);
    else
      for (let at = 0; at < count; at++) {
        for (let axis = 0; axis < 2; axis++) copyCoordinate(points, 2 * at + axis, this.point, axis);
        this.fallback?.(this.point[0], this.point[1], out, at * channels);
      }
  }

  private load(): void {
    const { tape } = this.prepared;
    this.loaded = withEngine(tape, { input: "position", prunes: false, gathers: true }, (engine) =>
      engine.load(this.frame, ({ columnSize }) => (BATCH / 4) * columnSize + BATCH * 4 * tape.outputs.length),
    );
    if (!this.loaded) this.fallback = interpreter(tape, this.frame, "position");
  }

  private runBatch(
    { exports, floats, space, columnSize }: Loaded,
    points: ArrayLike<number>,
    first: number,
    count: number,
    out: Numbers,
  ): void {
    const channels = this.prepared.tape.outputs.length;
    const records = (count + 3) >> 2;
    for (let at = 0; at < 4 * records; at++) {
      const to = ((space + (at >> 2) * columnSize) >> 2) + (at & 3);
      const from = 2 * (first + Math.min(at, count - 1));
      for (let axis = 0; axis < 2; axis++) copyCoordinate(points, from + axis, floats, to + 4 * axis);
    }
    const end = space + records * columnSize;
    const answers = space + (BATCH / 4) * columnSize;
    exports.columns(space, end);
    exports.pixels(space, 0, 0, end, 1, 0, answers, 0);
    for (let at = 0; at < count * channels; at++) out[first * channels + at] = floats[(answers >> 2) + at];
  }
}
