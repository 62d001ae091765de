import { checkOptions, reject } from "../dsl/check.js";
import { HUGE, TINY } from "../dsl/finite.js";
import { checkPixels, FRAME_OPTIONS, type ImageOptions } from "../dsl/frame.js";
import type { Handle } from "../dsl/graph/node.js";
import { asShape, type Shape } from "../dsl/sdf/shape.js";
import { withEngine } from "./draw.js";
import { type Loaded, resume } from "./fast/engine.js";
import { type CpuFrame, interpreter, type Sampler } from "./interpreter.js";
import { cpuFrame, type Prepared, prepareRaw } from "./prepare.js";

/** Somewhere to write numbers: a typed array or a plain one. */
export interface Numbers {
  readonly length: number;
  [index: number]: number;
}

/** A compiled shape, to ask about points. No question allocates memory, given somewhere to put its answer. */
export interface ShapeQuery {
  /** The signed distance from a point. */
  distance(x: number, y: number): number;
  /** Whether a point is inside the shape or on its edge. */
  contains(x: number, y: number): boolean;
  /** The unit direction out of the shape at a point, written to `out`. */
  normal<Out extends Numbers = number[]>(x: number, y: number, out?: Out): Out;
  /** The distance from each point of x, y, x, y and so on. */
  distances<Out extends Numbers = Float32Array>(points: ArrayLike<number>, out?: Out): Out;
  /** 1 for each point that is inside, and 0 for each that is not. */
  containsEach<Out extends Numbers = Uint8Array>(points: ArrayLike<number>, out?: Out): Out;
  /** The normal at each point, as x, y, x, y and so on. */
  normals<Out extends Numbers = Float32Array>(points: ArrayLike<number>, out?: Out): Out;
  /** Changes the time, params or textures. What is left out stays as it was. */
  update(options: Partial<ImageOptions>): void;
}

/** How many points go to the compiled code at a time. */
const BATCH = 512;

function checkCoordinate(value: unknown): void {
  if (!Number.isFinite(value)) reject("query: each coordinate", "a finite number", value);
}

/** Copies and tames one coordinate. A fraction that is passed to a function may be boxed on the heap, so none is. */
function copyCoordinate(points: ArrayLike<number>, from: number, into: Float32Array, to: number): void {
  const value = points[from];
  if (!Number.isFinite(value)) checkCoordinate(value);
  into[to] = Math.abs(Math.fround(value)) <= TINY ? 0 : Math.min(Math.max(value, -HUGE), HUGE);
}

/** Each kind of question reads its inputs at a time of its own, so none may change in between. */
function copyOf({ mouse, params, textures, ...rest }: Partial<ImageOptions>): Partial<ImageOptions> {
  const images = Object.entries(textures ?? {}).map(([name, image]) => {
    const { data, ...size } = checkPixels(`query: texture "${name}"`, image);
    return [name, { ...size, data: data.slice() }];
  });
  return {
    ...rest,
    ...(mouse && { mouse: [...mouse] }),
    params: structuredClone(params),
    textures: Object.fromEntries(images),
  };
}

/** Evaluates one expression at lists of points. */
class Probe {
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
    this.loaded = withEngine(
      tape,
      { input: "position", prunes: false, hasOwnMemory: this.frame.textures.size > 0 },
      (engine) =>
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

/**
 * Compiles a shape for hit tests and collisions. The answers are the floats that a render would use.
 *
 * @example
 * const wall = query(sdf.box([2, 1]));
 * if (wall.distance(ball.x, ball.y) < ball.radius) wall.normal(ball.x, ball.y, bounce);
 */
export function query(shape: Shape, options: Partial<ImageOptions> = {}): ShapeQuery {
  asShape("query: the shape", shape);
  let settings: ImageOptions = { width: 512, height: 512, ...copyOf(checkOptions("query", options, FRAME_OPTIONS)) };
  const distanceProbe = new Probe(shape.distance(), settings);
  const probes = new Map<string, Probe>();
  const [point, answer] = [new Float64Array(2), new Float32Array(1)];
  const [makeNormal, makeInside] = [(): Handle => shape.normal(), (): Handle => shape.distance().lessThanEqual(0)];

  function probe(name: string, make: () => Handle): Probe {
    if (!probes.has(name)) probes.set(name, new Probe(make(), settings));
    return probes.get(name) as Probe;
  }

  function at(x: number, y: number): Float64Array {
    if (typeof x !== "number" || typeof y !== "number") checkCoordinate(typeof x === "number" ? y : x);
    point[0] = x;
    point[1] = y;
    return point;
  }

  function ask<Out extends Numbers>(asked: Probe, points: ArrayLike<number>, out: Numbers): Out {
    asked.run(points, out);
    return out as Out;
  }

  return {
    distance: (x, y) => ask(distanceProbe, at(x, y), answer)[0],
    contains: (x, y) => ask<Float32Array>(distanceProbe, at(x, y), answer)[0] <= 0,
    normal: (x, y, out) => ask(probe("normal", makeNormal), at(x, y), out ?? [0, 0]),
    distances: (points, out) => ask(distanceProbe, points, out ?? new Float32Array(points?.length >> 1)),
    containsEach: (points, out) => ask(probe("inside", makeInside), points, out ?? new Uint8Array(points?.length >> 1)),
    normals: (points, out) => ask(probe("normal", makeNormal), points, out ?? new Float32Array(points?.length)),
    update(given) {
      const changes = copyOf(checkOptions("update", given, FRAME_OPTIONS));
      const { params, textures } = changes;
      const next = {
        ...settings,
        ...changes,
        params: { ...settings.params, ...params },
        textures: { ...settings.textures, ...textures },
      };
      for (const each of [distanceProbe, ...probes.values()]) each.update(next);
      settings = next;
    },
  };
}
