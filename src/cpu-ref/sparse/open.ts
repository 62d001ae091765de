import { cached } from "../../collections.js";
import type { Lowered, Program } from "../../dsl/ir/lowered.js";
import { type Bounds, endsOf } from "../../dsl/ir/parts.js";
import type { PrimitiveName } from "../../dsl/ir/signatures.js";
import type { Scalar } from "../../dsl/ir/types.js";
import { bind, interpret } from "../../dsl/ir/walk.js";
import { Flattener, isShared, type Slots, type Steps } from "../flatten.js";
import { neededSteps, type Operation, type Slot } from "../tape.js";
import { TapeBuilder } from "../tape-builder.js";
import type { Census, Tally } from "./census.js";
import { Family } from "./family.js";
import { type Form, Forms } from "./forms.js";
import { beginOf, endOf, type Instruction, STORE, type Template, templateOf } from "./templates.js";

/** A body with more steps or shapes than this is opened, so that its parts can be pruned one by one. */
const [MOST_WHOLE, MOST_SHAPES] = [1000, 9];

/** The steps of a body that cannot be opened, and of all templates together. */
const [MOST_IN_TEMPLATE, MOST_IN_ALL] = [4000, 100_000];

/** Once the templates have this many steps, a kind of shape is opened until it has come up a few times. */
const [MOST_SPENT_FREELY, LEAST_SEEN] = [4000, 4];

/** No loop is written out past this many slots. */
const MOST_SLOTS = 1_000_000;

/** A program with its large bodies written out, and its small ones as instructions. */
export interface Opened {
  /** The steps that are the same all over the image. It numbers the other slots too. */
  readonly tape: TapeBuilder;
  readonly pixel: Slots;
  readonly steps: readonly (Operation | Instruction)[];
  readonly varies: readonly boolean[];
  readonly bounds: readonly Bounds[];
}

class Opener implements Steps {
  readonly tape = new TapeBuilder();
  readonly steps: (Operation | Instruction)[] = [];
  readonly varies: boolean[] = [];
  readonly bounds: Bounds[] = [];
  /** False once it has met more than can be compiled as kernels. */
  fits = true;
  private readonly uniform = new Flattener(this.tape);
  private readonly forms: Forms;
  private readonly templates = new Map<unknown, Template>();
  private readonly families = new Map<string, Family>();
  private readonly sightings = new Map<string, number>();
  private spent = 0;
  private isRefining = false;

  constructor(private readonly census: Census) {
    this.forms = new Forms(census);
  }

  varying(type: Scalar): Slot {
    const slot = this.tape.slot(type);
    this.varies[slot] = true;
    return slot;
  }

  walk(ends: readonly Lowered[], known = new Map<Lowered, Slots>()): Slots[] {
    return interpret<Lowered, Slots>(ends, known, this);
  }

  add(template: Template, args: Slots, results: readonly Scalar[]): Slot[] {
    const to = results.map((type) => this.varying(type));
    this.steps.push({ op: "instruction", template, args, to });
    return to;
  }

  op(op: PrimitiveName, a: Slot, b = a, c = a): Slot {
    if (!this.varies[a] && !this.varies[b] && !this.varies[c]) return this.tape.op(op, a, b, c);
    const to = this.varying(this.tape.resultType(op, b));
    this.steps.push({ op, to, args: [a, b, c] });
    return to;
  }

  fetch(texture: string, args: Slots): Slot[] {
    if (!this.anyVaries([args])) return this.tape.fetch(texture, args);
    const template = this.template(`texture ${texture}`, 1, () => ({
      size: 4,
      write: (tape, at) => tape.fetch(texture, at),
    }));
    return this.add(template, args, Array(4).fill("float"));
  }

  lookup(values: readonly number[], index: Slot): Slot {
    if (!this.varies[index]) return this.tape.lookup(values, index);
    const template = this.template(values, 1, () => ({ size: 1, write: (tape, [at]) => [tape.lookup(values, at)] }));
    return this.add(template, [index], ["float"])[0];
  }

  value(node: Parameters<Flattener["value"]>[0], args: Slots[]): Slots {
    return this.uniform.value(node, args, this);
  }

  after({ bounds }: Lowered, slots: Slots): Slots {
    for (const slot of slots) this.bounds[slot] ??= bounds;
    return slots;
  }

  call(node: Lowered<"call">, args: Slots[]): Slots[] {
    if (!this.anyVaries(args)) return this.uniform.call(node, args);
    const { data: routine } = node;
    const { size, shapes, reads } = this.tallyOf(node);
    if (reads === 0 && (routine.lipschitz || (size <= MOST_WHOLE && shapes <= MOST_SHAPES))) {
      const form = this.forms.of(routine);
      if (routine.lipschitz || isShared(routine) || this.earnsTemplate(form)) return this.whole(node, args, form);
    }
    return this.walk(routine.results, bind(routine.params, args));
  }

  loop(node: Lowered<"loop">, args: Slots[]): Slots[] {
    if (!this.anyVaries(args)) return this.uniform.loop(node, args);
    const { until, isRefining } = node.data;
    const { nodes } = this.tallyOf(node);
    if (isRefining && !this.isRefining) return this.refining(node, args);
    const hasParts = nodes.some(({ kind }) => kind === "call");
    return (!until && hasParts && this.writtenOut(node, args)) || this.whole(node, args, this.forms.of(node.data));
  }

  private tallyOf({ data }: Lowered<"call" | "loop">): Tally {
    return this.census.get(data) as Tally;
  }

  private anyVaries(values: readonly Slots[]): boolean {
    return values.some((slots) => slots.some((slot) => this.varies[slot]));
  }

  private earnsTemplate({ key }: Form): boolean {
    if (this.spent < MOST_SPENT_FREELY || this.templates.has(key)) return true;
    this.sightings.set(key, (this.sightings.get(key) ?? 0) + 1);
    return (this.sightings.get(key) as number) > LEAST_SEEN;
  }

  private template(key: unknown, size: number, make: () => Template): Template {
    return cached(this.templates, key, () => {
      this.spent += size;
      this.fits &&= size <= MOST_IN_TEMPLATE && this.spent <= MOST_IN_ALL;
      return make();
    });
  }

  /** Uses the template of a form on some values, for results like these. */
  private use(
    form: Form,
    size: number,
    make: (family: Family) => Template,
    values: readonly Slots[],
    like: readonly Lowered[],
  ): Slots[] {
    const family = cached(this.families, form.key, () => new Family(form));
    const template = this.template(form.key, size, () => make(family));
    const args: Slot[] = [];
    for (const slots of values) args.push(...slots);
    for (const constant of form.constants) args.push(...this.value(constant as Lowered<"constant">, []));
    for (const number of family.join(form)) args.push(this.tape.constant(number));
    const results = like.map((node) => this.uniform.newSlots(node));
    const to = results.length === 1 ? results[0] : results.flat();
    for (const slot of to) this.varies[slot] = true;
    this.steps.push({ op: "instruction", template, args, to });
    return results;
  }

  private whole(node: Lowered<"call" | "loop">, args: Slots[], form: Form): Slots[] {
    const { size, reads } = this.tallyOf(node);
    this.fits &&= reads === 0;
    return this.use(form, size, (family) => templateOf(node, family, size), args, node.data.results);
  }

  /** Gives nothing if its first turn shows that it would be too long. */
  private writtenOut({ data: body }: Lowered<"loop">, args: Slots[]): Slots[] | undefined {
    const { types } = this.tape;
    const [before, captured] = [types.length, args.slice(body.results.length)];
    let state = args.slice(0, body.results.length);
    for (let turn = 0; turn < body.count; turn++) {
      if (turn === 1 && before + body.count * (types.length - before) > MOST_SLOTS) return undefined;
      state = this.walk(
        body.results,
        bind([body.index, ...body.params], [[this.tape.constant(turn)], ...state, ...captured]),
      );
    }
    return state;
  }

  /** Writes out the sampling of a refining loop, which never reads the state, between a begin and an end. */
  private refining(node: Lowered<"loop">, args: Slots[]): Slots[] {
    const { data: body } = node;
    const state = body.params.slice(0, body.results.length);
    const changing = new Set(state);
    for (const each of this.tallyOf(node).nodes) if (each.args.some((arg) => changing.has(arg))) changing.add(each);
    const read = [...[...changing].flatMap((each) => each.args), ...endsOf(body)];
    const samples = [...new Set(read)].filter(
      (each) => !changing.has(each) && each.kind !== "constant" && each !== body.index,
    );
    const rest = { ...body, params: [...state, ...samples] };

    const begin = this.template(`begin ${body.count}`, 1, () => beginOf(body));
    const index = this.add(begin, [], ["float"]);
    this.isRefining = true;
    const sampled = this.walk(samples, bind([body.index, ...body.params], [index, ...args]));
    this.isRefining = false;
    const form = this.forms.of(rest);
    const given = [index, ...args.slice(0, state.length), ...sampled];
    return this.use(
      { ...form, key: `end ${form.key}` },
      changing.size,
      (family) => endOf(body, rest, family),
      given,
      state,
    );
  }
}

/** Opens a program that draws pixels. It gives nothing for one with a body that is too large and cannot be opened. */
export function open({ roots }: Program, census: Census): Opened | undefined {
  const opener = new Opener(census);
  const { tape, varies, bounds } = opener;
  const pixel = [opener.varying("float"), opener.varying("float")];
  tape.inputs.set("pixel", pixel);
  const stored = opener.add(STORE, opener.walk(roots).flat(), ["float"]);
  return opener.fits ? { tape, pixel, varies, bounds, steps: neededSteps(opener.steps, new Set(stored)) } : undefined;
}
