import type { InputName } from "../dsl/ir/parts.js";
import { PRIMITIVES } from "../dsl/semantics/primitives.js";
import type { Frame } from "../runtime/frame.js";
import { type Bytes, texelOffset } from "../runtime/image.js";
import type { Slot, Sources, Step, Tape, TapeInput } from "./tape.js";

/** A frame, with the pixels of its textures. */
export interface CpuFrame extends Frame {
  readonly textures: ReadonlyMap<string, Bytes>;
}

/** Runs steps, with every guard, on the values of their slots. */
export function run(steps: readonly Step[], values: Float32Array, frame: CpuFrame): void {
  for (const step of steps) {
    if (step.op === "texel") {
      const image = frame.textures.get(step.texture) as Bytes;
      const start = texelOffset(image, values[step.args[0]], values[step.args[1]]);
      for (const [channel, slot] of step.to.entries()) values[slot] = image.data[start + channel];
    } else if (step.op === "lookup") {
      values[step.to] = step.values[values[step.args[0]]];
    } else if (step.op === "loop") {
      // The state waits in `final` between turns, so that all of it changes at once.
      for (const { final, initial } of step.state) values[final] = values[initial];
      for (let turn = 0; turn < step.count; turn++) {
        values[step.index] = turn;
        for (const { current, final } of step.state) values[current] = values[final];
        run(step.body, values, frame);
        if (step.until !== undefined && values[step.until]) break;
        for (const { final, next } of step.state) values[final] = values[next];
      }
    } else {
      const { op, to, args } = step;
      values[to] = PRIMITIVES[op](values[args[0]], values[args[1]], values[args[2]]);
    }
  }
}

/** The value of every slot that is known before the first step. */
export function initialValues(sources: Sources, frame: CpuFrame): Float32Array {
  const values = new Float32Array(sources.types.length);
  function load(slots: readonly Slot[] | undefined, numbers: readonly number[]): void {
    for (const [lane, slot] of slots?.entries() ?? []) values[slot] = numbers[lane];
  }
  for (const [slot, value] of sources.constants) values[slot] = value;
  for (const [name, numbers] of Object.entries(frame.inputs)) load(sources.inputs.get(name as InputName), numbers);
  for (const [name, numbers] of frame.params) load(sources.params.get(name), numbers);
  for (const [name, { width, height }] of frame.textures) load(sources.textureSizes.get(name), [width, height]);
  return values;
}

/** Writes a tape's outputs for one point into `out`, from `offset` on. */
export type Sampler = (point: ArrayLike<number>, out: { [index: number]: number }, offset: number) => void;

/** The reference: it runs every step for every point. */
export function interpreter(tape: Tape, frame: CpuFrame, input: TapeInput): Sampler {
  const values = initialValues(tape, frame);
  const pointSlots = tape.inputs.get(input) ?? [];
  return (point, out, offset) => {
    for (let lane = 0; lane < pointSlots.length; lane++) values[pointSlots[lane]] = point[lane];
    run(tape.steps, values, frame);
    // Adding zero turns -0 into 0, since drivers differ in which they give.
    for (const slot of tape.outputs) out[offset++] = values[slot] + 0;
  };
}
