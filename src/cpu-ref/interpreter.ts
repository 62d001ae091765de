import type { InputName } from "../dsl/ir/parts.js";
import { PRIMITIVES } from "../dsl/semantics/primitives.js";
import type { Frame } from "../runtime/frame.js";
import { type Bytes, texelOffset } from "../runtime/image.js";
import type { Texels } from "../runtime/texture.js";
import type { Slot, Sources, Step, Tape, TapeInput } from "./tape.js";

/** A frame, with the pixels of its textures. */
export interface CpuFrame extends Frame {
  readonly textures: ReadonlyMap<string, Texels>;
}

/** Carries out one step, with every guard. */
function actionOf(step: Step, values: Float32Array, frame: CpuFrame): () => unknown {
  if (step.op === "texel") {
    const image = frame.textures.get(step.texture) as Bytes;
    return () => {
      const start = texelOffset(image, values[step.args[0]], values[step.args[1]]);
      for (const [channel, slot] of step.to.entries()) values[slot] = image.data[start + channel];
    };
  }
  if (step.op === "loop") {
    const [runBody, { count, index, state, until }] = [runnerOf(step.body, values, frame), step];
    const isExitCarried = state.some(({ current }) => current === until);
    return () => {
      // The state waits in `final` between turns, so that all of it changes at once.
      for (const { final, initial } of state) values[final] = values[initial];
      for (let turn = 0; turn < count; turn++) {
        values[index] = turn;
        for (const { current, final } of state) values[current] = values[final];
        // An exit that is part of the state is known before the turn.
        if (isExitCarried && values[until as Slot]) break;
        runBody();
        if (until !== undefined && values[until]) break;
        for (const { final, next } of state) values[final] = values[next];
      }
    };
  }
  const [to, [a, b = a, c = a]] = [step.to, step.args];
  const apply = step.op === "lookup" ? (index: number): number => step.values[index] : PRIMITIVES[step.op];
  return () => {
    values[to] = apply(values[a], values[b], values[c]);
  };
}

/** Gives a function that runs some steps on the values of their slots. */
export function runnerOf(steps: readonly Step[], values: Float32Array, frame: CpuFrame): () => void {
  const actions = steps.map((step) => actionOf(step, values, frame));
  return () => {
    for (const action of actions) action();
  };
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
  const run = runnerOf(tape.steps, values, frame);
  const pointSlots = tape.inputs.get(input) ?? [];
  return (point, out, offset) => {
    for (let lane = 0; lane < pointSlots.length; lane++) values[pointSlots[lane]] = point[lane];
    run();
    // Adding zero turns -0 into 0, since drivers differ in which they give.
    for (const slot of tape.outputs) out[offset++] = values[slot] + 0;
  };
}
