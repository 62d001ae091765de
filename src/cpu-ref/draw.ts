import { cached } from "../collections.js";
import type { Region } from "../runtime/image.js";
import { DenseEngine, type EngineSettings } from "./dense/engine.js";
import { drawTiles } from "./dense/tiles.js";
import { type CpuFrame, interpreter } from "./interpreter.js";
import { SparseEngine } from "./sparse/engine.js";
import type { KernelTape } from "./sparse/kernel-tape.js";
import type { Tape } from "./tape.js";
import { canCompile } from "./wasm/modules.js";
import { workOf } from "./wasm/unroll.js";

export type ImageData = Uint8ClampedArray<ArrayBuffer> | Float32Array<ArrayBuffer>;

/** What an image is drawn from. It is plain data, and can be sent to a worker. */
export type Drawing = Tape | KernelTape;

/** Below this many steps in all, the interpreter is done before a compiler would be. */
const LEAST_COMPILED = 20_000;

/** Below this many pixels, there are too few tiles for pruning to pay. */
const LEAST_PRUNED = 96 * 96;

const engines = new WeakMap<Tape, Map<string, DenseEngine>>();
const sparseEngines = new WeakMap<KernelTape, SparseEngine>();

/** Remembered, since a browser reports each try against its policy. */
let isAllowed: boolean | undefined;

/** Whether there is WebAssembly SIMD here, and no page's policy forbids it. */
export function mayCompile(): boolean {
  isAllowed ??= canCompile();
  return typeof WebAssembly !== "undefined" && isAllowed;
}

/** The compiled form of a tape. Where there can be none, the interpreter has to take over. */
export function engineFor(tape: Tape, settings: EngineSettings): DenseEngine | undefined {
  if (!mayCompile()) return undefined;
  const made = cached(engines, tape, () => new Map());
  return cached(made, JSON.stringify(settings), () => new DenseEngine(tape, settings));
}

export function drawByReference(tape: Tape, frame: CpuFrame, { x, y, width, height }: Region, data: ImageData): void {
  const sample = interpreter(tape, frame, "pixel");
  const top = frame.inputs.resolution[1] - y;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++)
      sample([x + column + 0.5, top - row - 0.5], data, (row * width + column) * tape.outputs.length);
  }
}

export function drawByEngine(
  engine: DenseEngine | SparseEngine,
  frame: CpuFrame,
  region: Region,
  data: ImageData,
): void {
  const target = new Int32Array(data.buffer, data.byteOffset, data.byteLength / 4);
  const words = target.length / region.width / region.height;
  if (engine instanceof DenseEngine) drawTiles(engine, frame, region, target, words);
  else engine.draw(frame, region, target, words);
}

/** Roughly how many steps a pixel takes if none is pruned. */
export const workFor = (drawing: Drawing): number =>
  "kernels" in drawing ? drawing.code.length : workOf(drawing.steps);

/** Fills `data` with a region of the image, in the fastest way that works here. */
export function draw(drawing: Drawing, frame: CpuFrame, region: Region, data: ImageData): void {
  const packsBytes = data.BYTES_PER_ELEMENT === 1;
  if ("kernels" in drawing) {
    drawByEngine(
      cached(sparseEngines, drawing, () => new SparseEngine(drawing, { packsBytes })),
      frame,
      region,
      data,
    );
    return;
  }
  const [width, height] = frame.inputs.resolution;
  const isWorthCompiling = width * height * (workFor(drawing) + 1) >= LEAST_COMPILED;
  const engine =
    isWorthCompiling && engineFor(drawing, { input: "pixel", prunes: width * height >= LEAST_PRUNED, packsBytes });
  if (engine) drawByEngine(engine, frame, region, data);
  else drawByReference(drawing, frame, region, data);
}
