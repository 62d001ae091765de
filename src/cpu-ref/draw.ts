import { cached } from "../collections.js";
import type { Region } from "../runtime/image.js";
import { Engine, type EngineSettings } from "./fast/engine.js";
import { canCompile } from "./fast/modules.js";
import { drawTiles } from "./fast/tiles.js";
import { workOf } from "./fast/unroll.js";
import { type CpuFrame, interpreter } from "./interpreter.js";
import type { Tape } from "./tape.js";

export type ImageData = Uint8ClampedArray<ArrayBuffer> | Float32Array<ArrayBuffer>;

/** Below this many steps in all, the interpreter is done before a compiler would be. */
const LEAST_COMPILED = 20_000;

/** Below this many pixels, there are too few tiles for pruning to pay. */
const LEAST_PRUNED = 96 * 96;

const engines = new WeakMap<Tape, Map<string, Engine>>();

/** Remembered, since a browser reports each try against its policy. */
let isForbidden = false;

/**
 * Runs `use` with the compiled form of a tape. It gives nothing where there is no WebAssembly SIMD, or a page's policy
 * forbids it: the interpreter then takes over. That is a thousand times slower, so any other failure is thrown.
 */
export function withEngine<R>(tape: Tape, settings: EngineSettings, use: (engine: Engine) => R): R | undefined {
  if (typeof WebAssembly === "undefined" || isForbidden) return undefined;
  const [made, key] = [cached(engines, tape, () => new Map()), JSON.stringify(settings)];
  try {
    return use(cached(made, key, () => new Engine(tape, settings)));
  } catch (error) {
    if (canCompile()) throw error;
    isForbidden = true;
    return undefined;
  }
}

export function drawByReference(tape: Tape, frame: CpuFrame, { x, y, width, height }: Region, data: ImageData): void {
  const sample = interpreter(tape, frame, "pixel");
  const top = frame.inputs.resolution[1] - y;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++)
      sample([x + column + 0.5, top - row - 0.5], data, (row * width + column) * tape.outputs.length);
  }
}

export function drawByEngine(engine: Engine, frame: CpuFrame, region: Region, data: ImageData): true {
  const words = new Int32Array(data.buffer, data.byteOffset, data.byteLength / 4);
  drawTiles(engine, frame, region, words, words.length / region.width / region.height);
  return true;
}

/** Fills `data` with a region of the image, in the fastest way that works here. */
export function draw(tape: Tape, frame: CpuFrame, region: Region, data: ImageData): void {
  const [width, height] = frame.inputs.resolution;
  const settings = {
    input: "pixel",
    prunes: width * height >= LEAST_PRUNED,
    packsBytes: data.BYTES_PER_ELEMENT === 1,
  } as const;
  const isWorthCompiling = width * height * (workOf(tape.steps) + 1) >= LEAST_COMPILED;
  const isDrawn = isWorthCompiling && withEngine(tape, settings, (engine) => drawByEngine(engine, frame, region, data));
  if (!isDrawn) drawByReference(tape, frame, region, data);
}
