import { cached, indices } from "../../collections.js";
import type { Program } from "../../dsl/ir/lowered.js";
import type { Bounds } from "../../dsl/ir/parts.js";
import { ANY } from "../../dsl/semantics/bounds.js";
import type { Slot, Tape } from "../tape.js";
import { TapeBuilder } from "../tape-builder.js";
import type { Census } from "./census.js";
import { fuse } from "./fuse.js";
import { type Opened, open } from "./open.js";
import { COPY, type Duty, type Instruction, type Template } from "./templates.js";

/** The code for like instructions. Its arguments are those that vary, those that do not, and the state of an end. */
export interface Kernel {
  readonly tape: Tape;
  readonly varying: number;
  readonly uniform: number;
  readonly results: number;
  /** Those of each argument, over all its uses. */
  readonly bounds: readonly Bounds[];
  readonly duty?: Duty;
}

/** A program as calls of kernels. It is plain data, and can be sent to a worker. */
export interface KernelTape {
  /** The steps that are the same all over the image. */
  readonly frameTape: Tape;
  readonly kernels: readonly Kernel[];
  /**
   * For each instruction: its kernel, the number of its first result, the numbers of the values that it reads, the
   * slots of `frameTape` that it reads, and its kernel again, so that it can be read backwards. Values 0 and 1 are the pixel's coordinates.
   */
  readonly code: Int32Array;
  /** How many values it makes, those two included. */
  readonly values: number;
}

/** The kernel that spreads one number over a tile. */
export const CONSTANT = 0;

/** The number of the store's result, which comes after the pixel's coordinates. */
export const STORED = 2;

/** The words of an instruction before its arguments. */
export const HEAD = 2;

export const lengthOf = ({ varying, uniform }: Kernel): number => HEAD + varying + uniform + 1;

/** The instructions of one template whose arguments vary alike. */
interface Group {
  readonly number: number;
  readonly template: Template;
  readonly uses: Instruction[];
}

/** A group's kernel, and the places of the arguments that it takes. A number that all uses agree on is built in. */
function kernelOf({ template, uses }: Group, { tape: outer, varies, bounds }: Opened): [Kernel, places: number[]] {
  const [{ args: first, to }] = uses;
  const isBuiltIn = (at: number): boolean =>
    outer.constants.has(first[at]) && uses.every(({ args }) => args[at] === first[at]);
  const varying = indices(first.length).filter((at) => varies[first[at]]);
  const places = [...varying, ...indices(first.length).filter((at) => !varies[first[at]] && !isBuiltIn(at))];

  const tape = new TapeBuilder();
  const args = first.map((slot, at) =>
    places.includes(at)
      ? tape.slot(outer.types[slot])
      : tape.constant(outer.numberOf(slot) as number, outer.types[slot]),
  );
  const { duty } = template;
  const state = duty?.name === "end" ? duty.state.map((type) => tape.slot(type)) : [];
  tape.inputs.set("arguments", [...places.map((at) => args[at]), ...state]);

  function boundsAt(at: number): Bounds {
    let [low, high] = [Infinity, -Infinity];
    for (const { args } of uses) {
      const number = outer.numberOf(args[at]);
      low = Math.min(low, number ?? (bounds[args[at]] ?? ANY)[0]);
      high = Math.max(high, number ?? (bounds[args[at]] ?? ANY)[1]);
    }
    return [low, high];
  }

  const kernel = {
    tape: tape.finished(template.write(tape, [...args, ...state])),
    varying: varying.length,
    uniform: places.length - varying.length,
    results: to.length,
    bounds: places.map(boundsAt),
    duty,
  };
  return [kernel, places];
}

function assembled(opened: Opened): KernelTape {
  const { tape, varies, pixel } = opened;
  const instructions = fuse(opened);
  const anyNumber: Instruction = { op: "instruction", template: COPY, args: [tape.slot("float")], to: [0] };
  const groups: Group[] = [{ number: CONSTANT, template: COPY, uses: [anyNumber] }];
  const known = new Map<Template, Group[]>();
  const groupOf = instructions.map((instruction) => {
    const { template, args } = instruction;
    const variants = cached(known, template, () => []);
    let group = variants.find(({ uses }) => uses[0].args.every((slot, at) => varies[slot] === varies[args[at]]));
    if (!group) {
      group = { number: groups.length, template, uses: [] };
      for (const list of [groups, variants]) list.push(group);
    }
    group.uses.push(instruction);
    return group.number;
  });
  const made = groups.map((group) => kernelOf(group, opened));

  const numbers = new Int32Array(tape.types.length);
  const [code, uniforms]: Slot[][] = [[], []];
  let values = STORED + 1;
  numbers[pixel[1]] = 1;
  for (const [at, { args, to }] of instructions.entries()) {
    const isLast = at === instructions.length - 1;
    code.push(groupOf[at], isLast ? STORED : values);
    for (const place of made[groupOf[at]][1]) {
      const slot = args[place];
      code.push(varies[slot] ? numbers[slot] : slot);
      if (!varies[slot] && !tape.constants.has(slot)) uniforms.push(slot);
    }
    code.push(groupOf[at]);
    for (const slot of isLast ? [] : to) numbers[slot] = values++;
  }
  const kernels = made.map(([kernel]) => kernel);
  return { frameTape: tape.finished(uniforms), kernels, code: Int32Array.from(code), values };
}

/** A program that draws pixels as calls of kernels, if it can be. */
export function toKernelTape(program: Program, census: Census): KernelTape | undefined {
  const opened = open(program, census);
  return opened && assembled(opened);
}
